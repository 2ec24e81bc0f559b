"""From the scores of a noun's candidates to roles, of which none is given twice."""

import numpy as np
from numpy.typing import NDArray

from udq.frames.tables import Arguments
from udq.table.arrays import NO_ROWS, Floats, Ints, first_of_each, mask_of

CLASSES = ("none", "nsubj", "obj", "obl")
NO_ROLE, SUBJECT, OBJECT, OBLIQUE = range(len(CLASSES))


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


def choose_roles(proposed: Arguments, head: Ints) -> Arguments:
    """No noun has a role twice, and no word has two. The noun's own dependents choose first, the surest before all."""
    noun = proposed.predicate
    slot, word = noun * len(proposed.role.values) + proposed.role.codes, noun * len(head) + proposed.row
    chosen = NO_ROWS
    waiting = np.lexsort((proposed.row, -proposed.score, head[proposed.row] != noun))
    while len(waiting):
        best = first_of_each(noun, waiting)
        chosen = np.concatenate([chosen, best])
        waiting = waiting[~np.isin(word[waiting], word[best]) & ~np.isin(slot[waiting], slot[best])]
    return proposed[chosen]


def without_weak_pairs(chosen: Arguments, least: float) -> Arguments:
    """Of a noun's subject and object, the weaker needs this score."""
    is_core = chosen.role.isin("nsubj", "obj")
    core = np.flatnonzero(is_core)
    stronger = first_of_each(chosen.predicate, core[np.argsort(-chosen.score[core], kind="stable")])
    return chosen[~is_core | mask_of(stronger, len(is_core)) | (chosen.score >= np.float32(least))]
