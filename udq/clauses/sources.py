"""Collects what the clause of each nominal frame is made from."""

import re
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from udq.clauses.attachment import stray_phrases
from udq.clauses.dependents import candidates_of, other_dependents
from udq.clauses.parts import Part, part_of
from udq.clauses.ranking import regrouped
from udq.clauses.readings import HEAD, Choice, Reading, all_choices, joint_readings
from udq.clauses.writing import write_clause
from udq.frames.analysis import Analysis
from udq.frames.phrases import subtree_spans, with_conjuncts
from udq.lexicon.spelling import spelled_like
from udq.nominal.interface import Candidate, Noun, Word, nouns_by_row, words_of
from udq.nominal.labeler import NounFrames
from udq.nominal.model import load_model
from udq.nominal.weighing import weigh_nouns
from udq.table.arrays import Ints
from udq.table.batch import Batch

_READINGS = 60
_DENIAL = re.compile(r"(?i)(no|not|nobody|none|nothing|neither)\b")
# A tokenizer cuts "non-" off its noun. The frame is negated for it.
_LOOSE_NON = re.compile(r"(?i)(the |a )?(non-?|-)$")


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
    owners, strays = stray_phrases(analysis, rows)
    batch, new_row = analysis.batch.select(np.unique(analysis.batch.sentence[rows]))
    batch.head = batch.head.copy()
    batch.head[new_row[strays]] = new_row[owners]
    mended, noun_rows = Analysis(batch, analysis.setup), new_row[rows]

    nouns = _weighed(mended, noun_rows, analysis.phrasal_verbs(rows).to_list())
    roles = analysis.roles_of(rows)
    candidates = list(map(candidates_of, nouns, roles, strict=True))
    phrases, parts = _phrases_and_parts(mended, noun_rows, nouns, candidates)
    others = _other_texts(batch, noun_rows, nouns, candidates)
    is_negated, is_mended = analysis.at("negated", rows).isin("yes").tolist(), np.isin(rows, owners).tolist()
    sources = []
    for number, noun in enumerate(nouns):
        verbs = dict.fromkeys([noun.verb, *(one.verb for one in analysis.setup.readings(noun.word.lemma.lower()))])
        verb, *other_verbs = (spelled_like(one, noun.word.form) for one in verbs)
        source = Source(
            noun=noun,
            phrase=phrases[number],
            verb=verb,
            other_verbs=other_verbs,
            parts=parts[number],
            others=others[number],
            roles=roles[number],
            is_negated=is_negated[number] and not any(_DENIAL.match(part.text) for part in parts[number]),
            is_mended=is_mended[number],
        )
        sources.append(source)
    return sources


def _phrases_and_parts(
    analysis: Analysis, rows: Ints, nouns: list[Noun], candidates: list[list[Candidate]]
) -> tuple[list[str], list[list[Part]]]:
    batch = analysis.batch
    owner, words = _rows_of(batch, rows, nouns, [[one.word for one in own] for own in candidates])
    words = analysis.standing_for[words]
    first, last = with_conjuncts(
        batch, analysis.links["conjunct"], analysis.phrase_spans, words, rows[owner], without_asides=True
    )
    parts = []
    for noun, own, texts in zip(nouns, candidates, regrouped(batch.phrases(first, last), candidates), strict=True):
        found = map(partial(part_of, noun), own, texts, strict=True)
        parts.append([part for part in found if not _LOOSE_NON.match(part.text)])
    is_own, start, stop = batch.head[words] == rows[owner], rows.copy(), rows.copy()
    np.minimum.at(start, owner[is_own], first[is_own])
    np.maximum.at(stop, owner[is_own], last[is_own])
    return batch.phrases(start, stop), parts


def _other_texts(
    batch: Batch, rows: Ints, nouns: list[Noun], candidates: list[list[Candidate]]
) -> list[dict[Word, str]]:
    others = list(map(other_dependents, nouns, candidates, strict=True))
    _, heads = _rows_of(batch, rows, nouns, others)
    texts = regrouped(batch.phrases(*subtree_spans(batch, heads)), others)
    return [
        {word: text for word, text in zip(words, own, strict=True) if not _LOOSE_NON.match(text)}
        for words, own in zip(others, texts, strict=True)
    ]


def _rows_of(batch: Batch, rows: Ints, nouns: list[Noun], words: list[list[Word]]) -> tuple[Ints, Ints]:
    """For each of the nouns' words, the index of its noun and its own row."""
    owner = np.repeat(np.arange(len(rows)), [len(own) for own in words])
    distance = [word.id - noun.word.id for noun, own in zip(nouns, words, strict=True) for word in own]
    return owner, batch.word_at(rows[owner], np.array(distance, np.int64))


def _weighed(analysis: Analysis, rows: Ints, verbs: list[str]) -> list[Noun]:
    """A noun that only a user's rule has made a predicate has no candidates."""
    labeler = analysis.setup.labeler
    domain = labeler.domain if isinstance(labeler, NounFrames) else None
    known = nouns_by_row(analysis, weigh_nouns(analysis, load_model(), domain, 0, only=rows))
    words_of_sentence = cache(partial(words_of, analysis))
    nouns = []
    for row, verb in zip(rows.tolist(), verbs, strict=True):
        if row in known:
            nouns.append(replace(known[row], verb=verb))
        else:
            words = words_of_sentence(int(analysis.batch.sentence[row]))
            nouns.append(Noun(words[analysis.batch.id[row] - 1], verb, 1.0, [], words))
    return nouns
