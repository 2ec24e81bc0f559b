"""Paraphrases and nominalizations by small models from the hub."""

import shutil

import pytest

import udq
from udq.neural.gap_filler import Draft, GapFiller
from udq.neural.masked import HIDDEN, Gap, MaskedModel

pytestmark = [pytest.mark.usefixtures("with_neural"), pytest.mark.filterwarnings("ignore::DeprecationWarning:torch")]

LANGUAGE_MODEL, MASKED_MODEL, GAP_MODEL = (
    "distilbert/distilgpt2",
    "distilbert/distilbert-base-uncased",
    "google-t5/t5-small",
)
CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
AMERICAN = "American/ADJ/2/amod invasion/NOUN/0/root of/ADP/4/case Iraq/PROPN/2/nmod"


@pytest.fixture(scope="module")
def entailment_model(tmp_path_factory, with_neural):
    """No small entailment model is at hand, so a small classifier's class gets that name."""
    import transformers

    folder = tmp_path_factory.mktemp("model")
    names = {"id2label": {0: "neutral", 1: "entailment"}, "label2id": {"neutral": 0, "entailment": 1}}
    transformers.AutoModelForSequenceClassification.from_pretrained(CLASSIFIER, **names).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(CLASSIFIER).save_pretrained(folder)
    yield folder
    shutil.rmtree(folder)


def test_best(corpus):
    [plain], [best] = (
        corpus(AMERICAN).paraphrases(top=3, **how) for how in ({}, {"method": "best", "model": LANGUAGE_MODEL})
    )
    assert best.clause == "America invades Iraq"
    assert (best.score, best.alternatives) != (plain.score, plain.alternatives)


def test_the_papers_pipeline(corpus, entailment_model):
    models = {"model": LANGUAGE_MODEL, "gap_model": GAP_MODEL, "entailment_model": entailment_model}
    [found] = corpus(AMERICAN).paraphrases(method="entailment", top=9, **models)
    clauses = [found.clause, *(one.clause for one in found.alternatives)]
    assert 1 < len(clauses) <= 3
    assert all(word in clause for clause in clauses for word in ("invade", "America", "Iraq"))
    assert found.score + sum(one.score for one in found.alternatives) == pytest.approx(1, abs=0.02)


def test_gaps_are_filled_from_their_choices():
    drafts = [
        Draft(("She lives", "Paris and works in", "office."), (("of", "in", "under"), ("an", "of the"))),
        Draft(("", "Paris is a city."), (("",),)),
    ]
    assert GapFiller(GAP_MODEL).fillers(drafts) == [["in", "an"], [""]]


def test_words_of_several_pieces_and_hidden_neighbours():
    words = ("antibiotics", "amoxicillin", "xylophonists")
    gaps = [Gap(f"The {HIDDEN} prescribed", word, " for the infection.") for word in words]
    common, rare, odd = MaskedModel(MASKED_MODEL).log_probabilities(gaps)
    assert 0 > common > rare > odd


def test_the_noun_is_chosen_in_context(with_parser):
    clauses = ["He succeeded to the throne", "He succeeded in business"]
    assert [one.noun for one in udq.nominalize(clauses, model=MASKED_MODEL, language_model=LANGUAGE_MODEL)] == [
        "succession",
        "success",
    ]
    assert len({one.noun for one in udq.nominalize(clauses, method="frequency")}) == 1


def test_models_that_cannot_serve(corpus):
    with pytest.raises(udq.UdqError, match="no entailment model"):
        list(corpus(AMERICAN).paraphrases(method="entailment", gap_model=GAP_MODEL, entailment_model=CLASSIFIER))
    with pytest.raises(udq.UdqError, match="not trained for this job"):
        MaskedModel(CLASSIFIER).loaded()
