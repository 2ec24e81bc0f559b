"""Relations between words, and the joins over them."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from udq.budget import current_budget
from udq.errors import LimitError
from udq.table.arrays import NO_ROWS, Ints, Mask, lookup, ranges

MAX_PATHS = 20_000_000
_SHIFT = 32
# From about this many look-ups on, a table of offsets is cheaper than binary searches.
_MANY = 4000


class Pairs:
    """A set of (source row, target row), each packed into one integer and kept sorted."""

    def __init__(self, keys: Ints = NO_ROWS) -> None:
        # Keys come nearly in order, where a stable sort is several times as fast.
        if not (keys[1:] > keys[:-1]).all():
            keys = np.sort(keys, kind="stable")
            is_repeated = keys[1:] == keys[:-1]
            keys = np.delete(keys, is_repeated.nonzero()[0]) if is_repeated.any() else keys
        self._keys = keys

    @staticmethod
    def of(sources: Ints, targets: Ints) -> Pairs:
        return Pairs(sources << _SHIFT | targets)

    @staticmethod
    def union(relations: Iterable[Pairs]) -> Pairs:
        filled = [pairs for pairs in relations if len(pairs)] or [Pairs()]
        return filled[0] if len(filled) == 1 else Pairs(np.concatenate([pairs._keys for pairs in filled]))

    def __len__(self) -> int:
        return len(self._keys)

    @cached_property
    def sources(self) -> Ints:
        return self._keys >> _SHIFT

    @cached_property
    def targets(self) -> Ints:
        return self._keys & (1 << _SHIFT) - 1

    @cached_property
    def inverse(self) -> Pairs:
        return Pairs.of(self.targets, self.sources)

    def bounds(self, sources: Ints) -> tuple[Ints, Ints]:
        """Where the pairs of each source start and stop."""
        if len(sources) < _MANY:
            return self.sources.searchsorted(sources), self.sources.searchsorted(sources, "right")
        within = np.minimum(sources, len(self._starts) - 2)
        return self._starts.take(within), self._starts[1:].take(within)

    def bounds_within(self, sources: Ints, low: Ints, high: Ints) -> tuple[Ints, Ints]:
        """Like `bounds`, for the targets from `low` to just below `high`."""
        return self._keys.searchsorted(sources << _SHIFT | low), self._keys.searchsorted(sources << _SHIFT | high)

    @cached_property
    def _starts(self) -> Ints:
        """An offset for every row up to the last source, and one for all rows after it."""
        return np.bincount(self.sources + 1, minlength=self.sources[-1:].sum() + 3).cumsum()

    def join(self, sources: Ints) -> tuple[Ints, Ints]:
        """Every target of every given source, and before that, the index of its source."""
        owner, found = ranges(*self.bounds(sources))
        return owner, self.targets[found]

    def contains(self, sources: Ints, targets: Ints) -> Mask:
        keys = sources << _SHIFT | targets
        if not len(self):
            return np.zeros(len(keys), bool)
        is_there: Mask = self._keys.take(self._keys.searchsorted(keys), mode="clip") == keys
        return is_there

    def first_targets(self, size: int) -> Ints:
        """For each row, its leftmost target or NONE."""
        return lookup(self.sources, self.targets, size)

    def closure(self, least: int = 1, most: int | None = None, *, is_forest: bool = False) -> Pairs:
        """The ends of all paths of at least one step, and within these limits."""
        newest, steps = self, 1
        while len(newest) and steps < least:
            newest, steps = newest._then(self), steps + 1
        reached, count = [newest], len(newest)
        while len(newest) and steps != most:
            newest, steps = newest._then(self), steps + 1
            if not is_forest:  # In a forest, no pair is reached twice.
                # Merging everything at every step would be cubic in the length of a path.
                while len(reached) > 1 and 2 * len(reached[-1]) > len(reached[-2]):
                    reached[-2:] = [Pairs.union(reached[-2:])]
                for run in reached:
                    newest = newest.where(~run.contains(newest.sources, newest.targets))
            reached.append(newest)
            _check_paths(count := count + len(newest))
        return Pairs.union(reached)

    def where(self, kept: Mask) -> Pairs:
        return Pairs(self._keys.compress(kept))

    def _then(self, other: Pairs) -> Pairs:
        starts, stops = other.bounds(self.targets)
        _check_paths(int((stops - starts).sum()))
        owner, found = ranges(starts, stops)
        return Pairs.of(self.sources[owner], other.targets[found])


def _check_paths(count: int) -> None:
    current_budget().check_time()
    if count > MAX_PATHS:
        raise LimitError(f"a repeated edge has more than {MAX_PATHS:,} paths; limit its steps, as in -[*]{{1,9}}->")
