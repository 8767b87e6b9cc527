"""Running many tasks, each safe from the others, on local processes or on a Dask cluster."""

import math
import pickle
import queue
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Generic, Self, TypeAlias, TypeVar

from saddlepoint.core import wording
from saddlepoint.core.errors import MODULE_PREFIX, InputError, SaddlepointError
from saddlepoint.core.text import printable, shortened
from saddlepoint.core.wording import worded
from saddlepoint.runtime.heartbeat import POLL
from saddlepoint.runtime.worker import Worker

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")
_Pending: TypeAlias = Callable[[], list[Any]]
"""Waits for the results of a batch of tasks."""
_Submit: TypeAlias = Callable[[Callable[..., Any], Sequence[object]], _Pending]

MOST_JOBS = 256
_MEMORY = 8_000_000_000
_RESTART_SECONDS = 60  # how long a cluster that is found without workers may take to get one back
_shared: Any = None  # in a worker, what all of its tasks need


@dataclass(frozen=True)
class PoolSettings:
    """Where tasks run, and for how long one call of a user's function may."""

    jobs: int = 1
    cluster: str | None = None
    seconds: float = 10.0

    def __post_init__(self) -> None:
        if not (isinstance(self.jobs, int) and 1 <= self.jobs <= MOST_JOBS):
            raise InputError(f"must be a whole number from 1 to {MOST_JOBS}.", "jobs")
        if not 0 < self.seconds < 1e6:
            raise InputError("must be more than 0, and less than a million.", "seconds")


@dataclass(frozen=True)
class Fault:
    """Why a task failed, with the marks that it had left."""

    error: SaddlepointError
    marks: tuple[int, ...]


def pickled(thing: object) -> bytes:
    """A pickle that also carries lambdas, a notebook's functions, and classes from a user's file."""
    import cloudpickle

    for name, module in list(sys.modules.items()):
        if name.startswith(MODULE_PREFIX):
            cloudpickle.register_pickle_by_value(module)
    try:
        return cloudpickle.dumps(thing)  # type: ignore[no-any-return]
    except Exception as error:
        raise InputError(
            f"it cannot be sent to a worker process ({printable(shortened(str(error), 99))})."
        ) from None


class WorkerPool(Generic[Shared]):
    """Results come in the order of their tasks, and never depend on how many workers there are."""

    def __init__(
        self, shared: Shared, settings: PoolSettings, trusted: bool = False, timed_whole: bool = False
    ) -> None:
        """`trusted` tasks run no user's code, so they need no process of their own.

        Tasks that are `timed_whole` get a fresh process each, and the time limit covers all their calls.
        """
        self.clock = {"seconds" if timed_whole else "patience": settings.seconds}
        self.shared, self.settings = shared, settings
        self.is_local = trusted and settings.jobs == 1 and not settings.cluster
        self._stack = ExitStack()
        self._submit: _Submit | None = None
        self._batch, self._lookahead = 1, 2 * settings.jobs

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def run(self, job: Callable[[Shared, Task], Result], tasks: Iterable[Task]) -> Iterator[Result | Fault]:
        if self.is_local:
            yield from (job(self.shared, task) for task in tasks)
            return
        waiting, running = iter(tasks), deque[_Pending]()
        while True:
            while len(running) < self._lookahead and (first := list(islice(waiting, 1))):
                self._submit = self._submit or (
                    self._cluster() if self.settings.cluster else self._processes()
                )
                running.append(self._submit(job, first + list(islice(waiting, self._batch - 1))))
            if not running:
                return
            with _worker_failures():
                results = running.popleft()()
            yield from results

    def _processes(self) -> _Submit:
        from concurrent.futures import ThreadPoolExecutor

        payload, idle = pickled((self.shared, wording.current.get())), queue.LifoQueue[_PoolWorker]()
        threads = ThreadPoolExecutor(self.settings.jobs)
        self._stack.callback(threads.shutdown, cancel_futures=True)
        for _ in range(self.settings.jobs):
            idle.put(self._stack.enter_context(closing(_PoolWorker(payload, self.clock))))

        def work(job: Callable[..., Any], tasks: Sequence[object]) -> list[Any]:
            worker = idle.get()
            try:
                return [worker.run(job, task) for task in tasks]
            finally:
                idle.put(worker)

        return lambda job, tasks: partial(_result, threads.submit(work, job, tasks))

    def _cluster(self) -> _Submit:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                'Dask is not installed. Install the extra: pip install ".[cluster]".', "cluster"
            ) from None
        try:
            client = self._stack.enter_context(
                Client(self.settings.cluster, timeout=10, set_as_default=False)
            )
            client.wait_for_workers(1, timeout=30)
        except (OSError, ValueError) as error:
            cause = f"no Dask workers answer there ({_reason(error)}). Check the address."
            raise InputError(cause, printable(str(self.settings.cluster))) from None
        data = pickled((self.shared, wording.current.get()))
        with _worker_failures(), warnings.catch_warnings():
            self._batch, self._lookahead = 4, 2 * max(sum(client.nthreads().values()), 1)
            # Scattered data dies with its worker, but the scheduler can repeat a task that returns the data.
            warnings.filterwarnings("ignore", "Sending large graph")
            payload = client.submit(bytes, data, pure=False)

        def submit(job: Callable[..., Any], tasks: Sequence[object]) -> _Pending:
            with _worker_failures():
                future = client.submit(_run_batch, payload, self.clock, job, tasks, pure=False)
            return lambda: _gathered(client, future)

        return submit


