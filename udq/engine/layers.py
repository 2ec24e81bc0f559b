"""The tests and relations that a batch offers to the solver."""

from collections import defaultdict
from functools import cached_property, reduce
from operator import or_

import numpy as np

from udq import labels
from udq.language.syntax import ONE, Edge, Regex, Test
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
            marked = reduce(or_, (self.marks[str(mark)] for mark in test.values))
            return marked if test.operator == "=" else ~marked
        if test not in self._passing:
            self._passing[test] = ~self.evaluate(test) if test.operator == "!=" else self.evaluate(test)
        return self._passing[test]

    def evaluate(self, test: Test) -> Mask:
        """The rows that pass a test, with `!=` read as `=`."""
        return has_value(self.column(test.key), test)

    def pairs(self, edge: Edge) -> Pairs:
        """The pairs that an edge joins in as many steps as it allows."""
        if edge not in self._pairs:
            self._pairs[edge] = self._paths(self.arcs(edge), edge)
        return self._pairs[edge]

    def arcs(self, edge: Edge) -> Pairs:
        if edge.layer == "link":
            return Pairs.union(self.links[str(label)] for label in edge.labels)
        if edge.layer == "tree":
            dependents = (has_label(self.batch["deprel"], edge) & self._has_head).nonzero()[0]
            return Pairs.of(self.batch.head.take(dependents), dependents)
        edges = self.enhanced
        wanted = has_label(self.enhanced_labels, edge) & (edges.head != NONE)
        return Pairs.of(edges.head[wanted], edges.dependent[wanted])

    def mark(self, name: str, rows: Ints) -> None:
        self.marks[name] = self.marks[name] | mask_of(rows, len(self.batch))

    def link(self, label: str, pairs: Pairs) -> None:
        if len(pairs):
            self.links[label] = Pairs.union([self.links[label], pairs])
            for edge in [edge for edge in self._pairs if edge.layer == "link" and label in edge.labels]:
                del self._pairs[edge]

    def _paths(self, arcs: Pairs, edge: Edge) -> Pairs:
        if edge.steps == ONE:
            return arcs
        paths = arcs.closure(edge.steps.least, edge.steps.most, is_forest=edge.layer == "tree")
        return paths if edge.steps.least else Pairs.union([paths, self._to_itself])

    @cached_property
    def _has_head(self) -> Mask:
        return np.not_equal(self.batch.head, NONE)

    @cached_property
    def _to_itself(self) -> Pairs:
        return Pairs.of(*[np.arange(len(self.batch))] * 2)

    @cached_property
    def enhanced_labels(self) -> Column:
        """In UD v2. An `nmod` of UD v1 is an `obl` where the tree has one between the same words."""
        edges, names = self.enhanced, labels.RENAMED | labels.RENAMED_FROM_UD1
        is_oblique = self.batch["deprel"].search("^obl")[edges.dependent] & (
            self.batch.head[edges.dependent] == edges.head
        )
        renamed = edges.label.map(lambda label: names.get(label, label))
        return renamed.put(is_oblique, renamed[is_oblique].map(lambda label: label.replace("nmod", "obl", 1)))

    @cached_property
    def enhanced(self) -> EnhancedEdges:
        return enhanced_edges(self.batch)


def has_label(column: Column, edge: Edge) -> Mask:
    """`nsubj:*` stands for nsubj with any subtype or none, and `*` for every label."""
    prefixes = tuple(label[:-1] for label in edge.labels if isinstance(label, str) and label.endswith("*"))
    subtypes = [label for label in column.values if f"{label}:".startswith(prefixes)] if prefixes else []
    found = column.isin(*(label for label in edge.labels if isinstance(label, str)), *subtypes)
    for label in edge.labels:
        if isinstance(label, Regex):
            found |= column.search(label.source)
    return found


def has_value(column: Column, test: Test) -> Mask:
    words = {value for value in test.values if isinstance(value, str)}
    found = column.isin(*words)
    if test.key[0].isupper():  # A feature may have several values: PronType=Int,Rel.
        found |= column.where(lambda value: not words.isdisjoint(value.split(",")))
    for value in test.values:
        if isinstance(value, Regex):
            found |= column.search(value.source) & ~column.isin("")
    return found
