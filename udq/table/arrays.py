"""Array idioms that stand in for loops over words."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]
Hashes = NDArray[np.uint64]

NONE = -1
"""The row of a word that is not there: the root's head, or an optional capture that is absent."""

NO_ROWS: Ints = np.zeros(0, np.int64)


def ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, and before that, which range it came from."""
    sizes = stops - starts
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (stops - np.cumsum(sizes))[owner]


def offsets(sizes: Ints) -> Ints:
    """Where each of these consecutive runs starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes)])


def mask_of(rows: Ints, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[rows] = True
    return mask


def lookup(keys: Ints, values: Ints, size: int) -> Ints:
    """An array that has at each key its least value, and NONE elsewhere."""
    unset = np.iinfo(np.int64).max
    table = np.full(size, unset)
    np.minimum.at(table, keys, values)
    return np.where(table == unset, NONE, table)


def first_of_each(group: Ints, order: Ints) -> Ints:
    """For each group in turn, its member that comes first in `order`."""
    return order[np.unique(group[order], return_index=True)[1]]


def follow(pointers: Ints) -> Ints:
    """Where each chain of pointers ends, at an entry that points to itself. Cycles end anywhere on them."""
    for _ in range(len(pointers).bit_length()):
        further = pointers.take(pointers)
        if np.array_equal(further, pointers):
            break
        pointers = further
    return pointers


def extents(parent: Ints) -> tuple[Ints, Ints]:
    """The first and last row below each row of a forest, itself included."""
    first, last = np.arange(len(parent)), np.arange(len(parent))
    ancestor = parent.copy()
    below = np.flatnonzero(ancestor != NONE)
    # Each round doubles the distance, so that a deep tree costs no more rounds than its logarithm.
    for _ in range(len(parent).bit_length()):
        above = ancestor[below]
        np.minimum.at(first, above, first[below])
        np.maximum.at(last, above, last[below])
        ancestor[below] = ancestor[above]
        below = below[ancestor[below] != NONE]
    return first, last


def mix(hashes: Hashes, more: Hashes) -> Hashes:
    """Fold 64 more bits into hashes."""
    mixed: Hashes = (hashes ^ more) * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(29)
    return mixed
