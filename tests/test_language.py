import pytest
from lark import Lark

import udq
from udq import resources

TREES = [
    "Red/PROPN/2/compound Hat/PROPN/3/nsubj bought/VERB/0/root/buy JBoss/PROPN/3/obj for/ADP/6/case cash/NOUN/3/obl",
    "Ann/PROPN/2/nsubj sold/VERB/0/root/sell tea/NOUN/2/obj and/CCONJ/5/cc bought/VERB/2/conj/buy milk/NOUN/5/obj from/ADP/8/case Bo/PROPN/5/obl",
    "Bo/PROPN/2/nsubj said/VERB/0/root/say Lotus/PROPN/5/nsubj:pass was/AUX/5/aux:pass/be taken/VERB/2/ccomp/take over/ADP/5/compound:prt",
    "Cy/PROPN/2/nsubj took/VERB/0/root/take tea/NOUN/2/obj",
    "Cy/PROPN/3/nmod:poss 's/PART/1/case takeover/NOUN/0/root of/ADP/5/case Acme/PROPN/3/nmod",
    "Di/PROPN/3/nsubj never/ADV/3/advmod sleeps/VERB/0/root/sleep",
]  # fmt: skip

MATCHES = {
    "nsubj buy dobj": "nsubj=Hat V=bought dobj=JBoss; nsubj=Ann V=bought dobj=milk",
    "?s nsubj V dobj ?o[lemma=tea]": "s=Ann V=sold o=tea; s=Cy V=took o=tea",
    "V nsubj ?s dobj ?o[lemma=tea]": "V=sold s=Ann o=tea; V=took s=Cy o=tea",
    "buy|sell obl:for ?price": "V=bought price=cash",
    "buy nmod:from": "V=bought nmod:from=Bo",
    "buy obl ?x": "V=bought x=cash; V=bought x=Bo",
    "buy (obl:from ?seller)?": "V=bought seller=None; V=bought seller=Bo",
    "(?s nsubj)? take_over": "s=None V=taken; s=Cy V=takeover",
    "take": "V=taken; V=took; V=takeover",
    "?s nsubj V !dobj": "s=Bo V=said; s=Di V=sleeps",
    '"red HAT" nsubj V': "V=bought",
    '"Red" nsubj V': "V=bought",
    '"Re" nsubj V': "",
    "\u201cAnn\u201d\xa0nsubj sell": "V=sold",
    "V[via=passive|nominal] dobj": "V=taken dobj=Lotus; V=takeover dobj=Acme",
    "take nsubj ?s; not { V2 nsubj ?s; V2[via=nominal] }": "V=took s=Cy",
    "V[negated=yes]": "V=sleeps",
    "take[score<1]": "V=takeover",
    "take[score>=1]": "V=taken; V=took",
    "?s nsubj sell; ?s nsubj buy": "s=Ann V=sold V2=bought",
    "?s nsubj sell\n?s nsubj V2:buy  # both": "s=Ann V=sold V2=bought",
    "?s nsubj say ccomp V2; V2:take dobj ?o": "s=Bo V=said V2=taken o=Lotus",
    "?s nsubj sell; V dobj ?o": "s=Ann V=sold o=tea",
    "sell; V -[conj]-> ?next": "V=sold next=bought",
    "?s nsubj buy; not { ?s nsubj sell }": "s=Hat V=bought",
    "?x[upos=PROPN|NOUN, lemma=/t.a|cas/]": "x=tea; x=tea",
    "?x[form=/ann/i]": "x=Ann",
    '?x[name="Red Hat"]': "x=Red; x=Hat",
    "?x[Number!=Plur, misc.SpaceAfter=No]": "x=Cy",
    "?v -[nsubjpass|dobj]-> _[upos=PROPN]": "v=bought; v=taken",
    "_[lemma=take] -[nsubj]-> ?s": "s=Cy",
    "_[lemma=take] -[nsubj:*]-> ?s": "s=Lotus; s=Cy",
    "_[lemma=sleep] -> ?x": "x=Di; x=never",
    "_[lemma=sell] -[conj|obj]+-> ?x": "x=tea; x=bought; x=milk",
    "?v[upos=VERB] -> _; \\\n not { ?v -[obj|ccomp]-> ?any }": "v=taken; v=sleeps",
    "_[lemma=sleep] -> ?a; _[lemma=sleep] -> ?b": "a=Di b=never; a=never b=Di",
    "?a[upos=PROPN] < ?b[upos=PROPN]": "a=Red b=Hat",
    "?a[lemma=milk] << ?b": "a=milk b=from; a=milk b=Bo",
    "?a[lemma=tea]; ?a.upos = ?b.upos; ?b[id=/.*/]": "a=tea b=milk",
    "?_v -[obj]-> ?o[lemma=tea]; ?_v -[conj]-> _": "o=tea",
    "?s[deprel=nsubj:*, form=/[LD].*/]": "s=Lotus; s=Di",
    '?x[form="\u201d"|never]': "x=never",
    "?a[lemma=milk] <2< ?b": "a=milk b=from; a=milk b=Bo",
    "_[lemma=sell] -[/c.*|obj/]{2}-> ?x": "x=and; x=milk",
    "_[lemma=sell] -[/.*/]{2,3}-> ?x[upos=ADP]": "x=from",
    "meta.sent_id = s6|s7; ?v[deprel=root]": "v=sleeps",
    "?v[lemma=take]; optional { ?v -[obj]-> ?o }": "v=taken o=None; v=took o=tea",
    "{ ?v[lemma=sleep] }\nor { ?v -[ccomp]-> ?c }": "v=said c=taken; v=sleeps c=None",
}

