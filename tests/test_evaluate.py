"""Scores against a gold file."""

import gzip
import json
from pathlib import Path

import pytest
from trees import conllu

import udq

EXAMPLES = Path(__file__).parent.parent / "examples"
SOLD = "Norvik/PROPN/2/nsubj sold/VERB/0/root/sell Quill/PROPN/2/obj to/ADP/5/case Orbit/PROPN/2/obl"
SALE = "Norvik/PROPN/3/nmod:poss 's/PART/1/case sale/NOUN/0/root of/ADP/5/case Quill/PROPN/3/nmod"
DESK = "the/DET/2/det desk/NOUN/0/root"


def answer(sent_id, id_, *arguments, **more):
    args = [{"role": role, "ids": ids} for role, *ids in arguments]
    return json.dumps({"sent_id": sent_id, "id": id_, "args": args, **more}) + "\n"


GOLD = (
    answer("s1", 2, ("nsubj", 1), ("dobj", 3), ("nmod:to", 4, 5), verb="sell")
    + answer("s2", 3, ("obl:to", 1), ("obj", 5), verb="sell", eventive=True)
    + answer("s3", 2, ("nsubj", 1), eventive=True)
)


def test_figures_for_each_kind_and_role(corpus, write):
    found = corpus(SOLD, SALE, DESK).evaluate(write(GOLD, "gold.jsonl"))
    assert list(found) == ["noun", "verb", "all"]
    assert (found["verb"].arguments.f1, found["verb"].exact, found["verb"].events) == (100, 100, None)
    nouns = found["noun"]
    assert nouns.arguments == udq.Scores(50, 33.3, 40, right=1, predicted=2, gold=3)
    assert (nouns.predicates, nouns.exact, nouns.verb_right, nouns.events.f1) == (2, 0, 100, 66.7)
    assert {role: (one.right, one.predicted, one.gold) for role, one in nouns.roles.items()} == {
        "nsubj": (0, 1, 1),
        "obj": (1, 1, 1),
        "obl:to": (0, 0, 1),
    }
    assert (found["all"].arguments.f1, found["all"].exact) == (72.7, 33.3)


@pytest.mark.parametrize(("more", "exact"), [({}, 0), ({"ignore": [5]}, 100), ({"roles": ["nsubj", "obj"]}, 100)])
def test_what_was_not_labelled_costs_nothing(corpus, write, more, exact):
    gold = write(answer("s1", 2, ("nsubj", 1), ("obj", 3), **more), "gold.jsonl")
    assert corpus(SOLD).evaluate(gold)["verb"].exact == exact


@pytest.mark.parametrize("indexed", [False, True])
def test_the_output_of_frames_is_a_gold_file(write, tmp_path, indexed):
    write(conllu(SOLD, SALE), "corpus/a.conllu")
    write(conllu(SALE, SOLD), "corpus/b.conllu")
    write((EXAMPLES / "sample.conllu").read_text().replace("# sent_id", "# was"), "corpus/c.conllu")
    corpus = udq.Corpus(tmp_path / "corpus")
    if indexed:
        corpus.index()
    count = corpus.frames().write(tmp_path / "gold.jsonl.gz")
    found = udq.Corpus((tmp_path / "corpus").rename(tmp_path / "moved")).evaluate(tmp_path / "gold.jsonl.gz")["all"]
    assert (found.predicates, found.arguments.f1, found.exact, found.verb_right) == (count, 100, 100, 100)


def test_the_command(run, write):
    saved = gzip.compress(("\ufeff" + GOLD.replace("\n", "\r\n\r\n")).encode())
    arguments = "evaluate", write(conllu(SOLD, SALE, DESK)), "--gold", write(saved, "gold.jsonl.gz")
    code, out, err = run(*arguments)
    assert (code, err) == (0, "")
    assert "noun predicates: 2, Relation-F1: 40.0, exact match: 0.0, verb right: 100.0, event F1: 66.7" in out
    assert ["obj", "100.0", "100.0", "100.0", "2", "2"] in map(str.split, out.splitlines())
    assert (
        json.loads(run(*arguments, "--format", "json", "--labeler", "none")[1])["noun"]["arguments"]["predicted"] == 0
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sale\tobj\t5\n", "expected one JSON object a line"),
        ("[1]\n", "expected JSON objects"),
        ('{"sent_id": "s2", "id": 3}\n', '"args" is missing'),
        (answer("s2", "3"), '"id" cannot be "3"'),
        (answer("s2", 3, ("ARG0", 1)), "there is no role 'ARG0'"),
        (answer("s2", 3, ("obj", "Quill")), "whole number"),
        (answer("s2", 3, ("obj", 9)), "has no word 9"),
        (answer("s9", 3), "no sentence s9"),
        (answer("s1", 2), "also in line 1"),
    ],
)
def test_mistakes_in_the_gold_file(corpus, write, line, cause):
    with pytest.raises(udq.InputError, match=f"gold.jsonl:2: .*{cause}"):
        corpus(SOLD, SALE).evaluate(write(answer("s1", 2) + line, "gold.jsonl"))


def test_sentences_of_one_id_are_not_confused(write):
    corpus = udq.Corpus([write(conllu(SOLD)), write(conllu(SALE))])
    with pytest.raises(udq.InputError, match="several sentences s1"):
        corpus.evaluate(write(answer("s1", 2), "gold.jsonl"))
