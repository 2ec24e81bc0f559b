"""Where the words and arcs of a picture go, in pixels. No font is at hand, so widths are generous guesses."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from udq.drawing.picture import Arc, Picture, Token
from udq.printing import columns_of_text

WORD_SIZE, LABEL_SIZE, TAG_SIZE = 15, 11, 10

_GAP, _LABEL_MARGIN, _BETWEEN_LEGS = 12, 18, 5
_WIDE, _NARROW = frozenset("mwMW@%"), frozenset("ijlftr.,:;'!|() ")
_LONGEST_REMINDER = 12


class Route(NamedTuple):
    arc: Arc
    level: int
    """From 1, for the arcs nearest to the words."""
    start: float
    end: float


class Line(NamedTuple):
    """Some tokens from left to right. None is an edge of the line, where arcs to other lines end."""

    tokens: list[Token | None]
    centres: list[float]
    tree: list[Arc]
    frames: list[Arc]

    @property
    def width(self) -> float:
        return self.centres[-1] + token_width(self.tokens[-1]) / 2 + _GAP


def text_width(text: str, size: float) -> float:
    extra = sum(0.3 if one in _WIDE else -0.22 if one in _NARROW else 0.12 * one.isupper() for one in text)
    return size * (0.6 * columns_of_text(text) + extra)


def token_width(token: Token | None) -> float:
    if token is None:
        return 0
    return max(text_width(token.form, WORD_SIZE), text_width(token.tag, TAG_SIZE), text_width(token.note, LABEL_SIZE))


def lines(picture: Picture, width: float) -> Iterator[Line]:
    """Each has as many tokens as fit, and at least one."""
    directions = [unicodedata.bidirectional(letter) for token in picture.tokens for letter in token.form]
    is_mirrored = directions.count("R") + directions.count("AL") > directions.count("L")
    start, size = 0, len(picture.tokens)
    while start < size:
        fitting = accumulate(token_width(token) + _GAP for token in picture.tokens[start:])
        stop = start + max(1, sum(total <= width for total in fitting))
        while (line := _line(picture, start, stop, is_mirrored)).width > width and stop > start + 1:
            stop -= 1
        yield line
        start = stop


def _line(picture: Picture, start: int, stop: int, is_mirrored: bool) -> Line:
    tokens = [None, *picture.tokens[start:stop], None]

    def place(index: int) -> int:
        own = min(max(index - start + 1, 0), len(tokens) - 1)
        return len(tokens) - 1 - own if is_mirrored else own

    def cut(arcs: Sequence[Arc]) -> list[Arc]:
        own = sorted((arc for arc in arcs if start <= arc.head < stop or start <= arc.dependent < stop), key=_length)
        return [arc._replace(head=place(arc.head), dependent=place(arc.dependent), label=label(arc)) for arc in own]

    def label(arc: Arc) -> str:
        """An arc that leaves the line names the word at its other end."""
        head, dependent = (picture.tokens[index].form[:_LONGEST_REMINDER] for index in (arc.head, arc.dependent))
        if not start <= arc.head < stop:
            return f"{arc.label} of {head}"
        return arc.label if start <= arc.dependent < stop else f"{arc.label}: {dependent}"

    tree, frames = cut(picture.tree), cut(picture.frames)
    tokens = tokens[::-1] if is_mirrored else tokens
    return Line(tokens, _centres(tokens, tree + frames), tree, frames)


def _centres(tokens: Sequence[Token | None], arcs: Sequence[Arc]) -> list[float]:
    """Words move apart where an arc is shorter than its label."""
    steps = [0, *((left + right) / 2 + _GAP for left, right in pairwise(map(token_width, tokens)))]
    for arc in sorted(arcs, key=_length):
        low, high = sorted(arc[:2])
        lack = text_width(arc.label, LABEL_SIZE) + 2 * _LABEL_MARGIN - sum(steps[low + 1 : high + 1])
        if low < high and lack > 0:
            steps[low + 1 : high + 1] = [step + lack / (high - low) for step in steps[low + 1 : high + 1]]
    return list(accumulate(steps))


def routes(arcs: Sequence[Arc], centres: Sequence[float]) -> list[Route]:
    """An arc passes over all shorter ones beside it, and at a word its leg stands nearer to the middle than theirs."""
    arcs, heights, levels = sorted(arcs, key=_length), [0] * len(centres), list[int]()
    legs = defaultdict[int, list[tuple[int, int, int]]](list)
    for number, arc in enumerate(arcs):
        low, high = sorted(arc[:2])
        levels.append(level := max(heights[low:high], default=0) + 1)
        heights[low:high] = [level] * (high - low)
        for own, other in {(low, high), (high, low)}:
            side = (other > own) - (other < own)
            legs[own].append((side, -side * level, number))
    x = {}
    for place, own_legs in legs.items():
        step = min(_BETWEEN_LEGS, _LABEL_MARGIN / len(own_legs))
        for rank, (*_, number) in enumerate(sorted(own_legs)):
            x[number, place] = centres[place] + step * (rank - (len(own_legs) - 1) / 2)
    for number, arc in enumerate(arcs):
        if arc.head == arc.dependent:
            levels[number] = max(heights[arc.head - 1 : arc.head + 1]) + 1
    return [Route(arc, levels[n], x[n, arc.head], x[n, arc.dependent]) for n, arc in enumerate(arcs)]


def _length(arc: Arc) -> int:
    return abs(arc.head - arc.dependent)
