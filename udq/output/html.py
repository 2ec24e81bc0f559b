"""A report in one file, with no script and nothing to load."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

lazy import polars as pl

from udq.output.text import ARROW, cell_text, how_found, printable
from udq.results.found import Found, Shape
from udq.results.marked import MarkedMatch, marked_matches
from udq.results.objects import Capture

ROWS_SHOWN = 1000

_HUES = (195, 130, 305, 240, 5)
_PREDICATE_HUE = 48
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>udq report</title>
<style>
:root {{ color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }}
body {{ margin: 1.5rem; }}
h1 {{ font-size: 1.3rem; }}
pre {{ white-space: pre-wrap; }}
table {{ border-collapse: collapse; }}
th {{ position: sticky; top: 0; background: Canvas; }}
th, td {{ padding: .35rem .7rem; border-bottom: 1px solid #8884; text-align: start; vertical-align: top; }}
.number {{ text-align: end; font-variant-numeric: tabular-nums; }}
small {{ display: block; opacity: .65; overflow-wrap: anywhere; }}
mark {{ color: inherit; background: hsl(var(--hue) 85% 55% / .3); border-radius: .2em; padding: 0 .1em; }}
</style>
</head>
<body>
<h1>{heading}</h1>
<pre>{patterns}</pre>
<table>
<thead><tr>{head}</tr></thead>
<tbody>
{rows}</tbody>
</table>
</body>
</html>
"""


class MatchReport:
    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        others = [name for name in shape.captures if name not in shape.predicates]
        self._hues = {
            name: _HUES[others.index(name) % len(_HUES)] if name in others else _PREDICATE_HUE
            for name in shape.captures
        }
        self._missing = ROWS_SHOWN

    def rows(self, found: Found) -> tuple[int, list[list[str]]]:
        """How many matches these are, and the cells of as many as the page may still need."""
        shown = marked_matches(found.head(missing)) if (missing := self._missing) else ()
        return len(found), [_match_cells(one, self._hues, with_pattern=len(self._shape.queries) > 1) for one in shown]

    def page(self, parts: Iterable[tuple[int, list[list[str]]]]) -> Iterator[bytes]:
        total, rows = 0, list[list[str]]()
        for count, more in parts:
            total, rows = total + count, [*rows, *more][:ROWS_SHOWN]
            self._missing = ROWS_SHOWN - len(rows)
        marks = (_mark(name, name, self._hues) for name in self._hues)
        head = [f"<th>{title}</th>" for title in ("Sentence", *["Pattern"] * (len(self._shape.queries) > 1), *marks)]
        yield _page(total, "match" if total == 1 else "matches", self._shape, head, rows)


def table_report(table: pl.DataFrame, shape: Shape) -> bytes:
    classes = [' class="number"' if series.dtype.is_numeric() else "" for series in table]
    head = [f"<th{class_}>{_text(title)}</th>" for class_, title in zip(classes, table.columns, strict=True)]
    rows = (
        [f"<td{class_}>{_text(cell_text(value))}</td>" for class_, value in zip(classes, row, strict=True)]
        for row in table.head(ROWS_SHOWN).iter_rows()
    )
    return _page(len(table), "group" if len(table) == 1 else "groups", shape, head, rows)


def _page(total: int, what: str, shape: Shape, head: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    return _PAGE.format(
        heading=f"The first {ROWS_SHOWN:,} of {total:,} {what}" if total > ROWS_SHOWN else f"{total:,} {what}",
        patterns=escape("\n\n".join(query.text for query in shape.queries)),
        head="".join(head),
        rows="".join(f"<tr>{''.join(cells)}</tr>\n" for cells in rows),
    ).encode(errors="replace")


def _match_cells(marked: MarkedMatch, hues: dict[str, int], *, with_pattern: bool) -> list[str]:
    match, sentence = marked.match, marked.match.sentence
    text = "".join(_mark(piece, name, hues) if name else _text(piece) for piece, name in marked.pieces())
    place = _text(f"{sentence.file}:{sentence.line} · {sentence.sent_id}")
    cells = [f"{text}<small>{place}</small>", *([_text(match.pattern or "")] if with_pattern else [])]
    return [f'<td dir="auto">{cell}</td>' for cell in [*cells, *(_capture(match.get(name)) for name in hues)]]


def _capture(word: Capture | None) -> str:
    if word is None:
        return ""
    note = how_found(word) if word.via else "" if word.referent is None else f"= {word.name}"
    notes = filter(None, [note, word.clause and f"{ARROW} {word.clause}"])
    return _text(word.text) + "".join(f"<small>{_text(one)}</small>" for one in notes)


def _mark(text: str, name: str, hues: dict[str, int]) -> str:
    return f'<mark style="--hue:{hues[name]}" title="{_text(name)}">{_text(text)}</mark>'


def _text(text: str) -> str:
    return escape(printable(text))
