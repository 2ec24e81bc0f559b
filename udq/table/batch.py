"""A batch of sentences: what every stage after the reader works on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Protocol

import numpy as np

from udq.errors import Problem
from udq.lazy import lazy
from udq.table.arrays import NONE, Ints, Mask, extents, offsets, ranges
from udq.table.column import ABSENT, Column
from udq.table.pairs import Pairs


class Store(Protocol):
    """The undecoded rest of a batch. Words and sentences are addressed by the store's own numbers."""

    def column(self, name: str, words: Ints) -> Column:
        """A CoNLL-U column, as written."""

    def tokens(self, words: Ints) -> "Tokens":
        """The multiword tokens that start at these words."""

    def comment(self, key: str, sentences: Ints) -> list[str | None]:
        """The value of the comment `# key = value`."""

    def comments(self, sentence: int) -> list[str]:
        """The comment lines, without their `#`."""

    def documents(self, words: Ints) -> "list[Document]": ...

    def written(self, sentence: int) -> list[str]:
        """The sentence's lines as they are in the file."""

    def files(self, sentences: Ints) -> Column: ...

    def lines(self, sentences: Ints) -> Ints: ...

    def word_lines(self, words: Ints) -> Ints: ...

    def in_english_file(self, sentences: Ints) -> Mask: ...


@dataclass(frozen=True)
class Tokens:
    """Multiword tokens: the row of the first word, the id of the last, and the token's own columns."""

    first: Ints
    last_id: Ints
    form: Column
    misc: Column


@dataclass(frozen=True, eq=False)
class Document:
    """What `# newdoc id` and the `# meta::` comments say."""

    ID: ClassVar[str] = "newdoc_id"
    values: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Batch:
    """One row for each word or empty node, in corpus order. Columns are decoded when first asked for."""

    store: Store
    stored_words: Ints
    stored_sentences: Ints
    starts: Ints
    """The first row of each sentence, and the end of the last."""
    id: Ints
    """The word's id in its sentence. An empty node has that of the word before it."""
    is_word: Mask
    head: Ints
    """The head's row. NONE for a root or an empty node."""
    is_from_spacy: Mask
    """The words whose tree was restructured from spaCy's labels."""
    rewritten: Mapping[str, Column] = field(default_factory=dict)
    """Columns that differ from the file's, because they were converted to UD v2."""

    def __len__(self) -> int:
        return len(self.id)

    @property
    def sentence_count(self) -> int:
        return len(self.stored_sentences)

    @lazy
    def sentence(self) -> Ints:
        """The sentence of each row."""
        return np.repeat(np.arange(self.sentence_count), np.diff(self.starts))

    @lazy
    def children(self) -> Pairs:
        dependents = np.flatnonzero(self.head != NONE)
        return Pairs.of(self.head[dependents], dependents)

    @lazy
    def words_before(self) -> Ints:
        """For each row, how many of the batch's words come before it."""
        return np.cumsum(self.is_word) - self.is_word

    @lazy
    def neighbours(self) -> Pairs:
        """Each word and the next in its sentence."""
        words = np.flatnonzero(self.is_word)
        same_sentence = np.diff(self.sentence[words]) == 0
        return Pairs.of(words[:-1][same_sentence], words[1:][same_sentence])

    def word_at(self, rows: Ints, distance: int | Ints) -> Ints:
        """The row of the word this many words on or back, at most to the ends of the batch."""
        return np.flatnonzero(self.is_word).take(self.words_before[rows] + distance, mode="clip")

    @lazy
    def documents(self) -> list[Document]:
        return self.store.documents(self.stored_words[self.starts[:-1]])

    def problem(self, sentence: int, cause: str) -> Problem:
        stored = self.stored_sentences[[sentence]]
        return Problem(self.store.files(stored).at(0), int(self.store.lines(stored)[0]), cause)

    @lazy
    def subtrees(self) -> tuple[Ints, Ints]:
        """The first and last row under each word."""
        return extents(self.head)

    def __getitem__(self, key: str) -> Column:
        """A CoNLL-U column, a feature, `misc.X`, `meta.X`, `word` (the form in lower case) or `base` (the lemma)."""
        if key not in self._columns:
            self._columns[key] = self._decode(key)
        return self._columns[key]

    def select(self, sentences: Ints) -> tuple["Batch", Ints]:
        """A batch of these sentences alone, and each old row's number in it."""
        _, rows = ranges(self.starts[sentences], self.starts[sentences + 1])
        new_row = np.full(len(self) + 1, NONE)  # The spare entry at the end keeps NONE as NONE.
        new_row[rows] = np.arange(len(rows))
        selected = replace(
            self,
            stored_words=self.stored_words[rows],
            stored_sentences=self.stored_sentences[sentences],
            starts=offsets(np.diff(self.starts)[sentences]),
            id=self.id[rows],
            is_word=self.is_word[rows],
            head=new_row[self.head[rows]],
            is_from_spacy=self.is_from_spacy[rows],
            rewritten={name: column[rows] for name, column in self.rewritten.items()},
        )
        return selected, new_row

    @lazy
    def _columns(self) -> dict[str, Column]:
        return dict(self.rewritten)

    def _decode(self, key: str) -> Column:
        if key == "word":
            return self["form"].map(str.lower)
        if key == "base":
            lemma = self["lemma"].map(str.lower)
            missing = lemma.isin("_")
            return lemma.put(missing, self["word"][missing]) if missing.any() else lemma
        if key == "head":
            ids, codes = np.unique(np.where(self.head == NONE, 0, self.id[self.head]), return_inverse=True)
            return Column(codes, [str(number) for number in ids]).put(~self.is_word, "_")
        if key.startswith("misc."):
            return self["misc"].map(lambda items: item_value(items, key.removeprefix("misc.")))
        if key == "file" or key.startswith("meta."):
            return self._metadata(key.removeprefix("meta.").removeprefix("meta::"))[self.sentence]
        if key[0].isupper():
            return self["feats"].map(lambda items: item_value(items, key))
        return self.store.column(key, self.stored_words)

    def _metadata(self, key: str) -> Column:
        """For each sentence, its own comment, else its document's."""
        if key == "file":
            return self.store.files(self.stored_sentences)
        inherited = Document.ID if key in ("doc", "doc_id", "newdoc", "newdoc.id") else key
        comments = zip(self.store.comment(key, self.stored_sentences), self.documents, strict=True)
        return Column.of(own or document.values.get(inherited, ABSENT) for own, document in comments)


def item_value(items: str, key: str) -> str:
    """The value of a key in FEATS or MISC."""
    return f"|{items}".partition(f"|{key}=")[2].partition("|")[0].strip() if key in items else ABSENT


def with_items(items: str, changes: Mapping[str, str]) -> str:
    """MISC with these keys moved to the end with new values, or dropped where the value is empty."""
    kept = [item for item in items.split("|") if item not in ("", "_") and item.partition("=")[0] not in changes]
    return "|".join([*kept, *(f"{key}={value}" for key, value in changes.items() if value)]) or "_"
