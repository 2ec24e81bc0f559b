"""Finds the frames of nouns: by the embedded model alone, or with another labeler for the roles."""

from dataclasses import dataclass, replace

import numpy as np

from udq.frames.analysis import Analysis
from udq.frames.tables import Arguments, Frames, Predicates
from udq.nominal.domain import Domain
from udq.nominal.interface import Labeler, ask
from udq.nominal.model import Model, load_model
from udq.nominal.roles import choose_roles, without_weak_pairs
from udq.nominal.weighing import rounded, weigh_nouns
from udq.table.column import Column

DEFAULT_MIN_SCORE = 0.25
MIN_EVENT_SCORE = 0.3


@dataclass(frozen=True)
class NounFrames:
    min_score: float = DEFAULT_MIN_SCORE
    labeler: Labeler | None = None
    domain: Domain | None = None
    model: Model | None = None
    min_pair_score: float = 0
    """The least score of a subject and an object together. The weaker of the two is dropped."""

    def __call__(self, analysis: Analysis) -> Frames:
        weighed = weigh_nouns(analysis, self.model or load_model(), self.domain, min(self.min_score, MIN_EVENT_SCORE))
        proposed = (
            ask(self.labeler, analysis, weighed) if self.labeler else weighed.possible_arguments(self.min_score)[1]
        )
        is_kept = rounded(proposed.score) >= np.float32(max(self.min_score, 0.01))
        chosen = choose_roles(proposed[is_kept], analysis.batch.head)
        arguments = without_weak_pairs(replace(chosen, score=rounded(chosen.score)), self.min_pair_score)

        nouns = weighed.nouns
        events = np.flatnonzero(
            (weighed.event >= np.float32(MIN_EVENT_SCORE)) | np.isin(nouns.row, arguments.predicate)
        )
        via = Column.filled(len(events), "nominal")
        predicates = Predicates(nouns.row[events], nouns.verb[events], via, weighed.event[events])
        return Frames(predicates, arguments + _clauses(analysis, predicates, self.min_score))


def min_pair_score(min_score: float) -> float:
    """A noun with both roles states a whole fact, which is wrong if either is. So more is asked of it."""
    return min(2 * min_score, 0.5)


def _clauses(analysis: Analysis, predicates: Predicates, min_score: float) -> Arguments:
    """The clause of "the decision to buy" is an argument as surely as the noun is an event."""
    sure = np.flatnonzero(predicates.score >= np.float32(min_score))
    found = []
    for role in ("ccomp", "xcomp"):
        noun, clause = analysis.links[f"noun_{role}"].join(predicates.row[sure])
        noun = sure[noun]
        found.append(Arguments(predicates.row[noun], Column.filled(len(noun), role), clause, predicates.score[noun]))
    return found[0] + found[1]
