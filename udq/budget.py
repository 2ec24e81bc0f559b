"""The time and size to which a server holds each query."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial

from udq.errors import LimitError


@dataclass(frozen=True)
class Budget:
    partial_matches: int = 20_000_000
    """In one sentence."""
    seconds: float = float("inf")
    deadline: float = float("inf")
    """By the wall clock, which other processes share."""

    def check_time(self) -> None:
        if time.time() > self.deadline:
            raise LimitError(f"the query was stopped after {self.seconds:g} seconds; narrow it, or index the corpus")

    def passed_to[T, U](self, work: Callable[[T], U]) -> Callable[[T], U]:
        """The same work, held to this budget on any thread or machine."""

        return partial(_within, self, work)


_BUDGET = ContextVar("budget", default=Budget())  # noqa: B039 - it is frozen


def current_budget() -> Budget:
    return _BUDGET.get()


def _within[T, U](budget: Budget, work: Callable[[T], U], item: T) -> U:
    with _BUDGET.set(budget):
        budget.check_time()
        return work(item)


@contextmanager
def limited(seconds: float, partial_matches: int) -> Iterator[None]:
    with _BUDGET.set(Budget(partial_matches, seconds, time.time() + seconds)):
        yield
