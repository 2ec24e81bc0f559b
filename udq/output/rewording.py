"""Which writer serves which format of paraphrases and nominalizations."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

lazy import polars as pl

from udq.nominalizing.results import Nominalization
from udq.output import tables
from udq.output.files import Target, write_to
from udq.output.formats import TABLE_FORMATS, chosen_format, write_rendered, write_table
from udq.output.text import ARROW, TextWriter, encoded
from udq.paraphrasing.results import Paraphrase, Paraphraser
from udq.printing import printable
from udq.results.fields import Names
from udq.search.selection import Selection
from udq.search.tabulate import Table, chosen_columns
from udq.text.objects import TYPED_TEXT

NOMINALIZATION_FORMATS = ("text", "jsonl", *tables.SEPARATORS)


def paraphrase_table(selection: Selection, paraphraser: Paraphraser, columns: Names | None) -> Table:
    titles = chosen_columns(paraphraser.flat(selection.nothing()), columns, "paraphrases")
    return Table(selection, lambda found: paraphraser.flat(found).select(titles))


def write_paraphrases(
    selection: Selection,
    paraphraser: Paraphraser,
    target: Target,
    format_: str | None,
    columns: Names | None,
    colour: bool,
) -> int:
    format_ = chosen_format(format_, target, TABLE_FORMATS, "paraphrases")
    if columns is not None or format_ in tables.FLAT_FORMATS:
        return write_table(paraphrase_table(selection, paraphraser, columns), target, format_)
    if format_ == "jsonl":
        return write_rendered(selection, target, lambda found: tables.encode(paraphraser.nested(found), "jsonl"), iter)
    text = TextWriter(in_colour=colour)
    return write_rendered(selection, target, lambda found: encoded(_lines(paraphraser.objects(found), text)), iter)


def _lines(paraphrases: Iterable[Paraphrase], text: TextWriter) -> Iterator[str]:
    """What the user has just typed is not shown again."""
    for sentence, own in groupby(paraphrases, lambda one: one.sentence):
        indent = "" if sentence.file == TYPED_TEXT else "    "
        yield text.heading(sentence) if indent else ""
        for one in own:
            notes = [f"{one.score:.2f}"] if one.alternatives else []
            if one.omitted:
                notes.append(f"without {', '.join(one.omitted)}")
            yield f"{indent}{text.paint(one.phrase)} {ARROW} {text.paint(one.clause, 'cyan')}{text.note(*notes)}\n"
            for other in one.alternatives:
                yield f"{indent}    {ARROW} {text.paint(other.clause)}{text.note(f'{other.score:.2f}')}\n"


def write_nominalizations(results: Sequence[Nominalization], target: Target, format_: str | None) -> None:
    """Each format has a line for each clause."""
    format_ = chosen_format(format_, target, NOMINALIZATION_FORMATS, "noun phrases")
    if format_ == "text":
        phrases = ([one.phrase or "", *(other.phrase for other in one.alternatives)] for one in results)
        data = encoded("\t".join(map(printable, own)) + "\n" for own in phrases)
    elif format_ == "jsonl":
        records = (asdict(one) | {"alternatives": [other._asdict() for other in one.alternatives]} for one in results)
        data = encoded(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    else:
        rows = [_row(one) for one in results]
        schema = dict.fromkeys(Nominalization.__annotations__, pl.String) | {"score": pl.Float64}
        data = tables.encode(pl.DataFrame(rows, schema), format_, with_header=True)
    write_to(target, [data], ())


def _row(result: Nominalization) -> dict[str, object]:
    lists = {"alternatives": [other.phrase for other in result.alternatives], "omitted": result.omitted}
    return asdict(result) | {key: "; ".join(texts) or None for key, texts in lists.items()}
