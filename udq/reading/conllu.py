"""Decodes a chunk into a batch, leaving out and reporting the broken sentences."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from udq.errors import Problem
from udq.reading.batch import TextBatch
from udq.reading.chunks import Chunk
from udq.reading.convert import to_ud2
from udq.reading.sieve import Requirement, sift
from udq.reading.store import ConlluStore
from udq.table.arrays import NONE, Ints, Mask, follow, mask_of, offsets

MAX_WORDS = 10_000
"""In a sentence, with its empty nodes."""
MAX_DEPTH = 2**10
"""Rules follow paths, whose number grows with its square."""
MAX_LINE_BYTES = 1 << 20

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_INVALID, _WORD, _TOKEN, _EMPTY_NODE = range(4)


class _Faults:
    """The first fault found in each sentence. The checks run from the most basic on."""

    def __init__(self, store: ConlluStore) -> None:
        self.store = store
        self.by_sentence: dict[int, tuple[int, str]] = {}

    def add(self, lines: Ints, is_faulty: Mask, cause: Callable[[int], str]) -> None:
        """`cause` is given an index into `lines`."""
        if not is_faulty.any():
            return
        faulty = np.flatnonzero(is_faulty)
        sentences, first = np.unique(self.store.sentence_of_line[lines[faulty]], return_index=True)
        for sentence, index in zip(sentences.tolist(), faulty[first].tolist(), strict=True):
            if sentence not in self.by_sentence:
                self.by_sentence[sentence] = int(lines[index]), cause(index)

    def problems(self) -> dict[int, Problem]:
        return {sentence: self.store.problem(*fault) for sentence, fault in sorted(self.by_sentence.items())}


def decode(chunk: Chunk, requirements: Sequence[Requirement] = ()) -> tuple[TextBatch, dict[int, Problem]]:
    """The problems are keyed by the store's sentences. DEPS is not checked, since most searches never read it."""
    store = ConlluStore(chunk)
    faults = _Faults(store)
    batch = _nodes(store, *sift(store, _complete_lines(store, faults), requirements), faults)
    if faults.by_sentence:
        batch, _ = batch.select(np.flatnonzero(~np.isin(batch.stored_sentences, list(faults.by_sentence))))
    return to_ud2(batch), faults.problems()


def _complete_lines(store: ConlluStore, faults: _Faults) -> Ints:
    text = store.text
    long = np.flatnonzero(text.stop - text.start > MAX_LINE_BYTES)
    faults.add(long, ~text.is_blank[long], lambda _: f"the line is longer than {MAX_LINE_BYTES >> 20} MB")
    garbled = np.array(text.not_utf8(), np.int64)
    faults.add(garbled, np.ones(len(garbled), bool), lambda n: store.fault_of(int(garbled[n])))
    lines = np.flatnonzero(~text.is_blank & ~text.is_comment)
    complete = text.have_all_columns(lines)
    faults.add(lines, ~complete, lambda n: store.fault_of(int(lines[n])))
    return lines if complete.all() else lines[complete]


