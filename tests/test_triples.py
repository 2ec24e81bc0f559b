"""What the rules in patterns/triples/ make of small trees."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import conllu

import udq

FULL = [
    ("Rome/PROPN/3/nmod:poss 's/PART/1/case destruction/NOUN/4/nsubj shocked/VERB/0/root/shock/VBD the/DET/6/det world/NOUN/4/obj", ['(–; destroy; Rome)', "(Rome's destruction; shocked; the world)"]),
    ("IBM/PROPN/3/nmod:poss 's/PART/1/case research/NOUN/5/nsubj is/AUX/5/cop/be famous/ADJ/0/root", ['(IBM; research; –)', "(IBM's research; is; famous)"]),
    ("Obama/PROPN/3/nsubj:pass was/AUX/3/aux:pass/be born/VERB/0/root/bear/VBN in/ADP/5/case Hawaii/PROPN/3/obl in/ADP/7/case 1961/NUM/3/obl", ['(Obama; was born in; Hawaii; in 1961)']),
    ("IBM/PROPN/3/nmod:poss 's/PART/1/case chairman/NOUN/4/nsubj praised/VERB/0/root/praise/VBD Oslo/PROPN/4/obj and/CCONJ/7/cc Bergen/PROPN/5/conj", ['(IBM; has; chairman)', "(IBM's chairman; praised; Oslo)", "(IBM's chairman; praised; Bergen)"]),
    ("IBM/PROPN/2/compound Chairman/PROPN/3/nmod:desc John/PROPN/5/nsubj Akers/PROPN/3/flat praised/VERB/0/root/praise/VBD Lotus/PROPN/5/obj ,/PUNCT/10/punct a/DET/10/det software/NOUN/10/compound company/NOUN/6/appos", ['(John Akers; be; IBM Chairman)', '(IBM Chairman John Akers; praised; Lotus)', '(Lotus; be; a software company)']),
    ("Ann/PROPN/3/nsubj is/AUX/3/cop/be responsible/ADJ/0/root for/ADP/5/case sales/NOUN/3/obl/sale", ['(Ann; is responsible for; sales)']),
    ("The/DET/2/det plan/NOUN/5/nsubj:outer is/AUX/5/cop/be to/PART/5/mark buy/VERB/0/root/buy/VB Lotus/PROPN/5/obj", ['(The plan; is; to buy Lotus)']),
    ("Ann/PROPN/2/nsubj gave/VERB/0/root/give/VBD Bo/PROPN/2/iobj a/DET/5/det book/NOUN/2/obj on/ADP/7/case Monday/PROPN/2/obl", ['(Ann; gave Bo; a book; on Monday)']),
    ("IBM/PROPN/5/nsubj or/CCONJ/3/cc Apple/PROPN/1/conj will/AUX/5/aux buy/VERB/0/root/buy/VB Lotus/PROPN/5/obj", ['(IBM or Apple; will buy; Lotus)']),
    ("IBM/PROPN/4/nsubj and/CCONJ/3/cc Apple/PROPN/1/conj merged/VERB/0/root/merge/VBD in/ADP/6/case 2001/NUM/4/obl", ['(IBM and Apple; merged in; 2001)']),
    ("Ann/PROPN/8/nsubj Lee/PROPN/1/flat ,/PUNCT/5/punct who/PRON/5/nsubj founded/VERB/1/acl:relcl/found/VBD Acme/PROPN/5/obj ,/PUNCT/1/punct met/VERB/0/root/meet/VBD the/DET/10/det mayor/NOUN/8/obj whom/PRON/14/obj Bo/PROPN/14/nsubj had/AUX/14/aux/have praised/VERB/10/acl:relcl/praise/VBN", ['(Ann Lee; founded; Acme)', '(Ann Lee; met; the mayor whom Bo had praised)', '(Bo; had praised; the mayor)']),
    ("The/DET/2/det house/NOUN/7/nsubj in/ADP/4/case which/PRON/6/obl Ann/PROPN/6/nsubj lived/VERB/2/acl:relcl/live/VBD burned/VERB/0/root/burn/VBD down/ADP/7/compound:prt", ['(Ann; lived in; The house)', '(The house in which Ann lived; burned down; –)']),
    ("Ann/PROPN/8/nsubj ,/PUNCT/5/punct whose/DET/4/nmod:poss father/NOUN/5/nsubj owns/VERB/1/acl:relcl/own/VBZ mills/NOUN/5/obj/mill ,/PUNCT/1/punct lives/VERB/0/root/live/VBZ in/ADP/11/case the/DET/11/det house/NOUN/8/obl Bo/PROPN/13/nsubj built/VERB/11/acl:relcl/build/VBD", ["(Ann's father; owns; mills)", '(Ann; lives in; the house Bo built)', '(Bo; built; the house)']),
    ("I/PRON/2/nsubj think/VERB/0/root/think/VBP Bo/PROPN/6/nsubj is/AUX/6/cop/be a/DET/6/det nurse/NOUN/2/ccomp and/CCONJ/9/cc a/DET/9/det poet/NOUN/6/conj", ['(I; think; Bo is a nurse and a poet)', '(Bo; is; a nurse)  [I think]', '(Bo; is; a poet)  [I think]']),
    ("Ann/PROPN/2/nsubj has/VERB/0/root/have/VBZ no/DET/4/det car/NOUN/2/obj that/PRON/6/nsubj runs/VERB/4/acl:relcl/run/VBZ on/ADP/8/case gas/NOUN/6/obl", ['(Ann; has; no car that runs on gas)']),
    ("If/SCONJ/3/mark IBM/PROPN/3/nsubj acquires/VERB/8/advcl/acquire/VBZ Lotus/PROPN/3/obj ,/PUNCT/3/punct prices/NOUN/8/nsubj/price will/AUX/8/aux rise/VERB/0/root/rise/VB", ['(IBM; acquires; Lotus)  [If]', '(prices; will rise; –)  [If IBM acquires Lotus]']),
    ("There/PRON/2/expl was/VERB/0/root/be/VBD no/DET/4/det acquisition/NOUN/2/nsubj of/ADP/6/case Lotus/PROPN/4/nmod by/ADP/8/case IBM/PROPN/4/nmod", ['(There; was; no acquisition of Lotus by IBM)', '(IBM; acquire; Lotus)  [not]']),
    ("IBM/PROPN/2/nsubj bought/VERB/0/root/buy/VBD Lotus/PROPN/2/obj instead/ADV/6/advmod of/ADP/6/cc Apple/PROPN/3/conj", ['(IBM; bought; Lotus instead of Apple)']),
    ("Ann/PROPN/4/nsubj and/CCONJ/3/cc Bob/PROPN/1/conj paid/VERB/0/root/pay/VBD 5/NUM/6/compound million/NUM/7/nummod dollars/NOUN/4/obj/dollar", ['(Ann and Bob; paid; 5 million dollars)']),
    ("IBM/PROPN/2/nsubj merged/VERB/0/root/merge/VBD Lotus/PROPN/2/obj and/CCONJ/5/cc Tivoli/PROPN/3/conj", ['(IBM; merged; Lotus and Tivoli)']),
    ("Ann/PROPN/4/nsubj is/AUX/4/cop/be too/ADV/4/advmod young/ADJ/0/root to/PART/6/mark vote/VERB/4/xcomp/vote/VB", ['(Ann; is too young to vote; –)']),
    ("Ann/PROPN/2/nsubj said/VERB/0/root/say/VBD that/SCONJ/7/mark Bob/PROPN/7/nsubj is/AUX/7/cop/be in/ADP/7/case Oslo/PROPN/2/ccomp", ['(Ann; said; that Bob is in Oslo)', '(Bob; is in; Oslo)  [Ann said]']),
    ("At/ADP/3/case no/DET/3/det time/NOUN/6/obl did/AUX/6/aux/do IBM/PROPN/6/nsubj own/VERB/0/root/own/VB Lotus/PROPN/6/obj", ['(IBM; did own; Lotus; At no time)']),
    ("We/PRON/2/nsubj like/VERB/0/root mills/NOUN/2/obj and/CCONJ/5/cc ships/NOUN/3/conj that/PRON/7/nsubj last/VERB/3/acl:relcl", ["(We; like; mills that last)", "(We; like; ships that last)", "(mills; last; –)", "(ships; last; –)"]),
]  # fmt: skip
COMPACT = [
    ("She/PRON/2/nsubj worked/VERB/0/root/work/VBD as/ADP/5/case a/DET/5/det nurse/NOUN/2/obl in/ADP/7/case Oslo/PROPN/5/nmod and/CCONJ/9/cc Bergen/PROPN/7/conj", ['(She; worked as; a nurse)', '(She; worked as a nurse in; Oslo)', '(She; worked as a nurse in; Bergen)']),
    ("Obama/PROPN/3/nsubj:pass was/AUX/3/aux:pass/be born/VERB/0/root/bear/VBN in/ADP/5/case Hawaii/PROPN/3/obl in/ADP/7/case 1961/NUM/3/obl", ['(Obama; was born in; Hawaii)', '(Obama; was born in Hawaii in; 1961)']),
    ("IBM/PROPN/4/nsubj did/AUX/4/aux/do not/PART/4/advmod acquire/VERB/0/root/acquire/VB Lotus/PROPN/4/obj in/ADP/7/case 1995/NUM/4/obl", ['(IBM; did not acquire Lotus in; 1995)']),
    ("Oslo/PROPN/5/nsubj is/AUX/5/cop/be the/DET/5/det largest/ADJ/5/amod/large city/NOUN/0/root in/ADP/7/case Norway/PROPN/5/nmod", ['(Oslo; is the largest city in; Norway)']),
    ("Ann/PROPN/2/nsubj gave/VERB/0/root/give/VBD Bo/PROPN/2/iobj a/DET/5/det book/NOUN/2/obj on/ADP/7/case Monday/PROPN/2/obl", ['(Ann; gave Bo; a book)', '(Ann; gave Bo a book on; Monday)']),
    ("IBM/PROPN/2/nsubj denied/VERB/0/root/deny/VBD that/SCONJ/6/mark it/PRON/6/nsubj had/AUX/6/aux/have acquired/VERB/2/ccomp/acquire/VBN Lotus/PROPN/6/obj", ['(IBM; denied that; it had acquired Lotus)']),
    ("If/SCONJ/3/mark IBM/PROPN/3/nsubj acquires/VERB/8/advcl/acquire/VBZ Lotus/PROPN/3/obj ,/PUNCT/3/punct prices/NOUN/8/nsubj/price will/AUX/8/aux rise/VERB/0/root/rise/VB", []),
    ("Did/AUX/3/aux/do IBM/PROPN/3/nsubj acquire/VERB/0/root/acquire/VB Lotus/PROPN/3/obj ?/PUNCT/3/punct", []),
    ("Ann/PROPN/2/nsubj wants/VERB/0/root/want/VBZ to/PART/4/mark buy/VERB/2/xcomp/buy/VB a/DET/6/det firm/NOUN/4/obj that/PRON/8/nsubj makes/VERB/6/acl:relcl/make/VBZ chips/NOUN/8/obj/chip", ['(Ann; wants to buy; a firm that makes chips)']),
    ("IBM/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/6/nsubj of/ADP/5/case Lotus/PROPN/3/nmod surprised/VERB/0/root/surprise/VBD rivals/NOUN/6/obj/rival", ['(IBM; acquisition of; Lotus)', "(IBM's acquisition of Lotus; surprised; rivals)"]),
]  # fmt: skip
NORMAL = [
    ("Lotus/PROPN/3/nsubj:pass was/AUX/3/aux:pass/be acquired/VERB/0/root/acquire/VBN by/ADP/5/case IBM/PROPN/3/obl:agent", ('IBM', 'acquire', 'Lotus', None)),
    ("IBM/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/6/nsubj of/ADP/5/case Lotus/PROPN/3/nmod surprised/VERB/0/root/surprise/VBD rivals/NOUN/6/obj/rival", ('IBM', 'acquire', 'Lotus', None)),
    ("Tessel/PROPN/2/nsubj sold/VERB/0/root/sell/VBD Norvik/PROPN/2/iobj a/DET/5/det patent/NOUN/2/obj", ('Tessel', 'sell', 'patent', 'to Norvik')),
    ("Ann/PROPN/3/nsubj:pass was/AUX/3/aux:pass/be given/VERB/0/root/give/VBN a/DET/5/det book/NOUN/3/obj by/ADP/7/case Bo/PROPN/3/obl:agent", ('Bo', 'give', 'book', 'to Ann')),
    ("IBM/PROPN/3/nmod:poss 's/PART/1/case investment/NOUN/6/nsubj in/ADP/5/case Lotus/PROPN/3/nmod grew/VERB/0/root/grow/VBD", ('IBM', 'invest in', 'Lotus', None)),
    ("Obama/PROPN/3/nsubj:pass was/AUX/3/aux:pass/be born/VERB/0/root/bear/VBN in/ADP/5/case Hawaii/PROPN/3/obl in/ADP/7/case 1961/NUM/3/obl", ('Obama', 'be born in', 'Hawaii', None)),
    ("Ann/PROPN/3/nsubj is/AUX/3/cop/be responsible/ADJ/0/root for/ADP/5/case sales/NOUN/3/obl/sale", ('Ann', 'be responsible for', 'sale', None)),
    ("IBM/PROPN/4/nsubj did/AUX/4/aux/do not/PART/4/advmod acquire/VERB/0/root/acquire/VB Lotus/PROPN/4/obj in/ADP/7/case 1995/NUM/4/obl", ('IBM', 'acquire', 'Lotus', 'in 1995')),
    ("IBM/PROPN/4/nsubj and/CCONJ/3/cc Apple/PROPN/1/conj merged/VERB/0/root/merge/VBD in/ADP/6/case 2001/NUM/4/obl", ('IBM and Apple', 'merge', None, 'in 2001')),
    ("Bob/PROPN/5/nsubj is/AUX/5/cop/be the/DET/5/det vice/NOUN/5/compound president/NOUN/0/root", ('Bob', 'be', 'the vice president', None)),
    ("Few/ADJ/2/amod firms/NOUN/3/nsubj/firm bought/VERB/0/root/buy/VBD Lotus/PROPN/3/obj", ('Few firms', 'buy', 'Lotus', None)),
    ("IBM/PROPN/2/nsubj owns/VERB/0/root/own/VBZ 5/NUM/4/nummod percent/NOUN/2/obj of/ADP/6/case Lotus/PROPN/4/nmod", ('IBM', 'own', '5 percent of Lotus', None)),
    ("Ann/PROPN/4/nsubj is/AUX/4/cop/be less/ADV/4/advmod famous/ADJ/0/root than/ADP/6/case Bob/PROPN/4/obl", ('Ann', 'be less famous than', 'Bob', None)),
    ("IBM/PROPN/4/nsubj did/AUX/4/aux/do not/PART/4/advmod sell/VERB/0/root/sell/VB its/PRON/7/nmod:poss chip/NOUN/7/compound unit/NOUN/4/obj", ('IBM', 'sell', 'its chip unit', None)),
]  # fmt: skip
# Each has one tuple about buying Lotus.
QUALIFIED = [
    ("IBM/PROPN/4/nsubj did/AUX/4/aux/do not/PART/4/advmod acquire/VERB/0/root/acquire/VB Lotus/PROPN/4/obj in/ADP/7/case 1995/NUM/4/obl", {'negated': True}),
    ("No/DET/2/det firm/NOUN/4/nsubj has/AUX/4/aux/have acquired/VERB/0/root/acquire/VBN Lotus/PROPN/4/obj", {'negated': True}),
    ("IBM/PROPN/3/nsubj neither/CCONJ/3/cc:preconj bought/VERB/0/root/buy/VBD nor/CCONJ/5/cc sold/VERB/3/conj/sell/VBD Lotus/PROPN/5/obj", {'negated': True}),
    ("There/PRON/2/expl was/VERB/0/root/be/VBD no/DET/4/det acquisition/NOUN/2/nsubj of/ADP/6/case Lotus/PROPN/4/nmod by/ADP/8/case IBM/PROPN/4/nmod", {'negated': True}),
    ("IBM/PROPN/3/nsubj may/AUX/3/aux acquire/VERB/0/root/acquire/VB Lotus/PROPN/3/obj", {'modality': 'may'}),
    ("IBM/PROPN/3/nsubj almost/ADV/3/advmod bought/VERB/0/root/buy/VBD Lotus/PROPN/3/obj", {'modality': 'almost'}),
    ("The/DET/3/det proposed/VERB/3/amod/propose/VBN acquisition/NOUN/8/nsubj of/ADP/5/case Lotus/PROPN/3/nmod by/ADP/7/case IBM/PROPN/3/nmod worries/VERB/0/root/worry/VBZ rivals/NOUN/8/obj/rival", {'modality': 'proposed'}),
    ("The/DET/2/det court/NOUN/3/nsubj blocked/VERB/0/root/block/VBD IBM/PROPN/6/nmod:poss 's/PART/4/case acquisition/NOUN/3/obj of/ADP/8/case Lotus/PROPN/6/nmod", {'modality': 'blocked'}),
    ("IBM/PROPN/3/nsubj is/AUX/3/aux/be considering/VERB/0/root/consider/VBG the/DET/5/det acquisition/NOUN/3/obj of/ADP/7/case Lotus/PROPN/5/nmod", {'modality': 'considering'}),
    ("IBM/PROPN/2/nsubj signed/VERB/0/root/sign/VBD an/DET/4/det agreement/NOUN/2/obj to/PART/6/mark buy/VERB/4/acl/buy/VB Lotus/PROPN/6/obj", {'modality': 'agreement to'}),
    ("Investors/NOUN/2/nsubj/investor urged/VERB/0/root/urge/VBD Norvik/PROPN/2/iobj to/PART/5/mark buy/VERB/2/xcomp/buy/VB Lotus/PROPN/5/obj", {'modality': 'urged to'}),
    ("IBM/PROPN/3/nsubj will/AUX/3/aux pay/VERB/0/root/pay/VB when/ADV/6/advmod it/PRON/6/nsubj acquires/VERB/3/advcl/acquire/VBZ Lotus/PROPN/6/obj", {'modality': 'will'}),
    ("IBM/PROPN/2/nsubj failed/VERB/0/root/fail/VBD to/PART/4/mark acquire/VERB/2/xcomp/acquire/VB Lotus/PROPN/4/obj", {'negated': True, 'modality': 'failed to'}),
    ("If/SCONJ/3/mark IBM/PROPN/3/nsubj acquires/VERB/8/advcl/acquire/VBZ Lotus/PROPN/3/obj ,/PUNCT/3/punct prices/NOUN/8/nsubj/price will/AUX/8/aux rise/VERB/0/root/rise/VB", {'condition': 'If'}),
    ("Did/AUX/3/aux/do IBM/PROPN/3/nsubj acquire/VERB/0/root/acquire/VB Lotus/PROPN/3/obj ?/PUNCT/3/punct", {'question': True}),
    ("Ann/PROPN/2/nsubj wonders/VERB/0/root/wonder/VBZ whether/SCONJ/5/mark IBM/PROPN/5/nsubj bought/VERB/2/ccomp/buy/VBD Lotus/PROPN/5/obj", {'question': True, 'attribution': 'Ann wonders'}),
    ("IBM/PROPN/2/nsubj denied/VERB/0/root/deny/VBD that/SCONJ/6/mark it/PRON/6/nsubj had/AUX/6/aux/have acquired/VERB/2/ccomp/acquire/VBN Lotus/PROPN/6/obj", {'attribution': 'IBM denied'}),
    ("IBM/PROPN/2/nsubj denied/VERB/0/root/deny/VBD the/DET/4/det acquisition/NOUN/2/obj of/ADP/6/case Lotus/PROPN/4/nmod", {'attribution': 'IBM denied'}),
    ("Analysts/NOUN/2/nsubj/analyst believe/VERB/0/root/believe/VBP IBM/PROPN/4/nsubj bought/VERB/2/ccomp/buy/VBD Lotus/PROPN/4/obj and/CCONJ/7/cc sold/VERB/4/conj/sell/VBD Tivoli/PROPN/7/obj", {'attribution': 'Analysts believe'}),
    ("IBM/PROPN/2/nsubj bought/VERB/0/root/buy/VBD Lotus/PROPN/2/obj ,/PUNCT/7/punct according/VERB/7/case/accord/VBG to/ADP/5/fixed analysts/NOUN/2/obl/analyst", {'attribution': 'according to analysts'}),
    ("IBM/PROPN/2/nsubj bought/VERB/6/ccomp/buy/VBD Lotus/PROPN/2/obj ,/PUNCT/2/punct analysts/NOUN/6/nsubj/analyst said/VERB/0/root/say/VBD", {'attribution': 'analysts said'}),
    ("It/PRON/4/expl is/AUX/4/cop/be not/PART/4/advmod true/ADJ/0/root that/SCONJ/7/mark IBM/PROPN/7/nsubj bought/VERB/4/csubj/buy/VBD Lotus/PROPN/7/obj", {'attribution': 'It is not true'}),
    ("Rumors/NOUN/7/nsubj/rumor that/SCONJ/4/mark IBM/PROPN/4/nsubj bought/VERB/1/acl/buy/VBD Lotus/PROPN/4/obj are/AUX/7/cop/be false/ADJ/0/root", {'attribution': 'Rumors'}),
    ("IBM/PROPN/3/nsubj is/AUX/3/cop/be interested/ADJ/0/root in/SCONJ/5/mark buying/VERB/3/advcl/buy/VBG Lotus/PROPN/5/obj", {'modality': 'interested in'}),
    ("IBM/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/6/nsubj of/ADP/5/case Lotus/PROPN/3/nmod requires/VERB/0/root/require/VBZ approval/NOUN/6/obj", {'modality': 'requires'}),
    ("IBM/PROPN/2/nsubj called/VERB/0/root/call/VBD off/ADP/2/compound:prt its/PRON/5/nmod:poss acquisition/NOUN/2/obj of/ADP/7/case Lotus/PROPN/5/nmod", {'modality': 'called off'}),
    ("IBM/PROPN/2/nsubj has/VERB/0/root/have/VBZ yet/ADV/2/advmod to/PART/5/mark buy/VERB/2/xcomp/buy/VB Lotus/PROPN/5/obj", {'modality': 'has yet to'}),
    ("IBM/PROPN/4/nsubj wo/AUX/4/aux/will n't/PART/4/advmod/not buy/VERB/0/root/buy/VB Lotus/PROPN/4/obj", {'negated': True, 'modality': 'will'}),
    ("Ann/PROPN/2/nsubj asked/VERB/0/root/ask/VBD who/PRON/4/nsubj bought/VERB/2/ccomp/buy/VBD Lotus/PROPN/4/obj", {'question': True, 'attribution': 'Ann asked'}),
    ("It/PRON/3/expl was/AUX/3/cop/be IBM/PROPN/0/root that/PRON/5/nsubj bought/VERB/3/csubj/buy/VBD Lotus/PROPN/5/obj", {'attribution': 'It was IBM'}),
]  # fmt: skip
PLAIN = {"negated": False, "modality": None, "condition": None, "question": False, "attribution": None}


def lines(triples):
    triples.write(out := io.BytesIO())
    return [line.strip().rpartition("  ")[0] for line in out.getvalue().decode().splitlines() if line[0] == " "]


def purchase(triples):
    [found] = [one for one in triples if one.normal.verb in ("acquire", "buy")]
    return found


@pytest.mark.parametrize(("tree", "expected"), FULL)
def test_full(corpus, tree, expected):
    assert lines(corpus(tree).triples()) == expected


@pytest.mark.parametrize(("tree", "expected"), COMPACT)
def test_compact(corpus, tree, expected):
    assert lines(corpus(tree).triples(style="compact")) == expected


@pytest.mark.parametrize(("tree", "expected"), NORMAL)
def test_normal_form(corpus, tree, expected):
    assert next(iter(corpus(tree).triples())).normal == expected


@pytest.mark.parametrize(("tree", "expected"), QUALIFIED)
def test_qualifiers(corpus, tree, expected):
    for triples in (corpus(tree).triples(), corpus(tree).triples("acquire|buy dobj")):
        assert {key: getattr(purchase(triples), key) for key in PLAIN} == PLAIN | expected


def test_no_result_depends_on_its_neighbours(corpus):
    trees = [tree for tree, _ in FULL + COMPACT + QUALIFIED]
    for style in ("full", "compact"):
        alone = [line for tree in trees[::6] for line in lines(corpus(tree).triples(style=style))]
        assert lines(corpus(*trees[::6]).triples(style=style)) == alone


def test_heads_spans_and_kinds(corpus):
    [triple] = corpus(FULL[2][0]).triples()
    assert (triple.subject.id, triple.relation.id, triple.relation.span, triple.via) == (1, 3, [2, 4], "passive")
    assert [(one.kind, one.id, one.span) for one in (triple.object, *triple.extras)] == [
        ("place", 5, [5, 5]),
        ("time", 7, [6, 7]),
    ]


def test_a_phrase_marked_as_time_and_place_is_a_time(corpus):
    [triple] = corpus("Ann/PROPN/2/nsubj read/VERB/0/root it/PRON/2/obj until/ADP/5/case here/ADV/2/advmod").triples()
    assert [(extra.text, extra.kind) for extra in triple.extras] == [("until here", "time")]


def test_least_confidence(corpus):
    found = corpus(*(tree for tree, _ in FULL))
    every = [triple.confidence for triple in found.triples(min_confidence=0)]
    assert [one.confidence for one in found.triples(min_confidence=0.7)] == [one for one in every if one >= 0.7]
    assert 0 < min(every) < 0.7 < max(every) < 1
    assert found.triples(min_confidence=0).count() == len(every)


def test_a_pattern_keeps_the_order_of_a_passive(corpus):
    triples = corpus(NORMAL[0][0], FULL[7][0]).triples(["nsubj acquire dobj", "give iobj ?to"])
    assert lines(triples) == ["(Lotus; was acquired by; IBM)", "(Ann; gave; a book; Bo)"]
    assert purchase(triples).normal == ("IBM", "acquire", "Lotus", None)


def test_a_captured_oblique_stands_in_for_the_object(corpus):
    assert lines(corpus(FULL[2][0]).triples("bear dobj ?s obl ?o[upos=PROPN]")) == ["(Obama; was born in; Hawaii)"]


def test_a_passive_in_a_tree_pattern_is_turned_round(corpus):
    triples = corpus(NORMAL[0][0]).triples("?v -[nsubj:pass]-> ?s; ?v -[obl:agent]-> ?o")
    assert purchase(triples).normal == ("IBM", "acquire", "Lotus", None)


def test_tree_patterns(corpus):
    found = corpus(FULL[4][0])
    assert lines(found.triples({"is_a": "?a -[appos]-> ?b"})) == ["(Lotus; is_a; a software company)"]
    assert lines(found.triples("?v -[obj]-> ?o; ?v -[nsubj]-> ?s")) == ["(IBM Chairman John Akers; praised; Lotus)"]
    with pytest.raises(udq.UdqError, match="two or three captures"):
        found.triples("?x[upos=NOUN]")


def test_other_languages_get_a_hint(run, write):
    tree = "Když/SCONJ/3/mark se/PRON/3/expl koupí/VERB/0/root on/PRON/3/nsubj ve/ADP/6/case městě/NOUN/3/obl"
    code, out, err = run("triples", write(conllu(tree)))
    assert (code, out) == (1, "")
    assert "not English" in err


@st.composite
def any_tree(draw):
    words = ["is/AUX", "said/VERB", "to/ADP", "if/SCONJ", "which/PRON", "IBM/PROPN", "sale/NOUN", ",/PUNCT", '"/PUNCT']
    labels = "nsubj obj iobj obl conj cop case mark ccomp xcomp advcl acl:relcl appos nmod nmod:poss punct parataxis"
    order = draw(st.permutations(range(1, draw(st.integers(2, 10)) + 1)))
    items = {order[0]: f"{draw(st.sampled_from(words))}/0/root"}
    for placed, id_ in enumerate(order[1:], 1):
        head, label = draw(st.sampled_from(order[:placed])), draw(st.sampled_from(labels.split()))
        items[id_] = f"{draw(st.sampled_from(words))}/{head}/{label}"
    return " ".join(items[id_] for id_ in sorted(items))


@settings(max_examples=20)
@given(st.lists(any_tree(), min_size=20, max_size=40), st.sampled_from(["full", "compact"]))
def test_any_tree_gives_sound_tuples(tmp_path_factory, trees, style):
    (path := tmp_path_factory.mktemp("trees") / "c.conllu").write_text(conllu(*trees))
    for triple in udq.Corpus(path).triples(style=style, min_confidence=0):
        size = len(triple.sentence.words)
        assert triple.relation.text
        for slot in filter(None, [triple.subject, triple.object, *triple.extras]):
            assert slot.text
            assert 1 <= slot.span[0] <= slot.id <= slot.span[1] <= size
