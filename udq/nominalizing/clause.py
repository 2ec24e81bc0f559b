"""Takes the main clause of a sentence apart."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from udq.clauses.parts import as_inside_sentence
from udq.frames.analysis import Analysis
from udq.frames.phrases import subtree_spans, with_conjuncts
from udq.lexicon.spelling import american
from udq.nominal.interface import Word, Words, words_of
from udq.nominal.model import class_of
from udq.table.arrays import Ints

CORE = ("nsubj", "obj", "iobj")
NO_PREDICATE = "no verb or adjective was found as its predicate"

_SILENT = ("aux", "aux:pass", "cop", "punct", "compound:prt", "mark", "cc", "expl")
_MODALS = {"can", "could", "may", "might", "must", "should", "would", "ought"}
_NEGATORS = {"not", "n't", "never", "hardly", "barely", "scarcely", "seldom"}
_DEGREES = {"more", "less", "most", "least", "too", "enough"}
_INTERROGATIVES = ("who", "whom", "what", "why", "how", "when", "where")
_RELATIVES = ("who", "which", "that")
_OF_MEASURES = ("noun.time", "noun.quantity", "noun.relation", "noun.location", "")
_OF_WEATHER = {"rain", "snow", "hail", "thunder", "drizzle"}
_HAVE_NO_NOUN = {"be", "have", "do", "seem", "become", "get", "let"}


class Constituent(NamedTuple):
    role: str
    """That of the frame, else the label in the tree."""
    word: Word
    text: str


class Clause(NamedTuple):
    words: Words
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
    first, last = with_conjuncts(batch, analysis.links["conjunct"], analysis.phrase_spans, heads, rows[owner])
    # All but the subject and the objects stay as they are, with their prepositions.
    stays = np.array([role not in CORE for own in roles for role in own.values()], bool) & (
        batch.head[heads] == rows[owner]
    )
    first[stays], last[stays] = subtree_spans(batch, heads[stays])
    texts = iter(batch.phrases(first, last))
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
    return np.asarray(
        np.flatnonzero(batch.is_word)[batch.words_before[batch.starts[sentences]] + np.array(ids, np.int64) - 1]
    )


def _predicate(words: Words) -> Word:
    """A parser may read "the city to remove the huts" or "visiting family" as a noun with a modifier."""
    root = next(word for word in words if not word.head)
    below = [word for word in words if word.head == root.id]
    if root.upos in ("VERB", "ADJ") or any(word.deprel == "cop" for word in below):
        return root
    verbs = [word for word in below if word.upos == "VERB" and word.deprel.startswith(("acl", "advcl", "amod"))]
    return next((word for word in verbs if word.deprel != "amod" or _leads(word, words)), root)


def _leads(verb: Word, words: Words) -> bool:
    has_subject = any(word.head == verb.id and word.deprel == "nsubj" for word in words)
    return has_subject or (verb.id == 1 and verb.form.endswith("ing"))


def _roles(words: Words, predicate: Word, of_frame: dict[int, str]) -> Iterator[tuple[Word, str]]:
    is_infinitive = predicate.id > 1 and words[predicate.id - 2].form == "to"
    roles = dict(of_frame)
    if predicate.head > predicate.id:
        roles[predicate.head] = "obj"
    elif predicate.head and "nsubj" not in roles.values() and (is_infinitive or predicate.head not in roles):
        roles[predicate.head] = "nsubj"
    for word in words:
        is_below = word.head == predicate.id
        if is_below and word.form.lower() == "it" and predicate.lemma in _OF_WEATHER:
            continue
        if word.id in roles and not (word.deprel == "conj" and word.head in roles):
            yield word, roles[word.id]
        elif is_below and word.deprel not in _SILENT and not (predicate.head and word.form.lower() in _RELATIVES):
            yield word, _role_in_tree(word, predicate, "obj" in roles.values())


def _role_in_tree(word: Word, predicate: Word, has_object: bool) -> str:
    if word.preposition:
        return f"obl:{word.preposition}"
    # A bare noun after the verb says when or how far, or else is an object that the parser has mislabelled.
    is_bare = word.deprel.startswith("obl") and word.id > predicate.id and predicate.upos == "VERB" and not has_object
    return "obj" if is_bare and class_of(word.lemma.lower()) not in _OF_MEASURES else word.deprel


def _obstacle(clause: Clause, is_negated: bool) -> str | None:
    """What a noun phrase could not say."""
    predicate = clause.predicate
    below = {
        key.lower(): word.deprel
        for word in clause.words
        if word.head == predicate.id
        for key in (word.form, word.lemma)
    }
    if _is_question(clause):
        return "it is a question"
    if predicate.upos not in ("VERB", "ADJ") or (predicate.upos == "ADJ" and "cop" not in below.values()):
        return NO_PREDICATE
    if clause.lemma in _HAVE_NO_NOUN:
        return f"{clause.lemma} has no noun"
    if is_negated or not _NEGATORS.isdisjoint(below):
        return "it is negated"
    roles = {one.role for one in clause.constituents}
    is_like_a_modal = predicate.form.lower() in ("going", "used", "got") and "xcomp" in roles and not clause.is_passive
    if modals := sorted(word for word in _MODALS if below.get(word) == "aux") + [predicate.form] * is_like_a_modal:
        return f"it has the modal verb {modals[0]}"
    has_dummy = predicate.upos == "ADJ" and "it" in below and not roles.isdisjoint(("ccomp", "xcomp"))
    if has_dummy or any(role.startswith("csubj") for role in [*roles, *below.values()]):
        return "its subject is a clause"
    if predicate.upos == "ADJ" and not _DEGREES.isdisjoint(below):
        return "it compares"
    return None


def _is_question(clause: Clause) -> bool:
    """Also one without its question mark."""
    marks = takewhile(lambda word: not word.form[0].isalnum(), reversed(clause.words))
    first, predicate = clause.words[0], clause.predicate
    is_inverted = first.upos == "AUX" and not first.form.lower().endswith("ing") and first.head == predicate.id
    asks = first.form.lower() in _INTERROGATIVES and first.head == predicate.id
    has_subject = any(word.head == predicate.id and word.deprel.startswith("nsubj") for word in clause.words)
    return any("?" in word.form for word in marks) or asks or (is_inverted and has_subject)