def _nodes(store: ConlluStore, lines: Ints, is_wanted: Mask, faults: _Faults) -> TextBatch:
    def written(index: int) -> str:
        return store.text.value("id", lines[index])

    faults.add(lines, np.equal(*store.text.field("form", lines)), lambda _: "FORM is empty")
    kind, number, last_number = _numbers(store, "id", lines)
    faults.add(lines, kind == _INVALID, lambda n: f"the id {written(n)!r} is not like 3, 3-4 or 3.1")

    is_word = kind == _WORD
    sentence = store.sentence_of_line[lines]
    words = lines[is_word]
    length = np.bincount(sentence[is_word], minlength=len(store.first_line))
    words_before = offsets(length)[sentence]
    last_word = np.cumsum(is_word) - words_before
    faults.add(lines, is_word & (number != last_word), lambda n: _out_of_sequence(written(n), last_word[n]))
    is_misplaced = (kind == _EMPTY_NODE) & (number != last_word)
    faults.add(lines, is_misplaced, lambda n: f"empty node {written(n)} does not follow word {number[n]}")
    _check_wordless(store, np.flatnonzero(is_wanted & (length == 0)), faults)

    tokens = np.flatnonzero(kind == _TOKEN)
    first, last, origin = number[tokens], last_number[tokens], words_before[tokens]
    fits = (first == last_word[tokens] + 1) & (first <= last) & (last <= length[sentence[tokens]])
    fits[1:] &= ~fits[:-1] | ((origin + first)[1:] > (origin + last)[:-1])
    faults.add(lines[tokens], ~fits, lambda n: f"the range {written(int(tokens[n]))} does not fit the words after it")
    store.add_tokens(lines[tokens[fits]], words[(origin + first - 1)[fits]])

    is_node = is_word | (kind == _EMPTY_NODE)
    sizes = np.bincount(sentence[is_node], minlength=len(length))
    faults.add(
        store.first_line, sizes > MAX_WORDS, lambda n: f"the sentence has {sizes[n]:,} words, over {MAX_WORDS:,}"
    )
    word_rows = np.flatnonzero(is_word[is_node])
    head_word = _heads(store, words, words_before[is_word], length[sentence[is_word]], faults)
    head = np.full(sizes.sum(), NONE)
    head[word_rows] = np.append(word_rows, NONE)[head_word]
    filled = np.flatnonzero(sizes)
    starts, unconverted = offsets(sizes[filled]), np.zeros(len(head), bool)
    return TextBatch(store, lines[is_node], filled, starts, number[is_node], is_word[is_node], head, unconverted)


def _heads(store: ConlluStore, words: Ints, words_before: Ints, length: Ints, faults: _Faults) -> Ints:
    """Each word's head, as an index into `words`."""
    kind, head_id, _ = _numbers(store, "head", words)
    is_out_of_range = head_id > length
    faults.add(words, kind != _WORD, lambda n: _not_a_head(store.text.value("head", words[n])))
    faults.add(words, is_out_of_range, lambda n: f"HEAD {head_id[n]} is beyond the last word, {length[n]}")
    is_root = (head_id <= 0) | is_out_of_range
    parent = np.where(is_root, np.arange(len(words)), words_before + head_id - 1)
    above = follow(parent, MAX_DEPTH.bit_length() - 1)
    if not (is_near_root := is_root.take(above)).all():
        ends_at_root = is_root.take(end := follow(above))
        faults.add(words, mask_of(end[~ends_at_root], len(words)), lambda _: "the heads form a cycle here")
        faults.add(words, ends_at_root & ~is_near_root, lambda _: f"the word is over {MAX_DEPTH:,} arcs from the root")
    return np.where(is_root, NONE, parent)


def _check_wordless(store: ConlluStore, wordless: Ints, faults: _Faults) -> None:
    """Comments may stand alone, unless they announce a sentence."""
    if len(wordless):
        named = zip(store.comment("sent_id", wordless), store.comment("text", wordless), strict=True)
        is_announced = np.array([any(comments) for comments in named])
        faults.add(store.first_line[wordless], is_announced, lambda _: "the sentence has no words")


def _numbers(store: ConlluStore, name: str, lines: Ints) -> tuple[Ints, Ints, Ints]:
    """A field of these lines, read as `_parse_id` does."""
    kind, number, last_number = np.full(len(lines), _WORD), store.text.small_numbers(name, lines), np.zeros_like(lines)
    if len(others := np.flatnonzero(number == NONE)):
        ids = store.column(name, lines[others])
        kind[others], number[others], last_number[others] = np.array(list(map(_parse_id, ids.values)))[ids.codes].T
    return kind, number, last_number


@lru_cache(maxsize=1 << 12)
def _parse_id(value: str) -> tuple[int, int, int]:
    """The kind of line, and the id's one or two numbers."""
    if not (parts := _ID.fullmatch(value)):
        return _INVALID, NONE, NONE
    return {None: _WORD, "-": _TOKEN, ".": _EMPTY_NODE}[parts[2]], int(parts[1]), int(parts[3] or 0)


def _out_of_sequence(found: str, expected: int) -> str:
    hint = " (is a blank line missing before it?)" if found == "1" else ""
    return f"expected word {expected}, found {found}{hint}"


def _not_a_head(found: str) -> str:
    return "HEAD is missing: the sentence is not parsed" if found == "_" else f"HEAD {found!r} is no word id"
