"""Patterns from word processors, and files from Windows."""

import pytest
from random_patterns import SAMPLE

import udq

RULES = "# Mine.\n$liking = like \\\n|love\n\n?v[base=$liking] ~[subject]~> _\n=> ?v[verb=adore]\n"
STORED = (
    "# Who sold.\n# example: [s Ann] sold.\n@selling {\n  ?s nsubj \\\n  sell\n}\n\n# Who bought.\n@buying { buy }\n"
)
LEXICON = "noun\tverb\nsale\tbarter\n"


def found(pattern, **options):
    return [[word and word.form for word in match.values()] for match in udq.Corpus(SAMPLE, **options).match(pattern)]


def from_windows(text):
    return "\ufeff" + text.replace("\n", "\t\r\n")


@pytest.mark.parametrize(
    ("pasted", "clean"),
    [
        ("“green hill” nsubj V", '"green hill" nsubj V'),
        ("„Ann“ nsubj V", '"Ann" nsubj V'),
        ("?x[name=„Green\xa0Hill”]", '?x[name="Green Hill"]'),
        ("meta.text = /.*for\xa0cash.*/;\u202f?v[deprel=root]", "meta.text = /.*for cash.*/; ?v[deprel=root]"),
        ("\ufeffnsu\u200bbj se\xadll\u200e", "nsubj sell"),
        ("?x[lemma=tea\u200b]", "?x[lemma=tea]"),
        ("\u200b@passives\u200b", "@passives"),
        ("?n –[amod]—> ?a", "?n -[amod]-> ?a"),
        ("?n −[amod]+→ ?a", "?n -[amod]+-> ?a"),
        ("?n → ?a \uf0e0 ?b ‑> ?c", "?n -> ?a -> ?b -> ?c"),
        ("?v =[obj]⇒ ?o", "?v =[obj]=> ?o"),
        ("?v -> ?o # one\r?o[lemma=tea]\v?v \\\r\n[lemma=sell]", "?v[lemma=sell] -> ?o[lemma=tea]"),
    ],
)
def test_a_pasted_pattern_finds_the_same(pasted, clean):
    assert found(pasted) == found(clean) != []


def test_dashes_and_joiners_in_values_stay(corpus):
    odd = corpus("→/SYM/0/root –/PUNCT/1/punct „/PUNCT/1/punct a\u200cb/X/1/dep ’s/PART/1/dep")
    assert odd.match("?x[form=→|–|„|a\u200cb|’s]").count() == 5


@pytest.mark.parametrize(
    ("marked", "advice"),
    [
        ("^‘IBM’ nsubj V", "double quotes"),
        ("?x[lemma=^‘tea’]", 'double quotes: "tea"'),
        ("?x[lemma=^'tea']", 'double quotes: "tea"'),
        ("?x[name=‘Green ^Hill’]", "double quotes"),
        ("?x[upos^≠NOUN]", "word processor; write !="),
        ("?a ^« ?b", "word processor; write <<"),
        ("re^‑elect", "word processor; write -"),
        ("^？x", "word processor; write ?"),
        ("sell^\u200d", "ZERO WIDTH JOINER"),
        ("\u200b\u200b?v[^pos=VERB]", "Did you mean upos?"),
        ("\u200b\u200b?a ^> ?b", "earlier word first"),
        ('"caf^\udce9" nsubj V', "not UTF-8"),
    ],
)
def test_the_message_names_the_cause(marked, advice):
    with pytest.raises(udq.PatternError) as raised:
        found(marked.replace("^", ""))
    assert advice in raised.value.message
    assert raised.value.offset == marked.index("^")


def test_a_curly_apostrophe_gets_a_hint(run):
    assert "Did you mean 's?" in run("match", "?x[form=’s]", SAMPLE)[2]


def test_files_from_windows(write):
    assert found("nsubj adore", rules=write(from_windows(RULES).replace("=>", "⇒"))) == [["Cy", "likes"]]
    assert found("barter", lexicon=write(from_windows(LEXICON) * 2)) == found("barter", lexicon=write(LEXICON)) != []
    saved, clean = write(from_windows(STORED)), write(STORED)
    assert found(saved) == found(clean) != []
    described = [(one.description, one.examples) for one in udq.stored_patterns(saved)]
    assert described == [("Who sold.", ("[s Ann] sold.",)), ("Who bought.", ())]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_refused(write, encoding):
    for search in (
        lambda: found(write(STORED.encode(encoding))),
        lambda: found("V", rules=write(RULES.encode(encoding))),
        lambda: found("V", lexicon=write(LEXICON.encode(encoding))),
    ):
        with pytest.raises(udq.UdqError, match=r"UTF-16|not UTF-8"):
            search()
