"""From a folder of news to a table and a picture of who acquired whom: python examples/acquisitions.py examples/news

It needs matplotlib and the extra `text`, and writes acquisitions.csv and acquisitions.svg.
"""

import sys

import networkx as nx
import polars as pl
from matplotlib.figure import Figure

import udq

PATTERN = "?buyer[upos=PROPN|PRON] nsubj acquire|buy|purchase|take_over dobj ?target[upos=PROPN]"
LINES = {"done": "solid", "planned": "dashed", "denied": "dotted"}


def deals(folder):
    is_denied = pl.col("negated") | pl.col("attribution").str.contains("(?i)den[iy]")
    is_open = pl.col("question") | pl.any_horizontal(pl.col("modality", "condition").is_not_null())
    status = pl.when(is_denied).then(pl.lit("denied")).when(is_open).then(pl.lit("planned")).otherwise(pl.lit("done"))
    facts = udq.Corpus(folder).triples(PATTERN).merge().rename({"subject": "buyer", "object": "target"})
    # A pronoun without an antecedent in its sentence names nobody.
    named = facts.filter(pl.col("buyer").str.contains(r"^\p{Lu}."), pl.col("target").str.contains(r"^\w"))
    totals = named.group_by("buyer", "target", status.alias("status")).agg(mentions=pl.col("count").sum())
    return totals.sort("mentions", "buyer", "target", descending=[True, False, False])


def draw(table, path):
    graph = nx.DiGraph((row["buyer"], row["target"], row) for row in table.reverse().iter_rows(named=True))
    places = nx.circular_layout(graph)
    axes = Figure(figsize=(9, 6)).subplots()
    for status, line in LINES.items():
        edges = [(buyer, target) for buyer, target, own in graph.edges(data="status") if own == status]
        nx.draw_networkx_edges(graph, places, edges, style=line, node_size=2500, arrowsize=18, ax=axes)
        axes.plot([], [], color="black", linestyle=line, label=status)
    box = {"boxstyle": "round", "facecolor": "lightyellow"}
    nx.draw_networkx_labels(graph, places, bbox=box, font_size=9, clip_on=False, ax=axes)
    axes.legend(loc="lower right", frameon=False)
    axes.set(title="Who acquired whom", frame_on=False)
    axes.figure.savefig(path)


if __name__ == "__main__":
    table = deals(sys.argv[1:])
    table.write_csv("acquisitions.csv")
    draw(table.head(12), "acquisitions.svg")
    print(table)
