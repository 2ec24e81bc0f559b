"""What a labeler is given and what it returns. udq's own labelers and those of users are alike in that."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import NamedTuple, Protocol

import numpy as np

from udq.errors import UdqError
from udq.frames.analysis import Analysis
from udq.frames.tables import SCORE_DIGITS, Arguments
from udq.nominal.weighing import Weighed
from udq.table.column import Column

_MODIFIERS = ("nmod:poss", "compound", "amod")
_ROLE = re.compile(r"nsubj|obj|iobj|obl(:[^\s|]+)?").fullmatch


class Word(NamedTuple):
    """In UD v2. `preposition` is that of the word's phrase, or empty."""

    id: int
    form: str
    lemma: str
    upos: str
    head: int
    deprel: str
    preposition: str


class Words(list[Word]):
    """Those of a sentence. Its nouns share them, so that none has to scan a long sentence for itself."""

    def below(self, head: Word, *deprels: str) -> list[Word]:
        """Its dependents in their order: all, or those with one of these labels."""
        return [word for word in self._by_head.get(head.id, ()) if not deprels or word.deprel in deprels]

    def form_before(self, word: Word) -> str:
        """In lower case, and empty for the first word."""
        return self[word.id - 2].form.lower() if word.id > 1 else ""

    @cached_property
    def opening(self) -> Word:
        """The word that has a capital in any case."""
        return next((word for word in self if word.upos != "PUNCT"), self[0])

    @cached_property
    def _by_head(self) -> dict[int, list[Word]]:
        by_head = defaultdict(list)
        for word in self:
            by_head[word.head].append(word)
        return by_head


class Candidate(NamedTuple):
    """A word that may be an argument."""

    word: Word
    relation: str
    """The link of patterns/nouns.udq, such as `possessor`, `compound`, `adjective` or `phrase`."""
    meaning: str
    """Its lemma in lower case, or an adjective's noun: "economy" for "economic"."""
    scores: dict[str, float]
    """The embedded model's score for each role that it thinks possible."""


@dataclass(frozen=True, eq=False)
class Noun:
    """A noun that may be an event."""

    word: Word
    verb: str
    """With its particle, if it has one: `take_over`."""
    score: float
    """The chance that it is an event."""
    candidates: list[Candidate]
    words: Words
    """The whole sentence."""

    @property
    def dependents(self) -> list[Word]:
        """Its possessor, compounds, adjectives and prepositional phrases."""
        own = self.words.below(self.word)
        return [word for word in own if word.deprel in _MODIFIERS or (word.preposition and word.deprel == "nmod")]


class Label(NamedTuple):
    """Says that a word of the noun's sentence has a role."""

    noun: Noun
    word: Word
    role: str
    score: float = 1.0


class Labeler(Protocol):
    """Any function of this shape."""

    def __call__(self, nouns: Sequence[Noun], /) -> Iterable[Label]: ...


def ask(labeler: Labeler, analysis: Analysis, weighed: Weighed) -> Arguments:
    row_of = {noun: row for row, noun in nouns_by_row(analysis, weighed).items()}
    if not isinstance(returned := labeler(list(row_of)) if row_of else (), Iterable):
        raise UdqError(f"a labeler returns or yields udq.Label objects, not {type(returned).__name__}")
    labels = list(map(_checked, returned))
    if any(label.noun not in row_of or label.word not in label.noun.words for label in labels):
        raise UdqError("the labeler returned a noun that it was not given, or a word that is not one of its sentence")
    nouns = np.array([row_of[label.noun] for label in labels], np.int64)
    rows = analysis.batch.word_at(nouns, np.array([label.word.id - label.noun.word.id for label in labels], np.int64))
    scores = np.array([label.score for label in labels], np.float32)
    return Arguments(nouns, Column.of(label.role for label in labels), rows, scores)[rows != nouns]


def nouns_by_row(analysis: Analysis, weighed: Weighed) -> dict[int, Noun]:
    batch, nouns, candidates = analysis.batch, weighed.nouns, weighed.candidates
    likely = np.flatnonzero(weighed.is_weighed).tolist()
    sentences = {number: words_of(analysis, number) for number in set(batch.sentence[nouns.row[likely]].tolist())}

    def word(row: int) -> Word:
        return sentences[int(batch.sentence[row])][int(batch.id[row]) - 1]

    scores: list[dict[str, float]] = [{} for _ in candidates.row]
    numbers, possible = weighed.possible_arguments(0)
    for number, role, score in zip(numbers, possible.role.to_list(), possible.score.tolist(), strict=True):
        scores[number][role] = score
    by_noun = defaultdict(list)
    relations, meanings = candidates.relation.to_list(), weighed.meaning.to_list()
    for number, (noun, row) in enumerate(zip(candidates.noun.tolist(), candidates.row.tolist(), strict=True)):
        by_noun[noun].append(Candidate(word(row), relations[number], meanings[number], scores[number]))

    def noun_at(number: int) -> Noun:
        row, score = nouns.row[number], round(float(weighed.event[number]), SCORE_DIGITS)
        return Noun(word(row), nouns.verb.at(number), score, by_noun[number], sentences[batch.sentence[row]])

    return {int(nouns.row[number]): noun_at(number) for number in likely}


def words_of(analysis: Analysis, sentence: int) -> Words:
    batch = analysis.batch
    start, stop = batch.starts[sentence : sentence + 2]
    rows = start + np.flatnonzero(batch.is_word[start:stop])
    forms, lemmas, tags, heads, deprels = (
        batch[key][rows].to_list() for key in ("form", "lemma", "upos", "head", "deprel")
    )
    ids, prepositions = batch.id[rows].tolist(), analysis.preposition[rows].to_list()
    return Words(map(Word, ids, forms, lemmas, tags, map(int, heads), deprels, prepositions, strict=True))


def _checked(label: object) -> Label:
    if not isinstance(label, Label):
        raise UdqError(f"a labeler returns udq.Label objects, not {type(label).__name__}")
    if not isinstance(label.noun, Noun):
        raise UdqError("a label is udq.Label(noun, word, role, score), in that order")
    if not (isinstance(label.role, str) and _ROLE(label.role)):
        raise UdqError(f"the labeler gave the role {label.role!r}; the roles are nsubj, obj, iobj and obl:PREPOSITION")
    if not (isinstance(label.score, Real) and 0 <= float(label.score) <= 1):
        raise UdqError(f"the labeler gave the score {label.score!r}; a score is from 0 to 1")
    return label
