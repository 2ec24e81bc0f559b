"""Results for reading in a terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, groupby

import click
lazy import polars as pl

from udq.printing import columns_of_text, printable
from udq.results.found import Found
from udq.results.marked import MarkedMatch, marked_matches
from udq.results.objects import Argument, Capture, Frame, FrameValues, Match, Sentence
from udq.search.stored import StoredPattern

_COLOURS = ("cyan", "green", "magenta", "blue", "red")
_PREDICATE_COLOUR = "yellow"
_FAINT = "bright_black"
ARROW = "\N{RIGHTWARDS ARROW}"
_CONTEXT = 40
_KEYWORD_WIDTH = 14


class TextWriter:
    def __init__(self, *, in_colour: bool) -> None:
        self._in_colour = in_colour

    def matches(self, found: Found) -> Iterator[str]:
        """Each match is its sentence, and under it the captures."""
        for marked in marked_matches(found):
            match, colours = marked.match, _colours(marked.match)
            details = [self.paint(f"@{match.pattern}", _FAINT)] if len(found.shape.queries) > 1 else []
            details += [
                f"{name}={self.paint(_shown(word), colours[name])}{self._how(word)}"
                for name, word in match.items()
                if word
            ]
            under = f"    {'  '.join(details + self._clauses(match))}\n" if details else ""
            yield f"{self._place(match.sentence)} {self._marked(marked.pieces(), colours)}\n{under}"

    def in_context(self, found: Found, keyword: str | None) -> Iterator[str]:
        """A line for each match, with the keywords under each other."""
        for marked in marked_matches(found):
            start, stop = _keyword(marked, keyword)
            first, last = max(start - _CONTEXT, 0), min(stop + _CONTEXT, len(marked.text))
            while columns_of_text(marked.text[first:start]) > _CONTEXT:
                first += 1
            colours = _colours(marked.match)
            left, key, right = (
                self._marked(marked.pieces(*ends), colours) for ends in ((first, start), (start, stop), (stop, last))
            )
            key = key or "\N{EMPTY SET}"  # An empty node has no letters in the text.
            before = " " * (_CONTEXT - columns_of_text(marked.text[first:start]))
            between = " " * (_KEYWORD_WIDTH - (columns_of_text(marked.text[start:stop]) or 1))
            after = " " * (_CONTEXT - columns_of_text(marked.text[stop:last]))
            place = "  ".join([self._place(marked.match.sentence, end=""), *self._clauses(marked.match)])
            yield f"{before}{left} {key}{between} {right}{after}  {place}\n"

    def frames(self, found: Found) -> Iterator[str]:
        """Each sentence once, and under it its frames."""
        for sentence, frames in groupby(FrameValues(found), key=lambda frame: frame.sentence):
            yield self.heading(sentence)
            for frame in frames:
                parts = [self.paint(frame.form, _PREDICATE_COLOUR) + self._how(frame)]
                parts += [f"{self.paint(word.role)}={self.paint(_shown(word), 'cyan')}" for word in frame.args]
                yield f"    {'  '.join(parts)}\n"

    def heading(self, sentence: Sentence) -> str:
        return f"{self._place(sentence)} {self.paint(sentence.text)}\n"

    def note(self, *notes: str) -> str:
        return self.paint(f" [{'; '.join(notes)}]", _FAINT) if notes else ""

    def _how(self, word: Capture | Frame) -> str:
        return self.note(how_found(word)) if word.via else ""

    def _clauses(self, match: Match) -> list[str]:
        return [f"{ARROW} {self.paint(word.clause)}" for word in match.values() if word and word.clause]

    def _place(self, sentence: Sentence, end: str = ":") -> str:
        return self.paint(f"{sentence.file}:{sentence.line}{end}", _FAINT)

    def _marked(self, pieces: Iterable[tuple[str, str | None]], colours: dict[str, str]) -> str:
        return "".join(self.paint(text, name and colours[name]) for text, name in pieces)

    def paint(self, text: str, colour: str | None = None) -> str:
        text = printable(text)
        return click.style(text, fg=colour, bold=colour != _FAINT) if colour and self._in_colour else text


def aligned_table(table: pl.DataFrame) -> Iterator[str]:
    """Numbers to the right, and words to the left."""
    columns = []
    for series in table:
        cells = [series.name, *(printable(cell_text(value)) for value in series)]
        widths = [columns_of_text(cell) for cell in cells]
        widest = max(widths)
        spaces = [" " * (widest - width) for width in widths]
        pairs = zip(spaces, cells, strict=True) if series.dtype.is_numeric() else zip(cells, spaces, strict=True)
        columns.append(map("".join, pairs))
    return (f"{'  '.join(row).rstrip()}\n" for row in zip(*columns, strict=True))


def pattern_listing(patterns: Sequence[StoredPattern], *, in_full: bool) -> Iterator[str]:
    """In full, each pattern is shown as it would stand in a file."""
    width = max(len(pattern.name) for pattern in patterns)
    for number, pattern in enumerate(patterns):
        if not in_full:
            yield f"@{pattern.name:{width}}  {pattern.description}\n"
            continue
        comments = [pattern.description, *(f"example: {example}" for example in pattern.examples)]
        if number:
            yield "\n"
        yield from (f"# {printable(comment)}\n" for comment in comments if comment)
        yield f"@{pattern.name} {{\n{textwrap.indent(pattern.text, '    ')}\n}}\n"


def cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.2f}"
    return str(value)


def how_found(word: Capture | Frame) -> str:
    verb = f"{word.verb} {word.particle}" if word.particle else word.verb
    score = f" {word.score:.2f}" if word.via == "nominal" else ""
    return f"{verb}, {word.via}{score}{', negated' if word.negated else ''}"


def encoded(lines: Iterable[str]) -> bytes:
    return "".join(lines).encode(errors="replace")


def _colours(match: Match) -> dict[str, str]:
    colours = cycle(_COLOURS)
    return {name: _PREDICATE_COLOUR if word and word.via else next(colours) for name, word in match.items()}


def _shown(word: Capture | Argument) -> str:
    return word.text if word.referent is None else f"{word.text} (= {word.name})"


def _keyword(marked: MarkedMatch, name: str | None) -> list[int]:
    """That capture, else the predicate, else the first that the match has."""
    return marked.marks.get(name or "V") or marked.marks.get("V") or next(iter(marked.marks.values()), [0, 0])
