import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from saddlepoint.runtime.compiled import WORTH_COMPILING, compiled

INNER = "from saddlepoint.runtime.compiled import kernel\n@kernel\ndef inner(x): return x + {}\n"
OUTER = """
from inner import inner
from saddlepoint.runtime.compiled import compiled
def outer(x): return 2 * inner(x)
fast = compiled(outer, 1e9)
print(fast(1), "plain" if fast is outer else "cached" if fast.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run(tmp_path):
    """Run a program whose compiled function calls a kernel in another file."""
    pytest.importorskip("numba")
    (tmp_path / "inner.py").write_text(INNER.format(1))
    (tmp_path / "outer.py").write_text(OUTER)

    def call(**settings):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        command = [sys.executable, "-B", tmp_path / "outer.py"]
        return subprocess.check_output(command, env=inherited | settings, text=True).strip()

    return call


def test_the_cache_follows_a_kernel_in_another_file(run, tmp_path):
    assert [run(), run()] == ["4 compiled", "4 cached"]
    (tmp_path / "inner.py").write_text(INNER.format(2))
    assert run() == "6 compiled"


@pytest.mark.parametrize("part", ["nbi", "nbc"])
def test_a_damaged_cache_is_replaced(run, tmp_path, part):
    run()
    (file,) = tmp_path.glob(f"__pycache__/*.{part}")
    file.write_bytes(file.read_bytes()[:60])
    assert [run(), run()] == ["4 compiled", "4 cached"]


def test_with_nowhere_to_cache(run, tmp_path):
    (blocked := tmp_path / "__pycache__").write_text("a file, so that no folder can be made here")
    assert run(HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == "4 compiled"


def test_without_numba(run, tmp_path):
    assert run(NUMBA_DISABLE_JIT="1") == "4 plain"
    (tmp_path / "numba.py").write_text("raise ImportError")
    assert run() == "4 plain"


def test_small_jobs_add_up_to_one_compiled_function():
    pytest.importorskip("numba")

    def double(x):
        return 2 * x

    assert all(compiled(double, WORTH_COMPILING / 10) is double for _ in range(9))
    with ThreadPoolExecutor(4) as pool:
        (fast,) = set(pool.map(compiled, [double] * 8, [WORTH_COMPILING / 10] * 8))
    assert fast is not double and fast is compiled(double, 0) and fast(2) == 4
