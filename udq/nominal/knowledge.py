"""What the labeler knows about words before it sees a sentence."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from udq.nominal.network import Vectors, hash_values
from udq.table.arrays import Ints
from udq.table.column import Column

VECTOR_SCALE = 1 / 64


@dataclass(frozen=True)
class Knowledge:
    """Two tables, keyed by sorted hashes. Entry 0 of `vectors` and `labels` stands for an unknown key."""

    word_keys: NDArray[np.uint32]
    word_vectors: NDArray[np.uint16]
    vectors: NDArray[np.int8]
    fact_keys: NDArray[np.uint32]
    fact_labels: NDArray[np.uint16]
    labels: NDArray[np.bytes_]

    def vector(self, words: Column) -> Vectors:
        """A phrasal verb has the vector of its first word."""
        words = words.compact()
        found = _look_up(
            self.word_keys, self.word_vectors, hash_values([word.partition("_")[0] for word in words.values])
        )
        return Vectors(self.vectors.take(found, axis=0) * np.float32(VECTOR_SCALE), words.codes)

    def noun_of(self, adjectives: Column) -> Column:
        """From "economic" to "economy". Other words stay as they are."""
        return self.fact("pertains", adjectives).combine(adjectives, lambda noun, adjective: noun or adjective)

    def takes(self, verbs: Column, prepositions: Column) -> Column:
        """A grade from 0 to 4 for how often each verb has its preposition, as in "rely on"."""
        return self.fact("takes", verbs.combine(prepositions, "{} {}".format))

    def fact(self, topic: str, subjects: Column) -> Column:
        """The topics are `noun` and `name` for a word's class, `pertains` for an adjective's noun,
        `transitivity` for a verb's, and `takes`."""
        subjects = subjects.compact()
        found = _look_up(self.fact_keys, self.fact_labels, hash_values(subjects.values, f"{topic} "))
        return Column(found, self._labels).compact()[subjects.codes]

    @cached_property
    def _labels(self) -> list[str]:
        return [label.decode() for label in self.labels.tolist()]


def _look_up(keys: NDArray[np.uint32], values: NDArray[np.unsignedinteger], wanted: Ints) -> Ints:
    hashes = wanted.astype(np.uint32)
    found = np.minimum(keys.searchsorted(hashes), len(keys) - 1)
    return np.asarray(np.where(keys[found] == hashes, values[found], 0).astype(np.int64))
