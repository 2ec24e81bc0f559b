"""What the start of a file says about all of it."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from udq.errors import Problem
from udq.reading.english import looks_english
from udq.reading.inputs import Input
from udq.reading.lines import COLUMNS, line_fault
from udq.reading.schemes import Scheme, guess_scheme

# After long comments, the head may end inside the first word.
_WORD_LINE = re.compile(rb"^(\xef\xbb\xbf)?[\d.-]+((\t[^\t\n]*){9}\s*$|(\t.*)?\Z)", re.MULTILINE)
_CONTENT = re.compile(rb"^(?!\xef\xbb\xbf[#\n]|\xef\xbb\xbf$)[ \t]*[^#\s].*", re.MULTILINE)
# Where lines end in CR alone, a first comment would swallow the whole file.
_CR_LINES = re.compile(rb"^.*\r\d+\t.*", re.MULTILINE)
_UD_TAG = rb"(ADJ|ADP|ADV|AUX|C?CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X)\t"


@dataclass(frozen=True, eq=False)
class Source:
    """A file and its first HEAD_BYTES, so that no answer depends on what a search skipped."""

    input: Input
    head: bytes

    @cached_property
    def scheme(self) -> Scheme:
        return guess_scheme(self.head)

    @cached_property
    def is_english(self) -> bool:
        return looks_english(self.head)

    def lacks(self, column: str) -> bool:
        if column == "deprel" and self.lacks("head"):
            return False  # Its sentences are reported as not parsed.
        filled, any_word = _finders(column)
        return not filled.search(self.head) and bool(any_word.search(self.head))

    def foreign_line(self) -> tuple[int, str] | None:
        """The number of the first line of content and what is wrong with it, if no line looks like CoNLL-U."""
        content = None if _WORD_LINE.search(self.head) else _CONTENT.search(self.head) or _CR_LINES.search(self.head)
        return content and (self.head.count(b"\n", 0, content.start()) + 1, line_fault(content[0], self.input.encoding))


@dataclass(frozen=True, eq=False)
class KnownSource(Source):
    """CoNLL-U that udq has made itself. Each sentence of raw text has its line in a comment."""

    scheme: Scheme = Scheme.UD2
    is_english: bool = True

    def lacks(self, column: str) -> bool:
        return column == "deps"


@cache
def _finders(column: str) -> tuple[re.Pattern[bytes], re.Pattern[bytes]]:
    word = rb"(?m)^\d+\t(?:[^\t\n]*\t){%d}" % (COLUMNS.index(column) - 1)
    return re.compile(word + (_UD_TAG if column == "upos" else rb"(?!_?\t)")), re.compile(word)


def lack_of(column: str, file: str) -> Problem:
    advice = "; search the tree with -[…]->, or add --graph bart" if column == "deps" else ""
    other = " or has no UD tags" if column == "upos" else ""
    return Problem(file, None, f"the {column.upper()} column is empty{other}, so matches will be missed{advice}")
