"""The matches in one batch, before anything is said about them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from udq.engine.bindings import SENTENCE, Bindings
from udq.engine.compiler import Query
from udq.engine.constraints import on_enhanced_edges
from udq.frames.analysis import Analysis
from udq.table.arrays import NONE, Ints

PATTERN = "_ pattern"
"""The column with the number of the pattern that each match is of."""
MATCHES_AT_ONCE = 50_000
OFFSET_KEYS = ("start_char", "end_char")
PREDICATE_KEYS = ("verb", "particle", "via", "negated", "score")


@dataclass(frozen=True)
class Shape:
    """The captures of all the patterns of a search."""

    queries: tuple[Query, ...]
    has_offsets: bool = False
    """Whether results say by default where they stand in their documents."""
    has_clauses: bool = False
    """Whether each noun that is a predicate comes with its paraphrase."""

    def more_keys(self, capture: str) -> tuple[str, ...]:
        """What is shown of a capture beside that which all have."""
        if capture not in self.predicates:
            return self.offsets
        keys = (*self.offsets, *PREDICATE_KEYS)
        return (*keys, "clause") if self.has_clauses else keys

    @property
    def place(self) -> tuple[str, ...]:
        """The fields that say where a sentence stands."""
        keys = ("file", "line", "sent_id")
        return (*keys, "doc") if self.has_offsets else keys

    @property
    def leading_keys(self) -> tuple[str, ...]:
        """The fields that a match starts with."""
        return ("pattern", *self.place) if self.is_named else self.place

    @property
    def offsets(self) -> tuple[str, ...]:
        return OFFSET_KEYS if self.has_offsets else ()

    @cached_property
    def captures(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(*query.captures for query in self.queries))

    @cached_property
    def predicates(self) -> frozenset[str]:
        return frozenset(*query.predicates for query in self.queries)

    @cached_property
    def may_be_empty_nodes(self) -> frozenset[str]:
        return on_enhanced_edges(*query.constraints for query in self.queries)

    @property
    def is_named(self) -> bool:
        return self.queries[0].name is not None


@dataclass(frozen=True)
class Found:
    shape: Shape
    matches: Bindings
    analysis: Analysis

    def __len__(self) -> int:
        return len(self.matches)

    @property
    def sentences(self) -> Ints:
        return self.matches[SENTENCE]

    def rows(self, capture: str) -> Ints:
        return self.matches.get(capture)

    def predicates_of(self, capture: str) -> Ints:
        """In each match, the predicate whose role the capture fills, or NONE."""
        predicates = np.full(len(self), NONE)
        for number, query in enumerate(self.shape.queries):
            if capture in query.argument_of:
                is_own = self.matches[PATTERN] == number
                predicates = np.where(is_own, self.rows(query.argument_of[capture]), predicates)
        return predicates

    def take(self, indices: Ints) -> Found:
        return replace(self, matches=self.matches.take(indices))

    def head(self, count: int) -> Found:
        return self if count >= len(self) else self.take(np.arange(count))

    def slices(self) -> Iterator[Found]:
        """A sentence is cut only if it has more matches than a slice."""
        start = 0
        while start < len(self):
            stop = min(start + MATCHES_AT_ONCE, len(self))
            if stop < len(self) and (whole := int(self.sentences.searchsorted(self.sentences[stop]))) > start:
                stop = whole
            yield self if stop - start == len(self) else self.take(np.arange(start, stop))
            start = stop

    def by_pattern(self) -> dict[int, Found]:
        """The matches of each pattern that has any, with its own captures alone."""
        if len(self.shape.queries) == 1:
            return {0: self}
        parts = {}
        for number in np.unique(self.matches[PATTERN]).tolist():
            matches = self.matches.take(self.matches[PATTERN] == number)
            own = replace(self.shape, queries=(self.shape.queries[number],))
            parts[number] = Found(own, matches.bind(PATTERN, matches[PATTERN] - number), self.analysis)
        return parts

    def interleaved[T](self, by_pattern: Mapping[int, Iterator[T]]) -> Iterator[T]:
        """From an item for each match of each pattern to one for each match, in order."""
        if len(self.shape.queries) == 1:
            return by_pattern[0]
        return (next(by_pattern[number]) for number in self.matches[PATTERN].tolist())

    def narrowed(self) -> Found:
        """The same matches in a batch of their sentences alone, with nothing worked out yet."""
        sentences, new_sentence = np.unique(self.sentences, return_inverse=True)
        analysis, new_row = self.analysis.select(sentences)
        columns = {name: new_row[self.rows(name)] for name in self.shape.captures}
        matches = Bindings({SENTENCE: new_sentence, PATTERN: self.matches[PATTERN], **columns})
        return Found(self.shape, matches, analysis)
