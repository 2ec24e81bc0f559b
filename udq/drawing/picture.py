"""What a drawing shows."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from udq.frames.analysis import Analysis
from udq.language.vocabulary import PREDICATE_NAME
from udq.table.arrays import NONE, Ints

MAX_WORDS = 1000
WIDTH = 1000
"""In pixels, unless another is asked for."""

_HUES, _PREDICATE_HUE = (195, 130, 305, 250, 5), 45


class Mark(NamedTuple):
    """A capture, by the ids of its word and of the ends of its phrase."""

    name: str
    hue: int
    id: int | str
    first: int
    last: int


class Token(NamedTuple):
    form: str
    tag: str
    note: str
    """Its capture's name, and the verb of its frame."""
    details: str
    hue: int | None
    """That of the smallest capture that it is part of."""
    is_capture: bool
    is_empty: bool


class Arc(NamedTuple):
    """Between places among the tokens. A root is its own head."""

    head: int
    dependent: int
    label: str
    is_matched: bool
    """It links two captures."""


class Picture(NamedTuple):
    tokens: list[Token]
    tree: list[Arc]
    frames: list[Arc]


def hues(captures: Iterable[str]) -> dict[str, int]:
    others = cycle(_HUES)
    return {name: _PREDICATE_HUE if PREDICATE_NAME.fullmatch(name) else next(others) for name in captures}


def picture_of(analysis: Analysis, sentence: int, marks: Sequence[Mark] = ()) -> Picture:
    """Of the enhanced graph it has only the further arcs between captures."""
    batch, arguments = analysis.batch, analysis.arguments
    start, stop = batch.starts[sentence : sentence + 2].tolist()
    rows = np.arange(start, stop := min(stop, start + MAX_WORDS))
    ids, labels, deps = (batch.at(key, rows).to_list() for key in ("id", "deprel", "deps"))
    place_of = {id_: place for place, id_ in enumerate(ids)}
    marked = {place_of[str(mark.id)]: mark for mark in marks if str(mark.id) in place_of}

    heads = (np.where(batch.head[rows] == NONE, rows, batch.head[rows]) - start).tolist()
    tree = [(heads[place], place, labels[place]) for place in np.flatnonzero(batch.is_word[rows]).tolist()]
    for place in marked:
        for head, _, label in (item.partition(":") for item in deps[place].split("|")):
            if place_of.get(head) in marked and place_of[head] != heads[place]:
                tree.append((place_of[head], place, f"={label}"))
    own = arguments[np.arange(*arguments.predicate.searchsorted([start, stop]))]
    roles = (f"{role} {score:.2f}" for role, score in zip(own.role.to_list(), own.score.tolist(), strict=True))
    frames = zip((own.predicate - start).tolist(), (own.row - start).tolist(), roles, strict=True)

    def arcs(found: Iterable[tuple[int, int, str]]) -> list[Arc]:
        drawn = (arc for arc in found if max(arc[:2]) < len(rows))
        return [Arc(head, word, label, head != word and {head, word} <= marked.keys()) for head, word, label in drawn]

    return Picture(_tokens(analysis, rows, marked, place_of), arcs(tree), arcs(frames))


def _tokens(analysis: Analysis, rows: Ints, marked: dict[int, Mark], place_of: dict[str, int]) -> list[Token]:
    hue_at = dict[int, int]()
    for mark in sorted(marked.values(), key=lambda mark: mark.first - mark.last):
        if isinstance(mark.id, int) or "." not in mark.id:
            first, last = place_of.get(str(mark.first), 0), place_of.get(str(mark.last), len(rows))
            hue_at |= dict.fromkeys(range(first, last + 1), mark.hue)
    hue_at |= {place: mark.hue for place, mark in marked.items()}
    columns = (analysis.batch.at(key, rows).to_list() for key in ("id", "form", "upos", "lemma", "feats"))
    tokens = []
    for place, (verb, id_, form, tag, *more) in enumerate(
        zip(analysis.phrasal_verbs(rows).to_list(), *columns, strict=True)
    ):
        note = ": ".join(filter(None, (marked[place].name if place in marked else "", verb)))
        details = " ".join(value for value in (id_, *more) if value != "_")
        tokens.append(Token(form, tag, note, details, hue_at.get(place), place in marked, "." in id_))
    return tokens
