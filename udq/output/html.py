"""A report in one file, with no script and nothing to load. Notebooks show its tables too."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

lazy import polars as pl

from udq.drawing.blocks import STYLE, place, scrolling
from udq.drawing.picture import WIDTH, hues, picture_of
from udq.drawing.svg import svg
from udq.output.text import ARROW, cell_text, how_found
from udq.printing import escaped
from udq.results.found import Found, Shape
from udq.results.marked import MarkedMatch, marked_matches
from udq.results.objects import Capture

ROWS_SHOWN, ROWS_DRAWN = 1000, 200

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>udq report</title>
<style>
:root {{ color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }}
body {{ margin: min(1.5rem, 2vw); }}
@media (width < 50rem) {{ td[dir] + td, tr:has(mark) th + th {{ display: none; }} }}
h1 {{ font-size: 1.3rem; }}
pre {{ white-space: pre-wrap; }}
table {{ width: 100%; }}
th {{ position: sticky; top: 0; background: Canvas; }}{style}</style>
</head>
<body class="udq">
<h1>{heading}</h1>
<pre>{patterns}</pre>
{table}
</body>
</html>
"""


class MatchReport:
    def __init__(self, shape: Shape) -> None:
        self._shape, self._hues = shape, hues(shape.captures)
        self._done = 0

    def head(self) -> list[str]:
        marks = (_mark(name, name, self._hues) for name in self._hues)
        return [f"<th>{title}</th>" for title in ("Sentence", *["Pattern"] * (len(self._shape.queries) > 1), *marks)]

    def rows(self, found: Found) -> tuple[int, list[list[str]]]:
        """How many matches these are, and the cells of as many as the page may still need."""
        if (done := self._done) >= ROWS_SHOWN:
            return len(found), []
        shown = list(marked_matches(found.head(ROWS_SHOWN - done)))
        drawings = self._drawings(found.head(ROWS_DRAWN - done), shown) if done < ROWS_DRAWN else iter(())
        return len(found), [[*self._cells(one), next(drawings, "")] for one in shown]

    def page(self, parts: Iterable[tuple[int, list[list[str]]]]) -> Iterator[bytes]:
        total, rows = 0, list[list[str]]()
        for count, more in parts:
            total, rows = total + count, [*rows, *more][:ROWS_SHOWN]
            self._done = len(rows)
        yield _page(total, "match" if total == 1 else "matches", self._shape, table(self.head(), opening(rows)))

    def _drawings(self, found: Found, shown: list[MarkedMatch]) -> Iterator[str]:
        narrow = found.narrowed()
        analysis = narrow.analysis.unrestricted
        for sentence, one in zip(narrow.sentences.tolist(), shown, strict=False):
            yield svg(picture_of(analysis, sentence, one.match.marks(self._hues)), WIDTH)

    def _cells(self, marked: MarkedMatch) -> list[str]:
        match = marked.match
        text = "".join(_mark(piece, name, self._hues) if name else escaped(piece) for piece, name in marked.pieces())
        pattern = [escaped(match.pattern or "")] * (len(self._shape.queries) > 1)
        return [text + place(match.sentence.place), *pattern, *(_capture(match.get(name)) for name in self._hues)]


def opening(rows: Sequence[list[str]]) -> list[list[str]]:
    """The cells of `MatchReport.rows`, in which each sentence opens a row with its drawing."""
    found = []
    for number, (text, *others, drawing) in enumerate(rows):
        is_drawn = drawing and number < ROWS_DRAWN
        first = f"<details><summary>{text}</summary></details>" if is_drawn else text
        found.append([f'<td dir="auto">{cell}</td>' for cell in (first, *others)])
        if is_drawn:
            found.append([f'<td class="drawn" colspan="{len(others) + 1}">{scrolling(drawing)}</td>'])
    return found


def table_report(rows: pl.DataFrame, shape: Shape) -> bytes:
    return _page(len(rows), "group" if len(rows) == 1 else "groups", shape, table(*cells_of(rows.head(ROWS_SHOWN))))


def cells_of(rows: pl.DataFrame) -> tuple[list[str], list[list[str]]]:
    """Those of the head and of each row."""
    classes = [' class="number"' if series.dtype.is_numeric() else "" for series in rows]
    head = [f"<th{class_}>{escaped(title)}</th>" for class_, title in zip(classes, rows.columns, strict=True)]
    return head, [
        [f"<td{class_}>{escaped(cell_text(value))}</td>" for class_, value in zip(classes, row, strict=True)]
        for row in rows.iter_rows()
    ]


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = "".join(f"<tr>{''.join(cells)}</tr>\n" for cells in rows)
    return f"<table>\n<thead><tr>{''.join(head)}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>"


def _page(total: int, what: str, shape: Shape, rows: str) -> bytes:
    return _PAGE.format(
        style=STYLE,
        heading=f"The first {ROWS_SHOWN:,} of {total:,} {what}" if total > ROWS_SHOWN else f"{total:,} {what}",
        patterns=escape("\n\n".join(query.text for query in shape.queries)),
        table=rows,
    ).encode(errors="replace")


def _capture(word: Capture | None) -> str:
    if word is None:
        return ""
    note = how_found(word) if word.via else "" if word.referent is None else f"= {word.name}"
    notes = filter(None, [note, word.clause and f"{ARROW} {word.clause}"])
    return escaped(word.text) + "".join(f"<small>{escaped(one)}</small>" for one in notes)


def _mark(text: str, name: str, hue_of: dict[str, int]) -> str:
    return f'<mark style="--hue:{hue_of[name]}" title="{escaped(name)}">{escaped(text)}</mark>'
