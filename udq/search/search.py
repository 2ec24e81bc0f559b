"""Compiled patterns, and the work that they ask of each batch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from udq.engine.bindings import SENTENCE, Bindings
from udq.engine.compiler import Query
from udq.engine.constraints import Conjunction, Either, has_tree_labels, keys_of, on_enhanced_edges
from udq.engine.solver import count_matches, find_matches
from udq.frames.analysis import Analysis, Setup
from udq.index.analysis import analyse
from udq.language.vocabulary import FRAME_KEYS
from udq.reading.stream import Demand
from udq.results.found import PATTERN, Found, Shape
from udq.search.conditions import Conditions
from udq.search.shortcuts import Needles, required_keys, required_needles, requirements, wanted_verbs
from udq.table.batch import Batch


@dataclass(frozen=True)
class Search:
    queries: tuple[Query, ...]
    setup: Setup
    on_bart: bool = False
    is_unique: bool = False
    """Matches of a pattern that bind the same words count as one."""
    shown_keys: frozenset[str] = frozenset()
    """The keys that the output needs, beside those that the patterns test."""
    has_offsets: bool = False
    has_clauses: bool = False
    conditions: Conditions = field(default_factory=Conditions)

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.queries, self.has_offsets, self.has_clauses)

    @cached_property
    def demand(self) -> Demand:
        return self._demand()

    def _demand(self) -> Demand:
        tested = keys_of(self._constraints)
        columns = tested & {"lemma", "upos", "deprel"}
        if tested & FRAME_KEYS or has_tree_labels(self._constraints):
            columns.add("deprel")
        if tested & FRAME_KEYS:
            columns |= {"lemma", "upos"} if self._keys & {"verb", "kind"} else {"upos"}
        is_enhanced = bool(on_enhanced_edges(self._constraints))
        reads_deps = is_enhanced and not self.on_bart
        every_key = self._keys | self.setup.rules.keys
        return Demand(
            lambda: self._needles,
            lambda has_frames: required_keys(self._constraints, self.setup, has_frames=has_frames),
            sorted(columns | {"deps"} if reads_deps else columns),
            requirements(self._constraints),
            checks_deps=reads_deps,
            with_documents=any(key.startswith("meta.") for key in every_key),
            with_entities=any(key == "ent" or key.startswith("misc") for key in every_key),
            with_bart=self.on_bart and (is_enhanced or "deps" in self._keys),
            uses_frames=self.uses_frames,
        )

    @property
    def uses_frames(self) -> bool:
        return bool(self._keys & FRAME_KEYS)

    @property
    def needs_english(self) -> bool:
        return False

    def analyse(self, batch: Batch) -> Analysis:
        return analyse(batch, self.setup, self._wanted_verbs)

    def count(self, batch: Batch) -> int:
        if self.conditions:
            return sum(map(len, self.find(batch)))
        analysis = self.analyse(batch)
        if not self.is_unique:
            return sum(count_matches(query, analysis) for query in self.queries)
        return sum(len(matches) for number in range(len(self.queries)) for matches in self._matches(number, analysis))

    def find(self, batch: Batch) -> Iterator[Found]:
        analysis = self.analyse(batch)
        by_pattern = [self._matches(number, analysis) for number in range(len(self.queries))]
        for matches in by_pattern[0] if len(by_pattern) == 1 else [_by_sentence(by_pattern)]:
            for found in Found(self.shape, matches, analysis).slices():
                # Names and phrases cost far more than a tree search, so only matching sentences get them.
                described = found if self.uses_frames and not analysis.is_stored else found.narrowed()
                if len(kept := self.conditions.kept(described)):
                    yield kept

    def _matches(self, number: int, analysis: Analysis) -> Iterator[Bindings]:
        for matches in find_matches(self.queries[number], analysis):
            matches = matches.unordered_distinct() if self.is_unique else matches
            yield matches.bind(PATTERN, np.full(len(matches), number))

    @cached_property
    def _needles(self) -> list[Needles]:
        """Not worked out with the demand, since an index spares loading the lexicon."""
        return required_needles(self._constraints, self.setup)

    @cached_property
    def _constraints(self) -> Conjunction:
        """Several patterns ask as much of a batch as their `or` would."""
        bodies = tuple(query.constraints for query in self.queries)
        return bodies[0] if len(bodies) == 1 else (Either(bodies),)

    @cached_property
    def _keys(self) -> set[str]:
        return keys_of(self._constraints) | self.shown_keys

    @cached_property
    def _wanted_verbs(self) -> frozenset[str] | None:
        if self.shown_keys & FRAME_KEYS:
            return None
        return wanted_verbs(self._constraints, self.setup)


def _by_sentence(by_pattern: Iterable[Iterable[Bindings]]) -> Bindings:
    matches = Bindings.concat([part for parts in by_pattern for part in parts])
    return matches.take(np.argsort(matches[SENTENCE], kind="stable"))
