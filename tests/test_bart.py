import io
from importlib.util import find_spec

import pytest
from trees import conllu

import udq
from udq import extras
from udq.reading import bart

needs_bart = pytest.mark.skipif(not find_spec("pybart"), reason="needs the extra bart")

CONTROL = "Ann/PROPN/2/nsubj/Ann/NNP tried/VERB/0/root/try/VBD to/PART/4/mark/to/TO swim/VERB/2/xcomp/swim/VB in/ADP/6/case/in/IN May/PROPN/4/obl/May/NNP"
WITH_DEPS = (
    conllu(CONTROL)
    .replace("nsubj\t_", "nsubj\t2:dep")
    .replace("4\tobl\t_\t_\n", "4\tobl\t_\t_\n6.1\tx\tx\tX\t_\t_\t_\t_\t2:dep\t_\n")
)


def arcs(corpus, label):
    return corpus.match(f"?h =[{label}]=> ?d").to_polars("h.form,d.form").rows()


@needs_bart
@pytest.mark.parametrize("text", [conllu(CONTROL), WITH_DEPS])
def test_enhanced_edges_run_on_barts_graph(write, text):
    corpus = udq.Corpus(write(text), graph="bart")
    assert arcs(corpus, "nsubj") == [("tried", "Ann"), ("swim", "Ann")]
    assert arcs(corpus, "obl:in|dep") == [("swim", "May")]


@needs_bart
@pytest.mark.parametrize("text", [conllu(CONTROL), WITH_DEPS])
def test_enrich_writes_barts_graph(write, text):
    udq.Corpus(write(text), graph="bart").enrich(once := io.BytesIO())
    udq.Corpus(path := write(once.getvalue()), graph="bart").enrich(twice := io.BytesIO())
    assert once.getvalue() == twice.getvalue()
    assert set(arcs(udq.Corpus(path), "*")) >= set(arcs(udq.Corpus(write(text), graph="bart"), "*"))
    assert (arcs(udq.Corpus(path), "obl"), bool(arcs(udq.Corpus(path), "dep"))) == ([], text == WITH_DEPS)


@needs_bart
def test_a_sentence_that_bart_fails_on_is_named_and_keeps_its_tree(write, monkeypatch):
    convert, problems = bart._convert, []
    monkeypatch.setattr(bart, "_convert", lambda words: convert(words) if words[0][0] == "Ann" else [][0])
    corpus = udq.Corpus(write(conllu(CONTROL, CONTROL.replace("Ann", "Bo"))), graph="bart", on_problem=problems.append)
    assert arcs(corpus, "nsubj") == [("tried", "Ann"), ("swim", "Ann"), ("tried", "Bo")]
    assert [(problem.line, "failed on s2" in problem.cause) for problem in problems] == [(10, True)]


def test_without_the_extra_the_message_says_what_to_install(corpus, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(udq.UdqError, match=r"udq\[bart]"):
        corpus(graph="bart")
