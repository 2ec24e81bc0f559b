"""A user's own rules and noun-verb pairs."""

import re
from pathlib import Path

import pytest

import udq

EXAMPLES = Path(__file__).parent.parent / "examples"
SNAPPED = "Norvik/PROPN/2/nsubj snapped/VERB/0/root/snap up/ADP/2/compound:prt Quill/PROPN/2/obj"
PARENT = "Norvik/PROPN/4/nsubj is/AUX/4/cop/be the/DET/4/det parent/NOUN/0/root of/ADP/6/case Quill/PROPN/4/nmod"
NOUN = "Norvik/PROPN/3/nmod:poss 's/PART/1/case {}/NOUN/0/root of/ADP/5/case Quill/PROPN/3/nmod"
PRICED = f"{NOUN.format('acquisition')} (/PUNCT/7/punct cash/NOUN/3/appos )/PUNCT/7/punct"


def facts(corpus, pattern="nsubj V dobj"):
    return corpus.match(pattern).to_polars("nsubj,V.verb,V.via,dobj").rows()


@pytest.mark.parametrize("labeler", ["embedded", "none"])
def test_rules_give_words_a_verb_and_arguments(corpus, labeler):
    extended = corpus(SNAPPED, PARENT, rules=EXAMPLES / "rules.udq", labeler=labeler)
    assert facts(extended, "nsubj acquire|own dobj") == [
        ("Norvik", "acquire", "active", "Quill"),
        ("Norvik", "own", "nominal", "Quill"),
    ]
    assert facts(corpus(SNAPPED, PARENT, labeler=labeler), "nsubj acquire|own dobj") == []


def test_a_rule_adds_to_what_the_labeler_finds(corpus, write):
    rules = write("?n[lemma=acquisition] -[appos]-> ?x => ?n ~[obl:for]~> ?x")
    [frame] = corpus(PRICED, rules=rules).frames()
    assert (frame.verb, frame.via) == ("acquire", "nominal")
    assert [(word.role, word.id) for word in frame.args] == [("nsubj", 1), ("obj", 5), ("obl:for", 7)]


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        ("?v -[obj]-> ?o => ?v ~[objj]~> ?o", "line 2, column 24: objj would have no effect. Did you mean obj?"),
        ("?v -[obj]-> ?o => ?v ~[subject]~> ?o", "subject would have no effect"),
        ("?v ~[subjet]~> ?s => ?v ~[obj]~> ?s", "no rule concludes subjet. Did you mean subject?"),
        ("?v =[obj]=> ?o => ?v ~[nsubj]~> ?o", "frames come from the tree"),
        ("V dobj ?o => V ~[nsubj]~> ?o", "cannot search them"),
        ("?v -[obj]-> ?o", "=>"),
    ],
)
def test_mistakes_in_rules(corpus, write, rule, advice):
    with pytest.raises(udq.PatternError, match=re.escape(advice)):
        corpus(rules=write(f"# A rule.\n{rule}"))


@pytest.mark.parametrize(
    "saved",
    ["buyout\tacquire\nzorbage zorb", '\ufeffNoun,Verb\r\n"Buyout",acquire,event # a deal\r\n\r\nzorbage;zorb\r\n'],
)
def test_a_lexicon_adds_nouns_and_overrules(corpus, write, saved):
    trees = [NOUN.format("buyout"), NOUN.format("zorbage")]
    assert facts(corpus(*trees), "nsubj acquire|zorb dobj") == []
    assert facts(corpus(*trees, lexicon=write(saved)), "nsubj acquire|zorb dobj") == [
        ("Norvik", "acquire", "nominal", "Quill"),
        ("Norvik", "zorb", "nominal", "Quill"),
    ]


@pytest.mark.parametrize(("line", "advice"), [("buyout", "expected a noun"), ("acquire acquisition", "not the lemma")])
def test_mistakes_in_a_lexicon(corpus, write, line, advice):
    with pytest.raises(udq.InputError, match=f"words.tsv:2: .*{advice}"):
        corpus(lexicon=write(f"sale sell\n{line}", "words.tsv"))
