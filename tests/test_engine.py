"""Random patterns over random graphs give the same matches as the reference matcher."""

import random
from itertools import count

import networkx as nx
import pytest
import reference

import udq
from udq.engine import planner, solver
from udq.index import build
from udq.reading import chunks, sieve, stream
from udq.results import found

VALUES = {"upos": ["NOUN", "VERB", "ADJ"], "lemma": ["tea", "cup", "pour"], "Number": ["Sing", "Plur"]}
LABELS = ["nsubj", "nsubj:pass", "obj", "conj"]
GENRES = ["news", "bio"]
STEPS = {(1, 1): "", (1, None): "+", (0, None): "*", (2, 2): "{2}", (0, 2): "{0,2}", (2, None): "{2,}"}
DISTANCES = {(1, 1): "<", (1, None): "<<", (1, 2): "<2<", (2, 3): "<2..3<", (2, None): "<2..<"}


def random_graph(rng, number, genre):
    graph = nx.MultiDiGraph(sent_id=f"s{number}", genre=genre)
    words = list(range(1, rng.randint(1, 6) + 1))
    for word in words:
        for node in [word, f"{word}.1"] if rng.random() < 0.12 else [word]:
            graph.add_node(node, **{key: rng.choice(values) for key, values in VALUES.items()})
            if rng.random() < 0.4:
                del graph.nodes[node]["Number"]
    attached = rng.sample(words, len(words))
    for place, word in enumerate(attached[1:], 1):
        graph.add_edge(rng.choice(attached[:place]), word, layer="tree", label=rng.choice(LABELS))
    for _ in range(rng.randint(0, 2 * len(graph))):
        graph.add_edge(rng.choice(list(graph)), rng.choice(list(graph)), layer="enhanced", label=rng.choice(LABELS))
    return graph


def random_corpus(rng):
    graphs, lines, genre = [], [], None
    for number in range(14):
        if rng.random() < 0.3:
            genre = rng.choice([*GENRES, None])
            lines += [f"# newdoc id = d{number}", *([f"# meta::genre = {genre}"] if genre else [])]
        graphs.append(graph := random_graph(rng, number, genre))
        lines.append(f"# sent_id = s{number}")
        for node, word in graph.nodes(data=True):
            arcs = [(arc["layer"], head, arc["label"]) for head, _, arc in graph.in_edges(node, data=True)]
            root = (0, "root") if isinstance(node, int) else "__"
            head, label = next((arc[1:] for arc in arcs if arc[0] == "tree"), root)
            deps = "|".join(f"{head}:{label}" for layer, head, label in arcs if layer == "enhanced") or "0:root"
            feats = f"Number={word['Number']}" if "Number" in word else "_"
            columns = [node, word["lemma"], word["lemma"], word["upos"], "_", feats, head, label, deps, "_"]
            lines.append("\t".join(map(str, columns)))
        lines.append("")
    return graphs, "\n".join([*lines, ""])


def random_pattern(rng, anonymous, depth=0):
    def node():
        return f"_{next(anonymous)}" if rng.random() < 0.15 else rng.choice("abcd"[: 3 + bool(depth)])

    def statement():
        kinds = {"edge": 5, "test": 2, "order": 2, "same": 1.5, "meta": 0.4, "word": 0.5}
        kinds |= dict.fromkeys(reference.BLOCKS, 1.5 if depth < 2 else 0)
        [kind] = rng.choices(list(kinds), list(kinds.values()))
        key, is_equal = rng.choice(list(VALUES)), rng.random() < 0.7
        match kind:
            case "edge":
                labels = rng.sample([*LABELS, "nsubj:*", "*", "*"], rng.randint(1, 2))
                steps = rng.choice([(1, 1)] * 8 + list(STEPS))
                return kind, node(), rng.choice(["tree", "tree", "enhanced"]), labels, steps, node()
            case "test":
                return kind, node(), key, is_equal, rng.sample(VALUES[key], rng.randint(1, 2))
            case "order":
                return kind, node(), rng.choice(list(DISTANCES)), node()
            case "same":
                return kind, rng.choice("abc"), key, is_equal, rng.choice("abc"), key
            case "meta":
                return kind, "genre", is_equal, [rng.choice(GENRES)]
            case "word":
                return kind, node()
            case "or":
                return kind, [random_pattern(rng, anonymous, depth + 1) for _ in range(2)]
        return kind, random_pattern(rng, anonymous, depth + 1)

    return [statement() for _ in range(rng.randint(1, 2 if depth else 4))]


