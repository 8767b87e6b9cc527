import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import scipy.linalg  # noqa: F401
from threadpoolctl import threadpool_info, threadpool_limits

from saddlepoint import solve
from saddlepoint.runtime.blas import one_blas_thread
from saddlepoint.runtime.progress import listening
from saddlepoint.strategic.solvers import pipeline

TABLE = np.random.default_rng(0).integers(-99, 100, (60, 60))


def counts():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


@pytest.fixture
def _three_threads():
    with threadpool_limits(3, "blas"):
        if counts() != {3}:
            pytest.skip("this BLAS has no setting for its threads")
        yield


@pytest.mark.usefixtures("_three_threads")
def test_a_solve_uses_one_thread_and_restores_the_setting():
    seen = set()
    with listening(lambda _: seen.update(counts())):
        solve(TABLE)
    assert 1 in seen and counts() == {3}


@pytest.mark.usefixtures("_three_threads")
def test_a_huge_table_keeps_its_threads(monkeypatch):
    monkeypatch.setattr(pipeline, "THREADED_FROM", TABLE.size)
    seen = set()
    with listening(lambda _: seen.update(counts())):
        solve(TABLE)
    assert seen == {3}


@pytest.mark.usefixtures("_three_threads")
def test_overlapping_blocks_restore_the_setting():
    first, second = one_blas_thread(), one_blas_thread()
    with ThreadPoolExecutor(1) as other:
        first.__enter__()
        other.submit(second.__enter__).result()
        assert 1 in counts()
        first.__exit__(None, None, None)
        other.submit(second.__exit__, None, None, None).result()
    assert counts() == {3}


@pytest.mark.usefixtures("_three_threads")
def test_an_interruption_restores_the_setting():
    with pytest.raises(KeyboardInterrupt), one_blas_thread():
        raise KeyboardInterrupt
    assert counts() == {3}


def test_a_tiny_solve_waits_for_no_heavy_import():
    code = "import sys, saddlepoint; saddlepoint.solve('rps'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "scipy", "threadpoolctl"} & set(loaded)
