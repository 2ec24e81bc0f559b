"""Worker processes that stop with their job, and never outlive the process that started them."""

import _thread
import atexit
import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, cast

import cloudpickle
from loky.backend import get_context

_is_working = _is_stopped = False


class Processes:
    """Unlike Python's own ways to start a process, loky's neither forks threads nor runs the user's script again."""

    def __init__(self, count: int) -> None:
        context = get_context("loky")
        self._listening, self._stopping = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(count, context, _prepare, (os.getpid(), self._listening))
        self._watched = 0

    def submit[T](self, call: Callable[[], T]) -> Future[T]:
        with _deaf_to_ctrl_c():
            future = self._pool.submit(_run, cloudpickle.dumps(call))
        workers = list(self._pool._processes.values())
        for worker in workers[self._watched :]:
            threading.Thread(target=self._break_after, args=(worker,), daemon=True).start()
        self._watched = len(workers)
        return future

    def stop(self) -> None:
        """Calls are interrupted rather than killed, since half a result would block the pool for good."""
        self._stopping.close()
        self._pool.shutdown(cancel_futures=True)
        self._listening.close()

    def _break_after(self, worker: BaseProcess) -> None:
        """If it dies while it sends a result, the pool waits for the rest until nobody can write to that pipe."""
        workers, results = self._pool._processes, cast(Any, self._pool._result_queue)
        wait([worker.sentinel])
        if not self._stopping.closed:
            for other in list(workers.values()):
                other.terminate()
            results._writer.close()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that is started meanwhile stays so, and prints no traceback while it is still importing."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Its start would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare(parent: int, listening: Connection) -> None:
    def interrupt(*_: object) -> None:
        if _is_working and _is_stopped:
            raise KeyboardInterrupt

    def watch() -> None:
        global _is_stopped
        with suppress(EOFError, OSError):
            listening.recv_bytes()
        _is_stopped = True
        _thread.interrupt_main()
        while os.getppid() == parent:
            time.sleep(0.05)
        os._exit(1)

    signal.signal(signal.SIGINT, interrupt)
    threading.Thread(target=watch, daemon=True).start()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # Collecting a parser's objects would hold up the end of the job.


def _run(call: bytes) -> Any:
    global _is_working
    _is_working = True
    try:
        return None if _is_stopped else pickle.loads(call)()
    finally:
        _is_working = False
