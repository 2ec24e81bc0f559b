"""A batch of sentences: what every stage after the reader works on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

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

    def files(self, sentences: Ints) -> Column: ...

    def lines(self, sentences: Ints) -> Ints: ...

    def in_english_file(self, sentences: Ints) -> Mask: ...


@dataclass(frozen=True)
class Tokens:
    """Multiword tokens: the row of the first word, the id of the last, and the token's own columns."""

    first: Ints
    last_id: Ints
    form: Column
    misc: Column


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
    def neighbours(self) -> Pairs:
        """Each word and the next in its sentence."""
        words = np.flatnonzero(self.is_word)
        same_sentence = np.diff(self.sentence[words]) == 0
        return Pairs.of(words[:-1][same_sentence], words[1:][same_sentence])

    @lazy
    def subtrees(self) -> tuple[Ints, Ints]:
        """The first and last row under each word."""
        return extents(self.head)

    def __getitem__(self, key: str) -> Column:
        """A CoNLL-U column, a feature, `misc.X`, `word` (the form in lower case) or `base` (the lemma, too)."""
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
        if key[0].isupper():
            return self["feats"].map(lambda items: item_value(items, key))
        return self.store.column(key, self.stored_words)


def item_value(items: str, key: str) -> str:
    """The value of a key in FEATS or MISC."""
    return f"|{items}".partition(f"|{key}=")[2].partition("|")[0].strip() if key in items else ABSENT
