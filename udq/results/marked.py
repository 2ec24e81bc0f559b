"""Matches with the place of each capture in the sentence's text, for the outputs that highlight them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from udq.results.fields import Fields
from udq.results.found import Found
from udq.results.objects import Match, PatternValues


@dataclass(frozen=True)
class MarkedMatch:
    match: Match
    text: str
    marks: dict[str, list[int]]
    """Where each capture that is present starts and stops in `text`."""

    def pieces(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[str, str | None]]:
        """A stretch of the text, in pieces with their captures. Where captures overlap, the shorter one shows."""
        stop = len(self.text) if stop is None else stop
        cuts = sorted({start, stop, *(end for mark in self.marks.values() for end in mark if start < end < stop)})
        marks = sorted(self.marks.items(), key=lambda item: item[1][1] - item[1][0])
        for left, right in pairwise(cuts):
            yield self.text[left:right], next((name for name, (first, last) in marks if first <= left < last), None)


def marked_matches(found: Found) -> Iterator[MarkedMatch]:
    return found.interleaved({number: _of_one_pattern(part) for number, part in found.by_pattern().items()})


def _of_one_pattern(found: Found) -> Iterator[MarkedMatch]:
    writing, fields = found.analysis.batch.writing, Fields(found)
    places = {name: np.stack(writing.characters(*fields.of(name).spans), 1).tolist() for name in found.shape.captures}
    texts = writing.aligned(found.sentences)
    for index, (match, text) in enumerate(zip(PatternValues(found, fields), texts, strict=True)):
        yield MarkedMatch(match, text, {name: places[name][index] for name, word in match.items() if word})
