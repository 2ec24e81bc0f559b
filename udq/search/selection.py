"""A search over a corpus, cut down by limits and samples."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from udq.engine.bindings import SENTENCE, Bindings
from udq.errors import UdqError
from udq.frames.analysis import Analysis, Setup
from udq.index.shard import Damaged
from udq.reading.stream import Demand, placeholder_batch
from udq.results.found import MATCHES_AT_ONCE, PATTERN, Found
from udq.search.scanner import Scanner
from udq.search.search import Search
from udq.table.arrays import NO_ROWS, Ints
from udq.table.batch import Batch


class _WithoutRules(Analysis):
    def apply(self, rule_file: str) -> None:
        pass


class _Cut(NamedTuple):
    """The first so many or, with a seed, as many at random."""

    size: int
    seed: int | None


@dataclass(frozen=True)
class Selection:
    scanner: Scanner
    search: Search
    cuts: tuple[_Cut, ...] = ()

    def cut(self, size: int, seed: int | None = None) -> Selection:
        if size < 0:
            raise UdqError(f"the number of results must not be negative, as {size} is")
        return replace(self, cuts=(*self.cuts, _Cut(size, seed)))

    def showing(self, keys: frozenset[str]) -> Selection:
        return replace(self, search=replace(self.search, shown_keys=self.search.shown_keys | keys))

    def with_whole_sentences(self) -> Selection:
        return self.showing(frozenset(["meta.doc", "misc"]))

    def nothing(self) -> Found:
        """No matches, which still have the columns of any."""
        matches = Bindings({SENTENCE: NO_ROWS, PATTERN: NO_ROWS})
        return Found(self.search.shape, matches, _WithoutRules(placeholder_batch(), Setup()))

    def count(self) -> int:
        total = 0
        for count in self.scanner.map(self.search.count, self._demand):
            total += count
            if self._most is not None and total >= self._most:
                return self._most
        return total

    def rendered[T](self, render: Callable[[Found], T]) -> Iterator[tuple[int, T]]:
        """Each run of matches rendered, and before that, how many they are. Rendering uses all cores."""
        if self._most == 0:
            return iter(())
        shown = self.showing(frozenset(["meta.doc"])) if self.search.has_offsets else self
        return shown._sampled(render) if any(cut.seed is not None for cut in self.cuts) else shown._first(render)

    @property
    def _most(self) -> int | None:
        return min((cut.size for cut in self.cuts), default=None)

    @property
    def _demand(self) -> Demand:
        return replace(self.search.demand, may_stop_early=bool(self.cuts))

    def _first[T](self, render: Callable[[Found], T]) -> Iterator[tuple[int, T]]:
        search, wanted = self.search, self._most
        demand = replace(self._demand, describes_many=wanted is None or wanted > MATCHES_AT_ONCE)
        if wanted is None:
            yield from self.scanner.flat_map(
                lambda batch: ((len(one), render(one)) for one in search.find(batch)), demand
            )
            return
        most = wanted

        def heads(batch: Batch) -> Iterator[tuple[Found, T]]:
            """No batch gives more than are wanted of the whole corpus."""
            left = most
            for found in search.find(batch):
                yield (found := found.head(left)), render(found)
                if not (left := left - len(found)):
                    return

        for found, result in self.scanner.flat_map(heads, demand):
            if wanted <= len(found):
                yield wanted, result if wanted == len(found) else render(found.head(wanted))
                return
            wanted -= len(found)
            yield len(found), result

    def _sampled[T](self, render: Callable[[Found], T]) -> Iterator[tuple[int, T]]:
        """A first pass counts, so that no match has to be held in case it is drawn."""
        scanner = self.scanner.for_several_passes()
        limits = tuple(takewhile(lambda cut: cut.seed is None, self.cuts))
        chosen, done = self._drawn(Selection(scanner, self.search, limits).count()), 0
        try:
            for count, result in self._picked(scanner, chosen, render):
                yield count, result
                done += count
        except Damaged as error:
            # Matches are rendered here, where the scanner cannot turn to the text by itself.
            scanner.on_note(error.note)
            yield from self._picked(replace(scanner, catalogue=None), chosen[done:], render)

    def _picked[T](self, scanner: Scanner, chosen: Ints, render: Callable[[Found], T]) -> Iterator[tuple[int, T]]:
        passed = 0
        for found in scanner.flat_map(self.search.find, self.search.demand) if len(chosen) else ():
            start, stop = chosen.searchsorted([passed, passed + len(found)])
            if start < stop:
                yield int(stop - start), render(found.take(chosen[start:stop] - passed))
            if stop == len(chosen):
                return
            passed += len(found)

    def _drawn(self, total: int) -> Ints:
        chosen: Sequence[int] = range(total)
        for size, seed in self.cuts:
            chosen = (
                chosen[:size] if seed is None else sorted(random.Random(seed).sample(chosen, min(size, len(chosen))))
            )
        return np.array(chosen, np.int64)
