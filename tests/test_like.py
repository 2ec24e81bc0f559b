"""Query by example."""

import pytest
from explored import PATTERN, TEXT

import udq
from udq.search.example import read_example

pytestmark = [pytest.mark.usefixtures("with_parser"), pytest.mark.filterwarnings("ignore::DeprecationWarning:torch")]


@pytest.mark.parametrize(
    ("example", "pattern"),
    [
        ("[buyer IBM] acquired [target Lotus]", PATTERN),
        ("[buyer IBM]'s acquisition of [target Lotus]", PATTERN),
        ("Last year, [target a small firm] was quickly acquired by [buyer the new owners].", PATTERN),
        ("[buyer: IBM] acquired [?target Lotus] for [price $3 billion]", f"{PATTERN} obl:for ?price"),
        ("[IBM] acquired [the firm]", "?s nsubj acquire dobj ?o"),
        ("IBM acquired Lotus", "?s nsubj acquire dobj ?o"),
        ("IBM acquired [target Lotus]", "acquire dobj ?target"),
        ("[s IBM] [v acquired] [o Lotus]", "?s nsubj V dobj ?o"),
        ("[a IBM] did not take over [b Lotus]", "?a nsubj take_over[negated=yes] dobj ?b"),
        ("[s IBM] said it acquired [o Lotus]", "?s nsubj V:say ccomp V2; V2:acquire dobj ?o"),
        ("IBM [v acquired] Lotus", "V"),
        ("[Buyer: IBM] acquired [Target: Lotus]", "?Buyer nsubj acquire dobj ?Target"),
        ("a [a red] [n car]", "?n -[amod]-> ?a"),
        (
            "[x Paris] is the capital of [y France]",
            "?_capital[lemma=capital] -[nsubj]-> ?x; ?_capital -[cop]-> _; ?_capital -[nmod]-> ?y -[case]-> _[word=of]",
        ),
    ],
)
def test_the_pattern_finds_its_own_example(example, pattern):
    assert udq.Corpus().pattern_like(example) == pattern
    assert udq.Corpus(text=read_example(example).text).match(pattern).count() == 1


@pytest.mark.parametrize(
    ("example", "cause"),
    [
        ("[buyer IBM acquired Lotus", "no partner"),
        ("[] acquired Lotus", "empty"),
        ("[x IBM] acquired [x Lotus]", "two marks are called x"),
        ("[x IBM] won. [y Lotus] lost.", "one sentence"),
        ("Hello", "no verb"),
        ("", "one sentence"),
        ("word " * 1000, "at most"),
    ],
)
def test_mistakes(example, cause):
    with pytest.raises(udq.UdqError, match=cause):
        udq.Corpus().pattern_like(example)


def test_the_command_shows_the_pattern_and_runs_it(run, write):
    like = "match", "--like", "[buyer IBM]'s acquisition of [target Lotus]"
    assert run(*like, write(TEXT), "--count") == (0, "45\n", f"udq: searching for: {PATTERN}\n")
    assert run(*like) == (0, f"{PATTERN}\n", "")
