"""Passes over a corpus, with its problems and progress reported."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TypeVar

from udq.errors import Problem
from udq.reading.inputs import Input
from udq.reading.stream import Demand, map_batches
from udq.table.batch import Batch

T = TypeVar("T")

# A batch nearly always gives fewer parts. More are made only as they are used, which bounds the memory.
_PARTS_IN_WORKER = 4


@dataclass(frozen=True)
class Scanner:
    inputs: Sequence[Input]
    on_problem: Callable[[Problem], object]
    on_progress: Callable[[int, int | None], object] | None = None
    settings: Sequence[Input] = ()
    """The user's files of rules and words."""

    @property
    def everything_read(self) -> list[Input]:
        return [*self.inputs, *self.settings]

    def map(self, work: Callable[[Batch], T], demand: Demand) -> Iterator[T]:
        sizes = [input_.size for input_ in self.inputs]
        done, total = 0, None if None in sizes else sum(filter(None, sizes))
        for step in map_batches(self.inputs, work, demand):
            for problem in step.problems:
                self.on_problem(problem)
            done += step.scanned
            if self.on_progress:
                self.on_progress(done, total)
            if step.result is not None:
                yield step.result

    def flat_map(self, work: Callable[[Batch], Iterator[T]], demand: Demand) -> Iterator[T]:
        def started(batch: Batch) -> Iterator[T]:
            parts = work(batch)
            return chain(list(islice(parts, _PARTS_IN_WORKER)), parts)

        for parts in self.map(started, demand):
            yield from parts

    def for_several_passes(self) -> "Scanner":
        """One that keeps a copy of each pipe, and reports no problem twice."""
        seen: set[Problem] = set()

        def report(problem: Problem) -> None:
            if problem not in seen:
                seen.add(problem)
                self.on_problem(problem)

        return replace(self, inputs=[input_.copied() for input_ in self.inputs], on_problem=report)
