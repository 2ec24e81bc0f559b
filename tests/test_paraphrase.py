"""From noun phrases to clauses, without neural models."""

import csv
import io
import json

import pytest
from trees import conllu

import udq
from udq.lexicon.inflection import gerund, past_participle, plural, third_person
from udq.nominal.interface import Words

AMERICAN = "American/ADJ/2/amod influence/NOUN/0/root on/ADP/5/case global/ADJ/5/amod culture/NOUN/2/nmod"
PURCHASE = "IBM/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/0/root of/ADP/5/case Lotus/PROPN/3/nmod"
CLAUSES = {
    AMERICAN: "America influences global culture",
    PURCHASE: "IBM acquires Lotus",
    "climatic/ADJ/2/amod effects/NOUN/0/root/effect of/ADP/4/case volcanoes/NOUN/2/nmod/volcano": "volcanoes affect the climate",
    "student/NOUN/2/compound admissions/NOUN/0/root/admission into/ADP/4/case universities/NOUN/2/nmod/university": "admit students into universities",
    "surgical/ADJ/2/amod removal/NOUN/0/root of/ADP/4/case teeth/NOUN/2/nmod/tooth": "remove teeth by surgery",
    "majority/NOUN/2/compound decision/NOUN/0/root of/ADP/5/case the/DET/5/det jury/NOUN/2/nmod": "the majority of the jury decides",
    "their/PRON/4/nmod:poss rapid/ADJ/4/amod electricity/NOUN/4/compound consumption/NOUN/0/root": "they rapidly consume electricity",
    "her/PRON/2/nmod:poss takeover/NOUN/0/root of/ADP/4/case them/PRON/2/nmod/they": "she takes them over",
    "no/DET/2/det increase/NOUN/0/root in/ADP/4/case prices/NOUN/2/nmod/price": "prices do not increase",
    "Ann/PROPN/3/nmod:poss 's/PART/1/case organisation/NOUN/0/root of/ADP/6/case the/DET/6/det party/NOUN/3/nmod": "Ann organises the party",
    "car/NOUN/4/compound and/CCONJ/3/cc truck/NOUN/1/conj production/NOUN/0/root by/ADP/6/case Volvo/PROPN/4/nmod": "Volvo produces cars and trucks",
    "IBM/PROPN/3/nmod:poss 's/PART/1/case decision/NOUN/0/root to/PART/5/mark buy/VERB/3/acl Lotus/PROPN/5/obj": "IBM decides to buy Lotus",
    "IBM/PROPN/2/nsubj completed/VERB/0/root/complete the/DET/4/det acquisition/NOUN/2/obj of/ADP/6/case Lotus/PROPN/4/nmod": "IBM acquires Lotus",
    "destruction/NOUN/0/root of/ADP/3/case Troy/PROPN/1/nmod ,/PUNCT/6/punct a/DET/6/det city/NOUN/3/appos": "destroy Troy",
    "The/DET/2/det army/NOUN/4/nmod:poss 's/PART/2/case retreat/NOUN/0/root": "the army retreats",
    "last/ADJ/2/amod year/NOUN/4/nmod:poss 's/PART/2/case destruction/NOUN/0/root of/ADP/6/case Troy/PROPN/4/nmod": "destroy Troy last year",
    "arrival/NOUN/0/root of/ADP/4/case neither/CCONJ/4/cc:preconj Ann/PROPN/1/nmod nor/CCONJ/6/cc Bo/PROPN/4/conj": "neither Ann nor Bo arrives",
    "Nobody/PRON/2/nsubj made/VERB/0/root/make a/DET/4/det decision/NOUN/2/obj": "nobody decides",
    "arrival/NOUN/0/root of/ADP/3/case some/DET/1/nmod of/ADP/5/case us/PRON/3/nmod/we": "some of us arrive",
    "arrival/NOUN/0/root/_ of/ADP/4/case/_ the/DET/4/det/_ bus/NOUN/1/nmod/_": "the bus arrives",
    "effect/NOUN/0/root of/ADP/3/case smoke/NOUN/1/nmod on/ADP/5/case health/NOUN/3/nmod": "smoke affects health",
}


@pytest.mark.parametrize(("tree", "clause"), CLAUSES.items())
def test_clauses(corpus, tree, clause):
    assert [one.clause for one in corpus(tree).paraphrases()] == [clause]


@pytest.mark.parametrize(
    "tree",
    [
        "a/DET/3/det stone/NOUN/3/compound building/NOUN/0/root",
        "the/DET/3/det kitchen/NOUN/3/compound window/NOUN/0/root",
        "the/DET/2/det destruction/NOUN/0/root",
        "a/DET/3/det big/ADJ/3/amod increase/NOUN/0/root",
        "a/DET/3/det music/NOUN/3/compound teacher/NOUN/0/root",
    ],
)
def test_what_is_declined(corpus, tree):
    assert list(corpus(tree).paraphrases()) == []
    assert corpus(tree).paraphrases().count() == 0


def test_what_a_clause_lacks_is_named(corpus):
    [found] = corpus(
        "the/DET/3/det failed/VERB/3/amod/fail acquisition/NOUN/0/root of/ADP/5/case Lotus/PROPN/3/nmod"
    ).paraphrases()
    assert (found.clause, found.omitted) == ("acquire Lotus", ["failed"])


