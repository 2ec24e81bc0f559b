"""Describes the matches or frames of a batch as a table with the shape of `--format jsonl`."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from udq.engine.bindings import SENTENCE, Bindings
from udq.engine.compiler import Query
from udq.frames.analysis import Analysis
from udq.frames.phrases import phrase_spans
from udq.frames.tables import SCORE_DIGITS
from udq.table.arrays import NONE, Floats, Ints, Mask
from udq.table.column import Column

Spans = tuple[Ints, Ints]


@dataclass(frozen=True)
class Found:
    """The results of one batch. `sentences` has the batch's sentence for each row of `table`."""

    table: pl.DataFrame
    analysis: Analysis
    sentences: Ints
    spans: Mapping[str, Spans]
    """The first and last row of each capture's text."""

    def __len__(self) -> int:
        return len(self.sentences)

    def head(self, count: int) -> "Found":
        spans = {name: (first[:count], last[:count]) for name, (first, last) in self.spans.items()}
        return Found(self.table.head(count), self.analysis, self.sentences[:count], spans)


def describe_matches(query: Query, matches: Bindings, analysis: Analysis) -> Found:
    spans = {name: _spans(name, query, matches, analysis) for name in query.captures}
    captures = [_capture(analysis, matches[name], spans[name], name in query.predicates).alias(name) for name in spans]
    nested = pl.DataFrame(captures).to_struct() if captures else pl.Series([{}] * len(matches))
    table = _sentences(analysis, matches[SENTENCE]).with_columns(captures=nested)
    return Found(table, analysis, matches[SENTENCE], spans)


def describe_frames(analysis: Analysis) -> Found:
    rows = np.sort(analysis.frames.predicates.row)
    arguments = analysis.frames.arguments
    described = _words(analysis, arguments.row, *phrase_spans(analysis, arguments.row, arguments.predicate))
    described = described.select(
        pl.lit(arguments.role.to_series()).alias("role"), "id", "text", "span", "name", "referent",
        pl.lit(_scores(arguments.score)).alias("score"),
    )  # fmt: skip
    grouped = pl.DataFrame({"row": arguments.predicate, "args": described.to_struct()})
    grouped = grouped.group_by("row").agg("args")
    args = pl.DataFrame({"row": rows}).join(grouped, on="row", how="left", maintain_order="left")["args"]
    sentences = analysis.batch.sentence[rows]
    own = pl.DataFrame({"id": analysis.batch.id[rows], "form": analysis.batch["form"][rows].to_series()})
    table = _sentences(analysis, sentences).drop("text").hstack(own).hstack(_predicates(analysis, rows))
    return Found(table.with_columns(args.fill_null([])), analysis, sentences, {})


def _sentences(analysis: Analysis, sentences: Ints) -> pl.DataFrame:
    store = analysis.batch.store
    distinct, index = np.unique(sentences, return_inverse=True)
    stored = analysis.batch.stored_sentences[distinct]
    table = pl.DataFrame(
        {
            "file": store.files(stored).to_series(),
            "line": store.lines(stored),
            "sent_id": pl.Series(store.comment("sent_id", stored), dtype=pl.String),
            "text": analysis.writing.text.gather(distinct),
        }
    )
    return table.with_columns(pl.col("sent_id").fill_null(pl.format("line-{}", "line")))[index]


def _spans(name: str, query: Query, matches: Bindings, analysis: Analysis) -> Spans:
    """A capture that is absent gets the span of some word, which is never shown."""
    rows = np.maximum(matches[name], 0)
    if name in query.predicates:
        return rows, rows
    if name in query.argument_of:
        return phrase_spans(analysis, rows, matches.get(query.argument_of[name]))
    first, last = phrase_spans(analysis, rows, np.full(len(rows), NONE))
    is_verb = analysis.batch["upos"].isin("VERB", "AUX")[rows]  # Its phrase would be the whole clause.
    return np.where(is_verb, rows, first), np.where(is_verb, rows, last)


def _capture(analysis: Analysis, rows: Ints, spans: Spans, is_predicate: bool) -> pl.Series:
    table = _words(analysis, rows, *spans)
    table = table.hstack(_predicates(analysis, rows)) if is_predicate else table
    return table.to_struct().gather(_unless(rows == NONE, np.arange(len(rows))))


def _words(analysis: Analysis, rows: Ints, first: Ints, last: Ints) -> pl.DataFrame:
    batch, referent = analysis.batch, analysis.referent[rows]
    table = pl.DataFrame(
        {
            "id": batch.id[rows],
            **{key: batch[key][rows].to_series() for key in ("form", "lemma", "upos")},
            "text": analysis.writing.phrases(first, last),
            "span": pl.Series(np.stack([batch.id[first], batch.id[last]], axis=1)).arr.to_list(),
            "name": analysis.column("name")[rows].to_series(),
        }
    )
    return table.with_columns(referent=_unless(referent == NONE, batch.id[referent]))


def _predicates(analysis: Analysis, rows: Ints) -> pl.DataFrame:
    columns = {key: _or_null(analysis.column(key)[rows]) for key in ("verb", "particle", "via", "negated")}
    table = pl.DataFrame({**columns, "score": _scores(analysis.score[rows])})
    return table.with_columns(pl.col("negated") == "yes")


def _scores(scores: Floats) -> pl.Series:
    return pl.Series(scores, nan_to_null=True).cast(pl.Float64).round(SCORE_DIGITS)


def _or_null(column: Column) -> pl.Series:
    return column.to_series().replace("", None)


def _unless(is_null: Mask, values: Ints) -> pl.Series:
    return pl.Series(values).scatter(np.flatnonzero(is_null), None)
