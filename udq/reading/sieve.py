"""Drops the sentences that lack a label, tag or value, before their trees are built."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from udq.reading.schemes import Scheme, schemes_of
from udq.reading.store import ConlluStore
from udq.table.arrays import Ints, Mask, mask_of
from udq.table.column import Column

# A small corpus is read whole in no time, and then all its broken sentences are reported.
_FEW_LINES = 10_000


class Requirement(NamedTuple):
    """A sentence needs a word that passes this test of a CoNLL-U column."""

    column: str
    passing: Callable[[Column], Mask]


def sift(store: ConlluStore, lines: Ints, requirements: Sequence[Requirement]) -> tuple[Ints, Mask]:
    """The lines of the sentences that may meet every requirement, and which sentences those are."""
    kept = np.ones(len(store.first_line), bool)
    if not requirements or len(lines) < _FEW_LINES:
        return lines, kept
    labels = store.keep_column("deprel", lines).values
    # Converting a tree changes its labels and tags, so those of the file would prove nothing.
    is_ud2 = all(schemes_of(label) & Scheme.UD2 and label == label.lower() for label in labels)
    # Text that is not parsed has no labels, and must be reported.
    if not is_ud2 or labels == ["_"] or (store.file_schemes(np.arange(len(kept))) != Scheme.UD2).any():
        return lines, kept
    sentence = store.sentence_of_line.take(lines)
    for column, passing in requirements:
        kept = mask_of(sentence[np.flatnonzero(passing(store.keep_column(column, lines)))], len(kept))
        remaining = np.flatnonzero(kept.take(sentence))
        lines, sentence = lines.take(remaining), sentence.take(remaining)
    return lines, kept
