"""A batch on CoNLL-U text."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from udq.reading.alignment import align
from udq.reading.store import ConlluStore
from udq.table.arrays import Ints, Mask, offsets
from udq.table.batch import Batch, Document
from udq.table.column import Column
from udq.table.writing import Writing


@dataclass(eq=False)
class TextBatch(Batch):
    """Columns are decoded when first asked for."""

    store: ConlluStore
    stored_words: Ints
    stored_sentences: Ints
    starts: Ints
    id: Ints
    is_word: Mask
    head: Ints
    is_from_spacy: Mask
    rewritten: Mapping[str, Column] = field(default_factory=dict)
    """Columns that differ from the file's, because they were converted to UD v2."""

    @cached_property
    def files(self) -> Column:
        return self.store.files(self.stored_sentences)

    @cached_property
    def lines(self) -> Ints:
        return self.store.lines(self.stored_sentences)

    @cached_property
    def documents(self) -> list[Document]:
        return self.store.documents(self.stored_words[self.starts[:-1]])

    @cached_property
    def in_english_file(self) -> Mask:
        return self.store.in_english_file(self.stored_sentences)

    @cached_property
    def schemes(self) -> Ints:
        return self.store.file_schemes(self.stored_sentences)

    @cached_property
    def written(self) -> list[list[str]]:
        return [text.split("\n") for text in self.store.written(self.stored_sentences)]

    @cached_property
    def writing(self) -> Writing:
        return align(self, self.store.tokens(self.stored_words))

    def comment(self, key: str, sentences: Ints) -> list[str | None]:
        return self.store.comment(key, self.stored_sentences[sentences])

    def _column(self, name: str) -> Column:
        return self.rewritten[name] if name in self.rewritten else self.store.column(name, self.stored_words)

    def _subset(self, sentences: Ints, rows: Ints, new_row: Ints) -> Self:
        return replace(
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
