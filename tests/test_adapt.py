"""A labeler that is adapted to a domain."""

from pathlib import Path

import pytest
from trees import conllu

import udq

STORED = Path(__file__).parent / "stored" / "adapted-1.labeler"
EATEN = "zorbs/NOUN/2/nsubj/zorb consume/VERB/0/root glims/NOUN/2/obj/glim"
EATING = "glims/NOUN/2/nsubj/glim consume/VERB/0/root zorbs/NOUN/2/obj/zorb"
CONSUMPTION = "zorb/NOUN/2/compound consumption/NOUN/0/root"
FROBBED = "cells/NOUN/2/nsubj/cell frobnect/VERB/0/root genes/NOUN/2/obj/gene"
KNOCKED = "cells/NOUN/2/nsubj/cell zap/VERB/0/root down/ADP/2/compound:prt genes/NOUN/2/obj/gene"
OF_GENES = "the/DET/2/det {}/NOUN/0/root of/ADP/4/case genes/NOUN/2/nmod/gene by/ADP/6/case cells/NOUN/2/nmod/cell"


def roles(corpus):
    return [{one.role: one.text for one in frame.args} for frame in corpus.frames() if frame.via == "nominal"]


@pytest.mark.parametrize(("clause", "role"), [(EATEN, "nsubj"), (EATING, "obj")])
def test_a_noun_follows_its_verb(corpus, tmp_path, clause, role):
    adapted = corpus(*[clause] * 40).adapt(tmp_path / "own.labeler")
    assert adapted == udq.Adapted(verbs=1, arguments=80, nouns={})
    assert roles(corpus(CONSUMPTION, labeler=tmp_path / "own.labeler")) == [{role: "zorb"}]


@pytest.mark.parametrize(
    ("noun", "verb"), [("frobnection", "frobnect"), ("frobnect", "frobnect"), ("zapdown", "zap_down")]
)
def test_new_nouns_are_paired_with_the_verbs_of_the_corpus(corpus, tmp_path, noun, verb):
    trees, file = (
        [FROBBED, FROBBED, KNOCKED, KNOCKED, OF_GENES.format(noun), OF_GENES.format("blorbion")],
        tmp_path / "own.gz",
    )
    assert corpus(*trees).adapt(file).nouns == {noun: verb}
    pattern = f"nsubj {verb}[via=nominal] dobj"
    assert [corpus(*trees, labeler=labeler).match(pattern).count() for labeler in ("embedded", file)] == [0, 1]


def test_an_index_knows_the_file_by_its_content(corpus, write, tmp_path):
    folder, file = write(conllu(CONSUMPTION), "corpus/a.conllu").parent, tmp_path / "own.labeler"
    corpus(*[EATEN] * 40).adapt(file)
    udq.Corpus(folder, labeler=file).index()
    assert udq.Corpus(folder, labeler=write(file.read_bytes(), "copy")).info().indexes[0].files == {"current": 1}
    corpus(*[EATING] * 40).adapt(file)
    assert roles(udq.Corpus(folder, labeler=file)) == [{"obj": "zorb"}]


def test_the_commands(run, write, tmp_path):
    file, source = tmp_path / "own.labeler", write(conllu(*[EATEN] * 40, CONSUMPTION))
    assert run("adapt", source, "-o", file) == (0, f"{file}: verbs: 1, arguments: 80, new nouns: 0\n", "")
    assert run("match", "nsubj consume[via=nominal]", source, "--labeler", file, "--count") == (0, "1\n", "")
    assert "never writes over" in run("adapt", source, "-o", source)[2]
    assert "never writes over" in run("frames", source, "--labeler", file, "-o", file, "--format", "tsv")[2]


def test_a_corpus_without_verbs_writes_nothing(corpus, tmp_path):
    with pytest.raises(udq.UdqError, match="nothing to learn"):
        corpus(CONSUMPTION).adapt(tmp_path / "own.labeler")
    assert not (tmp_path / "own.labeler").exists()


@pytest.mark.parametrize(
    "resave", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", "\r\n").replace("zorb", "Zorb")]
)
def test_a_file_of_format_1_opens(corpus, write, resave):
    found = roles(corpus(CONSUMPTION, OF_GENES.format("frobnection"), labeler=write(resave(STORED.read_text()), "own")))
    assert found == [{"nsubj": "zorb"}, {"obj": "genes", "nsubj": "cells"}]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: "sale sell\n", ":1: this is not a file of udq adapt"),
        (lambda text: text.replace('"format": 1', '"format": 2'), ":1: .*needs a newer udq"),
        (lambda text: text.replace('"obj"', '"object"'), ":4: there is no role object"),
        (lambda text: text[:-10], ":6: this line is damaged"),
        (lambda text: text.replace("40", "-40"), ":3: this line is damaged"),
    ],
)
def test_files_that_cannot_serve(corpus, write, change, cause):
    with pytest.raises(udq.InputError, match=cause):
        corpus(labeler=write(change(STORED.read_text()), "own"))
