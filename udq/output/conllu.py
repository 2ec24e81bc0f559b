"""Matching sentences as they are in their files, with the captures marked in MISC."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from udq.reading.documents import is_document_comment
from udq.reading.lines import COLUMNS
from udq.results.found import PATTERN, Found
from udq.table.arrays import NONE
from udq.table.batch import Document, with_items

_KEY = "UdqMatch"
_UNSAFE = re.compile(r"[|,=\s]+")


def marked_sentences(founds: Iterable[Found]) -> Iterator[str]:
    """Each matching sentence once. `UdqMatch=2:s` is capture s of its second match."""
    document, file = Document({}), None
    matches = (match for found in founds for match in _matches(found))
    for _, group in groupby(matches, key=lambda match: match[0]):
        marks: dict[int, list[str]] = {}
        for number, (_, found, sentence, captures) in enumerate(group, 1):  # noqa: B007 - the last ones serve below
            for name, offset in captures:
                marks.setdefault(offset, []).append(f"{number}:{name}")
        batch = found.analysis.batch
        # The sentence that opens a document may not be among the matches, so its comments move to the first that is.
        before, place = (document, file), (batch.documents[sentence], batch.files.at(sentence))
        header = [] if place == before else _header(place[0], document)
        (document, file), lines = place, batch.written[sentence]
        marked = (_marked(line, marks.get(offset, [])) for offset, line in enumerate(lines))
        yield "\n".join([*header, *filter(None, marked), "", ""])


def _matches(found: Found) -> Iterator[tuple[object, Found, int, list[tuple[str, int]]]]:
    """For each match, what identifies its sentence, and each capture with its line in the sentence."""
    batch, queries = found.analysis.batch, found.shape.queries
    offsets = {}
    for name in found.shape.captures:
        rows = found.rows(name)
        offsets[name] = np.where(rows == NONE, NONE, batch.line_in_sentence[rows]).tolist()
    for index, (sentence, pattern) in enumerate(
        zip(found.sentences.tolist(), found.matches[PATTERN].tolist(), strict=True)
    ):
        prefix = f"{queries[pattern].name}." if len(queries) > 1 else ""
        captures = [(_UNSAFE.sub("_", prefix + name), offsets[name][index]) for name in queries[pattern].captures]
        yield (batch.files.at(sentence), batch.lines[sentence], batch.written[sentence]), found, sentence, captures


def _header(document: Document, before: Document) -> list[str]:
    values = dict(document.values)
    name = values.pop(Document.ID, None)
    opening = [f"# newdoc id = {name}"] if name else ["# newdoc"] if name is not None or before.values else []
    return [*opening, *(f"# meta::{key} = {value}" for key, value in values.items())]


def _marked(line: str, marks: list[str]) -> str | None:
    if line.startswith("#"):
        return None if is_document_comment(line) else line
    if not marks and _KEY not in line:
        return line
    *fields, misc = line.split("\t")[: len(COLUMNS)]
    return "\t".join([*fields, with_items(misc, {_KEY: ",".join(marks)})])
