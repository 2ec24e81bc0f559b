"""The enhanced graph, from the DEPS column."""

from dataclasses import dataclass

import numpy as np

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
    label = items.map(lambda item: item.partition(":")[2])
    return EnhancedEdges(head_id, _rows_by_id(batch, batch.sentence[dependent], head_id), dependent, label)


def _rows_by_id(batch: Batch, sentences: Ints, ids: Column) -> Ints:
    both = Column.concat([batch["id"], ids])
    keys = np.concatenate([batch.sentence, sentences]) * len(both.values) + both.codes
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    rows = first[inverse[len(batch) :]]
    return np.where(rows < len(batch), rows, NONE)
