"""The method of Weinstein and Goldberg (2023): a dependent gets the role of the verbal arguments that it resembles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from udq.labelers.references import References
from udq.labelers.vector_cache import cached_vectors
from udq.neural.encoder import Encoder, Place
from udq.nominal.interface import Label, Noun, Word
from udq.table.arrays import Floats, Ints
from udq.table.column import Column

DEFAULT_ENCODER = "google-bert/bert-large-uncased"
NEIGHBOURS = 5


def by_neighbours(vectors: Floats, references: Floats, roles: Ints) -> Ints:
    """The role with the highest sum of similarities among the nearest references."""
    similarity = vectors @ references.T
    nearest = np.argsort(-similarity, axis=1, kind="stable")[:, :NEIGHBOURS]
    sums = [np.bincount(roles[own], row[own]) for row, own in zip(similarity, nearest, strict=True)]
    return np.array([roles[own][total[roles[own]].argmax()] for total, own in zip(sums, nearest, strict=True)])


def by_averages(vectors: Floats, references: Floats, roles: Ints) -> Ints:
    """The role whose average reference is the most similar."""
    averages = np.array([references[roles == role].mean(axis=0) for role in range(roles.max() + 1)])
    directions = averages / np.maximum(np.linalg.norm(averages, axis=1, keepdims=True), 1e-9)
    return np.asarray((vectors @ directions.T).argmax(axis=1))


METHODS = {"knn": by_neighbours, "average": by_averages}


@dataclass(frozen=True)
class SimilarityLabeler:
    """A score is the cosine with the nearest reference, so that the least score is the threshold for no role."""

    method: str
    encoder: Encoder
    references: References

    def __call__(self, nouns: Sequence[Noun]) -> Iterator[Label]:
        asked = [(noun, words) for noun in nouns if (words := noun.dependents)]
        verbs = dict.fromkeys(noun.verb for noun, _ in asked)
        uses = {verb: [use for sentence in self.references.of(verb) for use in sentence] for verb in verbs}
        by_verb, places = defaultdict[str, list[tuple[Noun, Word, int]]](list), list[Place]()
        for noun, words in asked:
            if not uses[noun.verb]:
                continue
            by_verb[noun.verb] += [(noun, word, number) for number, word in enumerate(words, len(places))]
            places += Place.among([word.form for word in noun.words], [word.id - 1 for word in words])
        if not places:
            return
        vectors = self.encoder.vectors(places)
        references = {verb: [place for _, place in uses[verb]] for verb in by_verb}
        for verb, known in cached_vectors(self.encoder, references):
            roles = Column.of(role for role, _ in uses[verb])
            own = vectors[[number for _, _, number in by_verb[verb]]]
            chosen = roles.with_codes(METHODS[self.method](own, known, roles.codes)).to_list()
            scores = (own @ known.T).max(axis=1).clip(0, 1).tolist()
            for (noun, word, _), role, score in zip(by_verb[verb], chosen, scores, strict=True):
                yield Label(noun, word, role, score)
