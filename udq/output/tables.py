"""Tables as TSV, CSV, Parquet and JSON lines."""

import io
import re
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

lazy import polars as pl

from udq.results.found import Found
from udq.results.tables import nested_matches

SEPARATORS = {"tsv": "\t", "csv": ","}
FLAT_FORMATS = (*SEPARATORS, "parquet")

_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
_HARMLESS = r"^(-|[+-][0-9]+(\.[0-9]+)?)$"
_BLOCK_BYTES = 1 << 20


def encode(table: pl.DataFrame, format_: str, *, with_header: bool = False) -> bytes:
    """A whole Parquet file, or some lines of the other formats."""
    out = io.BytesIO()
    if format_ == "parquet":
        table.write_parquet(out, compression="lz4", statistics=False)
    elif format_ == "jsonl":
        table.write_ndjson(out)
    else:
        _without_formulas(table).write_csv(out, separator=SEPARATORS[format_], include_header=with_header)
    return out.getvalue()


def joined(empty: pl.DataFrame, parts: Iterable[bytes], format_: str) -> Iterator[bytes]:
    """One file from encoded parts. `empty` has its columns and no rows."""
    if format_ != "parquet":
        yield encode(empty, format_, with_header=True)
        yield from parts
        return
    # Polars cannot append to a Parquet file, but it merges several in bounded memory.
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for number, part in enumerate(chain([encode(empty, format_)], parts)):
            files.append(Path(folder, str(number)))
            files[-1].write_bytes(part)
        pl.scan_parquet(files, glob=False).sink_parquet(merged := Path(folder, "merged"))
        with merged.open("rb") as file:
            yield from iter(lambda: file.read(_BLOCK_BYTES), b"")


def match_lines(found: Found) -> bytes:
    """JSON lines in which each match has the captures of its own pattern."""
    if len(found.shape.queries) == 1:
        return _json_lines(found)
    by_pattern = {number: io.BytesIO(_json_lines(part)) for number, part in found.by_pattern().items()}
    return b"".join(found.interleaved(by_pattern))


def _json_lines(found: Found) -> bytes:
    data = encode(nested_matches(found), "jsonl")
    # Where an id may be "8.1", its column holds strings. A quote within a value is escaped, so no text looks like this.
    return re.sub(rb'\{"id":"(\d+)"', rb'{"id":\1', data) if found.shape.may_be_empty_nodes else data


def _without_formulas(table: pl.DataFrame) -> pl.DataFrame:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    cell = pl.col(pl.String)
    is_formula = cell.str.contains(_FORMULA) & ~cell.str.contains(_HARMLESS)
    return table.with_columns(pl.when(is_formula).then("'" + cell).otherwise(cell).name.keep())
