"""A whole corpus as CoNLL-U in UD v2, in one file or in one for each input."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from udq.errors import Problem
from udq.output.conllu import document_header
from udq.output.files import Target, folder_files, make_folder_of, write_to
from udq.reading.documents import is_document_comment
from udq.reading.inputs import Input
from udq.reading.stream import Demand
from udq.search.scanner import Scanner
from udq.table.batch import Batch, Document
from udq.text.bundles import id_prefix

_SENT_ID = "# sent_id = "


class _Run(NamedTuple):
    """Consecutive sentences of one document."""

    file: str
    document: Document
    text: bytes
    sentences: int


def write_treebank(
    scanner: Scanner, target: Target, lines_of: Callable[[Batch], list[list[str]]], demand: Demand
) -> int:
    """Returns the number of sentences."""
    prefixes, written, troubled = _prefixes(scanner.inputs), 0, set[str]()

    def report(problem: Problem) -> None:
        troubled.add(problem.file)
        scanner.on_problem(problem)

    by_batch = replace(scanner, on_problem=report).map(
        lambda batch: list(_runs(batch, lines_of(batch), prefixes)), demand
    )

    def blocks(runs: Iterable[_Run]) -> Iterator[bytes]:
        nonlocal written
        before = _Run("", Document({}), b"", 0)
        for run in runs:
            if run[:2] != before[:2]:
                header = document_header(run.document, before.document, run.file)
                yield "".join(f"{line}\n" for line in header).encode()
            yield run.text
            before, written = run, written + run.sentences

    runs = (run for found in by_batch for run in found)
    if (paths := folder_files(target, scanner.inputs, scanner.everything_read)) is None:
        write_to(target, blocks(runs), scanner.everything_read)
        return written
    path_of = {input_.name: path for input_, path in zip(scanner.inputs, paths, strict=True)}
    for file, own in groupby(runs, lambda run: run.file):
        write_to(make_folder_of(path_of.pop(file)), blocks(own), ())
    for file in path_of.keys() - troubled:  # They have no sentences now, and may have had some.
        write_to(make_folder_of(path_of[file]), [], ())
    return written


def _prefixes(inputs: Sequence[Input]) -> dict[str, str]:
    """Sentences of raw text are named after their file, and two folders may have files of the same name."""
    prefixes, uses = {}, Counter({id_prefix(one) for one in inputs if not one.is_raw})
    for input_ in (one for one in inputs if one.is_raw):
        uses[stem := id_prefix(input_)] += 1
        if uses[stem] > 1:
            prefixes[input_.name] = f"{uses[stem]}:"
    return prefixes


def _runs(batch: Batch, sentences: list[list[str]], prefixes: Mapping[str, str]) -> Iterator[_Run]:
    placed = zip(batch.files.to_list(), batch.documents, sentences, strict=True)
    for (file, document), run in groupby(placed, lambda sentence: sentence[:2]):
        own = [[line for line in lines if line[:1] != "#" or not is_document_comment(line)] for *_, lines in run]
        text = "".join("\n".join([*lines, "", ""]) for lines in own)
        if file in prefixes:
            text = f"\n{text}".replace(f"\n{_SENT_ID}", f"\n{_SENT_ID}{prefixes[file]}")[1:]
        yield _Run(file, document, text.encode(), len(own))
