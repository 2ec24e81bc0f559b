"""Passes over a corpus, with its problems and progress reported."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from udq.budget import current_budget
from udq.errors import Problem
from udq.index.catalogue import Catalogue, Stored
from udq.index.scan import map_parts
from udq.reading.inputs import Input
from udq.reading.stream import Demand
from udq.table.batch import Batch
from udq.workers.base import Workers, started

# A batch nearly always gives fewer parts.
_PARTS_IN_WORKER = 4


@dataclass(frozen=True)
class Scanner:
    inputs: Sequence[Input]
    workers: Workers
    catalogue: Catalogue | None
    """None where no index is to be used."""
    on_problem: Callable[[Problem], object]
    on_note: Callable[[str], object]
    on_progress: Callable[[int, int | None], object] | None = None
    settings: Sequence[Input] = ()
    """The user's other files, such as rules and words."""
    lines: range | None = None
    """If given, the other lines of each CoNLL-U file may be skipped."""

    @property
    def everything_read(self) -> list[Input]:
        return [*self.inputs, *self.settings]

    @cached_property
    def _file_numbers(self) -> dict[str, int]:
        return {input_.name: number for number, input_ in enumerate(self.inputs)}

    def map[T](self, work: Callable[[Batch], T], demand: Demand) -> Iterator[T]:
        """`work` and its results may have to travel to another process."""
        sizes = [input_.size for input_ in self.inputs]
        done, total = 0, None if None in sizes else sum(filter(None, sizes))
        # BART takes a hundred times as long as the reading, so an index would spare nothing.
        catalogue = None if demand.with_bart else self.catalogue
        parts = catalogue.plan(self.inputs, self.on_note) if catalogue else self.inputs
        parts = [one for part in parts if (one := _near(part, self.lines))] if self.lines else parts
        budget = current_budget()
        for step in map_parts(parts, budget.passed_to(work), demand, self.workers, self.on_note):
            budget.check_time()
            for problem in sorted(step.problems, key=lambda one: (self._file_numbers[one.file], one.line or 0)):
                self.on_problem(problem)
            done += step.scanned
            if self.on_progress:
                self.on_progress(min(done, total or done), total)
            if step.result is not None:
                yield step.result

    def flat_map[T](self, work: Callable[[Batch], Iterator[T]], demand: Demand) -> Iterator[T]:
        for parts in self.map(lambda batch: started(work(batch), _PARTS_IN_WORKER), demand):
            yield from parts

    def for_several_passes(self) -> Scanner:
        """One that keeps a copy of each pipe, and reports no problem twice."""
        return replace(self, inputs=[input_.copied() for input_ in self.inputs], on_problem=once(self.on_problem))


def _near(part: Stored | Input, lines: range) -> Stored | Input | None:
    """The lines of a raw file are not those of its parse."""
    if (part.input if isinstance(part, Stored) else part).is_raw:
        return part
    first_line = part.stretch.line if isinstance(part, Stored) else part.first_line
    if first_line >= lines.stop or (part.stop_line is not None and part.stop_line <= lines.start):
        return None
    return (
        part
        if isinstance(part, Stored)
        else replace(part, first_line=max(first_line, lines.start), stop_line=lines.stop)
    )


def once[T](report: Callable[[T], object]) -> Callable[[T], None]:
    seen: set[T] = set()

    def report_if_new(item: T) -> None:
        if item not in seen:
            seen.add(item)
            report(item)

    return report_if_new
