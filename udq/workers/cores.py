"""This machine. Short work runs on threads, and long work in processes, which do not share the interpreter's lock."""

import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from udq.errors import WorkerError
from udq.places import Place
from udq.workers.base import Workers, away, in_order

T = TypeVar("T")
U = TypeVar("U")

# Beyond this, threads only wait for the interpreter's lock while their batches fill the memory.
_MAX_THREADS = 8
SECONDS_FOR_A_THREAD = 0.004
"""Less work than this is done at once, since handing it over would cost more."""
SECONDS_FOR_A_PROCESS = 0.1
SECONDS_BEFORE_PROCESSES = 3.0
"""Starting them takes about one."""


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Cores(Workers):
    is_cluster = False
    count: int = field(default_factory=_cores)

    def map(
        self, work: Callable[[T], U], items: Iterable[T], seconds: Callable[[T], float], *, in_all: float = 0
    ) -> Iterator[U]:
        threads = ThreadPoolExecutor(min(self.count, _MAX_THREADS))
        processes: Executor | None = None
        spent = 0.0

        def submit(item: T) -> Future[U]:
            nonlocal processes, spent
            is_long, spent = max(spent, in_all) >= SECONDS_BEFORE_PROCESSES, spent + (needed := seconds(item))
            if is_long and needed >= SECONDS_FOR_A_PROCESS and self.count > 1:
                import cloudpickle

                processes = processes or _start_processes(self.count)
                return processes.submit(_unpickled, cloudpickle.dumps(partial(away, work, item)))
            return threads.submit(work, item) if needed >= SECONDS_FOR_A_THREAD else _done(work, item)

        try:
            yield from in_order(submit, work, items, self.count + 1)
        except BrokenExecutor as error:
            raise WorkerError("a worker was killed, perhaps for lack of memory; try fewer with --jobs") from error
        finally:
            for pool in filter(None, (threads, processes)):
                pool.shutdown(wait=False, cancel_futures=True)

    def require_access(self, files: Iterable[Place]) -> None:
        pass


def _done(work: Callable[[T], U], item: T) -> Future[U]:
    """An error waits for its turn, as it would on a thread."""
    future: Future[U] = Future()
    try:
        future.set_result(work(item))
    except Exception as error:
        future.set_exception(error)
    return future


def _start_processes(count: int) -> Executor:
    """Unlike Python's own ways to start a process, loky's neither forks threads nor runs the user's script again."""
    from concurrent.futures import ProcessPoolExecutor

    from loky.backend import get_context

    return ProcessPoolExecutor(count, get_context("loky"), _prepare_process, (os.getpid(),))


def _prepare_process(parent: int) -> None:
    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    os.environ.update(OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")
    gc.set_threshold(50_000)


def _unpickled(call: bytes) -> Any:
    return pickle.loads(call)()
