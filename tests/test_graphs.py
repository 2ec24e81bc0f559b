"""Metadata, empty nodes, and patterns that would be slow without a plan."""

import io
import json

import pytest
from trees import conllu, sentence

import udq
from udq.budget import Budget
from udq.reading import chunks, sieve, stream

TEA = "tea/NOUN/0/root"
DOCUMENTS = [
    "",
    "# newdoc id = d1\n# meta::genre = news\n# speaker = Ann\n",
    "",
    "# genre = quote\n",
    "#meta::year=1999\n",
    "# meta::genre = bio\n# newdoc id = d2\n",
    "# newdoc\n\n",
]
GAPPED = """1\tAnn\tAnn\tPROPN\t_\t_\t2\tnsubj\t2:nsubj\t_
2\tsings\tsing\tVERB\t_\t_\t0\troot\t0:root\t_
3\tBo\tBo\tPROPN\t_\t_\t2\tconj\t3.1:nsubj\t_
3.1\tsings\tsing\tVERB\t_\t_\t_\t_\t2:conj:and\t_
4\ttoo\ttoo\tADV\t_\t_\t3\torphan\t3.1:advmod\t_
"""
CROWD = " ".join(["n/NOUN/0/root", *(f"n{number}/NOUN/1/conj" for number in range(2, 61)), "red/ADJ/60/amod"])
TWELVE = "abcdefghijk"


@pytest.mark.parametrize("batch_bytes", [1, 1 << 20])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_documents_comments_carry_over(write, monkeypatch, batch_bytes, line_end):
    monkeypatch.setattr(stream, "BATCH_BYTES", batch_bytes)
    monkeypatch.setattr(chunks, "HEAD_BYTES", 1)
    monkeypatch.setattr(chunks.Source, "foreign_line", lambda self: None)
    text = "".join(comments + sentence(TEA, number) for number, comments in enumerate(DOCUMENTS))
    first = write(f"\ufeff# newdoc id = d0\n{conllu(TEA)}")
    corpus = udq.Corpus([first, write(text.replace("\n", line_end))])
    assert corpus.match("?x").to_polars("meta.newdoc_id,meta.genre,meta.speaker,meta.year").rows() == [
        ("d0", None, None, None),
        (None, None, None, None),
        ("d1", "news", "Ann", None),
        ("d1", "news", None, None),
        ("d1", "quote", None, None),
        ("d1", "news", None, "1999"),
        ("d2", "bio", None, None),
        (None, None, None, None),
    ]
    [match] = corpus.match("meta.doc_id = d1; meta.sent_id = 2")
    assert match.sentence.meta == {"newdoc_id": "d1", "genre": "news", "sent_id": "2", "text": "tea"}


def test_a_skipped_sentence_still_opens_its_document(write):
    text = "# newdoc id = d1\n# meta::genre = news\n" + conllu("milk/NOUN/0/root", TEA)
    assert udq.Corpus(write(text)).match("?x[lemma=tea]; meta.genre = /n.*/").count() == 1


def test_only_enhanced_edges_reach_empty_nodes(write):
    corpus = udq.Corpus(write(GAPPED))
    matches = corpus.match("?v =[nsubj]=> ?s")
    assert [(match["v"].id, match["s"].id) for match in matches] == [(2, 1), ("3.1", 3)]
    matches.write(out := io.BytesIO(), "jsonl")
    assert [json.loads(line)["captures"]["v"]["id"] for line in out.getvalue().splitlines()] == [2, "3.1"]
    assert corpus.match("?v[lemma=sing]").count() == corpus.match('"Bo" < "too"').count() == 1


def test_a_file_without_deps_is_reported(corpus):
    with pytest.warns(udq.CorpusWarning, match="DEPS column is empty"):
        assert corpus(TEA).match("?v =[nsubj]=> ?s").count() == 0


def test_symmetric_matches_can_come_once(corpus):
    matches = corpus("a/X/0/root b/X/1/conj c/X/1/conj d/X/1/conj").match("?h -> ?x; ?h -> ?y")
    assert matches.count() == 6
    assert matches.unique().to_polars("x,y").rows() == [("b", "c"), ("b", "d"), ("c", "d")]


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        (
            "; ".join(f"?top -[conj]-> ?{name}" for name in TWELVE) + "; " + " < ".join(f"?{name}" for name in TWELVE),
            49,
        ),
        ("; ".join(f"?top -[conj]-> ?{name}" for name in TWELVE) + "; ?k -[amod]-> _ -> _", 0),
        (
            "; ".join(f"?{name}[upos=NOUN]" for name in TWELVE)
            + "".join(f"; ?a.form = ?{name}.form" for name in "bcdefghijk"),
            0,
        ),
        ("?top" + " -[conj]-> _; ?top" * 11 + " -[conj]-> ?x -[amod]-> ?y", 1),
        ("?top -> ?x" + "; { ?x[upos=NOUN] } or { ?x -> _ } or { _ -> ?x }" * 20, 60),
        ("?a[upos=NOUN] << ?b[upos=NOUN] <2< ?c[upos=ADJ]", 117),
    ],
)
def test_no_product_is_formed_and_then_filtered(corpus, pattern, count):
    assert Budget(partial_matches=4000).passed_to(udq.Matches.count)(corpus(CROWD).match(pattern)) == count


def test_the_plan_starts_from_the_rarest_node(corpus):
    plan = corpus(CROWD).match("?before < ?x -> ?y[upos=ADJ]; ?before; not { ?y -> _ }").explain()
    steps = [line.split() for line in plan.splitlines() if "scan" in line or "join" in line]
    assert [step[:4] for step in steps[:2]] == [["1", "scan", "for", "?y:"], ["0", "join", "_3:", "?y"]]
    assert len(steps) == 4
    assert "one of: acquire, acquirer, acquiring, acquisition" in corpus().match("acquire").explain()


def test_sentences_are_sifted_only_by_labels_that_stay(write, monkeypatch):
    monkeypatch.setattr(sieve, "_FEW_LINES", 0)
    ud2 = "eat/VERB/0/root tea/NOUN/1/obj"
    for trees in ([ud2, TEA, ud2], [ud2, TEA, ud2.replace("obj", "dobj")], [ud2, TEA, ud2.replace("obj", "OBJ")]):
        assert udq.Corpus(write(conllu(*trees))).match("?v[upos=VERB] -[obj]-> ?o").count() == 2


def test_an_empty_search_gets_hints(run, write):
    path = write("# meta::genre = news\n" + GAPPED.replace("VERB\t_\t_", "VERB\t_\tTense=Pres"))
    code, _, err = run("match", "meta.gnre = news; ?v[Tense=Present, lemma=sings] -[nsubj:x]-> _", path)
    assert code == 1
    assert [line.rpartition("mean ")[2] for line in err.splitlines()] == [
        "meta.genre?",
        "Pres?",
        "sing for sings?",
        "nsubj?",
    ]


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [
        ("?x[lemma=loo*]", "Did you mean /loo.*/?"),
        ("look_for", "write look obl:for"),
        ("saw", "Did you mean see for saw?"),
        ("V obl:fro", "Did you mean for?"),
        ("?v -[obl:for]-> ?x", '-[obl]-> ?x -[case]-> "for"'),
    ],
)
def test_hints(corpus, pattern, advice):
    [hint] = corpus("look/VERB/0/root for/ADP/3/case tea/NOUN/1/obl", "saw/VERB/0/root/see").match(pattern).hints()
    assert advice in hint
