"""The tests and relations that a batch offers to the solver."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from udq import labels
from udq.language.syntax import Edge, Regex, Test
from udq.lazy import lazy
from udq.table.arrays import NONE, Ints, Mask, mask_of
from udq.table.batch import Batch
from udq.table.column import Column
from udq.table.enhanced import EnhancedEdges, enhanced_edges
from udq.table.pairs import Pairs


class Layers:
    """A batch's own annotation, and the links and marks that rules have added to it."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.links: defaultdict[str, Pairs] = defaultdict(Pairs)
        self.marks: defaultdict[str, Mask] = defaultdict(lambda: np.zeros(len(batch), bool))
        self._passing: dict[Test, Mask] = {}
        self._pairs: dict[Edge, Pairs] = {}

    def column(self, key: str) -> Column:
        return self.batch[key]

    def passing(self, test: Test) -> Mask:
        """The rows that pass a test."""
        if test.key == "is":  # Not cached, since marks grow.
            marked: Mask = np.logical_or.reduce([self.marks[str(mark)] for mark in test.values])
            return marked if test.operator == "=" else ~marked
        if test not in self._passing:
            self._passing[test] = ~self.evaluate(test) if test.operator == "!=" else self.evaluate(test)
        return self._passing[test]

    def evaluate(self, test: Test) -> Mask:
        """The rows that pass a test, with `!=` read as `=`."""
        return has_value(self.column(test.key), test)

    def pairs(self, edge: Edge) -> Pairs:
        """The pairs that an edge joins in one step or, if it repeats, more."""
        if edge.layer == "link":
            links = Pairs.union(self.links[label] for label in edge.labels)
            return links.closure() if edge.repeat else links
        if edge not in self._pairs:
            self._pairs[edge] = self.arcs(edge).closure() if edge.repeat else self.arcs(edge)
        return self._pairs[edge]

    def arcs(self, edge: Edge) -> Pairs:
        if edge.layer == "tree":
            dependents = np.flatnonzero(self.batch["deprel"].where(label_test(edge.labels)))
            dependents = dependents[self.batch.head[dependents] != NONE]
            return Pairs.of(self.batch.head[dependents], dependents)
        edges = self._enhanced
        renamed = edges.label.map(lambda label: labels.RENAMED.get(label, label))
        wanted = renamed.where(label_test(edge.labels)) & (edges.head != NONE)
        return Pairs.of(edges.head[wanted], edges.dependent[wanted])

    def mark(self, name: str, rows: Ints) -> None:
        self.marks[name] = self.marks[name] | mask_of(rows, len(self.batch))

    def link(self, label: str, pairs: Pairs) -> None:
        self.links[label] = Pairs.union([self.links[label], pairs])

    @lazy
    def _enhanced(self) -> EnhancedEdges:
        return enhanced_edges(self.batch)


def label_test(wanted: tuple[str, ...]) -> Callable[[str], bool]:
    """`nsubj:*` stands for nsubj with any subtype or none, and `*` for every label."""
    prefixes = tuple(label[:-1] for label in wanted if label.endswith("*"))
    return lambda label: label in wanted or f"{label}:".startswith(prefixes)


def has_value(column: Column, test: Test) -> Mask:
    words = [value for value in test.values if isinstance(value, str)]
    found = column.isin(*words)
    if test.key[0].isupper():  # A feature may have several values: PronType=Int,Rel.
        found |= column.where(lambda value: any(part in words for part in value.split(",")))
    for value in test.values:
        if isinstance(value, Regex):
            found |= column.search(value.source) & ~column.isin("")
    return found
