"""A linear model over hashed features, beside one hidden layer over word vectors."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np

from udq.table.arrays import Floats, Hashes, Ints, mix
from udq.table.column import Column

# So many fit into the processor's cache.
_ROWS_IN_A_SUM, _ROWS_IN_A_PRODUCT = 24, 256


class Vectors(NamedTuple):
    """A vector for each row, as a code into the distinct ones."""

    distinct: Floats
    codes: Ints


@dataclass(frozen=True)
class Inputs:
    """One row for each thing to score. Features are hashes, which each network folds into its own tables."""

    wide: Ints
    deep: Ints
    vectors: Sequence[Vectors]


@dataclass(frozen=True)
class Template:
    """The facts that a network sees. `wide` has features separated by spaces, each a product of facts."""

    wide: str
    deep: str
    vectors: str

    def fill(self, facts: Mapping[str, Column], vectors: Mapping[str, Vectors]) -> Inputs:
        hashes = {name: hash_column(column) for name, column in facts.items()}
        deep = [_feature(name, hashes) for name in self.deep.split()]
        wide = [_feature(name, hashes) for name in self.wide.split()]
        features = np.stack(deep + wide).T
        return Inputs(features, features[:, : len(deep)], [vectors[name] for name in self.vectors.split()])


@dataclass(frozen=True)
class Network:
    """The two tables of features each have a power of two of rows."""

    linear: Floats
    embeddings: Floats
    projection: Floats
    output: Floats

    def hidden(self, inputs: Inputs) -> Floats:
        """Each distinct vector is projected once, and is then summed as the embedding of a feature is."""
        widths = np.cumsum([part.distinct.shape[1] for part in inputs.vectors])
        weighed = zip(inputs.vectors, np.split(self.projection, widths[:-1]), strict=True)
        tables = [self.embeddings, *(_product(part.distinct, weights) for part, weights in weighed)]
        table, firsts = np.concatenate(tables), np.cumsum(list(map(len, tables)))
        places = [part.codes + first for part, first in zip(inputs.vectors, firsts, strict=False)]
        features = np.vstack([inputs.deep.T & len(self.embeddings) - 1, *places]).T.copy()
        total, ones = np.empty((len(features), table.shape[1]), np.float32), np.ones(features.shape[1], np.float32)
        for start in range(0, len(total), _ROWS_IN_A_SUM):
            rows = slice(start, start + _ROWS_IN_A_SUM)
            np.matmul(ones, table.take(features[rows], axis=0), out=total[rows])
        return np.asarray(np.maximum(total, 0, out=total), np.float32)

    def scores(self, inputs: Inputs, hidden: Floats | None = None) -> Floats:
        linear = self.linear.take(inputs.wide.T & len(self.linear) - 1, axis=0).sum(axis=0, dtype=np.float64)
        return np.asarray(linear + _product(self.hidden(inputs) if hidden is None else hidden, self.output), np.float32)


def _product(rows: Floats, weights: Floats) -> Floats:
    """BLAS sums in an order that depends on the number of rows. In single precision, scores would show that."""
    product, exact = np.empty((len(rows), weights.shape[1]), np.float32), weights.astype(np.float64)
    for start in range(0, len(rows), _ROWS_IN_A_PRODUCT):
        part = slice(start, start + _ROWS_IN_A_PRODUCT)
        product[part] = rows[part].astype(np.float64) @ exact
    return product


def softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Floats = weights / weights.sum(axis=1, keepdims=True)
    return chances


def hash_text(text: str) -> int:
    """Unlike `hash`, the same in every process."""
    return zlib.crc32(text.encode())


def hash_values(values: Sequence[str], prefix: str = "") -> Ints:
    """`hash_text` of each, with this in front."""
    return np.fromiter(map(zlib.crc32, map(str.encode, values), repeat(hash_text(prefix))), np.int64, len(values))


def hash_column(column: Column) -> Ints:
    column = column.compact() if len(column.values) > len(column) else column
    return hash_values(column.values)[column.codes]


def _feature(name: str, hashes: Mapping[str, Ints]) -> Ints:
    feature: Hashes = np.full(1, hash_text(name), np.uint64)
    for fact in name.split("*"):
        feature = mix(feature, hashes[fact].view(np.uint64))
    return (feature >> np.uint64(32)).view(np.int64)
