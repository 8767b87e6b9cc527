"""One thread for BLAS. Its threads spin as they wait for each other, which is slow when cores are busy."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

_in_charge = threading.Lock()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The setting belongs to the whole process, so of blocks that overlap only the first changes it."""
    if not _in_charge.acquire(blocking=False):
        yield
        return
    try:
        with _libraries("scipy.linalg" in sys.modules).limit(limits=1):
            yield
    finally:
        _in_charge.release()


@cache
def _libraries(_has_scipy: bool) -> Any:
    """The search takes milliseconds, so it is repeated only once scipy has loaded its own BLAS."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
