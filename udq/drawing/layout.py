"""Where the words and arcs of a picture go, in pixels. No font is at hand, so widths are generous guesses."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from udq.drawing.picture import Arc
from udq.printing import columns_of_text

_GAP, _LABEL_MARGIN, _BETWEEN_LEGS = 12, 22, 5
_WIDE, _NARROW = frozenset("mwMW@%"), frozenset("ijlftr.,:;'!|() ")


class Route(NamedTuple):
    arc: Arc
    level: int
    """From 1, for the arcs nearest to the words."""
    start: float
    end: float


def text_width(text: str, size: float) -> float:
    extra = sum(0.3 if one in _WIDE else -0.22 if one in _NARROW else 0.12 * one.isupper() for one in text)
    return size * (0.6 * columns_of_text(text) + extra)


def centres(widths: Sequence[float], arcs: Sequence[Arc], label_size: float) -> list[float]:
    """Words move apart where an arc is shorter than its label."""
    steps = [widths[0] / 2 + _GAP, *((left + right) / 2 + _GAP for left, right in pairwise(widths))]
    for arc in sorted(arcs, key=_length):
        low, high = sorted(arc[:2])
        if (
            low < high
            and (lack := text_width(arc.label, label_size) + 2 * _LABEL_MARGIN - sum(steps[low + 1 : high + 1])) > 0
        ):
            steps[low + 1 : high + 1] = [step + lack / (high - low) for step in steps[low + 1 : high + 1]]
    return list(accumulate(steps))


def routes(arcs: Sequence[Arc], places: Sequence[float]) -> list[Route]:
    """An arc passes over all shorter ones beside it, and at a word its leg stands nearer to the middle than theirs."""
    heights, levels = [0] * len(places), {}
    for arc in sorted(arcs, key=_length):
        low, high = sorted(arc[:2])
        levels[arc] = max(heights[low:high], default=0) + 1
        heights[low:high] = [levels[arc]] * (high - low)
    legs = defaultdict[int, list[tuple[int, int, Arc]]](list)
    for arc in arcs:
        for own, other in {arc[:2], arc[1::-1]}:
            side = (other > own) - (other < own)
            legs[own].append((side, -side * levels[arc], arc))
    x = {}
    for place, own_legs in legs.items():
        step = min(_BETWEEN_LEGS, _LABEL_MARGIN / len(own_legs))
        for number, (*_, arc) in enumerate(sorted(own_legs)):
            x[arc, place] = places[place] + step * (number - (len(own_legs) - 1) / 2)
    for arc in (arc for arc in arcs if arc.head == arc.dependent):
        levels[arc] = max(heights[max(arc.head - 1, 0) : arc.head + 1]) + 1
    return [Route(arc, levels[arc], x[arc, arc.head], x[arc, arc.dependent]) for arc in arcs]


def _length(arc: Arc) -> int:
    return abs(arc.head - arc.dependent)
