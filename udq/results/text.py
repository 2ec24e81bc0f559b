"""Results for reading in a terminal."""

from collections.abc import Iterator
from itertools import cycle, groupby, pairwise

import click
import numpy as np

from udq.results.objects import Argument, Capture, Frame, Sentence, frames_in, matches_in
from udq.results.tables import Found
from udq.table.arrays import Ints

_COLOURS = ("cyan", "green", "magenta", "blue", "red")
_PREDICATE_COLOUR = "yellow"
# A corpus must not be able to send commands to the terminal.
_CONTROL_CHARACTERS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], "\N{REPLACEMENT CHARACTER}")


class TextWriter:
    def __init__(self, *, in_colour: bool) -> None:
        self._in_colour = in_colour

    def matches(self, found: Found) -> Iterator[str]:
        """Each match is its sentence, and under it the captures."""
        characters = {name: _characters(found, *spans) for name, spans in found.spans.items()}
        texts = found.analysis.writing.aligned.gather(found.sentences)
        for index, (match, text) in enumerate(zip(matches_in(found), texts, strict=True)):
            colours = cycle(_COLOURS)
            marks, details = [], []
            for name, word in match.items():
                colour = _PREDICATE_COLOUR if word and word.via else next(colours)
                if word:
                    start, stop = characters[name][index]
                    marks.append((start, stop, colour))
                    details.append(f"{name}={self._paint(_shown(word), colour)}{self._how(word)}")
            yield f"{self._place(match.sentence)} {self._marked(text, marks)}\n    {'  '.join(details)}\n"

    def frames(self, found: Found) -> Iterator[str]:
        """Each sentence once, and under it its frames."""
        for sentence, frames in groupby(frames_in(found), key=lambda frame: frame.sentence):
            yield f"{self._place(sentence)} {self._paint(sentence.text)}\n"
            for frame in frames:
                parts = [self._paint(frame.form, _PREDICATE_COLOUR) + self._how(frame)]
                parts += [f"{self._paint(word.role)}={self._paint(_shown(word), 'cyan')}" for word in frame.args]
                yield f"    {'  '.join(parts)}\n"

    def _how(self, word: Capture | Frame) -> str:
        if not word.via:
            return ""
        verb = f"{word.verb} {word.particle}" if word.particle else word.verb
        score = f" {word.score:.2f}" if word.via == "nominal" else ""
        return self._paint(f" [{verb}, {word.via}{score}{', negated' if word.negated else ''}]", "bright_black")

    def _place(self, sentence: Sentence) -> str:
        return self._paint(f"{sentence.file}:{sentence.line}:", "bright_black")

    def _marked(self, text: str, marks: list[tuple[int, int, str]]) -> str:
        """Where captures overlap, the shorter one shows."""
        cuts = sorted({0, len(text), *(end for mark in marks for end in mark[:2])})
        marks.sort(key=lambda mark: mark[1] - mark[0])
        return "".join(
            self._paint(
                text[start:stop],
                next((colour for first, last, colour in marks if first <= start < last), None),
            )
            for start, stop in pairwise(cuts)
        )

    def _paint(self, text: str, colour: str | None = None) -> str:
        text = printable(text)
        return click.style(text, fg=colour, bold=colour != "bright_black") if colour and self._in_colour else text


def printable(text: str) -> str:
    return text if text.isprintable() else text.translate(_CONTROL_CHARACTERS)


def _shown(word: Capture | Argument) -> str:
    return word.text if word.referent is None else f"{word.text} (= {word.name})"


def _characters(found: Found, first: Ints, last: Ints) -> list[list[int]]:
    pairs: list[list[int]] = np.stack(found.analysis.writing.characters(first, last), axis=1).tolist()
    return pairs
