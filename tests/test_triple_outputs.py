"""The formats of tuples, and merged facts."""

import csv
import io
import json

import networkx as nx
import polars as pl
import pytest
import rdflib
from test_triples import NORMAL, QUALIFIED
from trees import conllu

import udq

ACTIVE = "IBM/PROPN/2/nsubj acquired/VERB/0/root/acquire Lotus/PROPN/2/obj"
PASSIVE, NOMINAL = NORMAL[0][0], NORMAL[1][0]
[DENIED] = [tree for tree, _ in QUALIFIED if "denied" in tree and "that" in tree]
FORMATS = ("text", "jsonl", "tsv", "csv", "parquet", "carb", "nt", "graphml")


def written(triples, format_):
    triples.write(out := io.BytesIO(), format_)
    return str(pl.read_parquet(out.getvalue()).rows()) if format_ == "parquet" else out.getvalue().decode()


@pytest.mark.parametrize("format_", FORMATS)
def test_every_format_keeps_the_qualifiers(corpus, format_):
    for tree, qualifiers in QUALIFIED[4::4]:
        found = corpus(tree).triples("acquire|buy dobj")
        [sentence] = {triple.sentence.text for triple in found}
        text = written(found, format_).replace(sentence, "")
        assert all(value in text for value in qualifiers.values() if isinstance(value, str))


def test_carb(corpus):
    rows = [line.split("\t") for line in written(corpus(DENIED).triples(), "carb").splitlines()]
    assert [row[2:] for row in rows] == [
        ["denied", "IBM", "that it had acquired Lotus"],
        ["had acquired", "it", "Lotus", "C: IBM denied"],
    ]
    assert all(row[0] == "IBM denied that it had acquired Lotus" and 0 < float(row[1]) < 1 for row in rows)


def test_the_tables_agree(corpus):
    triples = corpus(ACTIVE, NOMINAL, DENIED).triples()
    objects = [(one.relation.text, one.normal.verb, one.attribution, one.confidence) for one in triples]
    assert triples.to_polars("relation,normal.verb,attribution,confidence").rows() == objects
    lines = map(json.loads, written(triples, "jsonl").splitlines())
    assert [
        (one["relation"]["text"], one["normal"]["verb"], one["attribution"], one["confidence"]) for one in lines
    ] == objects
    assert [row["relation"] for row in csv.DictReader(io.StringIO(written(triples, "csv")))] == [
        one[0] for one in objects
    ]
    assert [one.confidence for one in triples.limit(2)] == [one[3] for one in objects[:2]]
    assert len(list(triples.sample(3))) == 3


def test_merging_keeps_a_denial_apart(corpus):
    facts = corpus(ACTIVE, PASSIVE, NOMINAL, DENIED).triples().merge().filter(verb="acquire")
    assert facts.select("count", "subject", "object", "attribution").rows() == [
        (3, "IBM", "Lotus", None),
        (1, "IBM", "Lotus", "IBM denied"),
    ]
    assert [source["sent_id"] for source in facts["sources"][0]] == ["s1", "s2", "s3"]


def test_graphs(corpus):
    triples = corpus(ACTIVE, PASSIVE, DENIED).triples("nsubj acquire dobj")
    for graph in (triples.to_networkx(), nx.parse_graphml(written(triples, "graphml"))):
        assert [
            (*edge[:2], edge[2]["label"], edge[2]["count"], edge[2]["asserted"]) for edge in graph.edges(data=True)
        ] == [
            ("IBM", "Lotus", "acquire", 2, True),
            ("IBM", "Lotus", "acquire [IBM denied]", 1, False),
        ]


def test_an_absent_subject_and_object_are_two_nodes(corpus):
    graph = corpus("Go/VERB/0/root/go").triples("V").to_networkx()
    assert [label for _, label in graph.nodes(data="label")] == ["", ""]


def test_rdf_asserts_only_what_the_text_does(corpus):
    fact = tuple(rdflib.URIRef(f"urn:udq:{name}") for name in ("entity:IBM", "relation:acquire", "entity:Lotus"))
    assert fact in rdflib.Graph().parse(data=written(corpus(ACTIVE).triples(), "nt"), format="nt")
    doubted = corpus(*(tree for tree, _ in QUALIFIED)).triples("acquire|buy dobj")
    graph = rdflib.Graph().parse(data=written(doubted, "nt"), format="nt")
    assert not [verb for verb in graph.predicates() if "urn:udq:relation" in verb]
    assert (None, rdflib.RDF.predicate, fact[1]) in graph


def test_words_stay_text(corpus):
    name = '=<a>&"\\\x1b'
    triples = corpus(f"{name}/PROPN/2/nsubj acquired/VERB/0/root/acquire Lotus/PROPN/2/obj").triples()
    assert rdflib.Literal(name) in rdflib.Graph().parse(data=written(triples, "nt"), format="nt").objects()
    assert list(nx.parse_graphml(written(triples, "graphml"))) == [name.replace("\x1b", "\ufffd"), "Lotus"]
    assert next(csv.DictReader(io.StringIO(written(triples, "csv"))))["subject"] == f"'{name}"
    assert "\x1b" not in written(triples, "text")


@pytest.mark.parametrize("format_", FORMATS)
def test_nothing_found(corpus, format_):
    triples = corpus("Hello/INTJ/0/root").triples()
    assert triples.write(io.BytesIO(), format_) == 0
    assert format_ == "carb" or triples.write_merged(io.BytesIO(), format_) == 0


def test_the_command(run, write, tmp_path):
    path = write(conllu(ACTIVE, PASSIVE))
    assert run("triples", path, "--merge") == (0, f"2  (IBM; acquire; Lotus)  {path}:1 \N{HORIZONTAL ELLIPSIS}\n", "")
    assert run("triples", path, "--merge", "--columns", "count,verb", "--format", "csv")[1] == "count,verb\n2,acquire\n"
    assert run("triples", path, "--merge", "-o", tmp_path / "f.parquet")[0] == 0
    assert pl.read_parquet(tmp_path / "f.parquet")["count"].to_list() == [2]
    code, _, err = run("triples", path, "--style", "compact", "--pattern", "nsubj V")
    assert (code, "does not go with a pattern" in err) == (2, True)


def test_an_index_gives_the_same(write):
    path = write(conllu(*(tree for tree, _ in QUALIFIED)))
    before = written(udq.Corpus(path).triples(), "jsonl")
    udq.Corpus(path).index()
    assert written(udq.Corpus(path).triples(), "jsonl") == before


def test_a_table_of_tuples_has_the_fields_of_captures(corpus):
    tuples = corpus(ACTIVE).triples("?buyer nsubj acquire dobj ?target (obl:for ?price)?")
    assert tuples.to_polars("buyer,relation,target.upos,price.text").rows() == [("IBM", "acquired", "PROPN", None)]
    with pytest.raises(udq.UdqError, match="seller is not a column of tuples"):
        tuples.to_polars("seller")


def test_a_capital_at_the_start_of_a_sentence_makes_no_other_fact(run, write):
    said = "{}/PRON/2/nsubj said/VERB/0/root/say IBM/PROPN/4/nsubj acquired/VERB/2/ccomp/acquire Lotus/PROPN/4/obj"
    path = write(conllu(said.format("She"), said.format("she")))
    assert run("triples", path, "-e", "nsubj acquire dobj", "--merge", "--count") == (0, "1\n", "")
