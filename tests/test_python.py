import io

import conllu as conllu_library
import pytest
from trees import conllu

import udq

NOMINAL = (
    "IBM/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/6/nsubj of/ADP/5/case Lotus/PROPN/3/nmod hurt/VERB/0/root"
)


def test_nothing_is_read_until_results_are_used(write):
    matches = udq.Corpus(path := write("")).match("nsubj acquire dobj")
    path.write_text(conllu(NOMINAL))
    assert [(match["nsubj"].text, match["V"].via) for match in matches] == [("IBM", "nominal")]


def test_pandas(corpus):
    pytest.importorskip("pandas")
    table = corpus(NOMINAL).match("?s nsubj acquire dobj ?o").to_pandas()
    assert table[["s.name", "V.verb", "o.id"]].to_numpy().tolist() == [["IBM", "acquire", 5]]


@pytest.mark.parametrize("shape", [lambda lists: lists, lambda lists: lists[0], iter])
def test_token_lists_go_in_and_out(shape):
    [tokens] = lists = conllu_library.parse(conllu(NOMINAL))
    tokens[4]["misc"] = {"K": "a=b"}
    matches = udq.Corpus(shape(lists)).match("acquire dobj ?o")
    assert [match.sentence.to_conllu() for match in matches] == [tokens]
    [marked] = matches.to_conllu()
    assert (marked.metadata, marked[4]["misc"]) == (tokens.metadata, {"K": "a=b", "UdqMatch": "1:o"})


@pytest.mark.parametrize("pattern", ["?x[lemma=of]", "hurt", "acquire"])
def test_a_graph_has_the_tree_and_all_frames(corpus, pattern):
    [match] = corpus(NOMINAL).match(pattern)
    graph = match.sentence.to_networkx()
    arcs = {(head, arc["label"], word, arc["layer"]) for head, word, arc in graph.edges(data=True)}
    assert {arc[:3] for arc in arcs if arc[3] == "frame"} == {(3, "nsubj", 1), (3, "obj", 5), (6, "nsubj", 3)}
    assert len([arc for arc in arcs if arc[3] == "tree"]) == 5
    assert (graph.nodes[3]["form"], graph.nodes[3]["verb"]) == ("acquisition", "acquire")


def test_every_error_has_one_root(corpus, tmp_path):
    calls = [
        lambda: udq.Corpus(tmp_path / "gone"),
        lambda: udq.Corpus([1]),
        lambda: udq.Corpus([], rules=tmp_path / "gone"),
        lambda: corpus().match("?"),
        lambda: corpus().match([]),
        lambda: corpus().match("@sales,@sales"),
        lambda: corpus().enrich(io.StringIO()),
        lambda: corpus().match("V").sample(-1),
        lambda: corpus().match("V").limit(1).group_by("V"),
        lambda: corpus().match("V").write(tmp_path / "gone/out.csv"),
        lambda: corpus().frames().write(tmp_path / "out.html"),
    ]
    for call in calls:
        with pytest.raises(udq.UdqError):
            call()


def test_every_public_name_exists():
    assert [getattr(udq, name).__name__ for name in udq.__all__] == udq.__all__
