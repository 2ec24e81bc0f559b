"""The matches in one batch, before anything is said about them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from udq.engine.bindings import SENTENCE, Bindings
from udq.engine.compiler import Query
from udq.engine.constraints import on_enhanced_edges
from udq.frames.analysis import Analysis
from udq.lazy import lazy
from udq.table.arrays import NONE, Ints

T = TypeVar("T")

PATTERN = "_ pattern"
"""The column with the number of the pattern that each match is of."""
MATCHES_AT_ONCE = 50_000


@dataclass(frozen=True)
class Shape:
    """The captures of all the patterns of a search."""

    queries: tuple[Query, ...]

    @lazy
    def captures(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for query in self.queries for name in query.captures))

    @lazy
    def predicates(self) -> frozenset[str]:
        return frozenset().union(*(query.predicates for query in self.queries))

    @lazy
    def may_be_empty_nodes(self) -> frozenset[str]:
        return on_enhanced_edges(constraint for query in self.queries for constraint in query.constraints)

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
                predicates = np.where(
                    self.matches[PATTERN] == number, self.rows(query.argument_of[capture]), predicates
                )
        return predicates

    def take(self, indices: Ints) -> "Found":
        return replace(self, matches=self.matches.take(indices))

    def head(self, count: int) -> "Found":
        return self if count >= len(self) else self.take(np.arange(count))

    def slices(self) -> Iterator["Found"]:
        for start in range(0, len(self), MATCHES_AT_ONCE):
            yield self.take(np.arange(start, min(start + MATCHES_AT_ONCE, len(self))))

    def interleaved(self, describe: Callable[["Found"], Iterator[T]]) -> Iterator[T]:
        """An item for each match, in order. Each pattern is described by itself, with its own captures alone."""
        if len(self.shape.queries) == 1:
            return describe(self)
        by_pattern = {}
        for number in np.unique(self.matches[PATTERN]).tolist():
            matches = self.matches.take(self.matches[PATTERN] == number)
            own = Shape((self.shape.queries[number],))
            by_pattern[number] = describe(Found(own, matches.bind(PATTERN, matches[PATTERN] - number), self.analysis))
        return (next(by_pattern[number]) for number in self.matches[PATTERN].tolist())

    def narrowed(self) -> "Found":
        """The same matches in a batch of their sentences alone, with nothing worked out yet."""
        sentences, new_sentence = np.unique(self.sentences, return_inverse=True)
        batch, new_row = self.analysis.batch.select(sentences)
        columns = {name: new_row[self.rows(name)] for name in self.shape.captures}
        matches = Bindings({SENTENCE: new_sentence, PATTERN: self.matches[PATTERN], **columns})
        return Found(self.shape, matches, Analysis(batch, self.analysis.setup, self.analysis.wanted_verbs))
