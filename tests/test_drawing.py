"""Drawings in files, reports and notebooks, and the parts of results that the explorer builds on."""

import io
import shutil
from pathlib import Path
from xml.etree import ElementTree

import nbclient
import nbformat
import pytest
from explored import HTML_WORDS, NOMINAL, PATTERN, TEXT
from trees import conllu

import udq

EXAMPLES = Path(__file__).parent.parent / "examples"


def texts(svg, group):
    return [one.text for one in ElementTree.fromstring(svg).findall(f".//*[@class='{group}']/{{*}}text")]


def test_a_drawing_has_the_tree_the_frames_and_the_captures(corpus):
    [match] = corpus(NOMINAL).match(PATTERN)
    [frame] = corpus(NOMINAL).frames()
    assert sorted(texts(match.to_svg(), "tree")) == ["case", "case", "nmod", "nmod:poss", "root"]
    assert texts(match.to_svg(), "frames") == [f"{one.role} {one.score:.2f}" for one in frame.args]
    assert len({one.get("fill") for one in ElementTree.fromstring(match.to_svg()).findall("{*}rect")}) == 3
    assert "rect" not in match.sentence.to_svg()


def test_a_drawing_has_all_frames_whatever_was_searched(corpus):
    [match] = corpus(f"{NOMINAL.replace('0/root', '6/nsubj')} failed/VERB/0/root/fail").match("fail")
    assert len(texts(match.to_svg(), "frames")) == 3


def test_a_script_from_right_to_left_is_drawn_so(corpus):
    [sentence] = corpus("דנה/PROPN/2/nsubj רצה/VERB/0/root").sentences()
    assert [one.text for one in ElementTree.fromstring(sentence.to_svg()).findall(".//*[@class='word']")] == [
        "רצה",
        "דנה",
    ]


def test_an_enhanced_edge_between_captures_is_drawn():
    *_, match = udq.Corpus(EXAMPLES / "sample.conllu").match("?v[lemma=like] =[nsubj]=> ?s")
    assert "=nsubj" in texts(match.to_svg(), "tree")


def test_every_example_is_drawn_as_well_formed_xml():
    sentences = list(udq.Corpus([EXAMPLES / "sample.conllu", EXAMPLES / "corpus/spacy-labels.conllu"]).sentences())
    assert len(sentences) > 5
    assert all(
        len(texts(one.to_svg(width=10**6), "tree")) == sum("." not in word["id"] for word in one.words)
        for one in sentences
    )


def test_results_show_themselves_with_their_words_as_text(write):
    corpus = udq.Corpus(write(TEXT))
    matches, triples = corpus.match("?s nsubj sell dobj ?o"), corpus.triples("nsubj sell dobj")
    [match], [triple] = matches, triples
    matches.write(report := io.BytesIO(), "html")
    for shown in [*(one._repr_html_() for one in (matches, match, match.sentence, triple)), report.getvalue().decode()]:
        assert "<svg" in shown
        assert "&lt;img" in shown
        assert not any(word in shown for word in HTML_WORDS)
    assert "&lt;img" in triples._repr_html_()
    assert corpus.match(PATTERN)._repr_html_().count("<svg") == 10


def test_the_notebook(tmp_path, with_parser):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", 4)
    nbclient.execute(notebook, cwd=tmp_path / "examples")
    pages = [
        output["data"].get("text/html", "")
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        if "data" in output
    ]
    assert sum("<svg" in page for page in pages) >= 3


def test_pages_among_other_cuts(write):
    matches = udq.Corpus(write(TEXT)).match(PATTERN)
    lines = [one.sentence.line for one in matches]

    def check(results, expected):
        assert ([one.sentence.line for one in results], results.count()) == (expected, len(expected))

    check(matches.page(40, 20), lines[40:])
    check(matches.limit(12).page(10, 5), lines[10:12])
    check(matches.page(10, 5).page(1, 2), lines[11:13])
    check(matches.page(10, 3).sample(5), lines[10:13])
    check(matches.sample(9).page(2, 2), [one.sentence.line for one in matches.sample(9)][2:4])
    with pytest.raises(udq.UdqError, match="comes before"):
        matches.limit(1).where({"V.via": "active"})


@pytest.mark.parametrize("is_indexed", [False, True])
def test_neighbours_far_into_a_file_stay_in_their_document(write, is_indexed):
    text = conllu(*(f"w{number}/X/0/root" for number in range(3000))).replace(
        "# sent_id = s2001\n", "# newdoc id = b\n# sent_id = s2001\n"
    )
    corpus = udq.Corpus(write(text, "corpus/a.conllu").parent)
    if is_indexed:
        corpus.index()
    [match] = corpus.match('?x[form="w1998"]')
    before, found, after = corpus.around(match.sentence.file, match.sentence.line, match.sentence.sent_id)
    assert [[one.text for one in part] for part in (before, [found], after)] == [
        ["w1996", "w1997"],
        ["w1998"],
        ["w1999"],
    ]
