"""The words of spaCy's Docs as a table, and as CoNLL-U in UD v2."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
lazy from spacy.tokens import Doc

from udq.errors import UdqError
from udq.reading.rewriting import converted
from udq.reading.schemes import Scheme, schemes_of
from udq.table.arrays import NONE, Ints, extents, follow, lookup
from udq.table.column import Column

_STRINGS = ("ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "ENT_TYPE")
_NUMBERS = ("HEAD", "IDX", "LENGTH", "ENT_IOB")
_BEGINS_ENTITY = 3


@dataclass(frozen=True)
class DocWords:
    """Tokens that are only spaces are left out."""

    columns: dict[str, Column]
    doc: Ints
    head: Ints
    start: Ints
    stop: Ints
    """In the Doc's text."""
    entity: Column
    is_english: bool

    @staticmethod
    def of(docs: Sequence[Doc]) -> DocWords:
        """The Docs have one vocabulary."""
        if any(len(doc) and not doc.has_annotation("DEP") for doc in docs):
            raise UdqError("a Doc has no dependency trees; it needs a spaCy pipeline with a parser")
        table = np.concatenate([doc.to_array([*_STRINGS, *_NUMBERS]) for doc in docs]).T
        doc = np.repeat(np.arange(len(docs)), [len(doc) for doc in docs])
        columns = {name: _column(hashes, docs[0]) for name, hashes in zip(_STRINGS, table, strict=False)}
        distance, start, length, iob = table[len(_STRINGS) :].astype(np.int64)
        kept = np.flatnonzero(~columns["ORTH"].isin(""))
        columns = {name: column[kept] for name, column in columns.items()}
        position = Column((iob[kept] == _BEGINS_ENTITY).astype(np.int64), ["I", "B"])
        entity = columns.pop("ENT_TYPE").combine(position, lambda kind, part: kind and f"NER={part}-{kind}|")
        head = _heads_among(kept, np.arange(len(doc)) + distance)
        is_english = docs[0].lang_ in ("en", "")
        return DocWords(columns, doc[kept], head, start[kept], (start + length)[kept], entity, is_english)

    @cached_property
    def starts(self) -> Ints:
        """The first word of each sentence, and the end of the last. No arc passes from one to the next."""
        rows = np.arange(len(self.head))
        reach = np.maximum.accumulate(extents(self.head)[1][follow(np.where(self.head == NONE, rows, self.head))])
        return np.concatenate([[0], np.flatnonzero(reach == rows) + 1])

    @property
    def numbered_sentences(self) -> list[tuple[int, int]]:
        """Each sentence's Doc, and its number in that."""
        docs = self.doc[self.starts[:-1]]
        return list(zip(docs.tolist(), (np.arange(len(docs)) - docs.searchsorted(docs) + 1).tolist(), strict=True))

    def sentences(self, comments: Sequence[str], start: Ints, stop: Ints, labels: Collection[str] = ()) -> list[str]:
        """With these comments first, and these offsets of the words. `labels` are all that the parser has."""
        origin = self.starts[:-1].repeat(np.diff(self.starts))
        is_glued = np.append((self.stop[:-1] == self.start[1:]) & (self.doc[:-1] == self.doc[1:]), False)[: len(origin)]
        glue = Column(is_glued.astype(np.int64), ["", "SpaceAfter=No|"])
        items = zip(self.entity.combine(glue, str.__add__).to_list(), start.tolist(), stop.tolist(), strict=True)
        form, lemma, upos, xpos, feats, label = self.columns.values()
        fields = [
            Column.of_numbers(np.arange(len(origin)) - origin + 1),
            form,
            *(column.map(lambda value: value or "_") for column in (lemma, upos, xpos, feats)),
            Column.of_numbers(np.where(self.head == NONE, 0, self.head - origin + 1)),
            label.map(lambda value: value or "dep").put(self.head == NONE, "root"),
        ]
        rest = [f"_\t{before}TokenRange={first}:{last}\n" for before, first, last in items]
        lines = list(map("\t".join, zip(*(column.to_list() for column in fields), rest, strict=True)))
        pieces = form.combine(glue, lambda word, glued: word if glued else f"{word} ").to_list()
        written = (
            f"{comment}# text = {''.join(pieces[first:last]).rstrip()}\n{''.join(lines[first:last])}\n"
            for comment, (first, last) in zip(comments, pairwise(self.starts.tolist()), strict=True)
        )
        is_ud = not self.is_english or any(schemes_of(name) == Scheme.UD2 for name in (*labels, *label.values))
        return converted("".join(written), Scheme.UD2 if is_ud else Scheme.SPACY)


def _column(hashes: Ints, doc: Doc) -> Column:
    distinct, codes = np.unique(hashes, return_inverse=True)
    values = (doc.vocab.strings[key].encode(errors="replace").decode() for key in distinct.tolist())
    return Column.of(" ".join(value.split()) for value in values)[codes]


def _heads_among(kept: Ints, head: Ints) -> Ints:
    """A word under a space moves up. Of those under a space that is the root, the first becomes the root."""
    rows, new_row = np.arange(len(head)), np.full(len(head), NONE)
    new_row[kept] = np.arange(len(kept))
    above = follow(np.where(new_row == NONE, head, rows))[head[kept]]
    heir = lookup(above, np.arange(len(kept)), len(head))
    new_head = np.where(new_row[above] == NONE, heir[above], new_row[above])
    return np.where(new_head == np.arange(len(kept)), NONE, new_head)
