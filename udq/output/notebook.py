"""How lazy results show themselves in a notebook."""

lazy import polars as pl

from udq.drawing.blocks import block
from udq.output import html
from udq.search.selection import Selection

ROWS = 10


def first_matches(selection: Selection) -> str:
    report = html.MatchReport(selection.search.shape)
    rows = [row for _, (_, part) in selection.rendered(report.rows) for row in part]
    return _table(report.head(), html.opening(rows[:ROWS]), len(rows))


def first_rows(table: pl.DataFrame) -> str:
    return _table(*html.cells_of(table.head(ROWS)), len(table))


def _table(head: list[str], rows: list[list[str]], found: int) -> str:
    caption = f"The first {ROWS}; count() gives their number." if found > ROWS else f"{found} in all."
    return block(html.table(head, rows), f"<small>{caption}</small>")
