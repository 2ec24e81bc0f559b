"""What every kind of workers does."""

import pickle
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, ClassVar, cast

lazy import cloudpickle

from udq.places import Place
from udq.workers.interrupts import let_ctrl_c_interrupt

_IS_AWAY = ContextVar("is_away", default=False)
# Another process cannot keep the rest of an iterator for later, so it may finish this many times as much.
_MORE_WHEN_AWAY = 4
_WEIGHT_IF_DONE = 0.01
_SECONDS_DEAF = 0.1


def brief(_item: object) -> float:
    """Seconds of work that are worth a thread, but no process."""
    return 0.01


class Workers(ABC):
    is_cluster: ClassVar[bool]

    @abstractmethod
    def map[T, U](
        self, work: Callable[[T], U], items: Iterable[T], seconds: Callable[[T], float] = brief, *, in_all: float = 0
    ) -> Iterator[U]:
        """Results come in order. `seconds` estimates an item's work, and `in_all` that of all, if it is known."""

    @abstractmethod
    def require_access(self, files: Iterable[Place]) -> None:
        """Raises unless the workers see these files as this machine does."""


class _TooMuch(Exception):
    pass


def started[T](items: Iterator[T], count: int) -> Iterable[T]:
    """The first items are made now, on a worker. More are made only as they are used, which bounds the memory."""
    if not _IS_AWAY.get():
        return chain(list(islice(items, count)), items)
    made = list(islice(items, count * _MORE_WHEN_AWAY + 1))
    if len(made) > count * _MORE_WHEN_AWAY:
        raise _TooMuch
    return made


@dataclass(frozen=True)
class Pickled:
    """A result is unpickled where it is used. An error in a pool's own thread would break the pool."""

    data: bytes


def away[T, U](work: Callable[[T], U], item: T) -> Pickled:
    """Does the work in a process other than the one that uses its result."""
    with _IS_AWAY.set(True):
        return Pickled(cloudpickle.dumps(work(item)))


def in_order[T, U](
    submit: Callable[[T], Future[Any]], work: Callable[[T], U], items: Iterable[T], ahead: int
) -> Iterator[U]:
    """Like an executor's `map`, for items that go to different executors or are done on the spot."""

    def result(item: T, future: Future[U]) -> U:
        while not future.done():  # In steps, since the work may import Polars meanwhile.
            wait([future], _SECONDS_DEAF)
        let_ctrl_c_interrupt()
        try:
            value = future.result()
        except _TooMuch:
            return work(item)
        return cast(U, pickle.loads(value.data)) if isinstance(value, Pickled) else value

    running: deque[tuple[T, Future[U], float]] = deque()
    let_ctrl_c_interrupt()
    try:
        for item in items:
            # What was done on the spot is small, and should not hold up the items after it.
            running.append((item, future := submit(item), _WEIGHT_IF_DONE if future.done() else 1))
            while running and (running[0][1].done() or sum(weight for *_, weight in running) > ahead):
                yield result(*running.popleft()[:2])
        while running:
            yield result(*running.popleft()[:2])
    finally:
        for _, future, _ in running:
            future.cancel()
