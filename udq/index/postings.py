"""The sentences of each form, lemma and verb. A key is a hash, since a few sentences too many do no harm."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, repeat

import numpy as np

from udq.index.packing import Array
from udq.index.shard import Shard
from udq.lexicon.spelling import stem_of
from udq.table.arrays import Ints, offsets, ranges
from udq.table.column import Column
from udq.table.pairs import Pairs

# A word that is in more sentences than one in so many gets no list: looking at them all is about as quick.
_COMMON = 24
_ALWAYS_RARE = 100
_WORDS_AT_ONCE = 1 << 19


def word_keys(text: str) -> list[str]:
    return text.casefold().split()


def verb_keys(verb: str) -> list[str]:
    return [f"\t{stem_of(verb)}"]


def postings(
    types: Ints, forms: Column, lemmas: Column, names: Column, verbs: Column, words: Ints, predicates: Ints
) -> Iterator[tuple[str, Array]]:
    """`words` and `predicates` count those of each sentence. A common key is there, with an empty list."""
    of_type = Pairs.union([_keyed(forms, word_keys), _keyed(lemmas, word_keys)])
    keys, key = np.unique(of_type.targets, return_inverse=True)
    uses = np.bincount(key, np.bincount(types, minlength=len(forms))[of_type.sources])
    is_common = uses > max(len(words) // _COMMON, _ALWAYS_RARE)
    of_type = of_type.where(~is_common[key])

    of_names, of_verbs = _keyed(names, word_keys), _keyed(verbs, verb_keys)
    others = [(of_names, offsets(words)), (of_verbs, offsets(predicates))]
    entries = [_entries(pairs.where(~np.isin(pairs.targets, keys[is_common])), starts) for pairs, starts in others]
    for start in range(0, len(types), _WORDS_AT_ONCE):
        word, rare = of_type.join(types[start : start + _WORDS_AT_ONCE])
        entries.append(_entries(Pairs.of(start + word, rare), offsets(words)))
    every = np.concatenate(entries)
    entries.clear()
    every.sort()
    lists = Pairs(every)
    keys = np.unique(np.concatenate([keys, of_names.targets, of_verbs.targets]))
    yield "postings.keys", keys.astype("<u4")
    yield "postings.starts", np.append(lists.sources.searchsorted(keys), len(lists))
    yield "postings.sentences", lists.targets


def sentences_with(shard: Shard, wanted: Sequence[Iterable[str]]) -> Ints | None:
    """At least the sentences that have a key of every set, in order, or None for all."""
    lists = [found for keys in wanted if (found := _with_any(shard, keys)) is not None]
    return reduce(lambda one, other: np.intersect1d(one, other, assume_unique=True), lists) if lists else None


def _with_any(shard: Shard, wanted: Iterable[str]) -> Ints | None:
    if (stored := shard.array("postings.keys")) is None:
        return None
    keys, hashes = stored[:], _hashes(wanted).astype(np.uint32)
    index = keys.searchsorted(hashes)
    index = index[keys.searchsorted(hashes, "right") > index]
    starts, stops = shard["postings.starts"].numbers(index), shard["postings.starts"].numbers(index + 1)
    if (starts == stops).any():
        return None
    sentences = shard["postings.sentences"].numbers(ranges(starts, stops)[1])
    return np.unique(sentences) if len(index) > 1 else sentences


def _entries(keyed: Pairs, starts: Ints) -> Ints:
    """Each key with the sentence of its row, as `Pairs` packs them."""
    return keyed.targets << 32 | starts.searchsorted(keyed.sources, "right") - 1


def _keyed(column: Column, keys_of: Callable[[str], list[str]]) -> Pairs:
    """Each row and its keys."""
    by_value = list(map(keys_of, column.values))
    sizes = np.fromiter(map(len, by_value), np.int64, len(by_value))
    hashes = _hashes(chain.from_iterable(by_value))
    rows, starts = (sizes > 0).take(column.codes).nonzero()[0], offsets(sizes)
    owner, index = ranges(starts[column.codes[rows]], starts[column.codes[rows] + 1])
    return Pairs.of(rows[owner], hashes[index])


def _hashes(keys: Iterable[str]) -> Ints:
    encoded = map(str.encode, keys, repeat("utf-8"), repeat("replace"))
    return np.fromiter(map(zlib.crc32, encoded), np.int64) >> 1
