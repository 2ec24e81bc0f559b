"""Each case is a tree in another scheme, and the heads and labels that it has in UD v2."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import conllu
from udtools.validator import Validator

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
    ("sold/VERB/0/ROOT shares/NOUN/1/dobj of/ADP/2/prep Quill/PROPN/5/compound Inc./PROPN/1/punct", "0:root 1:obj 5:case 5:compound 2:nmod"),
    ("sold/VERB/0/ROOT Acme/PROPN/1/dobj and/CCONJ/2/cc Quill/PROPN/5/compound Inc./PROPN/1/punct", "0:root 1:obj 5:cc 5:compound 2:conj"),
    ("left/VERB/0/ROOT Reno/PROPN/1/dobj ,/PUNCT/2/punct Nev./PROPN/1/punct", "0:root 1:obj 4:punct 2:appos"),
    # Clauses
    ("I/PRON/2/nsubj came/VERB/5/ccomp ,/PUNCT/5/punct I/PRON/5/nsubj saw/VERB/0/ROOT ./PUNCT/5/punct", "2:nsubj 0:root 5:punct 5:nsubj 2:parataxis 2:punct"),
    ("I/PRON/2/nsubj came/VERB/5/ccomp and/CCONJ/5/cc I/PRON/5/nsubj saw/VERB/0/ROOT", "2:nsubj 0:root 5:cc 5:nsubj 2:conj"),
    ("Sit/VERB/3/ccomp ,/PUNCT/3/punct eat/VERB/5/ccomp ,/PUNCT/5/punct go/VERB/0/ROOT", "0:root 3:punct 1:parataxis 5:punct 1:parataxis"),
    ("I/PRON/2/nsubj came/VERB/5/ccomp ,/PUNCT/5/punct Bo/PROPN/5/nsubj said/VERB/0/ROOT/say", "2:nsubj 5:ccomp 2:punct 5:nsubj 0:root"),
    ("let/VERB/0/ROOT Bo/PROPN/3/nsubj go/VERB/1/ccomp/go/VB", "0:root 1:obj 1:xcomp"),
    ("want/VERB/0/ROOT Bo/PROPN/4/nsubj to/PART/4/aux go/VERB/1/ccomp", "0:root 1:obj 4:mark 1:xcomp"),
    ("see/VERB/0/ROOT Bo/PROPN/3/nsubj went/VERB/1/ccomp/go/VBD", "0:root 3:nsubj 1:ccomp"),
    ("ask/VERB/0/ROOT Bo/PROPN/1/dobj to/PART/4/aux go/VERB/1/xcomp", "0:root 1:iobj 4:mark 1:xcomp"),
    ("tell/VERB/0/ROOT lies/NOUN/1/dobj", "0:root 1:obj"),
    ("It/PRON/2/nsubj is/AUX/0/ROOT/be rude/ADJ/2/acomp to/PART/5/aux stare/VERB/2/xcomp", "3:expl 3:cop 0:root 5:mark 3:csubj"),
    ("It/PRON/2/nsubj is/AUX/0/ROOT/be ready/ADJ/2/acomp to/PART/5/aux sell/VERB/2/xcomp", "3:nsubj 3:cop 0:root 5:mark 3:xcomp"),
    ("tea/NOUN/0/ROOT to/PART/3/aux drink/VERB/1/relcl", "0:root 3:mark 1:acl"),
    ("Ann/PROPN/2/nsubj is/AUX/0/ROOT/be here/ADV/2/advmod", "3:nsubj 3:cop 0:root"),
    ("Trouble/NOUN/2/nsubj is/AUX/0/ROOT/be Bo/PROPN/4/nsubj left/VERB/2/ccomp", "4:nsubj:outer 4:cop 4:nsubj 0:root"),
    ("Bo/PROPN/2/nsubj is/AUX/0/ROOT/be to/PART/4/aux go/VERB/2/xcomp", "2:nsubj 0:root 4:mark 2:xcomp"),
    # Names and numbers
    ("Acme/PROPN/5/compound Chairman/PROPN/5/compound Ann/PROPN/5/compound B./PROPN/5/compound Lee/PROPN/6/nsubj left/VERB/0/ROOT", "2:compound 3:nmod:desc 6:nsubj 3:flat 3:flat 0:root"),
    ("Dr./PROPN/2/compound Lee/PROPN/0/ROOT", "2:nmod:desc 0:root"),
    ("Ann/PROPN/2/compound Lee/PROPN/3/compound Inc/PROPN/0/ROOT", "2:compound 3:compound 0:root"),
    ("Royal/PROPN/2/compound Navy/PROPN/0/ROOT", "2:amod 0:root"),
    ("paid/VERB/0/ROOT $/SYM/4/quantmod 5/NUM/4/compound million/NUM/1/dobj", "0:root 1:obj 4:compound 2:nummod"),
    ("left/VERB/0/ROOT at/ADP/1/prep 5/NUM/4/nummod pm/NOUN/2/pobj", "0:root 3:case 1:obl 3:nmod:unmarked"),
    ("room/NOUN/0/ROOT 12/NUM/1/nummod", "0:root 1:flat"),
    ("May/PROPN/0/ROOT 1990/NUM/1/nummod", "0:root 1:nmod:unmarked"),
    # Fixed expressions and idioms
    ("tea/NOUN/0/ROOT rather/ADV/3/advmod than/ADP/1/cc jam/NOUN/3/pobj", "0:root 4:cc 2:fixed 1:conj"),
    ("tea/NOUN/0/ROOT as/ADV/4/advmod well/ADV/4/advmod as/ADP/1/cc jam/NOUN/1/conj", "0:root 5:cc 2:fixed 2:fixed 1:conj"),
    ("more/ADJ/3/amod than/ADP/3/quantmod 5/NUM/4/nummod figs/NOUN/0/ROOT", "3:advmod 1:fixed 4:nummod 0:root"),
    ("ran/VERB/0/ROOT in/ADP/1/prep order/NOUN/2/pobj to/PART/5/aux win/VERB/3/acl", "0:root 5:mark 2:fixed 5:mark 1:advcl"),
    ("at/ADV/2/advmod least/ADV/3/advmod try/VERB/0/ROOT", "2:case 3:obl 0:root"),
    ("eat/VERB/0/ROOT for/ADP/1/prep free/ADJ/2/amod", "0:root 3:case 1:obl"),
    # Punctuation
    ("If/SCONJ/2/mark asked/VERB/4/advcl ,/PUNCT/4/punct go/VERB/0/ROOT ./PUNCT/2/punct", "2:mark 4:advcl 2:punct 0:root 4:punct"),
    ("tea/NOUN/0/ROOT (/PUNCT/1/punct hot/ADJ/1/amod )/PUNCT/1/punct ./PUNCT/1/punct", "0:root 3:punct 1:amod 3:punct 1:punct"),
    # The parser's mistakes
    ("go/VERB/0/ROOT home/NOUN/1/advmod now/ADV/1/nonsense", "0:root 1:obl:unmarked 1:dep"),
    ("will/AUX/3/aux not/PART/1/neg go/VERB/0/ROOT", "3:aux 3:advmod 0:root"),
    ("Ann/PROPN/3/nsubj she/PRON/3/nsubj left/VERB/0/ROOT", "3:dislocated 3:nsubj 0:root"),
    ("buy/VERB/0/ROOT Acme/PROPN/1/dobj </X/4/punct ACM/PROPN/1/dobj >/X/4/punct", "0:root 1:obj 4:punct 2:appos 4:punct"),
    ("give/VERB/0/ROOT me/PRON/1/dobj tea/NOUN/1/dobj", "0:root 1:iobj 1:obj"),
    ("tea/NOUN/2/conj jam/NOUN/0/ROOT", "2:dep 0:root"),
    ("can/AUX/2/conj may/AUX/3/aux go/VERB/0/ROOT", "3:dep 3:aux 0:root"),
    ("go/VERB/0/ROOT eat/VERB/0/ROOT jam/NOUN/2/dobj", "0:root 1:parataxis 2:obj"),
    # UD v1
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


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("left/VERB/0/ROOT after/ADP/1/prep eating/VERB/2/pcomp", "VERB SCONJ VERB"),
        ("When/SCONJ/2/advmod left/VERB/0/ROOT since/SCONJ/2/prep noon/NOUN/3/pobj", "ADV VERB ADP NOUN"),
        ("has/AUX/0/ROOT/have some/PRON/1/dobj", "VERB DET"),
        ("got/VERB/2/auxpass sold/VERB/0/ROOT x/SPACE/2/dep", "AUX VERB X"),
    ],
)
def test_tags(corpus, tree, expected):
    assert " ".join(word["upos"] for word in sentences(corpus(tree))[0]) == expected


def test_a_capital_mends_the_tag_at_the_end_of_a_name(corpus):
    trees = ("Quill/PROPN/2/compound Bakeries/NOUN/0/ROOT", "Quill/PROPN/2/compound shares/NOUN/0/ROOT")
    assert [match["x"].name for match in corpus(*trees).match("?x[head=0]")] == ["Quill Bakeries", "shares"]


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


@st.composite
def wild_spacy_trees(draw):
    words = """
        is/AUX be/AUX let/VERB tell/VERB it/PRON to/PART of/ADP in/ADP order/NOUN as/ADV well/ADV at/ADP least/ADJ
        John/PROPN Lee/PROPN Mr./PROPN $/SYM 5/NUM pm/NOUN so/SCONJ that/DET oh/INTJ x/SPACE and/CCONJ
        ,/PUNCT (/PUNCT )/PUNCT "/PUNCT -/SYM </X y/PUNCT
    """
    labels = """
        acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj dative dep det dobj
        expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod oprd pcomp pobj poss preconj predet prep prt
        punct quantmod relcl xcomp ROOT
    """
    # A few kinds of word and label for each tree, so that the ones that interact meet.
    word = st.sampled_from(draw(st.lists(st.sampled_from(words.split()), min_size=1, max_size=6)))
    label = st.sampled_from(draw(st.lists(st.sampled_from(labels.split()), min_size=1, max_size=5)))
    order = draw(st.permutations(range(1, draw(st.integers(1, 10)) + 1)))
    items = {order[0]: f"{draw(word)}/0/ROOT"}
    for placed, id_ in enumerate(order[1:], 1):
        items[id_] = f"{draw(word)}/{draw(st.sampled_from(order[:placed]))}/{draw(label)}"
    return " ".join(items[id_] for id_ in sorted(items))


@settings(max_examples=12)
@given(st.lists(wild_spacy_trees(), min_size=30, max_size=50))
def test_any_spacy_tree_becomes_valid_ud(tmp_path_factory, trees):
    path = tmp_path_factory.mktemp("trees") / "c.conllu"
    path.write_text(conllu(CONVERSIONS[0][0], *trees))
    converted = [
        " ".join(f"{word['form']}/{word['upos']}/{word['head']}/{word['deprel']}" for word in words)
        for words in sentences(udq.Corpus(path))
    ]
    assert len(converted) == len(trees) + 1
    path.write_text(conllu(*converted))
    state = Validator(lang="en", level=3, output=None).validate_files([str(path)])
    assert [str(incident) for incident in state.error_tracker if incident.is_error()] == []
