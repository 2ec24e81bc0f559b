"""Finds the main clause of a sentence, and its constituents."""

from collections.abc import Iterator

import numpy as np

from udq.clauses.parts import as_inside_sentence
from udq.clauses.ranking import regrouped
from udq.clauses.readings import CORE
from udq.frames.analysis import Analysis
from udq.frames.phrases import subtree_spans, with_conjuncts
from udq.lexicon.spelling import american
from udq.nominal.interface import Word, Words, words_of
from udq.nominal.model import class_of
from udq.nominalizing.clause import Clause, Constituent, Declined
from udq.nominalizing.obstacles import obstacle
from udq.table.arrays import Ints

_SILENT = ("aux", "aux:pass", "cop", "punct", "compound:prt", "mark", "cc", "expl")
_RELATIVES = ("who", "which", "that")
_OF_MEASURES = ("noun.time", "noun.quantity", "noun.relation", "noun.location", "")
_OF_WEATHER = {"rain", "snow", "hail", "thunder", "drizzle"}


def main_clauses(analysis: Analysis, sentences: Ints) -> list[Clause | Declined]:
    words = [words_of(analysis, sentence) for sentence in sentences.tolist()]
    predicates = list(map(_predicate, words))
    rows = _rows(analysis, sentences, [word.id for word in predicates])
    roles = list(map(dict, map(_roles, words, predicates, analysis.roles_of(rows), strict=True)))
    constituents = list(map(_constituents, words, roles, _texts(analysis, sentences, rows, roles), strict=True))
    lemmas = list(map(_lemma, predicates, analysis.phrasal_verbs(rows).to_list(), strict=True))
    is_passive = analysis.at("via", rows).isin("passive").tolist()
    clauses = map(Clause, words, predicates, lemmas, is_passive, constituents, strict=True)
    is_negated, is_english = analysis.at("negated", rows).isin("yes").tolist(), analysis.is_english[rows].tolist()
    return list(map(_checked, clauses, is_negated, is_english, strict=True))


def _checked(clause: Clause, is_negated: bool, is_english: bool) -> Clause | Declined:
    reason = obstacle(clause, is_negated=is_negated) if is_english else "it is not English"
    return Declined(reason) if reason else clause


def _lemma(predicate: Word, verb_of_frame: str) -> str:
    return predicate.form.lower() if predicate.upos == "ADJ" else verb_of_frame or american(predicate.lemma.lower())


def _texts(analysis: Analysis, sentences: Ints, predicates: Ints, roles: list[dict[Word, str]]) -> list[list[str]]:
    """All but the subject and the objects stay as they are, with their prepositions."""
    batch = analysis.batch
    owner = np.repeat(np.arange(len(predicates)), [len(own) for own in roles])
    heads = _rows(analysis, sentences[owner], [word.id for own in roles for word in own])
    first, last = with_conjuncts(batch, analysis.links["conjunct"], analysis.phrase_spans, heads, predicates[owner])
    is_core = np.array([role in CORE for own in roles for role in own.values()], bool)
    stays = ~is_core & (batch.head[heads] == predicates[owner])
    first[stays], last[stays] = subtree_spans(batch, heads[stays])
    return regrouped(batch.phrases(first, last), roles)


def _constituents(words: Words, roles: dict[Word, str], texts: list[str]) -> list[Constituent]:
    pairs = zip(roles, texts, strict=True)
    return [Constituent(roles[word], word, as_inside_sentence(text, word, words)) for word, text in pairs]


def _rows(analysis: Analysis, sentences: Ints, ids: list[int]) -> Ints:
    return analysis.batch.word_at(analysis.batch.starts[sentences], np.array(ids, np.int64) - 1)


def _predicate(words: Words) -> Word:
    """A parser may read "the city to remove the huts" or "visiting family" as a noun with a modifier."""
    root = next(word for word in words if not word.head)
    if root.upos in ("VERB", "ADJ") or words.below(root, "cop"):
        return root
    verbs = [
        word for word in words.below(root) if word.upos == "VERB" and word.deprel.startswith(("acl", "advcl", "amod"))
    ]
    return next((word for word in verbs if word.deprel != "amod" or _leads(word, words)), root)


def _leads(verb: Word, words: Words) -> bool:
    has_subject = bool(words.below(verb, "nsubj"))
    return has_subject or (verb.id == 1 and verb.form.endswith("ing"))


def _roles(words: Words, predicate: Word, of_frame: dict[int, str]) -> Iterator[tuple[Word, str]]:
    is_infinitive = predicate.id > 1 and words[predicate.id - 2].form == "to"
    roles = dict(of_frame)
    # A predicate that has a head was taken for the modifier of its own object or subject.
    if predicate.head > predicate.id:
        roles[predicate.head] = "obj"
    elif predicate.head and "nsubj" not in roles.values() and (is_infinitive or predicate.head not in roles):
        roles[predicate.head] = "nsubj"
    for word in words:
        is_below = word.head == predicate.id
        if is_below and word.form.lower() == "it" and predicate.lemma in _OF_WEATHER:
            continue
        is_later_conjunct = word.deprel == "conj" and word.head in roles
        is_relative = predicate.head != 0 and word.form.lower() in _RELATIVES
        if word.id in roles and not is_later_conjunct:
            yield word, roles[word.id]
        elif is_below and word.deprel not in _SILENT and not is_relative:
            yield word, _role_in_tree(word, predicate, "obj" in roles.values())


def _role_in_tree(word: Word, predicate: Word, has_object: bool) -> str:
    if word.preposition:
        return f"obl:{word.preposition}"
    # A bare noun after the verb says when or how far, or else is an object that the parser has mislabelled.
    is_bare = word.deprel.startswith("obl") and word.id > predicate.id and predicate.upos == "VERB" and not has_object
    return "obj" if is_bare and class_of(word.lemma.lower()) not in _OF_MEASURES else word.deprel
