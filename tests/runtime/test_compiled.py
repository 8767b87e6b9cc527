import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from saddlepoint.runtime.compiled import WORTH_COMPILING, compiled

INNER = "from saddlepoint.runtime.compiled import kernel\n@kernel\ndef inner(x): return x + {}\n"
OUTER = """
import os
from inner import inner
from saddlepoint.runtime.anytime import deadline
from saddlepoint.runtime.progress import listening
from saddlepoint.runtime.compiled import compiled
def outer(x): return 2 * inner(x)
news = []
with listening(news.append), deadline(float(os.environ.get("SECONDS_LEFT", "inf"))):
    print((fast := compiled(outer, 1e9))(1), "plain" if fast is outer else "compiled" if news else "cached")
"""
INTERRUPTED = """
import signal, sys
from numba.core.codegen import JITCodeLibrary
from saddlepoint.runtime.compiled import compiled
def outer(x): return 4 * x
def hook(*given, usual=JITCodeLibrary._object_compiled_hook, presses=[signal.SIGINT]):
    while presses: signal.raise_signal(presses.pop())
    return usual(*given)
sys.stderr, JITCodeLibrary._object_compiled_hook = sys.stdout, hook
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    compiled(outer, 1e9)(1)
except KeyboardInterrupt:
    print("interrupted")
print(compiled(outer, 1e9)(1))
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
    (file,) = tmp_path.glob(f"__pycache__/**/*.{part}")
    file.write_bytes(file.read_bytes()[:60])
    assert [run(), run()] == ["4 compiled", "4 cached"]


def test_a_short_time_limit_uses_the_cache_but_does_not_wait_to_fill_it(run):
    assert [run(SECONDS_LEFT="5"), run(), run(SECONDS_LEFT="5")] == ["4 plain", "4 compiled", "4 cached"]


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


@pytest.mark.parametrize("part", ["nbi", "nbc"])
def test_a_garbled_cache_is_never_run(run, tmp_path, part):
    """A data file with zeros in its machine code is still a valid pickle."""
    run()
    (file,) = tmp_path.glob(f"__pycache__/**/*.{part}")
    data = file.read_bytes()
    start = data.find(b"\x7fELF") + 64 if b"\x7fELF" in data else len(data) // 4
    file.write_bytes(data[:start] + bytes(100) + data[start + 100 :])
    assert [run(), run()] == ["4 compiled", "4 cached"]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends itself a signal")
def test_ctrl_c_is_not_lost_in_a_call_from_llvm(run, tmp_path):
    """Python prints and then ignores whatever is raised in such a callback."""
    (tmp_path / "outer.py").write_text(INTERRUPTED)
    assert run() == "interrupted\n4"
