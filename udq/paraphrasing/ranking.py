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


Method = Callable[[Sequence[Source]], list[list[Wording]]]
"""Gives each source its clauses, the best first."""


def by_frame(sources: Sequence[Source]) -> list[list[Wording]]:
    """The frame's own reading comes first, so that a paraphrase and a search agree."""
    ranked = []
    for source in sources:
        first = source.best_reading()
        readings = _as_full(source.readings(), first)
        wordings = merged(source, readings if first in readings else [*readings, first])
        clause = source.clause(first)
        ranked.append(sorted(wordings, key=lambda one: one.clause != clause))
    return ranked


@dataclass(frozen=True)
class ByLanguageModel:
    model: LanguageModel

    def __call__(self, sources: Sequence[Source]) -> list[list[Wording]]:
        groups = [Rivals(one.noun, one.verb, _rivals(one) if needs_weighing(one.parts) else []) for one in sources]
        pairs = zip(sources, reweighed(self.model, groups), strict=True)
        return [merged(source, readings) if readings else by_frame([source])[0] for source, readings in pairs]


def _rivals(source: Source) -> list[Reading]:
    readings = source.readings()
    return _as_full(readings, readings[0])[:MAX_RIVALS]


def _as_full(readings: list[Reading], model: Reading) -> list[Reading]:
    parts = expressed(model.choices)
    return [one for one in readings if expressed(one.choices) == parts]


def merged(source: Source, readings: Iterable[Reading]) -> list[Wording]:
    """Readings with the same words count together."""
    chances, parts = dict[str, float](), dict[str, list[Part]]()
    for reading in readings:
        clause = source.clause(reading)
        chances[clause] = chances.get(clause, 0) + reading.chance
        parts.setdefault(clause, expressed(reading.choices))
    total = sum(chances.values())
    wordings = [Wording(clause, source.verb, chance / total, parts[clause]) for clause, chance in chances.items()]
    return sorted(wordings, key=lambda one: -one.score)
