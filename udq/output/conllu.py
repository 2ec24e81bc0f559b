"""Matching sentences as they are in their files, with the captures marked in MISC."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from udq.reading.documents import is_document_comment
from udq.reading.lines import COLUMNS
from udq.results.found import PATTERN, Found
from udq.table.arrays import NONE
from udq.table.batch import Document, with_items

_KEY = "UdqMatch"
_UNSAFE = re.compile(r"[|,=\s]+")


class Matched(NamedTuple):
    """A sentence with some or all of its matches."""

    place: tuple[str, int]
    document: Document
    lines: list[str]
    matches: list[list[tuple[str, int]]]
    """Each capture with its line in the sentence."""


def matched_sentences(found: Found) -> list[Matched]:
    batch, queries = found.analysis.batch, found.shape.queries
    offsets = {}
    for name in found.shape.captures:
        rows = found.rows(name)
        offsets[name] = np.where(rows == NONE, NONE, batch.line_in_sentence[rows]).tolist()
    prefixes = [f"{query.name}." if len(queries) > 1 else "" for query in queries]
    marks = [
        {name: _UNSAFE.sub("_", prefix + name) for name in one.captures}
        for prefix, one in zip(prefixes, queries, strict=True)
    ]
    files, lines, patterns = batch.files.to_list(), batch.lines.tolist(), found.matches[PATTERN].tolist()
    return [
        Matched(
            (files[sentence], lines[sentence]),
            batch.documents[sentence],
            batch.written[sentence],
            [[(mark, offsets[name][index]) for name, mark in marks[patterns[index]].items()] for index, _ in matches],
        )
        for sentence, matches in groupby(enumerate(found.sentences.tolist()), key=itemgetter(1))
    ]


def marked_sentences(parts: Iterable[list[Matched]]) -> Iterator[str]:
    """Each matching sentence once. `UdqMatch=2:s` is capture s of its second match."""
    before, file_before = Document({}), None
    for ((file, _), document, lines), same in groupby(chain.from_iterable(parts), key=itemgetter(0, 1, 2)):
        marks: dict[int, list[str]] = {}
        for number, captures in enumerate((*one.matches for one in same), 1):
            for name, offset in captures:
                marks.setdefault(offset, []).append(f"{number}:{name}")
        # The sentence that opens a document may not be among the matches, so its comments move to the first that is.
        header = [] if (document, file) == (before, file_before) else document_header(document, before, file)
        before, file_before = document, file
        marked = (
            _marked(line, marks.get(offset, [])) if offset in marks or line[0] == "#" or _KEY in line else line
            for offset, line in enumerate(lines)
        )
        yield "\n".join([*header, *filter(None, marked), "", ""])


def document_header(document: Document, before: Document, file: str) -> list[str]:
    name = " ".join(document.name(file).split())
    metadata = [f"# meta::{key} = {value}" for key, value in document.values.items() if key != Document.ID]
    if name:
        return [f"# newdoc id = {name}", *metadata]
    return ["# newdoc", *metadata] if before.values else metadata


def _marked(line: str, marks: list[str]) -> str | None:
    if line.startswith("#"):
        return None if is_document_comment(line) else line
    *fields, misc = line.split("\t")[: len(COLUMNS)]
    return "\t".join([*fields, with_items(misc, {_KEY: ",".join(marks)})])
