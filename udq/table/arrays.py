"""Array idioms that stand in for loops over words."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]
Hashes = NDArray[np.uint64]

NONE = -1
"""The row of a word that is not there: the root's head, or an optional capture that is absent."""

# NumPy's repeat has a high cost for each run.
_SHORT_RUN = 4

NO_ROWS: Ints = np.zeros(0, np.int64)

# Freeing one large block raises glibc's threshold for handing memory back to the system (see mallopt).
# Otherwise every batch pays for fresh pages, which is a third of the time of a tree search.
np.empty(30 << 20, np.uint8)


def ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, and before that, which range it came from."""
    sizes = stops - starts
    before = offsets(sizes)
    owner = owners(before)
    found = (stops - before[1:]).take(owner)
    found += np.arange(len(owner))
    return owner, found


def owners(starts: Ints) -> Ints:
    """For each member of the runs with these `offsets`, the number of its run."""
    if starts[-1] > _SHORT_RUN * len(starts):
        return np.arange(len(starts) - 1).repeat(starts[1:] - starts[:-1])
    return np.bincount(starts[1:], minlength=1)[:-1].cumsum()


def offsets(sizes: Ints | Mask) -> Ints:
    """Where each of these consecutive runs starts, and where the last one ends."""
    starts = np.empty(len(sizes) + 1, np.int64)
    starts[0] = 0
    np.add.accumulate(sizes, dtype=np.int64, out=starts[1:])
    return starts


def mask_of(rows: Ints, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[rows] = True
    return mask


def replaced[T](items: list[T], places: Ints, new: Iterable[T]) -> list[T]:
    """The same list, with new items in these places."""
    for place, item in zip(places.tolist(), new, strict=True):
        items[place] = item
    return items


def lookup(keys: Ints, values: Ints, size: int) -> Ints:
    """An array that has at each key its least value, and NONE elsewhere."""
    unset = np.iinfo(np.int64).max
    table = np.full(size, unset)
    np.minimum.at(table, keys, values)
    return np.where(table == unset, NONE, table)


def first_of_each(group: Ints, order: Ints) -> Ints:
    """For each group in turn, its member that comes first in `order`."""
    return order[np.unique(group[order], return_index=True)[1]]


def follow(pointers: Ints, doublings: int | None = None) -> Ints:
    """Where each chain of pointers ends, at an entry that points to itself. Cycles end anywhere on them."""
    for _ in range(doublings or len(pointers).bit_length()):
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


def distinct(hashes: Hashes) -> tuple[Ints, Ints]:
    """A row for each distinct hash, and each row's index among those. A hash table spares most of a sort."""
    rows = np.arange(len(hashes))
    slots = (hashes >> np.uint64(48)).view(np.int64)
    table = np.empty(1 << 16, np.int64)
    table[slots] = rows
    example = table.take(slots)
    if len(evicted := np.flatnonzero(hashes.take(example) != hashes)):
        _, first, inverse = np.unique(hashes[evicted], return_index=True, return_inverse=True)
        example[evicted] = evicted[first[inverse]]
    examples = np.flatnonzero(example == rows)
    rows[examples] = np.arange(len(examples))
    return examples, rows.take(example)