def test_alternatives(corpus):
    [best], [ranked] = corpus(AMERICAN).paraphrases(), corpus(AMERICAN).paraphrases(top=3)
    assert (best.alternatives, best.clause, best.score) == ([], ranked.clause, ranked.score)
    assert len({ranked.clause, *(one.clause for one in ranked.alternatives)}) == 3
    assert ranked.score > ranked.alternatives[0].score >= ranked.alternatives[1].score


def test_a_clause_has_the_roles_of_any_labeler(corpus):
    def backwards(nouns):
        return [
            udq.Label(noun, word, role)
            for noun in nouns
            for word, role in zip(noun.dependents, ("obj", "nsubj"), strict=True)
        ]

    assert [one.clause for one in corpus(PURCHASE, labeler=backwards).paraphrases()] == ["Lotus acquires IBM"]


def test_an_index_changes_nothing(write):
    folder = write(conllu(*CLAUSES), "corpus/a.conllu").parent
    before = udq.Corpus(folder).paraphrases(top=2).to_polars()
    udq.Corpus(folder).index()
    assert udq.Corpus(folder).paraphrases(top=2).to_polars().equals(before)
    assert before.filter(rank=1)["clause"].to_list() == list(CLAUSES.values())


def test_beside_a_match(corpus, run, write):
    verbal = "IBM/PROPN/2/nsubj acquired/VERB/0/root/acquire Lotus/PROPN/2/obj"
    matches = corpus(PURCHASE, verbal).match("nsubj acquire dobj")
    assert [one["V"].clause for one in matches.paraphrased()] == ["IBM acquires Lotus", None]
    assert matches.to_polars("V.clause").equals(matches.paraphrased().to_polars().select("V.clause"))
    file = write(conllu(PURCHASE, verbal))
    for format_ in ("text", "kwic", "html", "tsv", "jsonl"):
        plain, shown = (
            run("match", "nsubj acquire dobj", file, "--format", format_, *more)[1] for more in ((), ["--paraphrase"])
        )
        assert (plain.count("IBM acquires Lotus"), shown.count("IBM acquires Lotus")) == (0, 1)
    assert run("match", "acquire", file, "--paraphrase", "--format", "conllu")[0] == 2


def test_formats(run, write):
    file = write(conllu(AMERICAN, PURCHASE))
    first, second = map(json.loads, run("paraphrase", file, "--format", "jsonl")[1].splitlines())
    assert [first[key] for key in ("sent_id", "id", "verb", "clause")] == ["s1", 2, "influence", CLAUSES[AMERICAN]]
    assert second["phrase"] == "IBM's acquisition of Lotus"
    rows = list(csv.DictReader(io.StringIO(run("paraphrase", file, "--format", "csv", "--top", 2)[1])))
    assert [(row["sent_id"], row["rank"]) for row in rows] == [("s1", "1"), ("s1", "2"), ("s2", "1"), ("s2", "2")]
    assert run("paraphrase", file, "--count", "--top", 2)[1] == "2\n"
    code, out, err = run("paraphrase", write(conllu("Hello/INTJ/0/root")), "--format", "tsv")
    assert (code, out.count("\n"), "found no noun" in err) == (1, 1, True)


def test_a_mistyped_path_is_not_taken_for_a_phrase(run):
    for path in ("my corpus/news.conllu", "corpsu"):
        code, _, err = run("paraphrase", path)
        assert (code, "no such file" in err) == (2, True)


@pytest.mark.parametrize(
    "options",
    [{"method": "guess"}, {"top": 0}, {"model": "gpt2"}, {"min_event": 2}, {"method": "best", "gap_model": "t5"}],
)
def test_wrong_options(corpus, options):
    with pytest.raises(udq.UdqError):
        corpus(AMERICAN).paraphrases(**options)


@pytest.mark.filterwarnings("ignore::DeprecationWarning:torch")
def test_strings(with_parser):
    texts = [
        "IBM's acquisition of Lotus",
        "",
        "a stone wall",
        "It rained. The destruction of the city by the army was swift.",
    ]
    found = [[one.clause for one in own] for own in udq.paraphrase(texts)]
    assert found == [["IBM acquires Lotus"], [], [], ["the army destroys the city"]]
    assert [one.clause for one in udq.paraphrase(texts[0])] == found[0]
    assert udq.paraphrase([]) == []


def test_the_nouns_of_a_long_sentence_do_not_each_scan_it(corpus, monkeypatch):
    scans = []
    monkeypatch.setattr(Words, "__iter__", lambda words: scans.append(len(words)) or list.__iter__(words))
    phrases = ["See/VERB/0/root"]
    for noun in range(2, 200, 3):
        phrases.append(f"destruction/NOUN/1/parataxis of/ADP/{noun + 2}/case Troy/PROPN/{noun}/nmod")
    assert [one.clause for one in corpus(" ".join(phrases)).paraphrases()] == ["destroy Troy"] * 66
    assert 0 < len(scans) < 10


def test_inflection():
    assert list(map(third_person, ("have", "study", "upregulate", "blitz"))) == [
        "has",
        "studies",
        "upregulates",
        "blitzes",
    ]
    assert (past_participle("take"), gerund("ship"), gerund("distill")) == ("taken", "shipping", "distilling")
    assert list(map(plural, ("child", "kinase", "information"))) == ["children", "kinases", "information"]
