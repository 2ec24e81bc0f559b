"""Tuples as tables: nested as in `--format jsonl`, flat, and as the slots of a line of text."""

import numpy as np
lazy import polars as pl

from udq.results.cells import Cells, lists_of, table_of, with_nulls
from udq.results.fields import Fields
from udq.results.found import Found
from udq.table.arrays import NONE, Ints
from udq.triples.describing import Described, Phrases
from udq.triples.normal import normal_form
from udq.triples.qualifiers import QUALIFIERS, Qualifiers
from udq.triples.wording import Wording

SLOTS = ("subject", "relation", "object")
_ENDS = ("start", "end")


def nested(found: Found) -> pl.DataFrame:
    return _nested(Described(found))


def flat(found: Found) -> pl.DataFrame:
    """Extra arguments of the same kind share a cell."""
    table, keys = nested(found), ("id", *_ENDS, *found.shape.offsets)

    def of_kind(kind: str | None) -> pl.Expr:
        own = pl.element().filter(pl.element().struct["kind"].eq_missing(kind)).struct["text"]
        return pl.col("extras").list.eval(own).list.join("; ").replace("", None).alias(kind or "other")

    def field(slot: str, key: str) -> pl.Expr:
        struct = pl.col(slot).struct
        value = struct["span"].list.get(_ENDS.index(key)) if key in _ENDS else struct[key]
        return value.alias(f"{slot}.{key}")

    return table.select(
        *found.shape.place,
        *(pl.col(slot).struct["text"].alias(slot) for slot in SLOTS),
        *map(of_kind, ("time", "place", None)),
        pl.col("normal").struct.unnest().name.prefix("normal."),
        "via",
        *QUALIFIERS,
        "confidence",
        *(field(slot, key) for slot in SLOTS for key in keys),
        "text",
    )


def spelled(found: Found) -> pl.DataFrame:
    """With `context`, which has every qualifier that the slots do not show."""
    described = Described(found)
    table, qualifiers = _nested(described), Qualifiers(described)
    subject, relation, object_ = (pl.col(slot).struct["text"] for slot in SLOTS)
    relation = pl.when(pl.Series(described.is_bare_noun)).then(pl.col("normal").struct["verb"]).otherwise(relation)
    context = pl.concat_str(
        pl.when(pl.col("negated") & ~pl.Series(qualifiers.shows_negation())).then(pl.lit("not")),
        pl.when(~pl.Series(qualifiers.shows_modality())).then("modality"),
        "condition",
        pl.when("question").then(pl.lit("question")),
        "attribution",
        separator=", ",
        ignore_nulls=True,
    )
    return table.select(
        "file",
        "line",
        "sent_id",
        "text",
        "confidence",
        *(_meant(slot).alias(f"{slot}_meant") for slot in ("subject", "object")),
        subject=subject,
        relation=relation,
        object=object_,
        extras=pl.col("extras").list.eval(pl.element().struct["text"]),
        context=context.replace("", None),
    )


def _meant(slot: str) -> pl.Expr:
    return pl.when(pl.col(slot).struct["referent"].is_not_null()).then(pl.col(slot).struct["name"])


def _nested(described: Described) -> pl.DataFrame:
    found, fields = described.found, Fields(described.found)
    owner, extras = described.extras
    qualifiers = Qualifiers(described).cells()
    heads = np.where(described.relation.first == NONE, NONE, described.anchor)
    return table_of({key: fields[key] for key in (*found.shape.place, "text")}).with_columns(
        subject=_phrases(found, described.subject),
        relation=table_of(_placed(found, heads, described.relation)).to_struct(),
        object=_phrases(found, described.object),
        extras=lists_of(_phrases(found, extras), owner, len(found)),
        normal=table_of(normal_form(described)).to_struct(),
        **table_of({"via": Cells(described.via), **qualifiers, "confidence": described.confidence}).to_dict(),
    )


def _phrases(found: Found, phrases: Phrases) -> pl.Series:
    referents = Cells(found.analysis.batch.id[phrases.referents], phrases.referents == NONE)
    more = {"name": Cells(phrases.names), "referent": referents, "kind": Cells.or_null(phrases.kinds)}
    return with_nulls(
        table_of(_placed(found, phrases.heads, phrases.wording) | more).to_struct(), phrases.heads == NONE
    )


def _placed(found: Found, heads: Ints, wording: Wording) -> dict[str, Cells]:
    batch, is_absent = found.analysis.batch, heads == NONE
    ends = np.maximum(np.stack([wording.first, wording.last], axis=1), 0)
    cells = {
        "text": Cells(wording.texts),
        "id": Cells(batch.id[heads], is_absent),
        "span": Cells(batch.id[ends], is_absent),
    }
    for key, rows in zip(found.shape.offsets, ends.T, strict=False):
        characters = batch.characters(rows, at_end=key == "end_char")
        cells[key] = Cells(characters, is_absent | (characters == NONE))
    return cells
