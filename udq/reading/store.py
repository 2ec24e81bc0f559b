"""The CoNLL-U text behind a batch."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from udq.errors import Problem
from udq.reading.chunks import Chunk
from udq.reading.lines import Lines, line_fault
from udq.reading.source import KnownSource
from udq.table.arrays import NONE, Ints, Mask, offsets
from udq.table.batch import Document, comment_key
from udq.table.column import Column
from udq.table.pairs import Pairs


@dataclass(frozen=True)
class Tokens:
    """Multiword tokens: the row of the first word, the id of the last, and the token's own line and columns."""

    first: Ints
    last_id: Ints
    line: Ints
    form: Column
    misc: Column


class ConlluStore:
    """A word is addressed by its line in the chunk, and a sentence by its number among the runs of lines."""

    def __init__(self, chunk: Chunk) -> None:
        self._chunk = chunk
        self._pieces = chunk.pieces
        self.text = Lines(chunk.data)
        follows_blank = np.concatenate([[True], self.text.is_blank[:-1]])
        opens = follows_blank & ~self.text.is_blank
        self.first_line = np.flatnonzero(opens)
        self.sentence_of_line = np.cumsum(opens) - 1
        self._first_line_of_piece = self.text.stop.searchsorted(
            offsets(np.array([piece.size for piece in chunk.pieces]))[:-1]
        )
        self._kept: dict[str, Column] = {}
        self._token_of_word = np.full(len(opens), NONE)

    def __reduce__(self) -> tuple[object, ...]:
        """The chunk is a fraction of the size of what is found in it."""
        return ConlluStore, (self._chunk,), {"_token_of_word": self._token_of_word}

    def add_tokens(self, lines: Ints, first_words: Ints) -> None:
        self._token_of_word[first_words] = lines

    def problem(self, line: int, cause: str) -> Problem:
        lines = np.array([line])
        file = self._pieces[self._piece(lines)[0]].source.input.name
        return Problem(file, int(self._line_in_file(lines)[0]), cause)

    def fault_of(self, line: int) -> str:
        return line_fault(self.text.raw(line), self._pieces[self._piece(np.array([line]))[0]].source.input.encoding)

    def column(self, name: str, words: Ints) -> Column:
        return self._kept[name][words] if name in self._kept else self.text.column(name, words)

    def keep_column(self, name: str, lines: Ints) -> Column:
        """Like `column`, for lines that include all that will ever be asked for, so that none is decoded twice."""
        column = self.column(name, lines)
        if name not in self._kept:
            self._kept[name] = Column(np.zeros(len(self.sentence_of_line), np.int64), column.values)
            self._kept[name].codes[lines] = column.codes
        return column

    def tokens(self, words: Ints) -> Tokens:
        first = np.flatnonzero(self._token_of_word[words] != NONE)
        lines = self._token_of_word[words[first]]
        last_id = self.column("id", lines).numbers(lambda ids: int(ids.partition("-")[2]))
        return Tokens(first, last_id, lines, self.column("form", lines), self.column("misc", lines))

    def comment(self, key: str, sentences: Ints) -> list[str | None]:
        owner, lines = self.comment_lines.join(sentences)
        # Most comments are ruled out unread, by the part of the key that can be spelled in one way only.
        is_possible = self.text.may_start_with(re.split("[^A-Za-z0-9]", key)[0].encode(), lines)
        owner, comments = owner[is_possible].tolist(), self.text.comments(lines[is_possible])
        found: list[str | None] = [None] * len(sentences)
        for index, comment in zip(owner, comments, strict=True):
            name, _, value = comment.partition("=")
            if (value := value.strip()) and comment_key(name) == key:
                found[index] = value
        return found

    def documents(self, words: Ints) -> list[Document]:
        places = zip(self._piece(words).tolist(), self._line_in_file(words).tolist(), strict=True)
        return [self._pieces[piece].documents.at(line) for piece, line in places]

    def written(self, sentences: Ints) -> list[str]:
        first, blank = self.first_line[sentences], np.flatnonzero(self.text.is_blank)
        return self.text.between(first, blank[blank.searchsorted(first)])

    def for_needles(self, sentences: Ints) -> list[str]:
        """Their text, in which U+FFFD stands only for bytes that are not UTF-8."""
        garbled = set(self.sentence_of_line[self.text.not_utf8()].tolist()) if len(sentences) else set()
        return [
            text if sentence in garbled else text.replace("\N{REPLACEMENT CHARACTER}", "\0")
            for sentence, text in zip(sentences.tolist(), self.written(sentences), strict=True)
        ]

    def are_tidy(self, sentences: Ints) -> Mask:
        """Whether each has its comments first, each multiword token right before its word, and only plain lines."""
        text = self.text
        is_odd = text.irregular()
        is_odd[1:] |= text.is_comment[1:] & ~text.is_comment[:-1] & ~text.is_blank[:-1]
        words = np.flatnonzero(self._token_of_word != NONE)
        is_odd[words] |= self._token_of_word[words] != words - 1
        return ~np.isin(sentences, self.sentence_of_line[is_odd & ~text.is_blank])

    def pieces(self, sentences: Ints) -> Ints:
        """Which of the chunk's pieces each sentence is in."""
        return self._piece(self.first_line[sentences])

    def files(self, sentences: Ints) -> Column:
        return Column.of(piece.source.input.name for piece in self._pieces)[self.pieces(sentences)]

    def lines(self, sentences: Ints) -> Ints:
        lines = self._line_in_file(self.first_line[sentences])
        is_parsed = np.array([isinstance(piece.source, KnownSource) for piece in self._pieces])
        if len(parsed := np.flatnonzero(is_parsed[self.pieces(sentences)])):
            lines[parsed] = [int(line or 0) for line in self.comment("line", sentences[parsed])]
        return lines

    def in_english_file(self, sentences: Ints) -> Mask:
        english = np.array([piece.source.is_english for piece in self._pieces])
        return english[self.pieces(sentences)]

    def file_schemes(self, sentences: Ints) -> Ints:
        schemes = np.array([piece.source.scheme for piece in self._pieces], np.int64)
        return schemes[self.pieces(sentences)]

    @cached_property
    def comment_lines(self) -> Pairs:
        lines = np.flatnonzero(self.text.is_comment)
        return Pairs.of(self.sentence_of_line[lines], lines)

    def _piece(self, lines: Ints) -> Ints:
        return self._first_line_of_piece.searchsorted(lines, "right") - 1

    def _line_in_file(self, lines: Ints) -> Ints:
        shift: Ints = np.array([piece.line for piece in self._pieces]) - self._first_line_of_piece
        return lines + shift[self._piece(lines)]
