"""Turns the scores of a noun's candidates into roles."""

import numpy as np
from numpy.typing import NDArray

from udq.nominal.candidates import OWN_RELATIONS, Candidates
from udq.table.arrays import NO_ROWS, Floats, Ints, first_of_each
from udq.table.column import Column

CLASSES = ("none", "nsubj", "obj", "obl")
NO_ROLE, SUBJECT, OBJECT, OBLIQUE = range(len(CLASSES))

# A low `min_score` asks for doubtful modifiers, not for guesses at words that the sentence only implies.
_MIN_OUTSIDE_SCORE = 0.3


def role_probabilities(scores: Floats, noun: Ints) -> NDArray[np.float64]:
    """Each candidate's chance of each class, summed over all labelings with at most one subject and one object."""
    weights = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float64) + 1e-7
    free = weights[:, NO_ROLE] + weights[:, OBLIQUE]
    subject, object_ = weights[:, SUBJECT] / free, weights[:, OBJECT] / free
    subjects, objects, both = (np.bincount(noun, odds)[noun] for odds in (subject, object_, subject * object_))
    total = 1 + subjects + objects + subjects * objects - both
    is_subject = subject * (1 + objects - object_) / total
    is_object = object_ * (1 + subjects - subject) / total
    rest = (1 - is_subject - is_object) / free
    return np.stack([rest * weights[:, NO_ROLE], is_subject, is_object, rest * weights[:, OBLIQUE]], axis=1)


def choose_roles(
    scores: Floats, candidates: Candidates, preposition: Column, min_score: float
) -> tuple[Ints, Column, Floats]:
    """The chosen candidates with their roles and scores. No noun has a role twice, and no word has two.

    The noun's own modifiers choose first, the surest before the others.
    """
    is_own = candidates.relation.isin(*OWN_RELATIONS)
    least = np.maximum(np.float32(min_score), np.where(is_own, np.float32(0.01), np.float32(_MIN_OUTSIDE_SCORE)))
    candidate, class_ = np.nonzero((scores >= least[:, None]) & (np.arange(len(CLASSES)) != NO_ROLE))
    score = scores[candidate, class_]
    role = Column(class_, CLASSES).combine(preposition[candidate], _role_name)
    noun = candidates.noun[candidate]
    slot = noun * len(role.values) + role.codes

    chosen = NO_ROWS
    waiting = np.lexsort([-score, ~is_own[candidate]])
    while len(waiting):
        best = first_of_each(noun, waiting)
        chosen = np.concatenate([chosen, best])
        waiting = waiting[~np.isin(candidate[waiting], candidate[best]) & ~np.isin(slot[waiting], slot[best])]
    return candidate[chosen], role[chosen], score[chosen]


def _role_name(role: str, preposition: str) -> str:
    return f"obl:{preposition}" if role == "obl" else role
