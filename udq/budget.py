"""The time and size to which a server holds each query."""

import math
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial

from udq.errors import LimitError


@dataclass(eq=False)
class Budget:
    partial_matches: int = 20_000_000
    """In one sentence."""
    seconds: float = math.inf
    deadline: float = math.inf
    """By the wall clock, which other processes share."""

    @staticmethod
    def of(seconds: float, partial_matches: int) -> Budget:
        return Budget(partial_matches, seconds, time.time() + seconds)

    def cancel(self) -> None:
        self.deadline = 0

    def check_time(self) -> None:
        if not self.deadline:
            raise LimitError("the query was cancelled")
        if time.time() > self.deadline:
            raise LimitError(f"the query was stopped after {self.seconds:g} seconds; narrow it, or raise --time-limit")

    def passed_to[T, U](self, work: Callable[[T], U]) -> Callable[[T], U]:
        """The same work, held to this budget on any thread or machine."""
        return partial(_within, self, work)


_BUDGET = ContextVar[Budget]("budget")


def current_budget() -> Budget:
    return _BUDGET.get(Budget())


def _within[T, U](budget: Budget, work: Callable[[T], U], item: T) -> U:
    with _BUDGET.set(budget):
        budget.check_time()
        return work(item)
