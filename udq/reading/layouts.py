"""Puts the columns of CoNLL-U Plus and CoNLL-X in the places of CoNLL-U's. Every line keeps its number."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from udq.reading.lines import COLUMNS, refusal, wrong_count

_NEEDED = ("id", "head", "deprel")
_HEADER = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?# ?global\.columns ?=(.*)")
_STANDARD_HEADER = f"# global.columns = {' '.join(COLUMNS).upper()}".encode()
_WORD = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?\d+\t(?:[^\t\n]*\t){5}\d+\t.*")
_FIELD, _LINE_START = rb"[^\t\n]*+", rb"(?m)^(?:\xef\xbb\xbf)?+"


class Layout(NamedTuple):
    columns: Sequence[str]

    @property
    def missing(self) -> str | None:
        """A column without which there is no tree."""
        return next((name.upper() for name in _NEEDED if name not in self.columns), None)

    def rearranged(self, data: bytes) -> tuple[bytes, Layout]:
        """Also the layout at the end, since each of several concatenated files has a header."""
        first, *rest = _HEADER.split(data)
        layout, parts = self, [self._in_ten_columns(first)]
        for names, text in zip(rest[::2], rest[1::2], strict=True):
            layout = _declared(names)
            parts.append(layout._in_ten_columns(text))
        return _STANDARD_HEADER.join(parts), layout

    def _in_ten_columns(self, data: bytes) -> bytes:
        if self == STANDARD:
            return data
        count = len(self.columns)
        # Where FORM comes first, the word # starts a line.
        comment = rb"#" if self.columns[0] == "id" else rb"#(?!\t)"
        content = _LINE_START + rb"(?!%s|[^\S\n]*+$)" % comment
        row = rb"\t".join([rb"(%s)" % _FIELD] * count) + rb"\t*+$"
        checked = re.sub(content + rb"(?!%s).+" % row, lambda line: refusal(wrong_count(line[0], count)), data)
        fields = (rb"\g<%d>" % (self.columns.index(name) + 1) if name in self.columns else b"_" for name in COLUMNS)
        return re.sub(content + row, b"\t".join(fields), checked)


STANDARD = Layout(COLUMNS)
_SHORT_CONLL_X = Layout(COLUMNS[:8])
_CONLL_X = Layout((*COLUMNS[:8], "phead", "pdeprel"))


def layout_of(head: bytes) -> Layout | None:
    """Of a file that starts like this, or None for plain CoNLL-U."""
    if b"global.columns" in head and (header := _HEADER.search(head)):
        return _declared(header[1])
    for layout in (_SHORT_CONLL_X, _CONLL_X):
        # One odd line is a mistake in CoNLL-U, so all must agree. The last may be cut off.
        words = (word[0].rstrip().split(b"\t") for word in _WORD.finditer(head, 0, head.rfind(b"\n")))
        fits = (len(one) == len(layout.columns) and all(map(bytes.isdigit, one[8:9])) for one in words)
        if next(fits, False) and all(fits):
            return layout
    return None


def _declared(names: bytes) -> Layout:
    return Layout(tuple(names.decode(errors="replace").lower().split()) or COLUMNS)
