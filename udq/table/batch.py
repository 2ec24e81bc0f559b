"""A batch of sentences: what every stage after the reader works on."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from udq.errors import Problem
from udq.table.arrays import NONE, Ints, Mask, extents, ranges, replaced
from udq.table.column import ABSENT, Column
from udq.table.pairs import Pairs
from udq.table.writing import Writing

_COMMENT = re.compile("\ufeff?#").match
_NODE = re.compile("\ufeff?[0-9.]+\t").match
# As udq, UDPipe and Stanza write them.
_ENTITY = r"(?:^|\|)(?:NER|ner)=(?:[BIESLU]-)?([^|]+)"
_START_CHAR = re.compile(r"(?:TokenRange|start_char)=([0-9]{1,18})").search
_END_CHAR = re.compile(r"(?:TokenRange=[0-9]+:|end_char=)([0-9]{1,18})").search


@dataclass(frozen=True)
class Document:
    """What `# newdoc id` and the `# meta::` comments say, from this line of a file on."""

    ID: ClassVar[str] = "newdoc_id"
    values: Mapping[str, str]
    line: int = 0

    def name(self, file: str) -> str:
        """Its id, else its place. Sentences before any `# newdoc` are of no document."""
        if self.ID not in self.values:
            return ABSENT
        return self.values[self.ID] or (f"{file}:{self.line}" if self.line else file)


class Batch(ABC):
    """One row for each word or empty node, in corpus order. It comes from CoNLL-U text or from an index."""

    starts: Ints
    """The first row of each sentence, and the end of the last."""
    id: Ints
    """The word's id in its sentence. An empty node has that of the word before it."""
    is_word: Mask
    head: Ints
    """The head's row. NONE for a root or an empty node."""
    is_from_spacy: Mask
    """The words whose tree was restructured from spaCy's labels."""
    files: Column
    """Each sentence's file."""
    lines: Ints
    """Each sentence's first line."""
    documents: list[Document]
    in_english_file: Mask
    schemes: Ints
    """The label scheme of each sentence's file."""
    written: list[list[str]]
    """Each sentence's lines as they are in the file."""
    writing: Writing

    @abstractmethod
    def comment(self, key: str, sentences: Ints) -> list[str | None]:
        """The value of the comment `# key = value`."""

    @abstractmethod
    def _column(self, name: str) -> Column:
        """A CoNLL-U column other than HEAD, in UD v2."""

    @abstractmethod
    def _subset(self, sentences: Ints, rows: Ints, new_row: Ints) -> Self: ...

    def __len__(self) -> int:
        return int(self.starts[-1])

    @property
    def sentence_count(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sentence(self) -> Ints:
        """The sentence of each row."""
        return np.repeat(np.arange(self.sentence_count), np.diff(self.starts))

    @cached_property
    def children(self) -> Pairs:
        dependents = np.flatnonzero(self.head != NONE)
        return Pairs.of(self.head[dependents], dependents)

    @cached_property
    def words_before(self) -> Ints:
        """For each row, how many of the batch's words come before it."""
        return np.cumsum(self.is_word) - self.is_word

    @cached_property
    def neighbours(self) -> Pairs:
        """Each word and the next in its sentence."""
        words = np.flatnonzero(self.is_word)
        same_sentence = np.diff(self.sentence[words]) == 0
        return Pairs.of(words[:-1][same_sentence], words[1:][same_sentence])

    def word_at(self, rows: Ints, distance: int | Ints) -> Ints:
        """The row of the word this many words on or back, at most to the ends of the batch."""
        return np.flatnonzero(self.is_word).take(self.words_before[rows] + distance, mode="clip")

    def sent_ids(self, sentences: Ints) -> list[str]:
        """The file's own, else `line-N`."""
        named = zip(self.comment("sent_id", sentences), self.lines[sentences].tolist(), strict=True)
        return [given or f"line-{line}" for given, line in named]

    def comments(self, sentence: int) -> list[str]:
        """The comment lines, without their `#`."""
        lines = filter(_COMMENT, self.written[sentence])
        return [unicodedata.normalize("NFC", line.partition("#")[2]).strip() for line in lines]

    def phrases(self, first: Ints, last: Ints) -> list[str]:
        """The text of these runs of words. A single word is its form, even inside a contraction."""
        longer = np.flatnonzero(first < last)
        phrases = self.writing.phrases(first[longer], last[longer]) if len(longer) else []
        return replaced(self.at("form", first).to_list(), longer, phrases)

    def characters(self, rows: Ints, *, at_end: bool) -> Ints:
        """Where these words start or end in their documents, or NONE."""
        search, misc = _END_CHAR if at_end else _START_CHAR, self.at("misc", rows).to_list()
        return np.fromiter((int(found[1]) if found else NONE for found in map(search, misc)), np.int64, len(rows))

    @cached_property
    def line_in_sentence(self) -> Ints:
        """For each row, how many of its sentence's lines come before it."""
        places = (n for lines in self.written for n, line in enumerate(lines) if _NODE(line))
        return np.fromiter(places, np.int64, len(self))

    def problem(self, sentence: int, cause: str, lines_in: int = 0) -> Problem:
        return Problem(self.files.at(sentence), int(self.lines[sentence] + lines_in), cause)

    @cached_property
    def subtrees(self) -> tuple[Ints, Ints]:
        """The first and last row under each word."""
        return extents(self.head)

    def __getitem__(self, key: str) -> Column:
        """A CoNLL-U column, a feature, `misc.X`, `meta.X`, `ent`, or `word` and `base` (in lower case)."""
        if key not in self._columns:
            self._columns[key] = self._decode(key)
        return self._columns[key]

    def at(self, key: str, rows: Ints) -> Column:
        """Like `batch[key][rows]`, which an index gives without decoding the other rows."""
        return self[key][rows]

    def select(self, sentences: Ints) -> tuple[Self, Ints]:
        """A batch of these sentences alone, and each old row's number in it."""
        _, rows = ranges(self.starts[sentences], self.starts[sentences + 1])
        new_row = np.full(len(self) + 1, NONE)  # The spare entry at the end keeps NONE as NONE.
        new_row[rows] = np.arange(len(rows))
        return self._subset(sentences, rows, new_row), new_row

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return {}

    def _decode(self, key: str) -> Column:
        if key == "word":
            return self["form"].map(str.lower)
        if key == "base":
            lemma = self["lemma"].map(str.lower)
            missing = lemma.isin("_")
            return lemma.put(missing, self["word"][missing]) if missing.any() else lemma
        if key == "head":
            return Column.of_numbers(np.where(self.head == NONE, 0, self.id[self.head])).put(~self.is_word, "_")
        if key.startswith("misc."):
            return self["misc"].map(lambda items: item_value(items, key.removeprefix("misc.")))
        if key == "ent":
            return self["misc"].extract(_ENTITY).map(lambda kind: ABSENT if kind == "O" else kind)
        if key == "file" or key.startswith("meta."):
            return self._metadata(key.removeprefix("meta.").removeprefix("meta::"))[self.sentence]
        if key[0].isupper():
            return self["feats"].map(lambda items: item_value(items, key))
        return self._column(key)

    def _metadata(self, key: str) -> Column:
        """For each sentence, its own comment, else its document's."""
        if key == "file":
            return self.files
        if key in ("doc", "doc_id", "newdoc", "newdoc.id"):
            inherited = list(map(Document.name, self.documents, self.files.to_list(), strict=True))
        else:
            inherited = [document.values.get(key, ABSENT) for document in self.documents]
        comments = zip(self.comment(key, np.arange(self.sentence_count)), inherited, strict=True)
        return Column.of(own or of_document for own, of_document in comments)


def comment_key(name: str) -> str:
    """From what stands between `#` and `=`."""
    return name.strip().replace(" ", "_")


def item_value(items: str, key: str) -> str:
    """The value of a key in FEATS or MISC."""
    return f"|{items}".partition(f"|{key}=")[2].partition("|")[0].strip() if key in items else ABSENT


def with_items(items: str, changes: Mapping[str, str]) -> str:
    """MISC with these keys moved to the end with new values, or dropped where the value is empty."""
    kept = [item for item in items.split("|") if item not in ("", "_") and item.partition("=")[0] not in changes]
    return "|".join([*kept, *(f"{key}={value}" for key, value in changes.items() if value)]) or "_"
