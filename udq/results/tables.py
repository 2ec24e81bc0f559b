"""Matches and frames as tables with the shape of `--format jsonl`."""

from dataclasses import dataclass

lazy import polars as pl

from udq.results.cells import Cells, lists_of, table_of, with_nulls
from udq.results.fields import Fields
from udq.results.found import PREDICATE_KEYS, Found
from udq.results.words import Words
from udq.table.arrays import Ints


@dataclass(frozen=True)
class FrameCells:
    frames: dict[str, Cells]
    arguments: dict[str, Cells]
    frame: Ints
    """The frame of each argument."""


def nested_matches(found: Found) -> pl.DataFrame:
    fields = Fields(found)
    captures = [
        with_nulls(table_of(fields.shown_of(name)).to_struct(name), fields.of(name).is_absent)
        for name in found.shape.captures
    ]
    nested = pl.DataFrame(captures).to_struct() if captures else pl.Series([{}] * len(found))
    return table_of({key: fields[key] for key in (*found.shape.leading_keys, "text")}).with_columns(captures=nested)


def frame_cells(found: Found, fields: Fields) -> FrameCells:
    """`found` has the matches of `V`."""
    frame, arguments = found.analysis.arguments.under(found.rows("V"))
    words = Words(found.analysis, arguments.row, arguments.predicate)
    described = {key: words[key] for key in ("id", "text", "span", "name", "referent", *found.shape.offsets)}
    return FrameCells(
        {key: fields.of("V")[key] for key in ("id", "form", *found.shape.offsets, *PREDICATE_KEYS)},
        {"role": Cells(arguments.role), **described, "score": Cells.of_scores(arguments.score)},
        frame,
    )


def nested_frames(found: Found) -> pl.DataFrame:
    fields = Fields(found)
    cells = frame_cells(found, fields)
    args = lists_of(table_of(cells.arguments).to_struct(), cells.frame, len(found))
    return table_of({key: fields[key] for key in found.shape.place} | cells.frames).with_columns(args=args)


def flat_frames(found: Found) -> pl.DataFrame:
    """A row for each argument, or one with nulls for a frame that has none."""
    keys = ("role", "id", "text", "name", "referent", *found.shape.offsets, "score")
    argument = pl.col("args").struct.field(*keys).name.prefix("arg.")
    return nested_frames(found).explode("args", empty_as_null=True).select(pl.exclude("args"), argument)
