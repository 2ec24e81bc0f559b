"""Ranks the clauses of a noun."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from udq.clauses.fluency import MAX_RIVALS, Rivals, needs_weighing, reweighed
from udq.clauses.parts import Part
from udq.clauses.readings import Reading
from udq.clauses.sources import Source
from udq.clauses.writing import expressed
from udq.neural.language_model import LanguageModel


class Wording(NamedTuple):
    clause: str
    verb: str
    score: float
    """Its share among those that were considered."""
    parts: list[Part]
    """Those that it expresses."""


type Method = Callable[[Sequence[Source]], list[list[Wording]]]
"""Gives each source its clauses, the best first."""


def by_frame(sources: Sequence[Source]) -> list[list[Wording]]:
    return list(map(frame_wordings, sources))


def frame_wordings(source: Source) -> list[Wording]:
    """The frame's own reading comes first, so that a paraphrase and a search agree."""
    first = source.best_reading()
    readings = _with_same_parts(source.readings(), first)
    wordings = _wordings(source, readings if first in readings else [*readings, first])
    clause = source.clause(first)
    return sorted(wordings, key=lambda one: one.clause != clause)


@dataclass(frozen=True)
class ByLanguageModel:
    model: LanguageModel

    def __call__(self, sources: Sequence[Source]) -> list[list[Wording]]:
        groups = [Rivals(one.noun, one.verb, _rivals(one) if needs_weighing(one.parts) else []) for one in sources]
        pairs = zip(sources, reweighed(self.model, groups), strict=True)
        return [_wordings(source, readings) if readings else frame_wordings(source) for source, readings in pairs]


def _rivals(source: Source) -> list[Reading]:
    readings = source.readings()
    return _with_same_parts(readings, readings[0])[:MAX_RIVALS]


def _with_same_parts(readings: list[Reading], example: Reading) -> list[Reading]:
    parts = expressed(example.choices)
    return [one for one in readings if expressed(one.choices) == parts]


def _wordings(source: Source, readings: Iterable[Reading]) -> list[Wording]:
    wordings = merged(Wording(source.clause(one), source.verb, one.chance, expressed(one.choices)) for one in readings)
    total = sum(one.score for one in wordings)
    return [one._replace(score=one.score / total) for one in wordings]


def merged(wordings: Iterable[Wording]) -> list[Wording]:
    """Those with the same words count together. The best comes first."""
    by_clause: dict[str, Wording] = {}
    for one in wordings:
        known = by_clause.get(one.clause)
        by_clause[one.clause] = known._replace(score=known.score + one.score) if known else one
    return sorted(by_clause.values(), key=lambda one: -one.score)
