"""Sentences for other libraries, which are imported only when they are asked for."""

import numpy as np
lazy from conllu import TokenList, parse_token_and_metadata
lazy from networkx import MultiDiGraph

from udq.frames.analysis import Analysis
from udq.frames.tables import SCORE_DIGITS
from udq.reading.lines import COLUMNS
from udq.table.arrays import NONE
from udq.table.batch import Batch

NodeId = int | str


def node_id(written: str) -> NodeId:
    """A word's id is a number, and an empty node's a string such as "8.1"."""
    return written if "." in written else int(written)


def columns_of(batch: Batch, sentence: int) -> list[dict[str, str]]:
    rows = np.arange(batch.starts[sentence], batch.starts[sentence + 1])
    columns = [batch[name][rows].to_list() for name in COLUMNS]
    return [dict(zip(COLUMNS, values, strict=True)) for values in zip(*columns, strict=True)]


def token_list(text: str) -> TokenList:
    return parse_token_and_metadata(text, field_parsers={"misc": lambda fields, index: _misc(fields[index])})


def graph(analysis: Analysis, sentence: int) -> MultiDiGraph[NodeId]:
    batch = analysis.batch
    found: MultiDiGraph[NodeId] = MultiDiGraph()
    nodes = dict(enumerate(columns_of(batch, sentence), int(batch.starts[sentence])))
    ids = {row: node_id(columns["id"]) for row, columns in nodes.items()}
    for row, columns in nodes.items():
        name = analysis.column("name").at(row)
        found.add_node(ids[row], **{**columns, "id": ids[row], "name": name, **_of_predicate(analysis, row)})
    enhanced, arguments = analysis.enhanced, analysis.arguments
    layers = {
        "tree": (batch.head, np.arange(len(batch)), batch["deprel"]),
        "enhanced": (enhanced.head, enhanced.dependent, enhanced.label),
        "frame": (arguments.predicate, arguments.row, arguments.role),
    }
    for layer, (heads, dependents, labels) in layers.items():
        for arc in np.flatnonzero((batch.sentence[dependents] == sentence) & (heads != NONE)).tolist():
            found.add_edge(ids[heads[arc]], ids[dependents[arc]], label=labels.at(arc), layer=layer)
    return found


def _of_predicate(analysis: Analysis, row: int) -> dict[str, object]:
    """Empty for other words."""
    rows = np.array([row])
    via, verb, particle, negated = (analysis.at(key, rows).at(0) for key in ("via", "verb", "particle", "negated"))
    if not via:
        return {}
    score = round(float(analysis.scores(rows)[0]), SCORE_DIGITS)
    return {"verb": verb, "particle": particle or None, "via": via, "negated": negated == "yes", "score": score}


def _misc(items: str) -> dict[str, str | None] | None:
    """The library's own parser would cut `K=a=b` short."""
    parts = (item.partition("=") for item in items.split("|"))
    return None if items == "_" else {key: value if sign else None for key, sign, value in parts}
