"""A cluster of dask.distributed."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

lazy import distributed

from udq import resources
from udq.errors import WorkerError
from udq.extras import require_extra
from udq.places import Place
from udq.workers.base import Workers, away, brief, in_order

SECONDS_TO_CONNECT = 10
SECONDS_FOR_A_WORKER = 60
_FILES_PROBED = 5


@dataclass(frozen=True)
class Cluster(Workers):
    """Each pass over a corpus has a connection of its own, so that nothing is left to close."""

    is_cluster = True
    address: str

    def __post_init__(self) -> None:
        require_extra("cluster", "a cluster")

    def map[T, U](
        self, work: Callable[[T], U], items: Iterable[T], seconds: Callable[[T], float] = brief, *, in_all: float = 0
    ) -> Iterator[U]:
        with self._client() as client:
            executor = client.get_executor(pure=False)

            def submit(item: T) -> Future[Any]:
                with warnings.catch_warnings():
                    warnings.filterwarnings("ignore", "Sending large graph")
                    # In a partial, dask leaves the item alone, which it would otherwise search for futures.
                    future: Future[Any] = executor.submit(partial(away, work, item))
                return future

            yield from in_order(submit, work, items, 2 * sum(client.nthreads().values()))

    def require_access(self, files: Iterable[Place]) -> None:
        probed = list(islice(files, _FILES_PROBED))
        expected = _sizes(probed)
        with self._client() as client:
            for worker, sizes in client.run(_sizes, probed, on_error="ignore").items():
                if unseen := [file for file, own, size in zip(probed, expected, sizes, strict=True) if own != size]:
                    advice = "use storage that all machines share under one path, or a URL"
                    raise WorkerError(f"the worker {worker} does not see {unseen[0]} as this machine does; {advice}")

    @contextmanager
    def _client(self) -> Iterator[Any]:
        try:
            # A client that is given a malformed address hangs as it is deleted.
            if not self.address.startswith("inproc://"):
                distributed.comm.get_address_host_port(self.address)
            client = distributed.Client(self.address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise WorkerError(
                f"no dask scheduler answers at {self.address}; an address is like tcp://host:8786"
            ) from error
        try:
            self._check_workers(client)
            yield client
        except distributed.KilledWorker as error:
            raise WorkerError("workers died again and again on one batch, perhaps for lack of memory") from error
        except CancelledError as error:
            raise WorkerError(f"the connection to the scheduler at {self.address} was lost") from error
        finally:
            client.close()

    def _check_workers(self, client: Any) -> None:
        def digest() -> str | None:
            """A closure, so that it can be sent to a worker that lacks udq."""
            try:
                from udq.resources import digest
            except ImportError:
                return None
            return digest()

        try:
            client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
        except TimeoutError as error:
            raise WorkerError(f"the scheduler at {self.address} has no workers") from error
        for worker, theirs in client.run(digest, on_error="ignore").items():
            if theirs != resources.digest():
                raise WorkerError(f"the worker {worker} lacks udq or has another version; install the same on all")


def _sizes(files: list[Place]) -> list[int | None]:
    def size(file: Place) -> int | None:
        try:
            return file.stamp().size
        except OSError:
            return None

    return list(map(size, files))
