"""Collects what the clause of each nominal frame is made from."""

import re
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from udq.clauses.attachment import stray_phrases
from udq.clauses.parts import OWN_RELATIONS, WHEN, Part, part_of
from udq.clauses.readings import HEAD, Choice, Reading, all_choices, joint_readings
from udq.clauses.writing import write_clause
from udq.frames.analysis import Analysis
from udq.frames.phrases import subtree_spans, with_conjuncts
from udq.lexicon.spelling import spelled_like
from udq.nominal.interface import Candidate, Noun, Word, nouns_by_row, words_of
from udq.nominal.labeler import NounFrames
from udq.nominal.model import class_of, load_model
from udq.nominal.weighing import weigh_nouns
from udq.table.arrays import Ints
from udq.table.batch import Batch

_READINGS = 60
_MODIFIERS = ("amod", "compound", "nmod", "nummod", "advmod")
_DAYS, _SHIFTERS = ("yesterday", "today", "tomorrow", "tonight"), ("last", "next", "this")
_DENIES = re.compile(r"(?i)(no|not|nobody|none|nothing|neither)\b").match
_NON = re.compile(r"(?i)(the |a )?(non-?|-)$").match


class Source(NamedTuple):
    noun: Noun
    phrase: str
    """The noun with its own parts, as written."""
    verb: str
    other_verbs: list[str]
    """Those that the noun could also stand for."""
    parts: list[Part]
    """The noun's own dependents, and the frame's arguments from elsewhere in the sentence."""
    others: dict[Word, str]
    """The dependents that no clause can take, with their text."""
    roles: dict[int, str]
    """Those of the frame, by word id."""
    is_negated: bool
    is_mended: bool
    """It has a phrase that the tree gives to another noun, so the frame was made without that."""

    def readings(self) -> list[Reading]:
        return joint_readings(all_choices(self.parts), _READINGS)

    def reading_of_frame(self) -> Reading:
        """The likeliest in which the frame's arguments keep their roles."""
        return joint_readings([self._keeping(own) for own in all_choices(self.parts)], _READINGS)[0]

    def best_reading(self) -> Reading:
        return self.readings()[0] if self.is_mended else self.reading_of_frame()

    def clause(self, reading: Reading) -> str:
        return write_clause(self.verb, reading.choices, is_negated=self.is_negated)

    def _keeping(self, choices: list[Choice]) -> list[Choice]:
        """The last choice, which leaves the part out, serves where a user's rules give a role twice."""
        role = self.roles.get(choices[0].part.word.id)
        if not (kept := [one for one in choices if one.role == role]):
            return choices
        # "evaluate the aircraft for safety" may be put as "evaluate the safety of the aircraft".
        return [*kept, *(one for one in choices if one.role == HEAD and kept[0].role.startswith("obl")), choices[-1]]


def frame_clauses(analysis: Analysis, rows: Ints) -> list[str]:
    return [source.clause(source.reading_of_frame()) for source in sources_of(analysis, rows)]


def sources_of(analysis: Analysis, rows: Ints) -> list[Source]:
    """`rows` are those of nominal frames. A frame has only its surer arguments, so the nouns are weighed again."""
    if not len(rows):
        return []
    batch, new_row = analysis.batch.select(np.unique(analysis.batch.sentence[rows]))
    owners, strays = stray_phrases(analysis, rows)
    batch.head = batch.head.copy()
    batch.head[new_row[strays]] = new_row[owners]
    own = Analysis(batch, analysis.setup)
    nouns = _weighed(own, new_row[rows], analysis.phrasal_verbs(rows).to_list())
    roles = analysis.roles_of(rows)
    candidates = [_candidates(noun, own_roles) for noun, own_roles in zip(nouns, roles, strict=True)]
    owner, words = _rows(batch, new_row[rows], nouns, [[one.word for one in found] for found in candidates])
    words, predicates = own.standing_for[words], new_row[rows][owner]
    first, last = with_conjuncts(batch, own.links["conjunct"], own.phrase_spans, words, predicates, without_asides=True)
    texts, phrases = iter(batch.phrases(first, last)), _phrases(batch, new_row[rows], owner, words, first, last)
    others = list(map(_other_dependents, nouns, candidates, strict=True))
    other_texts = iter(batch.phrases(*subtree_spans(batch, _rows(batch, new_row[rows], nouns, others)[1])))
    negated, mended = analysis.at("negated", rows).isin("yes").tolist(), np.isin(rows, owners).tolist()
    sources = []
    for number, noun in enumerate(nouns):
        parts = [part_of(noun, one, next(texts)) for one in candidates[number]]
        parts = [part for part in parts if not _NON(part.text)]
        verbs = dict.fromkeys([noun.verb, *(one.verb for one in analysis.setup.readings(noun.word.lemma.lower()))])
        verb, *other_verbs = (spelled_like(one, noun.word.form) for one in verbs)
        is_negated = negated[number] and not any(_DENIES(part.text) for part in parts)
        rest = {word: text for word, text in zip(others[number], other_texts, strict=False) if not _NON(text)}
        facts = roles[number], is_negated, mended[number]
        sources.append(Source(noun, phrases[number], verb, other_verbs, parts, rest, *facts))
    return sources