def _wait_for(future: Any, seconds: float = math.inf) -> bool:
    """Whether a thread's future, or Dask's, ends in time. On Windows Ctrl-C is heard only between waits."""
    done, end = threading.Event(), time.monotonic() + seconds
    future.add_done_callback(lambda _: done.set())
    while not done.wait(POLL) and time.monotonic() < end:
        pass
    return done.is_set()


def _result(future: Any) -> Any:
    _wait_for(future)
    return future.result()


def _gathered(client: Any, future: Any) -> Any:
    """Dask repeats a dead worker's tasks on another, but would wait for ever for one to come."""
    while True:
        try:
            if _wait_for(future, _RESTART_SECONDS):
                return future.result(timeout=_RESTART_SECONDS)
        except TimeoutError:
            if future.status == "error":
                raise
        client.wait_for_workers(1, timeout=_RESTART_SECONDS)


@contextmanager
def _worker_failures() -> Iterator[None]:
    try:
        yield
    except SaddlepointError:
        raise
    except Exception as error:  # a lost cluster, or one without this package
        raise InputError(f"a worker failed: {_reason(error)}.") from error


def _reason(error: Exception) -> str:
    """Dask explains an error in its text, and leaves that out of its repr."""
    text = " ".join(f"{type(error).__name__}: {error}".split())
    return printable(shortened(text, 1000)).rstrip(".:")


class _PoolWorker:
    """A worker that holds the shared data, and is replaced when it dies."""

    def __init__(self, payload: bytes, clock: dict[str, float]) -> None:
        self.payload, self.clock, self.closed = payload, clock, False
        self.worker: Worker | None = None

    def close(self) -> None:
        self.closed = True
        if self.worker:
            self.worker.stop()

    def run(self, job: Callable[..., Any], task: object) -> Any:
        if self.closed:
            return None
        if not (self.worker and self.worker.alive):
            self.worker = Worker(memory=_MEMORY)
            self.worker.run(_receive, self.payload)
        try:
            return self.worker.run(_perform, job, task, **self.clock)
        except SaddlepointError as error:
            return Fault(error, self.worker.marks())
        finally:
            if "seconds" in self.clock:
                self.worker.stop()


def _run_batch(
    payload: bytes, clock: dict[str, float], job: Callable[..., Any], tasks: Sequence[object]
) -> list[Any]:
    with closing(_PoolWorker(payload, clock)) as worker:
        return [worker.run(job, task) for task in tasks]


def _receive(payload: bytes) -> None:
    global _shared
    _shared = pickle.loads(payload)


def _perform(job: Callable[..., Any], task: object) -> Any:
    shared, callers_wording = _shared  # threads and Dask's workers do not inherit the caller's
    with worded(callers_wording):
        return job(shared, task)


def batches(games: int) -> Iterator[tuple[int, int]]:
    """The number and the size of each batch of games. They depend on the count alone."""
    size = min(max(games // 64, 2000), 50_000)
    return ((number, min(size, games - start)) for number, start in enumerate(range(0, games, size)))
