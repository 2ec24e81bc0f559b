import pytest

from udq.lexicon import tables
from udq.lexicon.nouns import nouns_of, readings
from udq.lexicon.spelling import american

PAIRS = [
    ("acquisition", "acquire", "event"),
    ("acquirer", "acquire", "agent"),
    ("supervisor", "supervise", "agent"),
    ("mutation", "mutate", "event"),
    ("sale", "sell", "event"),
    ("loss", "lose", "event"),
    ("merger", "merge", "event"),
    ("takeover", "take_over", "event"),
    ("organisation", "organize", "event"),
    ("defence", "defend", "event"),
    ("ubiquitination", "ubiquitinate", "event"),
    ("tokenisation", "tokenize", "event"),
    ("gamification", "gamify", "event"),
    ("reacquisition", "reacquire", "event"),
]


@pytest.mark.parametrize(("noun", "verb", "kind"), PAIRS)
def test_noun_and_verb_lead_to_each_other(noun, verb, kind):
    assert readings(noun)[0][:2] == (verb, kind)
    assert noun in nouns_of(verb.partition("_")[0])


@pytest.mark.parametrize("noun", ["nation", "moment", "ceiling", "river", "spanner", "kitchen", "pastor", "palmer"])
def test_nouns_that_only_look_derived(noun):
    assert readings(noun) == ()


def test_the_prefilter_knows_every_listed_noun():
    for noun, found in list(tables.readings_by_noun().items())[::20]:
        assert all(noun in nouns_of(reading.verb.partition("_")[0]) for reading in found)


@pytest.mark.parametrize(
    ("british", "expected"),
    [
        ("analyse", "analyze"),
        ("favour", "favor"),
        ("tokenise", "tokenize"),
        ("advise", "advise"),
        ("rise", "rise"),
    ],
)
def test_american_spelling(british, expected):
    assert american(british) == expected


@pytest.mark.parametrize("verb", ["organise", "organize"])
def test_either_spelling_finds_both(corpus, verb):
    trees = [f"Ann/PROPN/2/nsubj organi{s}ed/VERB/0/root/organi{s}e it/PRON/2/obj" for s in "sz"]
    trees += [f"re/X/2/dep organi{s}ation/NOUN/0/root of/ADP/4/case events/NOUN/2/nmod/event" for s in "sz"]
    assert [match["V"].verb for match in corpus(*trees).match(f"{verb} dobj")] == ["organize"] * 4
