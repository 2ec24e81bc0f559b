"""Sentences by their place, without a pattern."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from udq.engine.bindings import SENTENCE, Bindings
from udq.errors import UdqError
from udq.frames.analysis import Setup
from udq.index.analysis import analyse
from udq.reading.stream import Demand
from udq.results.fields import Fields
from udq.results.found import PATTERN, Found, Shape
from udq.results.objects import Sentence, SentenceValues
from udq.search.scanner import Scanner
from udq.table.arrays import Ints
from udq.table.batch import Batch

_LINES_AROUND = 3000


def each_sentence(scanner: Scanner, setup: Setup) -> Iterator[Sentence]:
    has_offsets = any(one.has_offsets for one in scanner.inputs[:1])

    def work(batch: Batch) -> list[Sentence]:
        return _objects(batch, setup, np.arange(batch.sentence_count), has_offsets)

    return (sentence for part in scanner.map(work, Demand(with_documents=True)) for sentence in part)


def sentences_around(
    scanner: Scanner, setup: Setup, file: str, line: int, sent_id: str, count: int
) -> tuple[list[Sentence], Sentence, list[Sentence]]:
    """`file` is only compared with the names of the corpus's own files."""
    inputs = [one for one in scanner.inputs if one.name == file][:1]
    near = replace(
        scanner, inputs=inputs, on_problem=lambda _: None, lines=range(line - _LINES_AROUND, line + _LINES_AROUND)
    )

    def work(batch: Batch) -> list[Sentence]:
        """Those near the place, and those at both ends, which may be near it in another batch."""
        on_line = np.flatnonzero(batch.lines == line)
        centres = [*on_line[[own == sent_id for own in batch.sent_ids(on_line)]][:1], -1, batch.sentence_count]
        wanted = np.unique(np.add.outer(centres, np.arange(-count, count + 1)))
        return _objects(batch, setup, wanted[(wanted >= 0) & (wanted < batch.sentence_count)], has_offsets=True)

    sentences = (one for part in near.map(work, Demand(with_documents=True, may_stop_early=True)) for one in part)
    before = deque[Sentence](maxlen=count)
    for found in sentences:
        if (found.line, found.sent_id) == (line, sent_id):
            earlier, later = (
                [one for one in own if one.doc == found.doc] for own in (before, islice(sentences, count))
            )
            return earlier, found, later
        before.append(found)
    raise UdqError(f"the corpus has no sentence {sent_id} at {file}:{line}")


def _objects(batch: Batch, setup: Setup, sentences: Ints, has_offsets: bool) -> list[Sentence]:
    matches = Bindings({SENTENCE: sentences, PATTERN: np.zeros_like(sentences)})
    found = Found(Shape((), has_offsets), matches, analyse(batch, setup)).narrowed()
    return list(SentenceValues(found, Fields(found)))
