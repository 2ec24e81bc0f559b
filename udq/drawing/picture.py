"""What a drawing shows."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from udq.frames.analysis import Analysis
from udq.language.vocabulary import PREDICATE_NAME
from udq.table.arrays import NONE

_HUES, _PREDICATE_HUE = (195, 130, 305, 250, 5), 45


class Mark(NamedTuple):
    """A capture, by the ids of its word and of the ends of its phrase."""

    name: str
    hue: int
    id: int | str
    first: int
    last: int


class Token(NamedTuple):
    id: str
    form: str
    tag: str
    verb: str
    """That of its frame, if it is a predicate."""
    details: str


class Arc(NamedTuple):
    """Between places among the tokens. A root is its own head."""

    head: int
    dependent: int
    label: str


class Picture(NamedTuple):
    tokens: list[Token]
    tree: list[Arc]
    frames: list[Arc]
    marks: Sequence[Mark]


def hues(captures: Iterable[str]) -> dict[str, int]:
    others = cycle(_HUES)
    return {name: _PREDICATE_HUE if PREDICATE_NAME.fullmatch(name) else next(others) for name in captures}


def picture_of(analysis: Analysis, sentence: int, marks: Sequence[Mark] = ()) -> Picture:
    batch, arguments = analysis.batch, analysis.arguments
    start, stop = batch.starts[sentence : sentence + 2].tolist()
    rows = np.arange(start, stop)
    id_, form, lemma, tag, feats, label = (
        batch.at(key, rows).to_list() for key in ("id", "form", "lemma", "upos", "feats", "deprel")
    )
    verbs = analysis.phrasal_verbs(rows).to_list()
    details = (" ".join(value for value in own if value != "_") for own in zip(id_, lemma, feats, strict=True))
    heads = np.where(batch.head[rows] == NONE, rows, batch.head[rows]) - start
    tree = [Arc(int(heads[place]), place, label[place]) for place in np.flatnonzero(batch.is_word[rows]).tolist()]
    own = arguments[np.arange(*arguments.predicate.searchsorted([start, stop]))]
    facts = zip(own.predicate.tolist(), own.row.tolist(), own.role.to_list(), own.score.tolist(), strict=True)
    frames = [Arc(verb - start, row - start, f"{role} {score:.2f}") for verb, row, role, score in facts]
    return Picture(list(map(Token, id_, form, tag, verbs, details, strict=True)), tree, frames, marks)