def _rows(batch: Batch, rows: Ints, nouns: list[Noun], words: list[list[Word]]) -> tuple[Ints, Ints]:
    """Those of each noun's words, and before that, the noun's index."""
    owner = np.repeat(np.arange(len(rows)), [len(own) for own in words])
    distance = [word.id - noun.word.id for noun, own in zip(nouns, words, strict=True) for word in own]
    return owner, batch.word_at(rows[owner], np.array(distance, np.int64))


def _phrases(batch: Batch, nouns: Ints, owner: Ints, words: Ints, first: Ints, last: Ints) -> list[str]:
    is_own, start, stop = batch.head[words] == nouns[owner], nouns.copy(), nouns.copy()
    np.minimum.at(start, owner[is_own], first[is_own])
    np.maximum.at(stop, owner[is_own], last[is_own])
    return batch.phrases(start, stop)


def _weighed(analysis: Analysis, rows: Ints, verbs: list[str]) -> list[Noun]:
    """A noun that only a user's rule has made a predicate has no candidates."""
    labeler = analysis.setup.labeler
    domain = labeler.domain if isinstance(labeler, NounFrames) else None
    known = nouns_by_row(analysis, weigh_nouns(analysis, load_model(), domain, 0, only=rows))
    words_of_sentence = cache(partial(words_of, analysis))
    nouns = []
    for row, verb in zip(rows.tolist(), verbs, strict=True):
        words = known[row].words if row in known else words_of_sentence(int(analysis.batch.sentence[row]))
        score, candidates = (known[row].score, known[row].candidates) if row in known else (1.0, [])
        nouns.append(Noun(words[analysis.batch.id[row] - 1], verb, score, candidates, words))
    return nouns


def _candidates(noun: Noun, roles: dict[int, str]) -> list[Candidate]:
    """In the order of the sentence. A conjunct is in the text of the first one."""
    known = {one.word.id: one for one in noun.candidates}
    possessors = noun.words.below(noun.word, "nmod:poss")
    known |= {word.id: Candidate(word, WHEN, "", {}) for word in possessors if _says_when(word, noun)}
    own = {id_ for id_, one in known.items() if one.relation in (*OWN_RELATIONS, WHEN) and not _is_relative(one.word)}
    found = []
    for id_ in sorted(own | roles.keys()):
        word = noun.words[id_ - 1]
        one = known.get(id_) or Candidate(word, "other", word.lemma.lower(), {})
        if not (word.deprel == "conj" and word.head in roles):
            # Another labeler may have given a role that the embedded model rules out.
            given = {roles[id_]: one.scores.get(roles[id_], 0.01)} if id_ in roles else {}
            found.append(one._replace(scores=one.scores | given if id_ in own else given))
    return found


def _says_when(word: Word, noun: Noun) -> bool:
    """As "last year's" does, which needs no preposition in a clause."""
    is_shifted = noun.words.form_before(word) in _SHIFTERS
    return word.form.lower() in _DAYS or (is_shifted and class_of(word.form.lower()) == "noun.time")


def _is_relative(word: Word) -> bool:
    """The frame has the word that it stands for."""
    return word.form.lower() in ("whose", "which", "whom")


def _other_dependents(noun: Noun, candidates: list[Candidate]) -> list[Word]:
    """A conjunct after a prepositional phrase may well belong to that."""
    taken, last = {one.word for one in candidates}, max((one.word.id for one in candidates), default=0)
    return [
        word
        for word in noun.words.below(noun.word)
        if word not in taken and not _is_relative(word) and word.form not in ("not", "n't")
        if word.deprel.startswith(_MODIFIERS) or (word.deprel == "conj" and word.id > last > noun.word.id)
    ]
