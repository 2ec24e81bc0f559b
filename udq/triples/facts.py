"""Equal tuples merged into facts, and the graph of those."""

from collections.abc import Iterable

lazy import polars as pl
lazy from networkx import MultiDiGraph

from udq.results.found import Found
from udq.triples.qualifiers import QUALIFIERS
from udq.triples.tables import nested

NORMAL = ("subject", "verb", "object", "detail")
_CAPITAL_BY_PLACE = r"^(The|An?|This|That|He|She|It|We|They|His|Her|Its|Their|According) "
"""Else "The bank said" and "…, the bank said" would be two facts."""


def mentions(found: Found) -> pl.DataFrame:
    source = pl.struct(*found.shape.place).alias("sources")
    return nested(found).select(pl.col("normal").struct.unnest(), *QUALIFIERS, "confidence", source)


def merged(parts: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """The commonest first. A sentence counts once for a fact, and a fact has the best confidence of its tuples."""
    attribution = pl.col("attribution")
    in_lower_case = attribution.str.head(1).str.to_lowercase() + attribution.str.slice(1)
    table = pl.concat(parts).with_columns(
        pl.col("modality").str.to_lowercase(),
        attribution=pl.when(attribution.str.contains(_CAPITAL_BY_PLACE)).then(in_lower_case).otherwise(attribution),
    )
    facts = table.group_by(*NORMAL, *QUALIFIERS, maintain_order=True).agg(
        pl.col("confidence").max(), pl.col("sources").unique(maintain_order=True)
    )
    counted = facts.select(pl.col("sources").list.len().cast(pl.Int64).alias("count"), pl.all())
    return counted.sort("count", descending=True, maintain_order=True)


def flat_facts(facts: pl.DataFrame) -> pl.DataFrame:
    """With the sources as `file:line`, in one cell."""
    place = pl.format("{}:{}", pl.element().struct["file"], pl.element().struct["line"])
    return facts.with_columns(pl.col("sources").list.eval(place).list.join("; "))


def is_asserted() -> pl.Expr:
    return ~(pl.col("negated") | pl.col("question")) & pl.all_horizontal(
        pl.col("modality", "condition", "attribution").is_null()
    )


def label() -> pl.Expr:
    """The verb with all that qualifies it, for where only one string can be shown."""
    said = pl.concat_str(pl.when("negated").then(pl.lit("not")), "verb", separator=" ", ignore_nulls=True)
    asked = pl.when("question").then(pl.lit("question"))
    context = pl.concat_str("detail", "modality", "condition", asked, "attribution", separator=", ", ignore_nulls=True)
    return pl.when(context == "").then(said).otherwise(pl.format("{} [{}]", said, context)).alias("label")


def graph(facts: pl.DataFrame) -> MultiDiGraph[str]:
    """A subject or object that the text leaves open is a node of its own, without a name."""
    found: MultiDiGraph[str] = MultiDiGraph()
    table = facts.with_columns(label(), asserted=is_asserted())
    for number, fact in enumerate(table.iter_rows(named=True)):
        names = [fact.pop(end) for end in ("subject", "object")]
        unnamed = iter((f"_:{number}", f"_:{number}.2"))
        nodes = [next(unnamed) if name is None else name for name in names]
        found.add_nodes_from((node, {"label": name or ""}) for node, name in zip(nodes, names, strict=True))
        found.add_edge(*nodes, **{key: value for key, value in fact.items() if value is not None})
    return found
