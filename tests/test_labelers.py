"""A user's own labeler, NOMLEX, and the choice among labelers."""

from pathlib import Path

import numpy as np
import pytest
from trees import conllu

import udq
from udq.frames.tables import Arguments
from udq.nominal.roles import without_weak_pairs
from udq.table.column import Column

EXAMPLES = Path(__file__).parent.parent / "examples"
SALE = "Norvik/PROPN/3/nmod:poss 's/PART/1/case sale/NOUN/0/root of/ADP/5/case Quill/PROPN/3/nmod"
SHARE_SALE = "Norvik/PROPN/4/nmod:poss 's/PART/1/case share/NOUN/4/compound sale/NOUN/0/root"
OWNER_ONLY = "Norvik/PROPN/3/nmod:poss 's/PART/1/case sale/NOUN/0/root to/ADP/5/case Orbit/PROPN/3/nmod"
BUYOUT = "the/DET/2/det snap-up/NOUN/0/root of/ADP/4/case Quill/PROPN/2/nmod by/ADP/6/case Norvik/PROPN/2/nmod"
NOMLEX = """; Written for these tests.
(NOM :ORTH "sale"
     :VERB "sell"
     :NOM-TYPE ((VERB-NOM))
     :VERB-SUBJ ((DET-POSS) (N-N-MOD))
     :VERB-SUBC ((NOM-NP :OBJECT ((DET-POSS) (N-N-MOD) (PP :PVAL ("of"))))
                 (NOM-NP-PP :OBJECT ((DET-POSS) (PP-OF)) :PVAL ("to"))))
(NOM :ORTH "snap-up" :VERB "snap" :NOM-TYPE ((VERB-PART :ADVAL ("up")))
     :VERB-SUBC ((NOM-PART-NP :REQUIRED ((OBJECT)))))
(NOM :ORTH "pressure" :VERB ("pressure" "press") :NOTE "on \\"two
     lines") (NOMADJ :ORTH "width" :ADJ "wide")
"""


def roles(corpus):
    return [{one.role: one.text for one in frame.args} for frame in corpus.frames() if frame.via == "nominal"]


def reversed_roles(nouns):
    for noun in nouns:
        for word in noun.dependents:
            yield udq.Label(noun, word, "nsubj" if word.preposition else "obj", 0.8)


def test_a_function_gives_the_roles(corpus):
    assert roles(corpus(SALE, labeler=reversed_roles)) == [{"obj": "Norvik", "nsubj": "Quill"}]
    assert roles(corpus(SALE, labeler=reversed_roles, min_score=0.9)) == [{}]
    assert [len(found) for found in roles(corpus(SHARE_SALE, labeler=reversed_roles))] == [1]


def test_what_a_labeler_is_given(corpus):
    given = []
    corpus("economic/ADJ/2/amod growth/NOUN/0/root", labeler=lambda nouns: given.extend(nouns) or ()).frames().count()
    [noun] = given
    [candidate] = noun.candidates
    assert (noun.word, noun.verb) == (udq.Word(2, "growth", "growth", "NOUN", 0, "root", ""), "grow")
    assert (candidate.word, candidate.relation, candidate.meaning) == (noun.words[0], "adjective", "economy")
    assert max(candidate.scores, key=candidate.scores.get) == "nsubj"


def test_the_embedded_scores_passed_on_give_the_default():
    def passing_on(nouns):
        return [
            udq.Label(noun, one.word, *both) for noun in nouns for one in noun.candidates for both in one.scores.items()
        ]

    usual, passed = (udq.Corpus(EXAMPLES / "corpus", min_score=0.5, **how) for how in ({}, {"labeler": passing_on}))
    assert list(passed.frames()) == list(usual.frames())


