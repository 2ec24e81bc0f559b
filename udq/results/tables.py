"""Matches and frames as tables with the shape of `--format jsonl`."""

import numpy as np
import polars as pl

from udq.results.fields import Fields
from udq.results.found import Found
from udq.results.words import PREDICATE_KEYS, WORD_KEYS, Words, scores, unless
from udq.table.arrays import ranges

_PLACE = ("file", "line", "sent_id")


def nested_matches(found: Found, fields: Fields) -> pl.DataFrame:
    captures = []
    for name in found.shape.captures:
        words = fields.of(name)
        keys = (*WORD_KEYS, *(PREDICATE_KEYS if name in found.shape.predicates else ()))
        capture = pl.DataFrame([words[key] for key in keys]).to_struct(name)
        captures.append(
            capture.gather(unless(words.is_absent, np.arange(len(found)))) if words.is_absent.any() else capture
        )
    nested = pl.DataFrame(captures).to_struct() if captures else pl.Series([{}] * len(found))
    shown = (*(["pattern"] if found.shape.is_named else []), *_PLACE, "text")
    return pl.DataFrame([fields[key] for key in shown]).with_columns(captures=nested)


def nested_frames(found: Found) -> pl.DataFrame:
    """`found` has the matches of `V`."""
    fields, rows, arguments = Fields(found), found.rows("V"), found.analysis.frames.arguments
    frame, index = ranges(arguments.predicate.searchsorted(rows), arguments.predicate.searchsorted(rows, "right"))
    arguments = arguments[index]
    words = Words(found.analysis, arguments.row, arguments.predicate)
    described = [words[key] for key in ("id", "text", "span", "name", "referent")]
    flat = pl.DataFrame([arguments.role.to_series().alias("role"), *described, scores(arguments.score).alias("score")])
    grouped = pl.DataFrame({"frame": frame, "args": flat.to_struct()}).group_by("frame").agg("args")
    every = pl.DataFrame({"frame": np.arange(len(rows))})
    args = every.join(grouped, on="frame", how="left", maintain_order="left")["args"].fill_null([])
    own = [fields.of("V")[key] for key in ("id", "form", *PREDICATE_KEYS)]
    return pl.DataFrame([*(fields[key] for key in _PLACE), *own, args])


def flat_frames(found: Found) -> pl.DataFrame:
    """A row for each argument, or one with nulls for a frame that has none."""
    argument = pl.col("args").struct.field("role", "id", "text", "name", "referent", "score").name.prefix("arg.")
    return nested_frames(found).explode("args", empty_as_null=True).select(pl.exclude("args"), argument)
