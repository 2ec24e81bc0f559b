"""A passage as a parser wants it, and where each of its characters came from."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from udq.table.arrays import Ints

_BLANK, _INVISIBLE = r"\s\x00-\x1f\x7f-\x9f", r"\xad\u200b\u2060\ufeff"
_IRREGULAR = re.compile(
    rf"""(?P<hyphen>(?<=\w)[-\u2010\xad][^\S\n]*\n[^\S\n]*+(?!(?:and|or)\b)(?=\w))
    | (?P<space>(?:^|(?![ ][^{_BLANK}{_INVISIBLE}]))[{_INVISIBLE}]*[{_BLANK}][{_BLANK}{_INVISIBLE}]*)
    | (?P<invisible>[{_INVISIBLE}]+)
    | (?P<ligature>[\ufb00-\ufb06])
    | .[\u0300-\u036f]+""",
    re.VERBOSE,
)
_LETTERS = re.compile(r"[^\W\d_]*")
_LONGEST_WORD = 40


class Cleaned(NamedTuple):
    text: str
    starts: Ints
    stops: Ints
    """For each character, where it starts and stops in the passage."""


def cleaned(passage: str, is_word: Callable[[str], bool]) -> Cleaned:
    """With single spaces and composed accents, and with the words mended that a line end has cut in two."""
    pieces, starts, stops, position = list[str](), list[int](), list[int](), 0
    for found in _IRREGULAR.finditer(passage):
        new = _replacement(found, is_word)
        pieces += [passage[position : found.start()], new]
        starts += [*range(position, found.start()), *[found.start()] * len(new)]
        stop = found.start() + 1 if found.lastgroup == "hyphen" else found.end()
        stops += [*range(position + 1, found.start() + 1), *[stop] * len(new)]
        position = found.end()
    rest = np.arange(position, len(passage))
    return Cleaned(
        "".join([*pieces, passage[position:]]),
        np.concatenate([np.array(starts, np.int64), rest]),
        np.concatenate([np.array(stops, np.int64), rest + 1]),
    )


def _replacement(found: re.Match[str], is_word: Callable[[str], bool]) -> str:
    match found.lastgroup:
        case "hyphen":
            return "" if found[0][0] == "\xad" or _cuts_a_word(found, is_word) else "-"
        case "space":
            return " " if found.start() > 0 and found.end() < len(found.string) else ""
        case "invisible":
            return ""
    return unicodedata.normalize("NFKC" if found.lastgroup == "ligature" else "NFC", found[0])


def _cuts_a_word(hyphen: re.Match[str], is_word: Callable[[str], bool]) -> bool:
    """The hyphen of "acqui-sition" and "phosphor-ylation" goes, and that of "well-known" and "anti-Soviet" stays."""
    text, start = hyphen.string, hyphen.start()
    backwards, after = (
        _LETTERS.match(text[max(start - _LONGEST_WORD, 0) : start][::-1]),
        _LETTERS.match(text, hyphen.end()),
    )
    assert backwards and after
    first, second = backwards[0][::-1], after[0]
    return first != "" and second.islower() and (is_word(first + second) or not is_word(second))
