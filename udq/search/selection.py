"""A search over a corpus, cut down by limits and samples."""

import random
from bisect import bisect_left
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
from udq.table.arrays import NO_ROWS
from udq.table.batch import Batch

_ENDLESS = 1 << 62


class _WithoutRules(Analysis):
    def apply(self, rule_file: str) -> None:
        pass


class _Cut(NamedTuple):
    """So many from `start` on or, with a seed, as many at random."""

    size: int
    seed: int | None
    start: int


@dataclass(frozen=True)
class Selection:
    scanner: Scanner
    search: Search
    cuts: tuple[_Cut, ...] = ()

    def cut(self, size: int, seed: int | None = None, start: int = 0) -> Selection:
        if min(size, start) < 0:
            raise UdqError(f"the number of results must not be negative, as {min(size, start)} is")
        return replace(self, cuts=(*self.cuts, _Cut(size, seed, start)))

    def showing(self, keys: frozenset[str]) -> Selection:
        return replace(self, search=replace(self.search, shown_keys=self.search.shown_keys | keys))

    def with_whole_sentences(self) -> Selection:
        return self.showing(frozenset(["meta.doc", "misc"]))

    def nothing(self) -> Found:
        """No matches, which still have the columns of any."""
        matches = Bindings({SENTENCE: NO_ROWS, PATTERN: NO_ROWS})
        return Found(self.search.shape, matches, _WithoutRules(placeholder_batch(), Setup()))

    def count(self) -> int:
        total, most = 0, len(self._drawn(_ENDLESS, in_order=True)) if self.cuts else None
        for count in self.scanner.map(self.search.count, self._demand):
            total += count
            if most is not None and len(self._drawn(total, in_order=True)) == most:
                break
        return len(self._drawn(total, in_order=True))

    def rendered[T](self, render: Callable[[Found], T]) -> Iterator[tuple[int, T]]:
        """Each run of matches rendered, and before that, how many they are. Rendering uses all cores."""
        shown = self.showing(frozenset(["meta.doc"])) if self.search.has_offsets else self
        if not self.cuts:
            return shown._first(render, None)
        if not (wanted := self._drawn(_ENDLESS, in_order=True)):
            return iter(())
        if any(cut.seed is not None for cut in self.cuts):
            return shown._sampled(render)
        return shown._chosen(self.scanner, wanted, render) if wanted[0] else shown._first(render, len(wanted))

    @property
    def _demand(self) -> Demand:
        return replace(self.search.demand, may_stop_early=bool(self.cuts))

    def _first[T](self, render: Callable[[Found], T], wanted: int | None) -> Iterator[tuple[int, T]]:
        search = self.search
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
        reach = replace(self, cuts=tuple(takewhile(lambda cut: cut.seed is None, self.cuts)))._drawn(_ENDLESS)
        counted = Selection(scanner, self.search)
        counted = counted.cut(reach[-1] + 1) if reach[-1] + 1 < _ENDLESS else counted
        return self._chosen(scanner, self._drawn(counted.count()), render)

    def _chosen[T](
        self, scanner: Scanner, chosen: Sequence[int], render: Callable[[Found], T]
    ) -> Iterator[tuple[int, T]]:
        done = 0
        try:
            for count, result in self._picked(scanner, chosen, render):
                yield count, result
                done += count
        except Damaged as error:
            # Matches are rendered here, where the scanner cannot turn to the text by itself.
            scanner.on_note(error.note)
            yield from self._picked(replace(scanner, catalogue=None), chosen[done:], render)

    def _picked[T](
        self, scanner: Scanner, chosen: Sequence[int], render: Callable[[Found], T]
    ) -> Iterator[tuple[int, T]]:
        passed = 0
        for found in scanner.flat_map(self.search.find, self.search.demand) if chosen else ():
            start, stop = bisect_left(chosen, passed), bisect_left(chosen, passed + len(found))
            if start < stop:
                yield stop - start, render(found.take(np.array(chosen[start:stop], np.int64) - passed))
            if stop == len(chosen):
                return
            passed += len(found)

    def _drawn(self, total: int, *, in_order: bool = False) -> Sequence[int]:
        """The numbers that the cuts leave of so many matches. `in_order` serves where only their count matters."""
        chosen: Sequence[int] = range(total)
        for size, seed, start in self.cuts:
            if seed is None or in_order:
                chosen = chosen[start : start + size]
            else:
                chosen = sorted(random.Random(seed).sample(chosen, min(size, len(chosen))))
        return chosen
