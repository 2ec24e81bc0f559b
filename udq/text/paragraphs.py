"""Cuts a text where a sentence surely ends, so that the parser sees no more than a paragraph at once."""

import re
from collections.abc import Iterator
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

MAX_PASSAGE = 5000
"""In characters."""

_BLOCK = re.compile(r"[^\n\f\u2029]*\S[^\n\f\u2029]*(\n[^\S\n\f\u2029]*+\S[^\n\f\u2029]*)*")
_SPACE_FIRST = re.compile(r"\s*")
_ABBREVIATIONS = """
    Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Inc|Corp|Co|Ltd|Bros|Gen|Col|Lt|Capt|Sen|Rep|Gov|Rev|No|Fig|Eq|vs|al|cf
    |Jan|Feb|Aug|Sept|Oct|Nov|Dec
"""
_ABBREVIATION = re.compile(rf"\b([^\W\d_]|{_ABBREVIATIONS})\.$", re.VERBOSE)
_CLOSING = "[\"')\\]\N{RIGHT DOUBLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}]*"
_FULL_STOP = re.compile(rf"[.!?]{_CLOSING}(?=\s)|\N{{IDEOGRAPHIC FULL STOP}}")
_GOES_ON = re.compile(r"(?i)([,&/-]|\b(a|an|the|of|and|or|to|in|on|at|by|for|from|with|that|its|said))$")
_BULLET = re.compile(r"\s*([-*#\N{BULLET}\N{EN DASH}]+|\(?\d{1,2}[.)])\s")
_WIDEST_WRAP = 160
_FULL_LINE = 0.8
_LINES_OF_A_LIST = 5


_Break = Enum("_Break", "NONE SENTENCE PARAGRAPH HEADING")


class Span(NamedTuple):
    start: int
    stop: int
    opens_paragraph: bool


def passages(text: str) -> Iterator[Span]:
    position = 0
    while block := _BLOCK.match(text, _line_start(text, position)):
        position = block.end()
        starts = [*_starts(block[0].split("\n"), block.start()), (position, True)]
        for (start, opens_paragraph), (stop, _) in pairwise(starts):
            while start < stop:
                end = stop if stop - start <= MAX_PASSAGE else last_cut(text, start, start + MAX_PASSAGE)
                if not text[start:end].isspace():
                    yield Span(start, end, opens_paragraph)
                    opens_paragraph = False
                start = end


def last_cut(text: str, start: int, stop: int) -> int:
    """The last end of a sentence in this stretch, else of a word."""
    for mark in reversed(list(_FULL_STOP.finditer(text, start, stop))):
        if not _ABBREVIATION.search(text, max(mark.end() - 6, 0), mark.end()) and not _continues(text, mark.end()):
            return mark.end()
    space = max(text.rfind(" ", start + 1, stop), text.rfind("\n", start + 1, stop))
    return space if space > 0 else stop


def _line_start(text: str, position: int) -> int:
    """Of the next line that is not blank."""
    spaces = _SPACE_FIRST.match(text, position)
    assert spaces
    return position + len(spaces[0].rstrip(" \t"))


def _continues(text: str, position: int) -> bool:
    return text[position : position + 40].lstrip()[:1].islower()


def _starts(lines: list[str], position: int) -> Iterator[tuple[int, bool]]:
    """The lines of a block that start a passage, and whether they open a paragraph."""
    yield position, True
    width = sorted(len(line.rstrip()) for line in lines)[int(len(lines) * _FULL_LINE)]
    # Wrapped text has lines that start in lower case, unless it is all in capitals.
    is_list = len(lines) >= _LINES_OF_A_LIST and not any(_continues(line, 0) or line.isupper() for line in lines)
    is_wrapped, before = width <= _WIDEST_WRAP, _Break.PARAGRAPH
    for line, following in pairwise(lines):
        position += len(line) + 1
        # The line after a heading may be short, too, where a dateline was taken out.
        may_be_heading = before != _Break.NONE and (before != _Break.HEADING or line.isupper())
        before = _Break.PARAGRAPH if is_list else _break(line.rstrip(), following, width, is_wrapped, may_be_heading)
        if before != _Break.NONE:
            yield position, before != _Break.SENTENCE


def _break(line: str, following: str, width: int, is_wrapped: bool, may_be_heading: bool) -> _Break:
    if not is_wrapped or _opens_item(line, following):
        return _Break.NONE if _continues(following, 0) and _is_unfinished(line) else _Break.PARAGRAPH
    if _continues(following, 0) or _GOES_ON.search(line[-6:]):
        return _Break.NONE
    has_room = len(line) + 1 + len(following.split(maxsplit=1)[0]) <= _FULL_LINE * width
    if _is_unfinished(line):
        stands_out = has_room or (line.isupper() and not following.isupper())
        return _Break.HEADING if may_be_heading and stands_out else _Break.NONE
    return _Break.PARAGRAPH if has_room or _indent(following) > _indent(line) else _Break.SENTENCE


def _is_unfinished(line: str) -> bool:
    return not re.search(rf"[.!?]{_CLOSING}$", line[-6:]) or bool(_ABBREVIATION.search(line[-7:]))


def _opens_item(line: str, following: str) -> bool:
    return bool(_BULLET.match(following) and (_BULLET.match(line) or line.endswith((".", ":", ";"))))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
