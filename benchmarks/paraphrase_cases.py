"""The task and the metrics of Lee, Lim and Webster (2021)."""

import json
import re
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import conllu
import spacy
from nltk.corpus import wordnet

import udq
from udq.clauses.parts import part_of
from udq.clauses.phrases import Phrase
from udq.clauses.sources import Source, sources_of
from udq.nominal.interface import Candidate
from udq.paraphrasing.orders import PREPOSITIONS
from udq.reading.inputs import read_text

OWN_PHRASES = Path(__file__).with_name("paraphrases.tsv")
DETERMINERS = {"a", "an", "the", "each", "every", "some", "this", "that", "these", "those"}
DETERMINERS |= {"its", "their", "his", "her"}
ALL_PREPOSITIONS = {*PREPOSITIONS, "among", "around", "toward", "towards", "upon", "via", "across", "after", "before"}


class Case(NamedTuple):
    sent_id: str
    id: int
    modifier: list[int]
    object: list[int]
    answers: list[dict[str, str]]


def published_cases(data: Path, split: str) -> tuple[list[Case], Path]:
    lines = read_text(data / f"frames/paraphrase-{split}.clauses.jsonl").splitlines()
    cases = [Case(*(record[key] for key in Case._fields)) for record in map(json.loads, lines)]
    return cases, data / f"frames/paraphrase-{split}.conllu.gz"


def own_rows() -> list[list[str]]:
    return [line.split("\t") for line in read_text(OWN_PHRASES).splitlines() if not line.startswith("#")]


def own_cases() -> tuple[list[Case], list]:
    nlp, cases, docs = spacy.load("en_core_web_md", disable=["ner"]), [], []
    for number, (modifier, kind, noun, preposition, object_, order, verb, meaning, clause) in enumerate(own_rows()):
        words = ["The", modifier, noun, preposition, *(word.text for word in nlp.make_doc(object_))]
        doc = spacy.tokens.Doc(nlp.vocab, [*words, "is", "discussed", "below", "."])
        for word in doc:
            word.is_sent_start = word.i == 0
        docs.append(doc := nlp(doc))
        doc[1].pos_, doc[2].pos_ = "ADJ" if kind == "a" else "NOUN" if modifier.islower() else "PROPN", "NOUN"
        answer = {"type": order, "verb": verb, "modifier_as_noun": meaning, "clause": clause}
        cases.append(Case(f"{number}-1", 3, [2], list(range(5, len(words) + 1)), [answer]))
    return cases, docs


def given_sources(cases: Sequence[Case], sentences) -> list[Source | None]:
    """With the modifier and the object that the case names, whatever the parser made of them, and nothing else."""
    udq.Corpus(sentences).parse(parsed := BytesIO())
    trees = {tree.metadata["sent_id"]: tree for tree in conllu.parse(parsed.getvalue().decode())}
    by_id = {case.sent_id: case for case in cases}
    heads = {case.sent_id: _attach(case, trees[case.sent_id]) for case in cases}
    corpus = udq.Corpus([trees[case.sent_id] for case in cases])
    found = {}
    for _, part in corpus.paraphrases().selection.rendered(_sources):
        for sent_id, source in part:
            if source.noun.word.id == (case := by_id[sent_id]).id:
                found[sent_id] = _restricted(source, case, heads[sent_id])
    return [found.get(case.sent_id) for case in cases]


def _sources(found) -> list[tuple[str, Source]]:
    sent_ids = found.analysis.batch.sent_ids(found.sentences)
    return list(zip(sent_ids, sources_of(found.analysis, found.rows("V")), strict=True))


def _attach(case: Case, tree: conllu.TokenList) -> int:
    """Returns the head of the object."""
    words = {word["id"]: word for word in tree}
    outer = [id_ for id_ in case.object if words[id_]["head"] not in case.object]
    head = ([id_ for id_ in outer if words[id_]["upos"] in ("NOUN", "PROPN", "PRON")] or outer)[-1]
    modifier, preposition, noun = case.modifier[-1], case.object[0] - 1, words[case.id]
    moved = {*case.modifier, *case.object, preposition}
    for word in tree:
        word["deps"] = None
        if word["head"] == case.id and word["deprel"] in ("amod", "compound", "nmod", "nmod:poss"):
            word["deprel"] = "dep"
    # The noun takes the place of a word of its phrase that the parser put above it.
    above = noun
    while above["head"]:
        if (above := words[above["head"]])["id"] in moved:
            noun.update(head=above["head"], deprel=above["deprel"])
    for id_ in outer:
        words[id_].update(head=head, deprel="compound" if id_ < head else "dep")
    words[head].update(head=case.id, deprel="nmod")
    words[preposition].update(head=head, deprel="case")
    words[modifier].update(head=case.id, deprel="amod" if words[modifier]["upos"] == "ADJ" else "compound")
    return head


def _restricted(source: Source, case: Case, head: int) -> Source:
    noun, parts = source.noun, []
    known = {one.word.id: one for one in noun.candidates}
    for id_, ids, relation in ((case.modifier[-1], case.modifier, "compound"), (head, case.object, "phrase")):
        candidate = known.get(id_) or Candidate(noun.words[id_ - 1], relation, "", {"obl:in": 0.1})
        parts.append(part_of(noun, candidate, " ".join(noun.words[one - 1].form for one in ids)))
    return source._replace(parts=parts, is_negated=False)


def with_gold_arguments(source: Source | None, case: Case) -> Source | None:
    """The verb and the modifier's noun are those of the first answer."""
    if source is None:
        return None
    answer, (modifier, object_) = case.answers[0], source.parts
    noun = answer["modifier_as_noun"]
    same = [one for one in modifier.phrases if normal(one.text) == normal(noun)]
    phrases = same[:1] or [Phrase(noun if noun[0].isupper() else f"the {noun}", "singular")]
    return source._replace(
        verb=answer["verb"].replace(" ", "_"), other_verbs=[], parts=[modifier._replace(phrases=phrases), object_]
    )


def normal(clause: str) -> tuple[str, ...]:
    return tuple(_lemma(word) for word in re.findall(r"\w+", clause.lower()) if word not in DETERMINERS)


@cache
def _lemma(word: str) -> str:
    """The same for each form of a word, whatever its part of speech."""
    return min([word, *wordnet._morphy(word, "n"), *wordnet._morphy(word, "v")], key=lambda one: (len(one), one))


def judge(clause: str | None, case: Case) -> tuple[bool, bool]:
    """Whether the word order is right, and the paraphrase."""
    own, answers = normal(clause or ""), [normal(answer["clause"]) for answer in case.answers]
    return _without_prepositions(own) in map(_without_prepositions, answers), own in answers


def accuracy(clauses: Sequence[str | None], cases: Sequence[Case]) -> tuple[float, float]:
    marks = [judge(clause, case) for clause, case in zip(clauses, cases, strict=True)]
    return tuple(round(100 * sum(own) / len(cases), 1) for own in zip(*marks, strict=True))


def _without_prepositions(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in words if word not in {_lemma(one) for one in ALL_PREPOSITIONS})
