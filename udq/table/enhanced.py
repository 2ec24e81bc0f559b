"""The enhanced graph, from the DEPS column."""

from dataclasses import dataclass

import numpy as np

from udq.errors import Problem
from udq.table.arrays import NONE, Ints, offsets, ranges
from udq.table.batch import Batch
from udq.table.column import Column


@dataclass(frozen=True)
class EnhancedEdges:
    head_id: Column
    head: Ints
    """NONE where the sentence has no node with `head_id`, as for the root."""
    dependent: Ints
    label: Column


def enhanced_edges(batch: Batch) -> EnhancedEdges:
    deps = batch["deps"]
    items_of_value = [[] if value == "_" else value.split("|") for value in deps.values]
    starts = offsets(np.array([len(items) for items in items_of_value], np.int64))
    dependent, item = ranges(starts[deps.codes], starts[deps.codes + 1])
    items = Column.of(item for items in items_of_value for item in items)[item]
    head_id = items.map(lambda item: item.partition(":")[0])
    label = items.map(lambda item: item.partition(":")[2].lower())
    return EnhancedEdges(head_id, _rows_by_id(batch, batch.sentence[dependent], head_id), dependent, label)


def with_sound_deps[B: Batch](batch: B) -> tuple[B, list[Problem]]:
    """The batch without the sentences whose DEPS is broken, and the first fault of each."""
    edges = enhanced_edges(batch)
    is_garbled = edges.label.isin("")
    faulty = np.flatnonzero(is_garbled | ((edges.head == NONE) & ~edges.head_id.isin("0")))
    broken, first = np.unique(batch.sentence[edges.dependent[faulty]], return_index=True)
    problems = []
    for sentence, edge in zip(broken.tolist(), faulty[first].tolist(), strict=True):
        lost = f"DEPS names the head {edges.head_id.at(edge)!r}, which is not there"
        cause = "DEPS is not like 2:nsubj|5:nsubj" if is_garbled[edge] else lost
        problems.append(batch.problem(sentence, cause, batch.line_in_sentence[edges.dependent[edge]]))
    return batch.select(np.delete(np.arange(batch.sentence_count), broken))[0] if problems else batch, problems


def _rows_by_id(batch: Batch, sentences: Ints, ids: Column) -> Ints:
    both = Column.concat([batch["id"], ids])
    keys = np.concatenate([batch.sentence, sentences]) * len(both.values) + both.codes
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    rows = first[inverse[len(batch) :]]
    return np.asarray(np.where(rows < len(batch), rows, NONE))
