"""This machine. Short work runs on threads, and long work in processes, which do not share the interpreter's lock."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any
lazy from multiprocessing import current_process

from udq.errors import WorkerError
from udq.places import Place
from udq.workers.base import Workers, away, brief, in_order
lazy from udq.workers.processes import Processes

# Beyond this, threads only wait for the interpreter's lock while their batches fill the memory.
_MAX_THREADS = 8
SECONDS_FOR_A_THREAD = 0.004
"""Less work than this is done at once, since handing it over would cost more."""
SECONDS_FOR_A_PROCESS = 0.1
SECONDS_BEFORE_PROCESSES = 3.0
"""Starting them takes about one."""


def _cores() -> int:
    return os.process_cpu_count() or 1


@dataclass(frozen=True)
class Cores(Workers):
    is_cluster = False
    count: int = field(default_factory=_cores)

    def map[T, U](
        self, work: Callable[[T], U], items: Iterable[T], seconds: Callable[[T], float] = brief, *, in_all: float = 0
    ) -> Iterator[U]:
        threads = ThreadPoolExecutor(min(self.count, _MAX_THREADS))
        processes: Processes | None = None
        spent = 0.0

        def submit(item: T) -> Future[Any]:
            nonlocal processes, spent
            is_long = max(spent, in_all) >= SECONDS_BEFORE_PROCESSES
            needed = seconds(item)
            spent += needed
            if is_long and needed >= SECONDS_FOR_A_PROCESS and self.count > 1 and _may_have_children():
                processes = processes or Processes(self.count)
                return processes.submit(partial(away, work, item))
            return threads.submit(work, item) if needed >= SECONDS_FOR_A_THREAD else _done(work, item)

        try:
            yield from in_order(submit, work, items, self.count + 1)
        except BrokenExecutor as error:
            raise WorkerError("a worker was killed, perhaps for lack of memory; try fewer with --jobs") from error
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            if processes:
                processes.stop()

    def require_access(self, files: Iterable[Place]) -> None:
        pass


def _may_have_children() -> bool:
    """A worker of `multiprocessing.Pool` or of dask may not."""
    return not current_process().daemon


def _done[T, U](work: Callable[[T], U], item: T) -> Future[U]:
    """An error waits for its turn, as it would on a thread."""
    future: Future[U] = Future()
    try:
        future.set_result(work(item))
    except Exception as error:
        future.set_exception(error)
    return future
