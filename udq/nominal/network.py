"""A linear model over hashed features, beside one hidden layer over their embeddings and word vectors."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from udq.table.arrays import Floats, Hashes, Ints, mix
from udq.table.column import Column

# So many fit into the processor's cache.
_NUMBERS_IN_A_SUM = 1 << 16
_STEPS = 256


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
        names = self.deep.split() + self.wide.split()
        hashes = {fact: hash_column(facts[fact]) for fact in {fact for name in names for fact in name.split("*")}}
        features = np.stack([_feature(name, hashes) for name in names]).T
        return Inputs(features, features[:, : len(self.deep.split())], [vectors[name] for name in self.vectors.split()])


@dataclass(frozen=True)
class Network:
    """The two tables of features each have a power of two of rows.

    BLAS sums in an order that depends on the number of rows. No score shows that, because weights and vectors are
    small whole numbers times a power of two, whose sums are exact.
    """

    linear: Floats
    embeddings: Floats
    projection: Floats
    output: Floats

    def scores(self, inputs: Inputs) -> Floats:
        """Each distinct vector is projected once, and is then summed as the embedding of a feature is."""
        widths = np.cumsum([part.distinct.shape[1] for part in inputs.vectors])
        weighed = zip(inputs.vectors, np.split(self.projection, widths[:-1]), strict=True)
        terms = [(_fixed_point(part.distinct @ weights), part.codes) for part, weights in weighed]
        terms += [(self._embeddings, codes) for codes in inputs.deep.T & len(self.embeddings) - 1]
        scores = self.linear.take(inputs.wide.T & len(self.linear) - 1, axis=0).sum(axis=0)
        output, at_once = self.output.astype(np.float64) / _STEPS, _NUMBERS_IN_A_SUM // len(self.output)
        for start in range(0, len(scores), at_once):
            rows = slice(start, start + at_once)
            hidden = np.zeros((len(scores[rows]), len(output)), np.int16)
            for table, codes in terms:
                hidden += table.take(codes[rows], axis=0)
            scores[rows] += np.maximum(hidden, 0) @ output
        return np.asarray(scores, np.float32)

    @cached_property
    def _embeddings(self) -> NDArray[np.int16]:
        return _fixed_point(self.embeddings)


def _fixed_point(values: Floats) -> NDArray[np.int16]:
    """Half the bytes are summed about twice as fast."""
    return np.asarray(np.rint(values * np.float32(_STEPS)), np.int16)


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
