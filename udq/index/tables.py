"""The tables of a shard, and how several shards become one. docs/index.md says what each field means."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from udq.index.packing import Array, by_frequency
from udq.index.postings import postings
from udq.index.shard import Seal, Shard, write_shard
from udq.places import Place
from udq.table.arrays import Ints, distinct, mix, offsets
from udq.table.column import Column

Field = Ints | Column
Fields = Callable[[str], Field]
"""By `table.field`. The field of `sentences` that is named after a table counts each sentence's rows in that."""

AS_ALIGNED = " "
"""The value of a comment that is the sentence's text. No real value has spaces at its ends."""
REWRITTEN = ("id", "upos", "head", "deprel")
"""The columns that a batch may have otherwise than the file."""

OF_A_SENTENCE = {
    "words": ("upos", "deprel", "head", "is_empty", "deps", "misc", "token", "written_head", "glued_name"),
    "comments": ("prefix", "value"),
    "predicates": ("word", "verb", "via", "negated", "score"),
    "arguments": ("predicate", "word", "role", "score", "before", "after"),
}
SHARED = {
    "type": ("form", "lemma", "xpos", "feats", "piece"),
    "trait": (
        *("name_before", "name_after", "referent", "token_before"),
        *("is_from_spacy", "written_id", "written_upos", "written_deprel"),
    ),
}
"""Fields of words that go together. Each combination is a row of such a table, and `words.type` points there."""
_ON_THEIR_OWN = {
    "sentences": ("line", "document", "scheme", "is_foreign", "unaligned", "verbatim"),
    "problems": ("line", "cause", "text"),
}
_POSTED = ("words.type", "type.form", "type.lemma", "words.glued_name", "predicates.verb")


class Excerpt(NamedTuple):
    shard: Shard
    sentences: range
    problems: range


def write_tables(folder: Place, fields: Fields, *, with_postings: bool) -> Seal:
    sizes: dict[str, int] = {}

    def stored() -> Iterator[tuple[str, Field | Array]]:
        """One at a time, which bounds the memory of a merge."""
        kept: dict[str, Any] = {}
        for name, field in _tidy(fields):
            table, _, key = name.partition(".")
            sizes[table] = len(field)
            if name in _POSTED or key in OF_A_SENTENCE:
                kept[name] = field
            yield name, offsets(numbers(field)) if key in OF_A_SENTENCE else field
        if with_postings:
            yield from postings(*(kept[name] for name in (*_POSTED, "sentences.words", "sentences.predicates")))

    return write_shard(folder, stored(), sizes)


def joined(excerpts: Sequence[Excerpt]) -> Fields:
    shards = list(dict.fromkeys(excerpt.shard for excerpt in excerpts))

    def field(name: str) -> Field:
        table, _, key = name.partition(".")
        if table in SHARED:
            parts = [_read(shard, name, range(shard.sizes[table])) for shard in shards]
        elif table == "sentences" and key in OF_A_SENTENCE:
            parts = [np.diff(_starts(excerpt, key)) for excerpt in excerpts]
        else:
            parts = [_read(excerpt.shard, name, _rows(excerpt, table)) for excerpt in excerpts]
        if table == "words" and key in SHARED:
            before = offsets(np.array([shard.sizes[key] for shard in shards]))
            parts = [numbers(part) + before[shards.index(one.shard)] for part, one in zip(parts, excerpts, strict=True)]
        columns = [part for part in parts if isinstance(part, Column)]
        return Column.concat(columns) if columns else np.concatenate(list(map(numbers, parts)))

    return field


def numbers(field: Field) -> Ints:
    return field.codes if isinstance(field, Column) else field


def _tidy(fields: Fields) -> Iterator[tuple[str, Field]]:
    """Every field, with each row of a shared table once."""
    for table, keys in (_ON_THEIR_OWN | OF_A_SENTENCE).items():
        yield from ((f"{table}.{key}", fields(f"{table}.{key}")) for key in keys)
    for table in OF_A_SENTENCE:
        yield f"sentences.{table}", fields(f"sentences.{table}")
    for table, keys in SHARED.items():
        shared = [fields(f"{table}.{key}") for key in keys]
        hashes = np.zeros(1, np.uint64)
        for field in shared:
            hashes = mix(hashes, numbers(field).view(np.uint64))
        examples, row = distinct(hashes)
        pointers, order = by_frequency(row.take(numbers(fields(f"words.{table}"))), len(examples))
        yield f"words.{table}", pointers
        yield from ((f"{table}.{key}", field[examples[order]]) for key, field in zip(keys, shared, strict=True))


def _starts(excerpt: Excerpt, table: str) -> Ints:
    return excerpt.shard[f"sentences.{table}"].numbers(slice(excerpt.sentences.start, excerpt.sentences.stop + 1))


def _rows(excerpt: Excerpt, table: str) -> range:
    if table in OF_A_SENTENCE:
        return range(*_starts(excerpt, table)[[0, -1]].tolist())
    return excerpt.sentences if table == "sentences" else excerpt.problems


def _read(shard: Shard, name: str, rows: range) -> Field:
    packed, within = shard[name], slice(rows.start, rows.stop)
    return packed.strings(within) if packed.has_strings else packed.numbers(within)
