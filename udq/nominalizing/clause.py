"""Takes the main clause of a sentence apart."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from udq.clauses.parts import as_inside_sentence
from udq.frames.analysis import Analysis
from udq.frames.phrases import with_conjuncts
from udq.lexicon.spelling import american
from udq.nominal.interface import Word, words_of
from udq.table.arrays import Ints

_SILENT = ("aux", "aux:pass", "cop", "punct", "compound:prt", "mark", "cc", "expl")
_MODALS = {"can", "could", "may", "might", "must", "should", "would", "ought"}
_HAVE_NO_NOUN = {"be", "have", "do", "seem", "become", "get", "let"}


class Constituent(NamedTuple):
    role: str
    """That of the frame, else the label in the tree."""
    word: Word
    text: str


class Clause(NamedTuple):
    words: list[Word]
    predicate: Word
    lemma: str
    """A verb's is in American spelling, with its particle."""
    is_passive: bool
    constituents: list[Constituent]


class Declined(NamedTuple):
    reason: str


def main_clauses(analysis: Analysis, sentences: Ints) -> list[Clause | Declined]:
    batch, everything = analysis.batch, [words_of(analysis, sentence) for sentence in sentences.tolist()]
    predicates = list(map(_predicate, everything))
    rows = _rows(analysis, sentences, [word.id for word in predicates])
    facts = analysis.phrasal_verbs(rows).to_list(), *(analysis.at(key, rows).to_list() for key in ("via", "negated"))
    roles = [dict(_roles(*all_)) for all_ in zip(everything, predicates, analysis.roles_of(rows), strict=True)]
    owner = np.repeat(np.arange(len(rows)), [len(own) for own in roles])
    heads = _rows(analysis, sentences[owner], [word.id for own in roles for word in own])
    texts = iter(
        batch.phrases(*with_conjuncts(batch, analysis.links["conjunct"], analysis.phrase_spans, heads, rows[owner]))
    )
    is_english = analysis.is_english[rows].tolist()
    found: list[Clause | Declined] = []
    for words, predicate, own, english, verb, via, negated in zip(
        everything, predicates, roles, is_english, *facts, strict=True
    ):
        constituents = [
            Constituent(role, word, as_inside_sentence(next(texts), word, words)) for word, role in own.items()
        ]
        lemma = predicate.form.lower() if predicate.upos == "ADJ" else verb or american(predicate.lemma.lower())
        clause = Clause(words, predicate, lemma, via == "passive", constituents)
        reason = _obstacle(clause, negated == "yes") if english else "it is not English"
        found.append(Declined(reason) if reason else clause)
    return found


def _rows(analysis: Analysis, sentences: Ints, ids: list[int]) -> Ints:
    batch = analysis.batch
    return np.flatnonzero(batch.is_word)[batch.words_before[batch.starts[sentences]] + np.array(ids, np.int64) - 1]


def _predicate(words: list[Word]) -> Word:
    """A parser reads "the city to remove the huts" as a noun with a clause."""
    root = next(word for word in words if not word.head)
    below = [word for word in words if word.head == root.id]
    if root.upos in ("VERB", "ADJ") or any(word.deprel == "cop" for word in below):
        return root
    return next((word for word in below if word.upos == "VERB" and word.deprel.startswith(("acl", "advcl"))), root)


def _roles(words: list[Word], predicate: Word, of_frame: dict[int, str]) -> Iterator[tuple[Word, str]]:
    has_subject = "nsubj" in of_frame.values()
    for word in words:
        if word.id in of_frame and not (word.deprel == "conj" and word.head in of_frame):
            yield word, of_frame[word.id]
        elif word.id == predicate.head and not has_subject:
            yield word, "nsubj"
        elif word.head == predicate.id and word.deprel not in _SILENT and not predicate.head * (word.upos == "PRON"):
            yield word, f"obl:{word.preposition}" if word.preposition else word.deprel


def _obstacle(clause: Clause, is_negated: bool) -> str | None:
    """What a noun phrase could not say."""
    predicate = clause.predicate
    below = {word.lemma.lower(): word.deprel for word in clause.words if word.head == predicate.id}
    if predicate.upos not in ("VERB", "ADJ") or (predicate.upos == "ADJ" and "cop" not in below.values()):
        return "no verb or adjective was found as its predicate"
    if clause.lemma in _HAVE_NO_NOUN:
        return f"{clause.lemma} has no noun"
    if is_negated or not {"not", "n't", "never"}.isdisjoint(below):
        return "it is negated"
    if modals := sorted(word for word in _MODALS if below.get(word) == "aux"):
        return f"it has the modal verb {modals[0]}"
    if clause.words[-1].form == "?":
        return "it is a question"
    return None
