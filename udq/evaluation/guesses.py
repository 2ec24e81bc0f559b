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
from udq.frames.analysis import Setup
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
        if found[1:]:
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
    wanted = PurePath(file or "").parts[::-1]
    shared = [sum(takewhile(bool, map(eq, wanted, PurePath(one.file).parts[::-1], strict=False))) for one in sentences]
    most = max(shared, default=0)
    return [one for one, parts in zip(sentences, shared, strict=True) if parts == most]


def _sentences(batch: Batch, setup: Setup, wanted: set[tuple[str, int]]) -> list[_Sentence]:
    """Only the wanted sentences and the nouns of their verbs are labelled, since a labeler may be slow."""
    sent_ids, named = batch.sent_ids(np.arange(batch.sentence_count)), {sent_id for sent_id, _ in wanted}
    if not (kept := [number for number, sent_id in enumerate(sent_ids) if sent_id in named]):
        return []
    places = zip(batch.sentence.tolist(), batch.id.tolist(), strict=True)
    lemmas = batch["base"][np.array([(sent_ids[number], id_) in wanted for number, id_ in places])].compact().values
    stems = frozenset(stem_of(reading.verb) for lemma in lemmas for reading in setup.readings(lemma))
    analysis, _ = analyse(batch, setup, stems).select(np.array(kept))
    batch, arguments, verbs = analysis.batch, analysis.arguments, analysis.column("verb").to_list()
    is_verb = batch["upos"].isin("VERB", "AUX").tolist()
    guesses = [
        Guess("verb" if flag else "noun", verb or None, set()) for flag, verb in zip(is_verb, verbs, strict=True)
    ]
    for row, role, id_ in zip(
        arguments.predicate, arguments.role.to_list(), batch.id[arguments.row].tolist(), strict=True
    ):
        guesses[row].arguments.add((role, id_))
    sentences = [
        _Sentence(sent_ids[number], file, {}) for number, file in zip(kept, batch.files.to_list(), strict=True)
    ]
    for row in np.flatnonzero(batch.is_word).tolist():
        sentences[batch.sentence[row]].guesses[int(batch.id[row])] = guesses[row]
    return sentences
