"""Collects word vectors, word classes and the habits of verbs."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from nltk.corpus import wordnet
from spacy.vocab import Vocab

from training.clauses import Clause
from udq.lexicon import tables
from udq.nominal.knowledge import VECTOR_SCALE, Knowledge
from udq.nominal.network import hash_text

DIMENSIONS = 128
COMMON_WORDS = 120_000
OWN_VECTORS = 36_000
"""Any other word shares the vector of the one among these that is most like it."""


def build_knowledge(vocabulary: Vocab, clauses: list[Clause]) -> Knowledge:
    rows, vectors = _word_vectors(vocabulary, clauses)
    facts = dict([*_word_classes(), *_nouns_of_adjectives(), *_verb_habits(clauses)])
    labels = ["", *sorted(set(facts.values()))]
    codes = {label: code for code, label in enumerate(labels)}
    word_keys, word_vectors = _table(rows)
    fact_keys, fact_labels = _table({key: codes[label] for key, label in facts.items()})
    return Knowledge(
        word_keys,
        word_vectors.astype(np.uint16),
        vectors,
        fact_keys,
        fact_labels.astype(np.uint16),
        np.array(labels, bytes),
    )


def _table(values: dict[str, int]) -> tuple[np.ndarray, np.ndarray]:
    keys, first = np.unique(np.array([hash_text(key) for key in values], np.uint32), return_index=True)
    return keys, np.array(list(values.values()))[first]


def _word_vectors(vocabulary: Vocab, clauses: list[Clause]) -> tuple[dict[str, int], np.ndarray]:
    """Each word's row, and the rows. The vocabulary lists the commonest spelling of each word first."""
    lemmas = set(wordnet.all_lemma_names()) | tables.verbs() | tables.readings_by_noun().keys()
    rows = {}
    for key, row in vocabulary.vectors.key2row.items():
        word = vocabulary.strings[key].lower()
        if word in lemmas or len(rows) < COMMON_WORDS:
            rows.setdefault(word, row)
    # The labeler looks up lemmas, so that other forms would waste their vectors.
    uses = Counter(
        word for clause in clauses for word in (clause.verb, *(one.lemma.lower() for one in clause.arguments.values()))
    )
    rank = {word: (number + 1000) / (4 if word in lemmas else 1) / (1 + uses[word]) for number, word in enumerate(rows)}
    words = sorted(rows, key=rank.__getitem__)
    vectors = np.asarray(vocabulary.vectors.data)[[rows[word] for word in words]]
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    own, others = np.split(vectors, [OWN_VECTORS])
    nearest = [(some @ own.T).argmax(axis=1) for some in np.array_split(others, 100)]
    return dict(zip(words, np.concatenate([np.arange(OWN_VECTORS), *nearest]) + 1, strict=True)), _reduced(own)


def _reduced(directions: np.ndarray) -> np.ndarray:
    """The principal components of the directions, as bytes, after a row of zeros for unknown words."""
    directions = directions - directions.mean(axis=0)
    components = directions @ np.linalg.svd(directions, full_matrices=False)[2][:DIMENSIONS].T
    scaled = np.clip(np.round(components / components.std() / 3 / VECTOR_SCALE), -127, 127)
    return np.vstack([np.zeros(DIMENSIONS), scaled]).astype(np.int8)


def _nouns_of_adjectives() -> Iterator[tuple[str, str]]:
    for word in filter(str.isalpha, wordnet.all_lemma_names("a")):
        if nouns := [noun for lemma in wordnet.lemmas(word, "a")[:2] for noun in lemma.pertainyms()]:
            yield f"pertains {word}", nouns[0].name().lower().split("_")[-1]


def _word_classes() -> Iterator[tuple[str, str]]:
    for word in filter(str.isalpha, wordnet.all_lemma_names("n")):
        senses = wordnet.lemmas(word, "n")
        for topic, is_name in (("noun", False), ("name", True)):
            if fitting := [lemma for lemma in senses if lemma.name()[0].isupper() == is_name]:
                yield f"{topic} {word}", fitting[0].synset().lexname()


def _verb_habits(clauses: list[Clause]) -> Iterator[tuple[str, str]]:
    uses, roles = Counter(), defaultdict(Counter)
    for clause in clauses:
        uses[clause.verb] += 1
        roles[clause.verb].update(clause.arguments.keys())
    for verb in sorted(uses.keys() | tables.verbs()):
        # WordNet's sentence frames count as two uses, so that rare verbs get an answer too.
        share = (roles[verb]["obj"] + 2 * _listed_transitivity(verb)) / (uses[verb] + 2)
        yield f"transitivity {verb}", str(np.digitize(share, [0.1, 0.25, 0.5, 0.75]))
        phrases = [(role, count) for role, count in roles[verb].most_common() if role.startswith("obl:")]
        for role, count in phrases:
            grade = np.digitize(count / (uses[verb] + 3), [0.03, 0.1, 0.2, 0.4])
            yield f"takes {verb} {role.removeprefix('obl:')}", str(grade)


def _listed_transitivity(verb: str) -> float:
    frames = [frame for lemma in wordnet.lemmas(verb, "v")[:3] for frame in lemma.frame_strings()]
    return np.mean([f"{verb} some" in frame for frame in frames]) if frames else 0.6
