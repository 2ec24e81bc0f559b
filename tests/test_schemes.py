"""Each case is a tree in another scheme, and the heads and labels that it has in UD v2."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import conllu

import udq

CONVERSIONS = [
    ("Ann/PROPN/2/nsubj sat/VERB/0/ROOT on/ADP/2/prep piles/NOUN/3/pobj of/ADP/4/prep hay/NOUN/5/pobj", "2:nsubj 0:root 4:case 2:obl 6:case 4:nmod"),
    ("It/PRON/3/nsubjpass was/AUX/3/auxpass/be sold/VERB/0/ROOT by/ADP/3/agent Bo/PROPN/4/pobj", "3:nsubj:pass 3:aux:pass 0:root 5:case 3:obl:agent"),
    ("Ann/PROPN/2/nsubj is/AUX/0/ROOT/be not/PART/2/neg a/DET/5/det cook/NOUN/2/attr ./PUNCT/2/punct", "5:nsubj 5:cop 5:advmod 5:det 0:root 5:punct"),
    ("Ann/PROPN/2/nsubj is/AUX/0/ROOT/be in/ADP/2/prep Oslo/PROPN/3/pobj", "4:nsubj 4:cop 4:case 0:root"),
    ("There/PRON/2/expl is/VERB/0/ROOT/be tea/NOUN/2/attr", "2:expl 0:root 2:nsubj"),
    ("Ann/PROPN/2/nsubj seems/VERB/0/ROOT glad/ADJ/2/acomp", "2:nsubj 0:root 2:xcomp"),
    ("tea/NOUN/0/ROOT ,/PUNCT/1/punct milk/NOUN/1/conj and/CCONJ/3/cc jam/NOUN/3/conj", "0:root 3:punct 1:conj 5:cc 1:conj"),
    ("go/VERB/0/ROOT to/ADP/1/prep Oslo/PROPN/2/pobj and/CCONJ/2/cc to/ADP/2/conj Rome/PROPN/5/pobj", "0:root 3:case 1:obl 6:cc 6:case 3:conj"),
    ("left/VERB/0/ROOT after/ADP/1/prep eating/VERB/2/pcomp", "0:root 3:mark 1:advcl"),
    ("won/VERB/0/ROOT according/VERB/1/prep to/ADP/2/prep Bo/PROPN/3/pobj", "0:root 4:case 2:fixed 1:obl"),
    ("gave/VERB/0/ROOT it/PRON/1/dobj to/ADP/1/dative Bo/PROPN/3/pobj to/PART/6/aux keep/VERB/1/advcl", "0:root 1:obj 4:case 1:obl 6:mark 1:advcl"),
    ("bought/VERB/0/ROOT </X/1/dobj Acme/PROPN/4/compound Ltd/PROPN/2/appos >/X/2/punct", "0:root 4:punct 4:compound 1:obj 4:punct"),
    ("Ann/PROPN/3/nsubj Lee/PROPN/1/name ate/VERB/0/root no/DET/5/neg jam/NOUN/3/dobj at/ADP/7/case home/NOUN/3/nmod", "3:nsubj 1:flat 0:root 5:det 3:obj 7:case 3:obl"),
    ("ate/VERB/0/root tea/NOUN/1/dobj and/CONJ/2/cc jam/NOUN/2/conj of/ADP/6/case figs/NOUN/4/nmod", "0:root 1:obj 4:cc 2:conj 6:case 4:nmod"),
    # A UD v2 tree stays as it is, even where it is odd.
    ("ate/VERB/0/root tea/NOUN/1/obj and/CCONJ/2/cc jam/NOUN/2/conj home/NOUN/1/nmod", "0:root 1:obj 2:cc 2:conj 1:nmod"),
]  # fmt: skip


def sentences(corpus):
    return [match.sentence.words for match in corpus.match("_")]


def arcs(words):
    return " ".join(f"{word['head']}:{word['deprel']}" for word in words)


@pytest.mark.parametrize(("tree", "expected"), CONVERSIONS)
def test_conversion(corpus, tree, expected):
    assert [arcs(words) for words in sentences(corpus(tree))] == [expected]


def test_files_of_different_schemes_in_one_search(write):
    mixed = udq.Corpus([write(conllu(tree)) for tree, _ in CONVERSIONS])
    assert [arcs(words) for words in sentences(mixed)] == [expected for _, expected in CONVERSIONS]


def test_schemes_concatenated_in_one_file(corpus):
    cases = [CONVERSIONS[-1], CONVERSIONS[0], CONVERSIONS[-2]]
    assert [arcs(words) for words in sentences(corpus(*dict(cases)))] == [expected for _, expected in cases]


def test_a_sentence_without_telltale_labels_follows_its_file(corpus):
    plain = "sat/VERB/0/root at/ADP/3/case home/NOUN/1/nmod"
    assert arcs(sentences(corpus(CONVERSIONS[-2][0], plain))[1]) == "0:root 3:case 1:obl"


@st.composite
def spacy_trees(draw):
    words = ["is/AUX", "be/AUX", "ran/VERB", "of/ADP", "to/ADP", "due/ADJ", "tea/NOUN", ",/PUNCT", "</X"]
    labels = ["prep", "pobj", "pcomp", "agent", "attr", "acomp", "conj", "cc", "punct", "dobj", "expl"]
    order = draw(st.permutations(range(1, draw(st.integers(2, 9)) + 1)))
    items = {order[0]: "ran/VERB/0/ROOT"}
    for placed, id_ in enumerate(order[1:], 1):
        head = draw(st.sampled_from(order[:placed]))
        items[id_] = f"{draw(st.sampled_from(words))}/{head}/{draw(st.sampled_from(labels))}"
    return " ".join(items[id_] for id_ in sorted(items))


@given(st.lists(spacy_trees(), min_size=1, max_size=20))
def test_any_spacy_tree_becomes_a_tree_with_no_punctuation_as_head(tmp_path_factory, trees):
    path = tmp_path_factory.mktemp("trees") / "c.conllu"
    path.write_text(conllu(*trees))
    corpus = udq.Corpus(path)
    for tree, words in zip(trees, sentences(corpus), strict=True):
        assert [word["form"] for word in words] == [item.partition("/")[0] for item in tree.split()]
        assert not {word["deprel"] for word in words} & {
            "prep",
            "pobj",
            "pcomp",
            "agent",
            "attr",
            "acomp",
            "dobj",
        }
    assert corpus.match("_[head=0] -[*]*-> ?word").count() == corpus.match("?word").count()
    assert corpus.match("?root[head=0]").count() == len(trees)
    assert corpus.match('_[form=","|"<"] -> _').count() == 0