# A pattern with ^ where the caret goes, and what the message must say.
MISTAKES = {
    "^": "a statement is expected",
    "^IBM nsubj acquire": 'quote the argument: "IBM"',
    "nsubj acquire dobj ^lotus": 'quote the argument: "lotus"',
    "nsubj ^acquired dobj": "write acquire",
    "nsubj ^bought dobj": "write buy",
    "nsubj ^acquisition dobj": "write acquire",
    "^takeover": "write take_over",
    "?s nsubj ^?v dobj ?o": "write V or a bare verb in place of ?v",
    "nsubj buy; ^nsubj sell": "stands twice without a node",
    "^nsbj buy": "Did you mean nsubj?",
    "^nsubj:pass buy": "roles are those of the active verb",
    "^?s buy": "has no role",
    "?v -[^pobj]-> ?o": "-[case]-> ?preposition",
    "?v[^pos=VERB]": "Did you mean upos?",
    "?v[^upos=verb]": "Did you mean VERB?",
    "V[^score>=high]": "a number from 0 to 1",
    "?v[lemma=^/(/]": "unclosed group",
    "?v[lemma=^/ab]": "not closed",
    '^"IBM nsubj V': "quote is not closed",
    "^'IBM' nsubj V": "double quotes",
    "?v[upos=VERB^": "close the tests with ]",
    "?v[upos^]": "= or != is expected",
    "?a ^--> ?b": "an edge is written",
    "?a -[obj]^> ?b": "an edge is written",
    "?a ->^": "a node is expected",
    "?a -> ^tea": '"tea"',
    "V (dobj ?o)^": ")?",
    "V;\nnot { V -> _^": "add a }",
    "not ^?a": "in braces",
    "?a; ?a.lemma = ^?typo.lemma": "only compared",
    "?s nsubj V; ^?x << ?s": "only compared",
    "?verb -> _; ^?vreb.lemma = tea": "Did you mean verb?",
    "?v; optional { ?v -> ?o }; ^?o.upos = NOUN": "move the condition into the block",
    "{ ?v -> ?o } or { ?v }; ?v << ^?o": "move the condition into the block",
    "?v[^Numbr=Plur]": "Did you mean Number?",
    "?v -[^nsbj]-> ?s": "Did you mean nsubj?",
    "?v -[^root]-> ?s": "deprel=root",
    "?a -[conj]^{3,2}-> ?b": "allows nothing",
    "?a ^<0< ?b": "allows nothing",
    "^my.udq": "write @my.udq",
    "^@passives; meta.genre = news": "used alone",
    "?a ^> ?b": "earlier word first",
    "^meta.year > 2000": "only score",
    "?a ^~[subject]~> ?b": "only in rule files",
}


@pytest.mark.parametrize(("pattern", "expected"), MATCHES.items())
def test_matches(corpus, pattern, expected):
    results = corpus(*TREES).match(pattern)
    found = [" ".join(f"{name}={word and word.form}" for name, word in match.items()) for match in results]
    assert "; ".join(found) == expected
    assert results.count() == len(found)


@pytest.mark.parametrize(("marked", "advice"), MISTAKES.items())
def test_mistakes(corpus, marked, advice):
    with pytest.raises(udq.PatternError) as raised:
        corpus().match(marked.replace("^", ""))
    assert advice in raised.value.message
    assert raised.value.offset == marked.index("^")


def test_the_caret_stands_under_the_mistake(corpus):
    with pytest.raises(udq.PatternError) as raised:
        corpus().match("V;\n?a -> tea")
    assert str(raised.value).startswith("pattern, line 2, column 7: ")
    assert str(raised.value).splitlines()[1:] == ["  ?a -> tea", "        ^"]


def test_the_grammar_has_no_conflicts():
    grammar = resources.GRAMMAR.read_text(encoding="utf-8")
    assert (
        Lark(grammar, parser="lalr", strict=True, start=["pattern", "stored", "rules"]).parse("V", "pattern").data
        == "pattern"
    )


def test_a_pattern_with_too_many_matches_is_refused(corpus):
    crowded = corpus(" ".join(["a/NOUN/0/root", *["b/NOUN/1/conj"] * 99]))
    assert crowded.match("?a; " + "?a -> _; " * 12).count() == 1
    with pytest.raises(udq.LimitError):
        crowded.match("?a; ?b; ?c; ?d; ?e").count()
