"""Which writer serves which format. Each function returns how many matches, frames or groups it wrote."""

from collections.abc import Callable, Iterable, Iterator, Sequence

lazy import polars as pl

from udq.errors import UdqError
from udq.output import html, tables
from udq.output.conllu import Matched, marked_sentences, matched_sentences
from udq.output.files import Target, format_of, write_to
from udq.output.text import TextWriter, aligned_table, encoded
from udq.results.fields import Names
from udq.results.found import Found
from udq.results.tables import nested_frames
from udq.search.selection import Selection
from udq.search.tabulate import Table, frame_table, frequency_table, match_table

TABLE_FORMATS = ("text", "jsonl", *tables.FLAT_FORMATS)
GROUP_FORMATS = (*TABLE_FORMATS, "html")
MATCH_FORMATS = (*GROUP_FORMATS, "conllu", "kwic")


def write_matches(
    selection: Selection, target: Target, format_: str | None, columns: Names | None, keyword: str | None, colour: bool
) -> int:
    possible, what = (MATCH_FORMATS, "matches") if columns is None else (TABLE_FORMATS, "columns")
    format_ = chosen_format(format_, target, possible, what)
    shape, text = selection.search.shape, TextWriter(in_colour=colour)
    keyword = keyword and keyword.removeprefix("?")
    if keyword is not None and (format_ != "kwic" or keyword not in shape.captures):
        raise UdqError(f"a keyword goes with the format kwic, and is one of the captures: {', '.join(shape.captures)}")
    if shape.has_clauses and format_ == "conllu":
        raise UdqError("conllu has no place for a paraphrase; choose another format")
    if columns is not None or format_ in tables.FLAT_FORMATS:
        return write_table(match_table(selection, columns), target, format_)
    match format_:
        case "jsonl":
            return write_rendered(selection, target, tables.match_lines, iter)
        case "html":
            report = html.MatchReport(shape)
            return write_rendered(selection, target, report.rows, report.page)
        case "conllu":
            return write_rendered(selection.with_whole_sentences(), target, matched_sentences, _conllu)
        case "kwic":
            return write_rendered(selection, target, lambda found: encoded(text.in_context(found, keyword)), iter)
    return write_rendered(selection, target, lambda found: encoded(text.matches(found)), iter)


def write_frames(selection: Selection, target: Target, format_: str | None, columns: Names | None, colour: bool) -> int:
    format_ = chosen_format(format_, target, TABLE_FORMATS, "frames")
    if columns is not None or format_ in tables.FLAT_FORMATS:
        return write_table(frame_table(selection, columns), target, format_)
    if format_ == "jsonl":
        return write_rendered(selection, target, lambda found: tables.encode(nested_frames(found), "jsonl"), iter)
    return write_rendered(selection, target, lambda found: encoded(TextWriter(in_colour=colour).frames(found)), iter)


def write_groups(selection: Selection, target: Target, format_: str | None, fields: Names, top: int | None) -> int:
    format_ = chosen_format(format_, target, GROUP_FORMATS, "groups")

    def render(table: pl.DataFrame) -> Iterable[bytes]:
        if format_ == "html":
            return [html.table_report(table, selection.search.shape)]
        if format_ == "text":
            return [encoded(aligned_table(table))]
        return tables.joined(table.clear(), [tables.encode(table, format_)], format_)

    return write_summary(selection, target, lambda: frequency_table(selection, fields)[:top], render)


def write_summary(
    selection: Selection,
    target: Target,
    summarize: Callable[[], pl.DataFrame],
    render: Callable[[pl.DataFrame], Iterable[bytes]],
) -> int:
    """One table about the whole search. It is made last, so that a bad target is refused before the search."""
    written = 0

    def blocks() -> Iterator[bytes]:
        nonlocal written
        written = len(table := summarize())
        yield from render(table)

    write_to(target, blocks(), selection.scanner.everything_read)
    return written


def write_table(table: Table, target: Target, format_: str) -> int:
    if format_ == "text":

        def aligned(parts: Iterable[pl.DataFrame]) -> Iterator[bytes]:
            yield encoded(aligned_table(pl.concat([table.empty(), *parts])))

        return write_rendered(table.selection, target, table.rows, aligned)
    rows = table.rows
    return write_rendered(
        table.selection,
        target,
        lambda found: tables.encode(rows(found), format_),
        lambda parts: tables.joined(table.empty(), parts, format_),
    )


def write_rendered[T](
    selection: Selection, target: Target, render: Callable[[Found], T], join: Callable[[Iterable[T]], Iterable[bytes]]
) -> int:
    """`render` runs on all cores, and `join` gets its results in corpus order."""
    written = 0

    def parts() -> Iterator[T]:
        nonlocal written
        for count, part in selection.rendered(render):
            written += count
            yield part

    write_to(target, join(parts()), selection.scanner.everything_read)
    return written


def chosen_format(format_: str | None, target: Target, possible: Sequence[str], what: str) -> str:
    format_ = format_ or format_of(target) or "text"
    format_ = "text" if format_ == "txt" else format_
    if format_ not in possible:
        raise UdqError(f"{what} cannot be written as {format_}; choose a format from {', '.join(possible)}")
    return format_


def _conllu(parts: Iterable[list[Matched]]) -> Iterator[bytes]:
    return (sentence.encode() for sentence in marked_sentences(parts))
