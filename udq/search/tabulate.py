"""The flat tables of a search."""

# A dataclass would else import Polars to read its annotations.
from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

lazy import polars as pl

from udq.errors import UdqError
from udq.reading.stream import Demand, placeholder_batch
from udq.results import frequencies
from udq.results.fields import Fields, Names, default_fields, keys_needed, parse_fields, titles_in
from udq.results.found import Found
from udq.results.tables import flat_frames
from udq.search.selection import Selection


@dataclass(frozen=True)
class Table:
    """A search, and what makes rows of its matches. Only the latter can be sent to a worker."""

    selection: Selection
    rows: Callable[[Found], pl.DataFrame]

    def empty(self) -> pl.DataFrame:
        return self.rows(self.selection.nothing())

    def collect(self) -> pl.DataFrame:
        return pl.concat([part for _, part in self.selection.rendered(self.rows)] or [self.empty()])


def match_table(selection: Selection, columns: Names | None) -> Table:
    shape = selection.search.shape
    fields = default_fields(shape) if columns is None else parse_fields(columns, shape)
    return Table(selection.showing(keys_needed(fields, shape)), lambda found: Fields(found).table(fields))


def frame_table(selection: Selection, columns: Names | None) -> Table:
    titles = chosen_columns(flat_frames(selection.nothing()), columns, "frames")
    return Table(selection, lambda found: flat_frames(found).select(titles))


def chosen_columns(table: pl.DataFrame, columns: Names | None, what: str) -> list[str]:
    titles = table.columns if columns is None else titles_in(columns)
    check_columns(table, titles, what)
    return titles


def check_columns(table: pl.DataFrame, titles: list[str], what: str) -> None:
    if unknown := [title for title in titles if title not in table.columns]:
        raise UdqError(f"{unknown[0]} is not a column of {what}; choose from {', '.join(table.columns)}")


def frequency_table(selection: Selection, names: Names) -> pl.DataFrame:
    """A second pass counts the corpus's words, since the search skips most sentences unread."""
    if selection.cuts:
        raise UdqError("rates hold only for all the matches, so a sample or the first few cannot be grouped")
    fields = parse_fields(names, selection.search.shape)
    if clash := {field.title for field in fields} & set(frequencies.MEASURES):
        raise UdqError(f"the table has a column {min(clash)} of its own; write {min(clash)}.name")
    scanner = selection.scanner.for_several_passes()
    table = match_table(replace(selection, scanner=scanner), [field.title for field in fields])
    rows = table.rows
    tallies = (part for _, part in table.selection.rendered(lambda found: frequencies.tally(rows(found))))
    matches = frequencies.total(frequencies.tally(table.empty()), tallies)

    counted_by = frequencies.census_fields(fields)
    demand = Demand(
        with_documents=any(field.key.startswith("meta.") for field in counted_by),
        with_entities=table.selection.search.demand.with_entities,
    )
    censuses = scanner.map(lambda batch: frequencies.census(batch, counted_by), demand) if len(matches) else ()
    words = frequencies.total(frequencies.census(placeholder_batch(), counted_by).clear(), censuses)
    for field in counted_by:
        if field.is_metadata and len(words) and words[field.title].is_null().all():
            raise UdqError(f"no sentence has {field.title}; check its spelling against the corpus's comments")
    return frequencies.frequency_table(matches, words, fields)
