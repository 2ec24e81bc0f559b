"""Frequency tables over the fields of matches."""

from collections.abc import Iterable, Sequence

import numpy as np
lazy import polars as pl

from udq.language.vocabulary import FRAME_KEYS
from udq.results.cells import Cells, table_of
from udq.results.fields import Field
from udq.results.words import DERIVED_KEYS
from udq.table.batch import Batch

MEASURES = ("count", "per_million", "association")
# Titles of fields have no spaces, so these cannot clash with them.
COUNT, WORDS = " count", " words"
_PARTS_HELD = 64
_DIGITS = 2
_NOT_COUNTED = {"id", "name", *DERIVED_KEYS, *FRAME_KEYS}


def tally(table: pl.DataFrame) -> pl.DataFrame:
    return table.group_by(pl.all()).agg(pl.len().cast(pl.Int64).alias(COUNT))


def total(empty: pl.DataFrame, tallies: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """Adds tallies up as they come, so that memory follows the number of groups."""
    held = [empty]
    for part in tallies:
        held = [_summed([*held, part])] if len(held) >= _PARTS_HELD else [*held, part]
    return _summed(held)


def census_fields(fields: Sequence[Field]) -> list[Field]:
    """The fields by which the corpus's own words are counted."""
    if len(fields) == 1 and fields[0].capture:
        return [] if fields[0].key in _NOT_COUNTED else list(fields)
    return [field for field in fields if field.is_metadata]


def census(batch: Batch, fields: Sequence[Field]) -> pl.DataFrame:
    words = np.flatnonzero(batch.is_word)
    columns = {one.title: Cells.or_null(batch[one.key][words]) for one in fields}
    return tally(table_of(columns)) if fields else pl.DataFrame({COUNT: [len(words)]})


def frequency_table(matches: pl.DataFrame, words: pl.DataFrame, fields: Sequence[Field]) -> pl.DataFrame:
    """`matches` and `words` are tallies of the matches and of the corpus. The commonest group comes first."""
    titles, counted_by = [field.title for field in fields], census_fields(fields)
    count, corpus_size = pl.col(COUNT), pl.lit(words[COUNT].sum())
    if counted_by:
        on = [field.title for field in counted_by]
        matches = matches.join(words.rename({COUNT: WORDS}), on=on, how="left", nulls_equal=True)
    size = pl.col(WORDS) if any(field.is_metadata for field in counted_by) else corpus_size
    measures = {"per_million": count * 1e6 / size}
    if len(fields) > 1:
        first, rest = count.sum().over(titles[0]), count.sum().over(titles[1:])
        measures["association"] = _log_likelihood(count, first, rest, count.sum())
    elif counted_by:
        both = count + pl.col(WORDS)
        score = _log_likelihood(count, count.sum(), both, count.sum() + corpus_size)
        measures["association"] = pl.when(pl.col(titles[0]).is_not_null()).then(score)
    rounded = (measure.round(_DIGITS).alias(name) for name, measure in measures.items())
    table = matches.sort(COUNT, *titles, descending=[True, *[False] * len(titles)], nulls_last=True)
    return table.select(*titles, count.alias("count"), *rounded)


def _log_likelihood(both: pl.Expr, row: pl.Expr, column: pl.Expr, everything: pl.Expr) -> pl.Expr:
    """Dunning's G² of a two-by-two table, negative where `both` is less than expected."""
    both, row, column, everything = (number.cast(pl.Float64) for number in (both, row, column, everything))
    cells = [
        (both, row * column),
        (row - both, row * (everything - column)),
        (column - both, (everything - row) * column),
        (everything - row - column + both, (everything - row) * (everything - column)),
    ]
    terms = (
        pl.when(seen > 0).then(seen * (seen * everything / expected).log()).otherwise(0) for seen, expected in cells
    )
    return 2 * pl.sum_horizontal(terms) * (both * everything - row * column).sign()


def _summed(tallies: list[pl.DataFrame]) -> pl.DataFrame:
    table = pl.concat(tallies)
    return table.group_by(pl.exclude(COUNT)).sum() if table.width > 1 else table.sum()