def test_an_index_never_answers_for_a_function(write):
    file, role = write(conllu(SALE), "corpus/a.conllu"), "nsubj"

    def labeler(nouns):
        return [udq.Label(noun, noun.words[0], role) for noun in nouns]

    udq.Corpus(file.parent, labeler=labeler).index()
    role = "obj"
    assert roles(udq.Corpus(file.parent, labeler=labeler)) == [{"obj": "Norvik"}]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda noun: (noun, noun.words[0], "obj"), "udq.Label objects, not tuple"),
        (lambda noun: udq.Label(noun, noun.words[0], "ARG0"), "the role 'ARG0'"),
        (lambda noun: udq.Label(noun, noun.words[0], "obj", 80), "the score 80"),
        (lambda noun: udq.Label(noun.candidates[0], noun, "obj"), "in that order"),
        (lambda noun: udq.Label(noun, 1, "obj"), "not one of its sentence"),
    ],
)
def test_mistakes_of_a_labeler(corpus, make, cause):
    with pytest.raises(udq.UdqError, match=cause):
        roles(corpus(SALE, labeler=lambda nouns: map(make, nouns)))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"labeler": "knnn"}, "there is no labeler 'knnn'; choose from embedded, clause"),
        ({"labeler": ""}, "there is no labeler ''"),
        ({"labeler": 3}, "a name, a path or a function"),
        ({"labeler": "nomlex"}, "name it with --lexicon"),
        ({"model": "gpt2"}, "a model goes with"),
        ({"references": EXAMPLES}, "references go with"),
    ],
)
def test_options_that_do_not_fit(corpus, options, cause):
    with pytest.raises(udq.UdqError, match=cause):
        corpus(SALE, **options)


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (SALE, {"nsubj": "Norvik", "obj": "Quill"}),
        (SHARE_SALE, {"nsubj": "Norvik", "obj": "share"}),
        (OWNER_ONLY, {"obl:to": "Orbit"}),
        (BUYOUT, {"obj": "Quill", "nsubj": "Norvik"}),
    ],
)
def test_nomlex_gives_the_roles_that_its_patterns_agree_on(corpus, write, tree, expected):
    assert roles(corpus(tree, labeler="nomlex", lexicon=write(NOMLEX, "nomlex.lisp"))) == [expected]


def test_nomlex_knows_spellings_and_classes_of_prepositions(corpus, write):
    lexicon = write('(NOM :ORTH "mobilization" :VERB "mobilize" :VERB-SUBC ((NOM-NP-PP :PVAL ("p-dir"))))', "nomlex")
    tree = "mobilisation/NOUN/0/root of/ADP/3/case troops/NOUN/1/nmod/troop into/ADP/5/case town/NOUN/1/nmod"
    assert roles(corpus(tree, labeler="nomlex", lexicon=lexicon)) == [{"obj": "troops", "obl:into": "town"}]


def test_the_weaker_of_subject_and_object_needs_more():
    scores = np.array([0.3, 0.9, 0.3, 0.3, 0.6, 0.5], np.float32)
    role = Column.of(["nsubj", "obj", "obl:to", "nsubj", "nsubj", "obj"])
    chosen = Arguments(np.array([10, 10, 10, 20, 30, 30]), role, np.arange(6), scores)
    assert without_weak_pairs(chosen, 0.5).row.tolist() == [1, 2, 3, 4, 5]


def test_nomlex_serves_as_a_lexicon(corpus, write):
    lexicon = write("\ufeff" + NOMLEX.replace("\n", "\r\n"), "nomlex.lisp")
    assert [each.match("nsubj snap_up dobj").count() for each in (corpus(BUYOUT), corpus(BUYOUT, lexicon=lexicon))] == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('(NOM :ORTH "sale"\n :VERB "sell"', "lacks a closing bracket"),
        ('(NOM :ORTH "sale" :VERB "sell"))', "outside any entry"),
        ('(NOM :ORTH "sale :VERB "sell")', "quote is not closed"),
        ('(NOM :ORTH "sale")', "needs :ORTH and :VERB"),
    ],
)
def test_mistakes_in_nomlex(corpus, write, entry, cause):
    with pytest.raises(udq.InputError, match=f"nomlex.lisp:12: .*{cause}"):
        corpus(lexicon=write(NOMLEX + entry, "nomlex.lisp"))
