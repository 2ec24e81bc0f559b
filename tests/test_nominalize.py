"""From clauses to noun phrases, by frequency."""

import json

import pytest

import udq

pytestmark = [pytest.mark.usefixtures("with_parser"), pytest.mark.filterwarnings("ignore::DeprecationWarning:torch")]

PHRASES = {
    "The British dominated India": "British domination of India",
    "the rule is precise": "the precision of the rule",
    "She is happy with the result": "her happiness with the result",
    "The army quickly destroyed the bridge.": "the army's quick destruction of the bridge",
    "The bridge was destroyed in 1944": "the destruction of the bridge in 1944",
    "The plan was rejected by the board": "the rejection of the plan by the board",
    "They opposed him": "their opposition to him",
    "The farmers protested": "the farmers' protest",
    "He gave Ann a book": "his gift of a book to Ann",
    "IBM took over Lotus": "IBM's takeover of Lotus",
    "We gave up hope": "our giving up of hope",
    "She organised the party": "her organisation of the party",
    "IBM decided to buy Lotus": "IBM's decision to buy Lotus",
    "removing salt from water": "the removal of salt from water",
    "They decided to sell the house and move": "their decision to sell the house and move",
    "He and his wife rejected the plan": "the rejection of the plan by him and his wife",
    "They elected him president": "their election of him as president",
    "Prices rose 5%": "the rise of prices by 5%",
    "He went home": "his going home",
    "Iran exports oil": "Iran's export of oil",
}
REASONS = {
    "Prices did not rise": "negated",
    "IBM may buy Lotus": "modal verb may",
    "Did IBM buy Lotus?": "question",
    "Who rejected the plan": "question",
    "He used to smoke": "modal",
    "It is important to test the code": "subject is a clause",
    "The rule is more precise than the law": "compares",
    "She is a doctor": "no verb or adjective",
    "a red car": "no verb or adjective",
    "He has a car": "have has no noun",
    "Prices rose. Wages fell.": "several sentences",
    " ": "empty",
}


@pytest.fixture(scope="module")
def results(with_parser):
    return {one.clause: one for one in udq.nominalize([*PHRASES, *REASONS], method="frequency", top=20)}


@pytest.mark.parametrize(("clause", "phrase"), PHRASES.items())
def test_phrases(results, clause, phrase):
    assert (results[clause].phrase, results[clause].reason) == (phrase, None)
    assert results[clause].noun in phrase


@pytest.mark.parametrize(("clause", "reason"), REASONS.items())
def test_what_is_declined(results, clause, reason):
    assert (results[clause].noun, results[clause].phrase) == (None, None)
    assert reason in results[clause].reason


def test_the_three_forms_are_ranked(results):
    found = results["The army quickly destroyed the bridge."]
    assert [(one.form, one.phrase) for one in found.alternatives if one.noun == found.noun] == [
        ("of", "the quick destruction of the bridge by the army"),
        ("pronoun", "its quick destruction of the bridge"),
    ]
    assert found.form == "genitive"


def test_what_a_phrase_lacks_is_named():
    found = udq.nominalize("IBM acquired Lotus and sold its factory", method="frequency")
    assert (found.phrase, found.omitted) == ("IBM's acquisition of Lotus", ["and sold its factory"])


def test_the_way_back(results):
    [back] = udq.paraphrase(results["The army quickly destroyed the bridge."].phrase)
    assert back.clause == "the army quickly destroys the bridge"


def test_each_line_gives_a_line(run):
    lines = "\ufeffThey opposed him\r\n\r\nPrices did not rise\r\nthe rule is precise".encode()
    code, out, err = run("nominalize", "--method", "frequency", stdin=lines)
    assert (code, out) == (0, "their opposition to him\n\n\nthe precision of the rule\n")
    assert err == "udq: line 3 has no noun phrase: it is negated\n"
    records = map(
        json.loads, run("nominalize", "--method", "frequency", "--format", "jsonl", stdin=lines)[1].splitlines()
    )
    assert [one["noun"] for one in records] == ["opposition", None, None, "precision"]


def test_bad_input(run, write):
    assert run("nominalize", stdin=b"They left\ncaf\xe9 closed")[::2] == (2, "udq: <stdin>:2: the text is not UTF-8\n")
    assert "< FILE" in run("nominalize", write("They left", "clauses.txt"))[2]
    with pytest.raises(udq.UdqError, match="no method"):
        udq.nominalize("They left", method="guess")
