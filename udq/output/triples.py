"""Which writer serves which format of tuples and of merged facts."""

from collections.abc import Iterable

import click
lazy import polars as pl

from udq.output import graphs, tables
from udq.output.files import Target
from udq.output.formats import TABLE_FORMATS, chosen_format, write_rendered, write_summary, write_table
from udq.output.text import aligned_table, encoded
from udq.printing import CONTROL_CHARACTERS
from udq.results.fields import Fields, Names, keys_needed, parse_fields, titles_in
from udq.results.found import Found
from udq.search.selection import Selection
from udq.search.tabulate import Table, check_columns, chosen_columns
from udq.triples import facts
from udq.triples.tables import flat, nested, spelled

GRAPH_FORMATS = {"nt": graphs.n_triples, "graphml": graphs.graphml}
FACT_FORMATS = (*TABLE_FORMATS, *GRAPH_FORMATS)
TRIPLE_FORMATS = (*TABLE_FORMATS, "carb", *GRAPH_FORMATS)

_NOTHING = "\N{EN DASH}"


def triple_table(selection: Selection, columns: Names | None) -> Table:
    """The tuples of a pattern also have the fields of its captures."""
    own, shape = flat(selection.nothing()), selection.search.shape
    titles = own.columns if columns is None else titles_in(columns)
    of_captures = [title for title in titles if title not in own.columns and title.partition(".")[0] in shape.captures]
    check_columns(own, [title for title in titles if title not in of_captures], "tuples")
    fields = parse_fields(of_captures, shape) if of_captures else []

    def rows(found: Found) -> pl.DataFrame:
        return flat(found).with_columns(Fields(found).table(fields).get_columns()).select(titles)

    return Table(selection.showing(keys_needed(fields, shape)), rows)


def fact_table(selection: Selection) -> pl.DataFrame:
    return facts.merged([Table(selection, facts.mentions).collect()])


def write_triples(
    selection: Selection, target: Target, format_: str | None, columns: Names | None, colour: bool
) -> int:
    format_ = chosen_format(format_, target, TRIPLE_FORMATS if columns is None else TABLE_FORMATS, "tuples")
    if columns is not None or format_ in tables.FLAT_FORMATS:
        return write_table(triple_table(selection, columns), target, format_)
    if format_ in GRAPH_FORMATS:
        return write_facts(selection, target, format_, None, None)
    if format_ == "jsonl":
        return write_rendered(selection, target, lambda found: tables.encode(nested(found), "jsonl"), iter)
    return write_rendered(selection, target, _carb if format_ == "carb" else lambda found: _text(found, colour), iter)


def write_facts(
    selection: Selection, target: Target, format_: str | None, columns: Names | None, top: int | None
) -> int:
    format_ = chosen_format(format_, target, FACT_FORMATS if columns is None else TABLE_FORMATS, "merged facts")
    titles = chosen_columns(facts.merged([facts.mentions(selection.nothing())]), columns, "merged facts")

    def render(table: pl.DataFrame) -> Iterable[bytes]:
        if format_ in GRAPH_FORMATS:
            return GRAPH_FORMATS[format_](table)
        if format_ == "text":
            return [_fact_lines(table) if columns is None else encoded(aligned_table(facts.flat_facts(table)[titles]))]
        if format_ in tables.SEPARATORS:
            table = facts.flat_facts(table)
        return [tables.encode(table[titles], format_, with_header=True)]

    return write_summary(selection, target, lambda: fact_table(selection)[:top], render)


def _carb(found: Found) -> bytes:
    """An absent subject or object is an empty field. CaRB writes context after `C: `."""
    has_more = pl.col("context").is_not_null() | (pl.col("extras").list.len() > 0)
    fields = [
        *map(_in_one_field, (pl.col("text"), pl.col("confidence").cast(pl.String), pl.col("relation"))),
        _in_one_field(pl.col("subject").fill_null("")),
        _in_one_field(pl.col("object").fill_null(pl.when(has_more).then(pl.lit("")))),
        pl.col("extras").list.eval(_in_one_field(pl.element())).list.join("\t").replace("", None),
        _in_one_field("C: " + pl.col("context")),
    ]
    return _lines(spelled(found), pl.concat_str(fields, separator="\t", ignore_nulls=True))


def _text(found: Found, colour: bool) -> bytes:
    """Each sentence once, and under it its tuples."""

    def painted(text: pl.Expr, name: str) -> pl.Expr:
        before, after = click.style("\0", fg=name).split("\0") if colour else ("", "")
        return before + _printable(text) + after

    is_first = pl.struct("file", "line", "sent_id").is_first_distinct()
    place = painted(pl.format("{}:{}:", "file", "line"), "bright_black")
    slots = [
        painted(_with_referent("subject"), "cyan"),
        painted(pl.col("relation"), "yellow"),
        painted(_with_referent("object"), "green"),
        _printable(pl.col("extras").list.join("; ").replace("", None)),
    ]
    line = [
        pl.when(is_first).then(place + " " + _printable(pl.col("text")) + "\n"),
        pl.format("    ({})", pl.concat_str(slots, separator="; ", ignore_nulls=True)),
        painted(pl.format("  [{}]", "context"), "magenta"),
        painted(pl.format("  {}", pl.col("confidence").cast(pl.Decimal(3, 2))), "bright_black"),
    ]
    return _lines(spelled(found), pl.concat_str(line, ignore_nulls=True))


def _with_referent(slot: str) -> pl.Expr:
    return pl.concat_str(pl.col(slot).fill_null(_NOTHING), pl.format(" (= {})", f"{slot}_meant"), ignore_nulls=True)


def _fact_lines(table: pl.DataFrame) -> bytes:
    first = pl.col("sources").list.first().struct
    line = pl.format(
        "{}  ({}; {}; {})  {}:{}{}",
        pl.col("count").cast(pl.String).str.pad_start(len(str(table["count"].first()))),
        pl.col("subject").fill_null(_NOTHING),
        facts.label(),
        pl.col("object").fill_null(_NOTHING),
        first["file"],
        first["line"],
        pl.when(pl.col("count") > 1).then(pl.lit(" \N{HORIZONTAL ELLIPSIS}")).otherwise(pl.lit("")),
    )
    return _lines(table, _printable(line))


def _lines(table: pl.DataFrame, line: pl.Expr) -> bytes:
    text: str = table.select((line + "\n").str.join()).item()
    return text.encode()


def _in_one_field(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"[\t\n\r]", " ")


def _printable(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(CONTROL_CHARACTERS, "\N{REPLACEMENT CHARACTER}")
