"""From a batch of text to the fields of a shard, with everything worked out that a search may ask."""

import json
from collections.abc import Iterator, Mapping
from unicodedata import is_normalized

import numpy as np

from udq.errors import Problem
from udq.frames.analysis import Analysis, Setup
from udq.frames.tables import SCORE_DIGITS
from udq.index.tables import AS_ALIGNED, REWRITTEN, Field
from udq.reading.batch import TextBatch
from udq.reading.schemes import Scheme
from udq.table.arrays import NONE, Floats, Ints, Mask, mask_of
from udq.table.column import Column

Named = Iterator[tuple[str, Field]]


def encode(batch: TextBatch, setup: Setup) -> dict[str, Field]:
    """The batch may not be empty."""
    analysis = Analysis(batch, setup)
    return dict([*_words(batch), *_text(batch), *_frames(analysis), *_names(analysis)])


def encode_problems(batch: TextBatch, broken: Mapping[int, Problem]) -> Named:
    """The text of a broken sentence tells whether a search would have met it."""
    texts = batch.store.for_needles(np.array(list(broken), np.int64))
    yield "problems.line", np.array([problem.line for problem in broken.values()], np.int64)
    yield "problems.cause", Column.of(json.dumps(problem.cause) for problem in broken.values())
    yield "problems.text", Column.of(text.replace("\n", " ") for text in texts)


def _words(batch: TextBatch) -> Named:
    rows = np.arange(len(batch))
    yield "sentences.words", np.diff(batch.starts)
    yield "sentences.line", batch.lines
    yield "sentences.scheme", batch.schemes - Scheme.UD2
    yield "sentences.is_foreign", (~batch.in_english_file).astype(np.int64)
    documents = {id(document): document for document in batch.documents}
    described = {key: json.dumps([one.values, one.line]) for key, one in documents.items()}
    yield "sentences.document", Column.of(described[id(document)] for document in batch.documents)
    yield from (("words.type", rows), ("words.trait", rows))
    yield from ((f"type.{key}", batch[key]) for key in ("form", "lemma", "xpos", "feats"))
    yield from ((f"words.{key}", batch[key]) for key in ("upos", "deprel", "deps", "misc"))
    yield "words.head", _from(rows, batch.head)
    yield "words.is_empty", (~batch.is_word).astype(np.int64)
    yield "trait.is_from_spacy", batch.is_from_spacy.astype(np.int64)


def _text(batch: TextBatch) -> Named:
    store, writing, sentences = batch.store, batch.writing, np.arange(batch.sentence_count)
    found = store.tokens(batch.stored_words)
    yield "type.piece", writing.pieces(batch["form"].put(found.first, ""))
    yield "trait.token_before", np.arange(len(batch)) - writing.token_start
    yield "sentences.unaligned", Column.of(writing.unaligned.get(sentence, "") for sentence in sentences.tolist())

    for key in REWRITTEN:
        usual = Column.of_numbers(batch.id) if key == "id" else batch[key]
        own = store.column(key, batch.stored_words)
        is_usual = np.equal(*np.split(Column.concat([usual, own]).codes, 2))
        yield f"{'words' if key == 'head' else 'trait'}.written_{key}", own.put(is_usual, "")
    tokens = Column.filled(len(batch)).put(found.first, Column.of(store.text.between(found.line, found.line + 1)))
    yield "words.token", tokens

    owner, lines = store.comment_lines.join(batch.stored_sentences)
    prefixes, values = _split(comments := store.text.comments(lines))
    aligned, sizes = writing.aligned(sentences), np.bincount(owner, minlength=len(sentences))
    yield "sentences.comments", sizes
    yield "comments.prefix", Column.of(prefixes)
    owned = zip(owner.tolist(), values, strict=True)
    yield "comments.value", Column.of(AS_ALIGNED if value == aligned[sentence] else value for sentence, value in owned)

    ends_in_space = np.array([comment[-1:].isspace() for comment in comments], bool)
    is_untidy = mask_of(owner[ends_in_space], len(sizes)) | ~store.are_tidy(batch.stored_sentences)
    yield "sentences.verbatim", _verbatim(store.written(batch.stored_sentences), is_untidy)


def _verbatim(written: list[str], is_untidy: Mask) -> Column:
    """The sentences whose lines could not be put together again from their columns and comments."""
    both = zip(written, is_untidy.tolist(), strict=True)
    return Column.of(json.dumps(text) if untidy or not is_normalized("NFC", text) else "" for text, untidy in both)


def _split(comments: list[str]) -> tuple[list[str], list[str]]:
    """Each comment up to its value, such as `# text = `, and that value."""
    prefixes, values = [], []
    for comment in comments:
        value = comment[comment.find("=") + 1 :].lstrip()
        prefixes.append(f"#{comment[: len(comment) - len(value)]}")
        values.append(value.rstrip())
    return prefixes, values


def _frames(analysis: Analysis) -> Named:
    batch, order = analysis.batch, np.argsort(analysis.predicate_rows)
    rows, arguments = analysis.predicate_rows[order], analysis.arguments
    in_sentence = np.arange(len(batch)) - batch.starts[batch.sentence]
    yield "sentences.predicates", np.bincount(batch.sentence[rows], minlength=batch.sentence_count)
    yield "predicates.word", in_sentence[rows]
    yield from ((f"predicates.{key}", analysis.of_predicates(key)[order]) for key in ("verb", "via", "negated"))
    yield "predicates.score", _whole(analysis.predicate_scores[order])
    first, last = analysis.phrase_spans(arguments.row, arguments.predicate)
    yield "sentences.arguments", np.bincount(batch.sentence[arguments.predicate], minlength=batch.sentence_count)
    yield "arguments.predicate", in_sentence[arguments.predicate]
    yield "arguments.word", in_sentence[arguments.row]
    yield "arguments.role", arguments.role
    yield "arguments.score", _whole(arguments.score)
    yield from (("arguments.before", arguments.row - first), ("arguments.after", last - arguments.row))


def _names(analysis: Analysis) -> Named:
    batch, rows = analysis.batch, np.arange(len(analysis.batch))
    first, last = analysis.name_spans(rows)
    yield from (("trait.name_before", rows - first), ("trait.name_after", last - rows))
    yield "trait.referent", _from(rows, analysis.referents(rows))

    # A name such as "Coca-Cola" has a word that is none of its forms, and the postings need that too.
    longer = np.flatnonzero(first < last)
    _, example = np.unique(first[longer] << 32 | last[longer], return_index=True)
    heads, forms = longer[example], batch["form"].to_list()
    named = zip(batch.phrases(first[heads], last[heads]), first[heads].tolist(), last[heads].tolist(), strict=True)
    glued = ("" if name.split() == forms[start : stop + 1] else name for name, start, stop in named)
    yield "words.glued_name", Column.filled(len(batch)).put(heads, Column.of(glued))


def _from(rows: Ints, others: Ints) -> Ints:
    """How far on each other row is, or 0 for NONE."""
    return np.where(others == NONE, 0, others - rows)


def _whole(scores: Floats) -> Ints:
    return np.asarray(np.rint(scores * 10**SCORE_DIGITS), np.int64)
