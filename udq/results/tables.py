"""Matches and frames as tables with the shape of `--format jsonl`."""

from dataclasses import dataclass

import numpy as np
lazy import polars as pl

from udq.results.cells import Cells, table_of, with_nulls
from udq.results.fields import Fields
from udq.results.found import PREDICATE_KEYS, Found
from udq.results.words import Words
from udq.table.arrays import Ints, ranges


@dataclass(frozen=True)
class FrameCells:
    frames: dict[str, Cells]
    arguments: dict[str, Cells]
    frame: Ints
    """The frame of each argument."""


def nested_matches(found: Found, fields: Fields) -> pl.DataFrame:
    captures = []
    for name in found.shape.captures:
        words = fields.of(name)
        captures.append(with_nulls(table_of({key: words[key] for key in words.keys}).to_struct(name), words.is_absent))
    nested = pl.DataFrame(captures).to_struct() if captures else pl.Series([{}] * len(found))
    shown = (*(["pattern"] if found.shape.is_named else []), *found.shape.place, "text")
    return table_of({key: fields[key] for key in shown}).with_columns(captures=nested)


def frame_cells(found: Found, fields: Fields) -> FrameCells:
    """`found` has the matches of `V`."""
    rows, arguments = found.rows("V"), found.analysis.arguments
    frame, index = ranges(arguments.predicate.searchsorted(rows), arguments.predicate.searchsorted(rows, "right"))
    arguments = arguments[index]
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
    flat = pl.DataFrame({"frame": cells.frame, "args": table_of(cells.arguments).to_struct()})
    every = pl.DataFrame({"frame": np.arange(len(found))})
    grouped = every.join(flat.group_by("frame").agg("args"), on="frame", how="left", maintain_order="left")
    return table_of({key: fields[key] for key in found.shape.place} | cells.frames).with_columns(
        grouped["args"].fill_null([])
    )


def flat_frames(found: Found) -> pl.DataFrame:
    """A row for each argument, or one with nulls for a frame that has none."""
    keys = ("role", "id", "text", "name", "referent", *found.shape.offsets, "score")
    argument = pl.col("args").struct.field(*keys).name.prefix("arg.")
    return nested_frames(found).explode("args", empty_as_null=True).select(pl.exclude("args"), argument)
