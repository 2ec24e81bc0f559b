"""What matches must have beside their pattern: the values of fields, and a score."""

from dataclasses import dataclass

import numpy as np

from udq.frames.tables import SCORE_DIGITS
from udq.results.fields import Field, Fields
from udq.results.found import Found
from udq.table.arrays import NONE, Floats, ranges


@dataclass(frozen=True)
class Conditions:
    values: tuple[tuple[Field, object], ...] = ()
    min_score: float = 0

    def __bool__(self) -> bool:
        return bool(self.values or self.min_score)

    def kept(self, found: Found) -> Found:
        if self.min_score:
            found = found.take(np.flatnonzero(match_scores(found).round(SCORE_DIGITS) >= np.float32(self.min_score)))
        for field, wanted in self.values:
            values = Fields(found).cells(field).to_list() if len(found) else []
            found = found.take(np.flatnonzero([value == wanted or wanted in _spellings(value) for value in values]))
        return found


def _spellings(value: object) -> tuple[str, ...]:
    """A URL has only strings."""
    if isinstance(value, bool):
        return ("true", "yes") if value else ("false", "no")
    return (str(value), f"{value:g}") if isinstance(value, int | float) else ()


def match_scores(found: Found) -> Floats:
    """The least score among each match's predicates and roles."""
    least, analysis = np.ones(len(found), np.float32), found.analysis
    for name in found.shape.captures if found.shape.predicates else ():
        rows, predicates = found.rows(name), found.predicates_of(name)
        if name in found.shape.predicates:
            least = np.fmin(least, np.where(rows == NONE, 1, analysis.scores(rows)))
        filled = np.flatnonzero((rows != NONE) & (predicates != NONE))
        owner, index = ranges(*analysis.arguments.bounds(predicates[filled], rows[filled]))
        np.minimum.at(least, filled[owner], analysis.arguments.score[index])
    return least
