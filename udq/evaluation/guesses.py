"""Finds the predicates of a gold file in a corpus, with the frames that udq gives them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from udq.errors import InputError
from udq.evaluation.gold import Answer
from udq.evaluation.scores import Guess
from udq.frames.analysis import Analysis, Setup
from udq.index.analysis import analyse
from udq.lexicon.spelling import stem_of
from udq.reading.stream import Demand
from udq.search.scanner import Scanner
from udq.table.batch import Batch


class _Sentence(NamedTuple):
    sent_id: str
    file: str
    guesses: dict[int, Guess]
    """For the id of each word."""


def with_guesses(answers: list[Answer], path: str, scanner: Scanner, setup: Setup) -> Iterator[tuple[Answer, Guess]]:
    wanted, by_id = {(answer.sent_id, answer.id) for answer in answers}, defaultdict(list)
    demand = Demand(columns=("lemma", "upos"), uses_frames=True)
    for sentences in scanner.map(lambda batch: _sentences(batch, setup, wanted), demand):
        for one in sentences:
            by_id[one.sent_id].append(one)
    lines: dict[tuple[str, str, int], int] = {}
    for answer in answers:
        if not (found := _nearest(by_id[answer.sent_id], answer.file)):
            raise InputError(path, f"the corpus has no sentence {answer.sent_id}", answer.line)
        if len(found) > 1:
            cause = f'the corpus has several sentences {answer.sent_id}, and no "file" here tells them apart'
            raise InputError(path, cause, answer.line)
        sent_id, file, guesses = found[0]
        if beyond := {answer.id}.union(answer.ignored, *(ids for _, ids in answer.arguments)) - guesses.keys():
            raise InputError(path, f"the sentence {sent_id} has no word {min(beyond)}", answer.line)
        if (first := lines.setdefault((file, sent_id, answer.id), answer.line)) != answer.line:
            raise InputError(path, f"this predicate is also in line {first}", answer.line)
        yield answer, guesses[answer.id]


def _nearest(sentences: list[_Sentence], file: str | None) -> list[_Sentence]:
    """Those whose paths share the longest end with this one, since a corpus may be named in many ways."""
    shared = [_parts_in_common(file or "", one.file) for one in sentences]
    most = max(shared, default=0)
    return [one for one, parts in zip(sentences, shared, strict=True) if parts == most]


def _parts_in_common(path: str, other: str) -> int:
    """Counted from the end."""
    are_equal = map(eq, reversed(PurePath(path).parts), reversed(PurePath(other).parts), strict=False)
    return sum(takewhile(bool, are_equal))


def _sentences(batch: Batch, setup: Setup, wanted: set[tuple[str, int]]) -> list[_Sentence]:
    """Only the wanted sentences and the nouns of their verbs are labelled, since a labeler may be slow."""
    sent_ids, named = batch.sent_ids(np.arange(batch.sentence_count)), {sent_id for sent_id, _ in wanted}
    if not (kept := [number for number, sent_id in enumerate(sent_ids) if sent_id in named]):
        return []
    places = zip(batch.sentence.tolist(), batch.id.tolist(), strict=True)
    lemmas = batch["base"][np.array([(sent_ids[number], id_) in wanted for number, id_ in places])].compact().values
    stems = frozenset(stem_of(reading.verb) for lemma in lemmas for reading in setup.readings(lemma))
    analysis, _ = analyse(batch, setup, stems).select(np.array(kept))
    batch, guesses = analysis.batch, _guesses(analysis)
    sentences = [
        _Sentence(sent_ids[number], file, {}) for number, file in zip(kept, batch.files.to_list(), strict=True)
    ]
    for row in np.flatnonzero(batch.is_word).tolist():
        sentences[batch.sentence[row]].guesses[int(batch.id[row])] = guesses[row]
    return sentences


def _guesses(analysis: Analysis) -> list[Guess]:
    """One for each row."""
    batch, arguments = analysis.batch, analysis.arguments
    kinds = batch["upos"].map(lambda tag: "verb" if tag in ("VERB", "AUX") else "noun").to_list()
    verbs = analysis.column("verb").to_list()
    guesses = [Guess(kind, verb or None, set()) for kind, verb in zip(kinds, verbs, strict=True)]
    ids = batch.id[arguments.row].tolist()
    for row, role, id_ in zip(arguments.predicate, arguments.role.to_list(), ids, strict=True):
        guesses[row].arguments.add((role, id_))
    return guesses