def written(pattern):
    def node(name):
        return "_" if name.startswith("_") else f"?{name}"

    def statement(one):
        match one:
            case ("edge", x, layer, labels, steps, y):
                arrow = "-[{}]{}->" if layer == "tree" else "=[{}]{}=>"
                return f"{node(x)} {arrow.format('|'.join(labels), STEPS[steps])} {node(y)}"
            case ("test", x, key, is_equal, values):
                return f"{node(x)}[{key}{'=' if is_equal else '!='}{'|'.join(values)}]"
            case ("order", x, distance, y):
                return f"{node(x)} {DISTANCES[distance]} {node(y)}"
            case ("same", x, x_key, is_equal, y, y_key):
                return f"?{x}.{x_key} {'=' if is_equal else '!='} ?{y}.{y_key}"
            case ("meta", key, is_equal, values):
                return f"meta.{key} {'=' if is_equal else '!='} {values[0]}"
            case ("word", x):
                return node(x)
            case ("or", branches):
                return " or ".join(f"{{ {written(branch)} }}" for branch in branches)
        return f"{one[0]} {{ {written(one[1])} }}"

    return "; ".join(map(statement, pattern))


def use_small_batches(monkeypatch, size):
    """Small limits also bring in the joins and the splitting that only large batches would get."""
    monkeypatch.setattr(stream, "BATCH_BYTES", size)
    monkeypatch.setattr(build, "SHARD_BYTES", size)
    monkeypatch.setattr(chunks, "HEAD_BYTES", 200)
    monkeypatch.setattr(sieve, "_FEW_LINES", 0)
    monkeypatch.setattr(planner, "_FEW_ROWS", 0)
    monkeypatch.setattr(solver, "PARTIAL_MATCHES_AT_ONCE", 40)
    monkeypatch.setattr(found, "MATCHES_AT_ONCE", 50)


@pytest.mark.parametrize(("batch_bytes", "is_indexed"), [(None, False), (1500, False), (300, False), (1500, True)])
@pytest.mark.parametrize("seed", range(5))
def test_the_engine_agrees_with_the_reference(write, monkeypatch, seed, batch_bytes, is_indexed):
    if batch_bytes:
        use_small_batches(monkeypatch, batch_bytes)
    rng = random.Random(seed)
    graphs, text = random_corpus(rng)
    corpus, with_matches = udq.Corpus(write(text)), 0
    if is_indexed:
        corpus.index()
    while with_matches < 15:
        pattern = random_pattern(rng, count())
        try:
            table = corpus.match(written(pattern)).to_polars()
        except udq.PatternError as error:
            assert "only compared" in error.message or "absent from some" in error.message, written(pattern)
            continue
        ids = [name for name in table.columns if name.endswith(".id")]
        got = [
            (row["sent_id"], sorted((name[:-3], str(row[name])) for name in ids if row[name] is not None))
            for row in table.iter_rows(named=True)
        ]
        expected = [
            (graph.graph["sent_id"], sorted((name, str(node)) for name, node in match))
            for graph in graphs
            for match in reference.matches(pattern, graph)
        ]
        assert [sent_id for sent_id, _ in got] == [sent_id for sent_id, _ in expected], written(pattern)
        assert sorted(got) == sorted(expected), written(pattern)
        assert corpus.match(written(pattern)).count() == len(expected), written(pattern)
        with_matches += bool(expected)
