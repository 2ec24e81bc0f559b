"""The labelers of the extra neural, on small models from the hub."""

import numpy as np
import pytest
from trees import conllu

import udq
from udq.labelers import references
from udq.labelers.similarity import by_averages, by_neighbours
from udq.neural.encoder import Encoder, Place
from udq.neural.language_model import LanguageModel

pytestmark = [pytest.mark.usefixtures("with_neural"), pytest.mark.filterwarnings("ignore::DeprecationWarning:torch")]

ENCODER, LANGUAGE_MODEL = "sentence-transformers/all-MiniLM-L6-v2", "distilbert/distilgpt2"
USES = [
    *(
        f"{who}/NOUN/2/nsubj destroyed/VERB/0/root/destroy {what}/NOUN/2/obj"
        for who, what in [("soldiers", "bridges"), ("troops", "houses"), ("armies", "buildings")]
    ),
    "roads/NOUN/3/nsubj:pass were/AUX/3/aux:pass/be destroyed/VERB/0/root/destroy by/ADP/5/case rebels/NOUN/3/obl:agent",
]
OF_SOLDIERS = "bridge/NOUN/2/compound destruction/NOUN/0/root of/ADP/4/case soldiers/NOUN/2/nmod/soldier"
OF_BRIDGES = "army/NOUN/2/compound destruction/NOUN/0/root of/ADP/4/case bridges/NOUN/2/nmod/bridge"
AMERICAN = "American/ADJ/2/amod influence/NOUN/0/root on/ADP/5/case global/ADJ/5/amod culture/NOUN/2/nmod"
CASH = "cash/NOUN/2/compound assistance/NOUN/0/root to/ADP/4/case families/NOUN/2/nmod/family"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch, with_neural):
    monkeypatch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_ASSETS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def roles(corpus):
    return [{one.role: one.text for one in frame.args} for frame in corpus.frames() if frame.via == "nominal"]


@pytest.mark.parametrize("labeler", ["knn", "average"])
def test_a_dependent_gets_the_role_of_similar_arguments(corpus, labeler):
    found = roles(corpus(OF_SOLDIERS, OF_BRIDGES, *USES, labeler=labeler, model=ENCODER))
    assert found == [{"obj": "bridge", "nsubj": "soldiers"}, {"nsubj": "army", "obj": "bridges"}]
    assert roles(corpus(OF_BRIDGES, *USES, labeler=labeler, model=ENCODER, min_score=0.99)) == [{}]


def test_the_two_methods_differ():
    known = np.array([[1, 0], [1, 0], [1, 0], [-1, 0], [-1, 0], [-1, 0.1], [0.8, 0.6]], np.float32)
    vector, known_roles = np.array([[1, 0]], np.float32), np.array([0, 0, 0, 0, 0, 0, 1])
    assert (by_neighbours(vector, known, known_roles), by_averages(vector, known, known_roles)) == (0, 1)


def test_references_are_encoded_once_and_again_if_damaged(corpus, write, cache, monkeypatch):
    encoded, vectors = [], Encoder.vectors
    monkeypatch.setattr(Encoder, "vectors", lambda self, places: encoded.append(len(places)) or vectors(self, places))

    def search(*uses):
        return roles(corpus(OF_BRIDGES, labeler="knn", model=ENCODER, references=write(conllu(*uses))))

    first = search(*USES[:3])
    assert search(*USES[:3]) == search(*USES) == first
    [file] = cache.rglob("*.npz")
    assert b"soldiers" not in file.read_bytes()
    file.write_bytes(file.read_bytes()[:100])
    assert search(*USES) == first
    assert encoded == [2, 6, 2, 2, 2, 2, 8]


def test_a_verb_has_a_limited_number_of_references(corpus, monkeypatch, cache):
    monkeypatch.setattr(references, "MAX_SENTENCES", 2)
    roles(corpus(OF_BRIDGES, USES[0], *USES, labeler="knn", model=ENCODER))
    with np.load(next(cache.rglob("*.npz"))) as stored:
        assert len(stored["keys"]) == 4


def test_an_index_notices_other_references(write):
    folder, uses = write(conllu(OF_BRIDGES), "corpus/a.conllu").parent, write(conllu(*USES), "uses.conllu")
    options = {"labeler": "knn", "model": ENCODER, "references": uses}
    udq.Corpus(folder, **options).index()
    write(conllu(AMERICAN), "uses.conllu")
    notes = []
    assert roles(udq.Corpus(folder, on_note=notes.append, **options)) == [{}]
    assert "--references" in notes[-1]


def test_an_open_corpus_notices_new_references(write):
    corpus = udq.Corpus(write(conllu(OF_BRIDGES), "corpus/a.conllu").parent, labeler="knn", model=ENCODER)
    corpus.index()
    assert roles(corpus) == [{}]
    write(conllu(*USES), "corpus/b.conllu")
    assert roles(corpus) == [{"nsubj": "army", "obj": "bridges"}]
    corpus.index()
    assert roles(corpus) == [{"nsubj": "army", "obj": "bridges"}]


def test_a_word_far_into_a_long_sentence_has_a_vector():
    forms = ["and"] * 2000 + ["bridges"]
    far, near = Encoder(ENCODER).vectors(Place.among(forms, [2000]) + Place.among(forms[-101:], [100]))
    assert far @ near > 0.99


def test_the_clause_labeler(corpus):
    chosen = corpus(AMERICAN, CASH, labeler="clause", model=LANGUAGE_MODEL, min_score=0.1)
    assert roles(chosen) == [{"nsubj": "American", "obj": "global culture"}, {"obl:with": "cash", "obj": "families"}]
    usual = corpus(AMERICAN, CASH, min_score=0.1)
    assert [frame.args for frame in chosen.frames()] != [frame.args for frame in usual.frames()]


def test_a_fluent_sentence_is_likelier():
    sentences = ["The dog will eat the bone.", "The bone will eat the dog.", "The dog will eat the bone."]
    fluent, odd, again = LanguageModel(LANGUAGE_MODEL).log_probabilities(sentences)
    assert odd < fluent == again < 0


def test_texts_that_start_alike_score_as_they_do_alone():
    texts = [f"{'Once upon a time ' * 40}the {animal} slept." for animal in ("cat", "dog", "old grey horse")] * 8
    model = LanguageModel(LANGUAGE_MODEL)
    alone = [model.log_probabilities([text])[0] for text in texts[:3]]
    assert model.log_probabilities(texts) == pytest.approx(alone * 8, abs=1.5)
    assert max(alone) - min(alone) > 3


def test_models_that_cannot_serve(corpus, tmp_path):
    with pytest.raises(udq.UdqError, match="cannot be loaded"):
        roles(corpus(CASH, labeler="clause", model=tmp_path))
    with pytest.raises(udq.UdqError, match="no language model that writes from left to right"):
        roles(corpus(CASH, labeler="clause", model=ENCODER))


def test_the_command_line(run, write):
    options = "--labeler", "knn", "--model", ENCODER, "--count"
    piped = conllu(OF_BRIDGES).encode()
    assert "pipe" in run("match", "nsubj destroy dobj", "-", *options, stdin=piped)[2]
    found = run("match", "nsubj destroy dobj", "-", *options, "--references", write(conllu(*USES)), stdin=piped)
    assert found == (0, "1\n", "")
