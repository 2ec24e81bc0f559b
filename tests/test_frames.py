"""Each case is a tree, a verb, and that verb's frames in the tree."""

import pytest
from trees import conllu

import udq

ACTIVE, PASSIVE, NOMINAL = (f"{via} nsubj=IBM obj=Lotus" for via in ("active", "passive", "nominal"))

ONE_FACT = [
    (ACTIVE, "IBM/PROPN/2/nsubj acquired/VERB/0/root/acquire Lotus/PROPN/2/obj"),
    (ACTIVE, "IBM/PROPN/2/nsubj agreed/VERB/0/root/agree to/PART/4/mark acquire/VERB/2/xcomp Lotus/PROPN/4/obj"),
    (ACTIVE, "IBM/PROPN/2/nsubj courted/VERB/0/root/court and/CCONJ/4/cc acquired/VERB/2/conj/acquire Lotus/PROPN/2/obj"),
    (ACTIVE, "IBM/PROPN/7/nsubj ,/PUNCT/4/punct which/PRON/4/nsubj acquired/VERB/1/acl:relcl/acquire Lotus/PROPN/4/obj ,/PUNCT/4/punct grew/VERB/0/root/grow"),
    (ACTIVE, "Lotus/PROPN/7/nsubj ,/PUNCT/5/punct which/PRON/5/obj IBM/PROPN/5/nsubj acquired/VERB/1/acl:relcl/acquire ,/PUNCT/5/punct grew/VERB/0/root/grow"),
    (ACTIVE, "After/SCONJ/2/mark acquiring/VERB/6/advcl/acquire Lotus/PROPN/2/obj ,/PUNCT/2/punct IBM/PROPN/6/nsubj grew/VERB/0/root/grow"),
    (PASSIVE, "Lotus/PROPN/3/nsubj:pass was/AUX/3/aux:pass/be acquired/VERB/0/root/acquire by/ADP/5/case IBM/PROPN/3/obl:agent"),
    (PASSIVE, "Lotus/PROPN/7/nsubj ,/PUNCT/3/punct acquired/VERB/1/acl/acquire by/ADP/5/case IBM/PROPN/3/obl ,/PUNCT/3/punct grew/VERB/0/root/grow"),
    (PASSIVE, "Lotus/PROPN/2/nsubj agreed/VERB/0/root/agree to/PART/5/mark be/AUX/5/aux:pass acquired/VERB/2/xcomp/acquire by/ADP/7/case IBM/PROPN/5/obl:agent"),
    (NOMINAL, "IBM/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/0/root of/ADP/5/case Lotus/PROPN/3/nmod"),
    (NOMINAL, "the/DET/2/det acquisition/NOUN/0/root of/ADP/4/case Lotus/PROPN/2/nmod by/ADP/6/case IBM/PROPN/2/nmod"),
    (NOMINAL, "Lotus/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/0/root by/ADP/5/case IBM/PROPN/3/nmod"),
    (NOMINAL, "IBM/PROPN/4/nmod:poss 's/PART/1/case Lotus/PROPN/4/compound acquisition/NOUN/0/root"),
    (NOMINAL, "IBM/PROPN/2/nsubj completed/VERB/0/root/complete the/DET/4/det acquisition/NOUN/2/obj of/ADP/6/case Lotus/PROPN/4/nmod"),
    (NOMINAL, "IBM/PROPN/0/root ,/PUNCT/4/punct the/DET/4/det acquirer/NOUN/1/appos of/ADP/6/case Lotus/PROPN/4/nmod"),
    # UD v1
    (PASSIVE, "Lotus/PROPN/3/nsubjpass was/AUX/3/auxpass/be acquired/VERB/0/root/acquire by/ADP/5/case IBM/PROPN/3/nmod"),
    (ACTIVE, "IBM/PROPN/2/nsubj courted/VERB/0/root/court and/CONJ/2/cc acquired/VERB/2/conj/acquire Lotus/PROPN/2/dobj"),
    # spaCy
    (ACTIVE, "IBM/PROPN/2/nsubj courted/VERB/0/ROOT/court and/CCONJ/2/cc acquired/VERB/2/conj/acquire Lotus/PROPN/4/dobj"),
    (ACTIVE, "After/ADP/6/prep acquiring/VERB/1/pcomp/acquire Lotus/PROPN/2/dobj ,/PUNCT/6/punct IBM/PROPN/6/nsubj grew/VERB/0/ROOT/grow"),
    (PASSIVE, "Lotus/PROPN/0/ROOT ,/PUNCT/1/punct acquired/VERB/1/acl/acquire by/ADP/3/agent IBM/PROPN/4/pobj"),
    (NOMINAL, "IBM/PROPN/3/poss 's/PART/1/case acquisition/NOUN/0/ROOT of/ADP/3/prep Lotus/PROPN/4/pobj"),
    # Further constructions
    (ACTIVE, "We/PRON/2/nsubj urged/VERB/0/root/urge IBM/PROPN/2/obj to/PART/5/mark acquire/VERB/2/xcomp Lotus/PROPN/5/obj"),
    (ACTIVE, "IBM/PROPN/2/nsubj promised/VERB/0/root/promise us/PRON/2/iobj to/PART/5/mark acquire/VERB/2/xcomp Lotus/PROPN/5/obj"),
    (ACTIVE, "IBM/PROPN/3/nsubj is/AUX/3/cop/be likely/ADJ/0/root to/PART/5/mark try/VERB/3/xcomp to/PART/7/mark acquire/VERB/5/xcomp Lotus/PROPN/7/obj"),
    (ACTIVE, "IBM/PROPN/2/nsubj signed/VERB/0/root/sign an/DET/4/det agreement/NOUN/2/obj to/PART/6/mark acquire/VERB/4/acl Lotus/PROPN/6/obj"),
    (ACTIVE, "IBM/PROPN/3/nmod:poss 's/PART/1/case plan/NOUN/0/root to/PART/5/mark acquire/VERB/3/acl Lotus/PROPN/5/obj"),
    (ACTIVE, "We/PRON/2/nsubj approved/VERB/0/root/approve IBM/PROPN/5/nmod:poss 's/PART/3/case plan/NOUN/2/obj to/PART/7/mark acquire/VERB/2/advcl Lotus/PROPN/7/obj"),
    (ACTIVE, "Lotus/PROPN/0/root IBM/PROPN/3/nsubj hopes/VERB/1/acl:relcl/hope to/PART/5/mark acquire/VERB/3/xcomp"),
    (ACTIVE, "IBM/PROPN/0/root ,/PUNCT/3/punct acquiring/VERB/1/acl/acquire Lotus/PROPN/3/obj"),
    (ACTIVE, "IBM/PROPN/3/nmod:poss 's/PART/1/case acquiring/VERB/5/csubj/acquire Lotus/PROPN/3/obj helped/VERB/0/root/help"),
    (ACTIVE, "It/PRON/3/expl was/AUX/3/cop/be IBM/PROPN/0/root that/PRON/5/nsubj acquired/VERB/3/advcl:relcl/acquire Lotus/PROPN/5/obj"),
    (ACTIVE, "IBM/PROPN/3/nmod:poss 's/PART/1/case aim/NOUN/6/nsubj:outer is/AUX/6/cop/be to/PART/6/mark acquire/VERB/0/root Lotus/PROPN/6/obj"),
    (ACTIVE, "IBM/PROPN/3/poss 's/PART/1/case aim/NOUN/4/nsubj is/AUX/0/ROOT/be to/PART/6/aux acquire/VERB/4/xcomp Lotus/PROPN/6/dobj"),
    (ACTIVE, "IBM/PROPN/2/nsubj had/VERB/0/root/have trouble/NOUN/2/obj acquiring/VERB/2/xcomp/acquire Lotus/PROPN/4/obj"),
    (ACTIVE, "IBM/PROPN/2/nsubj has/VERB/0/root/have cash/NOUN/2/obj to/PART/5/mark acquire/VERB/2/xcomp Lotus/PROPN/5/obj"),
    (ACTIVE, "IBM/PROPN/2/nsubj paid/VERB/0/root/pay cash/NOUN/2/obj to/PART/5/mark acquire/VERB/2/advcl Lotus/PROPN/5/obj"),
    (ACTIVE, "We/PRON/2/nsubj enlisted/VERB/0/root/enlist IBM/PROPN/2/obj to/PART/5/mark acquire/VERB/2/advcl Lotus/PROPN/5/obj"),
]  # fmt: skip

OTHER_FRAMES = [
    ("acquire", "nominal obj=Lotus", "The/DET/2/det problem/NOUN/5/nsubj is/AUX/5/cop/be the/DET/5/det acquisition/NOUN/0/root of/ADP/7/case Lotus/PROPN/5/nmod"),
    ("acquire", "nominal obj=Lotus", "yesterday/NOUN/3/nmod:poss 's/PART/1/case acquisition/NOUN/0/root of/ADP/5/case Lotus/PROPN/3/nmod"),
    ("acquire", "nominal obj=Lotus", "the/DET/3/det rapid/ADJ/3/amod acquisition/NOUN/0/root of/ADP/5/case Lotus/PROPN/3/nmod"),
    ("acquire", "nominal obj=Lotus", "Judges/NOUN/2/nsubj/judge blocked/VERB/0/root/block the/DET/4/det acquisition/NOUN/2/obj of/ADP/6/case Lotus/PROPN/4/nmod"),
    ("build", None, "a/DET/3/det stone/NOUN/3/compound building/NOUN/0/root"),
    ("build", None, "They/PRON/2/nsubj live/VERB/0/root in/ADP/6/case a/DET/6/det stone/NOUN/6/compound building/NOUN/2/obl"),
    ("acquire", "active nsubj=IBM obj=Lotus obj=Tivoli", "IBM/PROPN/2/nsubj acquired/VERB/0/root/acquire Lotus/PROPN/2/obj and/CCONJ/5/cc Tivoli/PROPN/3/conj"),
    ("acquire", "nominal nsubj=IBM obj=Lotus obj=Tivoli", "IBM/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/0/root of/ADP/5/case Lotus/PROPN/3/nmod and/CCONJ/7/cc Tivoli/PROPN/5/conj"),
    ("acquire", "active nsubj=IBM obj=firm", "firms/NOUN/0/root/firm that/PRON/4/obj IBM/PROPN/4/nsubj acquired/VERB/1/acl:relcl/acquire and/CCONJ/6/cc banks/NOUN/1/conj/bank"),
    ("acquire", "passive obj=Lotus obl:by=Friday", "Lotus/PROPN/3/nsubj:pass was/AUX/3/aux:pass/be acquired/VERB/0/root/acquire by/ADP/5/case Friday/PROPN/3/obl"),
    ("acquire", "passive obj=firm", "the/DET/3/det acquired/VERB/3/amod/acquire firm/NOUN/0/root"),
    ("give", "active iobj=Ann nsubj=Bo obj=book", "Bo/PROPN/2/nsubj gave/VERB/0/root/give Ann/PROPN/2/iobj books/NOUN/2/obj/book"),
    ("give", "passive iobj=Ann nsubj=Bo obj=book", "Ann/PROPN/3/nsubj:pass was/AUX/3/aux:pass/be given/VERB/0/root/give books/NOUN/3/obj/book by/ADP/6/case Bo/PROPN/3/obl"),
    ("buy", "active nsubj=IBM obj=it obl:from=firm", "firm/NOUN/0/root IBM/PROPN/3/nsubj bought/VERB/1/acl:relcl/buy it/PRON/3/obj from/ADP/3/obl"),
    ("buy", "active nsubj=IBM obl:from=firm", "firm/NOUN/0/root from/ADP/3/case which/PRON/5/obl IBM/PROPN/5/nsubj bought/VERB/1/acl:relcl/buy"),
    ("call", "active nsubj=Bo", "the/DET/2/det day/NOUN/0/root Bo/PROPN/4/nsubj called/VERB/2/acl:relcl/call"),
    ("leave", "active nsubj=Bo obl:because_of=rain", "Bo/PROPN/2/nsubj left/VERB/0/root/leave because/ADP/5/case of/ADP/3/fixed rain/NOUN/2/obl"),
    ("leave", "active nsubj=Bo obl:because_of=rain", "Bo/PROPN/2/nsubj left/VERB/0/ROOT/leave because/SCONJ/2/prep of/ADP/3/pcomp rain/NOUN/3/pobj"),
    ("walk", "active nsubj=Bo obl:out_of=Oslo", "Bo/PROPN/2/nsubj walked/VERB/0/ROOT/walk out/ADP/2/prep of/ADP/3/prep Oslo/PROPN/4/pobj"),
    ("sign", "active nsubj=Bo obl:on_behalf_of=IBM", "Bo/PROPN/2/nsubj signed/VERB/0/root/sign on/ADP/4/case behalf/NOUN/2/obl of/ADP/6/case IBM/PROPN/4/nmod"),
    ("fly", "active obl:from=Rome obl:to=Bonn obl:to=Oslo", "fly/VERB/0/root to/ADP/3/case Oslo/PROPN/1/obl and/CCONJ/5/cc Bonn/PROPN/3/conj or/CCONJ/8/cc from/ADP/8/case Rome/PROPN/3/conj"),
    ("come", "active nsubj=Bo", "Bo/PROPN/2/nsubj came/VERB/0/root/come and/CCONJ/4/cc bought/VERB/2/conj/buy it/PRON/4/obj"),
    ("sell", "nominal nsubj=IBM obj=unit obl:to=Lenovo", "IBM/PROPN/3/nmod:poss 's/PART/1/case sale/NOUN/0/root of/ADP/6/case the/DET/6/det unit/NOUN/3/nmod to/ADP/8/case Lenovo/PROPN/3/nmod"),
    ("decide", "nominal nsubj=IBM xcomp=sell", "IBM/PROPN/3/nmod:poss 's/PART/1/case decision/NOUN/0/root to/PART/5/mark sell/VERB/3/acl"),
    ("ubiquitinate", "nominal nsubj=Mdm2 obj=p53", "the/DET/2/det ubiquitination/NOUN/0/root of/ADP/4/case p53/PROPN/2/nmod by/ADP/6/case Mdm2/PROPN/2/nmod"),
    # A participle describes its noun, whoever holds that.
    ("cover", "active nsubj=deal obj=rent", "Bo/PROPN/2/nsubj signed/VERB/0/root/sign a/DET/4/det deal/NOUN/2/obj covering/VERB/4/acl/cover rent/NOUN/5/obj"),
    ("draft", "passive nsubj=Ann obj=plan", "Bo/PROPN/2/nsubj adopted/VERB/0/ROOT/adopt a/DET/4/det plan/NOUN/2/dobj drafted/VERB/4/acl/draft by/ADP/5/agent Ann/PROPN/6/pobj"),
    # Subjects that are not handed on
    ("sell", "active obj=tea", "Bo/PROPN/2/nsubj said/VERB/0/root/say the/DET/4/det idea/NOUN/7/nsubj:outer was/AUX/7/cop/be to/PART/7/mark sell/VERB/2/ccomp tea/NOUN/7/obj"),
    ("rain", "active", "Bo/PROPN/2/nsubj left/VERB/0/root/leave and/CCONJ/5/cc it/PRON/5/expl rained/VERB/2/conj/rain"),
    ("use", "active obj=glue", "It/PRON/3/nsubj:pass was/AUX/3/aux:pass/be mended/VERB/0/root/mend using/VERB/3/advcl/use glue/NOUN/4/obj"),
    ("paint", "active obj=barn", "It/PRON/2/nsubj took/VERB/0/root/take weeks/NOUN/2/obj/week to/PART/5/mark paint/VERB/2/advcl barns/NOUN/5/obj/barn"),
    ("sell", "active obj=tea", "Good/ADJ/2/amod luck/NOUN/0/root selling/VERB/2/acl/sell tea/NOUN/3/obj"),
    # Objects that are not shared
    ("sing", "active nsubj=Bo", "Bo/PROPN/2/nsubj sang/VERB/0/root/sing and/CCONJ/4/cc had/VERB/2/conj/have tea/NOUN/4/obj"),
    ("eat", "active nsubj=Bo", "Bo/PROPN/2/nsubj ate/VERB/0/root/eat early/ADV/2/advmod and/CCONJ/5/cc washed/VERB/2/conj/wash cups/NOUN/5/obj/cup"),
    ("write", "active nsubj=Bo", "Bo/PROPN/2/nsubj wrote/VERB/0/root/write and/CCONJ/4/cc offered/VERB/2/conj/offer Ann/PROPN/4/iobj tea/NOUN/4/obj"),
    # Gaps
    ("repair", "passive obj=car", "the/DET/2/det car/NOUN/0/root Ann/PROPN/4/nsubj had/VERB/2/acl:relcl/have repaired/VERB/4/xcomp/repair/VBN"),
    ("leave", "active nsubj=man", "the/DET/2/det man/NOUN/0/root Ann/PROPN/4/nsubj saw/VERB/2/acl:relcl/see leaving/VERB/4/xcomp/leave"),
    ("waste", "active nsubj=Bo obj=week", "the/DET/2/det week/NOUN/0/root Bo/PROPN/4/nsubj wasted/VERB/2/acl:relcl/waste"),
    ("cut", "active nsubj=machine obj=glass", "a/DET/2/det machine/NOUN/0/root to/PART/4/mark cut/VERB/2/acl glass/NOUN/4/obj"),
    ("read", "active nsubj=Bo obj=book", "a/DET/2/det book/NOUN/0/root for/SCONJ/6/mark Bo/PROPN/6/nsubj to/PART/6/mark read/VERB/2/acl"),
    ("knit", "active", "tips/NOUN/0/root/tip on/SCONJ/5/mark how/ADV/5/advmod to/PART/5/mark knit/VERB/1/acl"),
    ("ship", "passive obj=coal obl:by=rail", "coal/NOUN/3/nsubj:pass was/AUX/3/aux:pass/be shipped/VERB/0/root/ship by/ADP/5/case rail/NOUN/3/obl"),
]  # fmt: skip

NEGATION = [
    (True, "non/ADJ/3/amod -/PUNCT/3/punct acquisition/NOUN/0/root of/ADP/5/case Lotus/PROPN/3/nmod"),
    (False, "IBM/PROPN/2/nsubj acquired/VERB/0/root/acquire Lotus/PROPN/2/obj"),
    (True, "IBM/PROPN/4/nsubj did/AUX/4/aux/do n't/PART/4/advmod/not acquire/VERB/0/root Lotus/PROPN/4/obj"),
    (True, "IBM/PROPN/3/nsubj never/ADV/3/neg acquired/VERB/0/ROOT/acquire Lotus/PROPN/3/dobj"),
    (False, "IBM/PROPN/4/nsubj not/PART/4/advmod only/ADV/4/advmod acquired/VERB/0/root/acquire Lotus/PROPN/4/obj"),
    (True, "IBM/PROPN/2/nsubj refused/VERB/0/root/refuse to/PART/4/mark acquire/VERB/2/xcomp Lotus/PROPN/4/obj"),
    (True, "IBM/PROPN/2/nsubj failed/VERB/0/root/fail to/PART/4/mark acquire/VERB/2/xcomp Lotus/PROPN/4/obj"),
    (False, "IBM/PROPN/3/nsubj never/ADV/3/advmod failed/VERB/0/root/fail to/PART/5/mark acquire/VERB/3/xcomp"),
    (True, "IBM/PROPN/3/nsubj never/ADV/3/advmod agreed/VERB/0/root/agree to/PART/5/mark acquire/VERB/3/xcomp"),
    (True, "no/DET/2/det acquisition/NOUN/0/root of/ADP/4/case Lotus/PROPN/2/nmod"),
    (True, "No/DET/2/det firm/NOUN/3/nsubj acquired/VERB/0/root/acquire Lotus/PROPN/3/obj"),
    (False, "No/DET/2/det firm/NOUN/5/nsubj acquiring/VERB/2/acl/acquire Lotus/PROPN/3/obj grew/VERB/0/root/grow"),
    (True, "IBM/PROPN/2/nsubj has/VERB/0/root/have no/DET/4/det plan/NOUN/2/obj to/PART/6/mark acquire/VERB/4/acl Lotus/PROPN/6/obj"),
    (True, "IBM/PROPN/2/nsubj failed/VERB/0/root/fail to/PART/4/mark complete/VERB/2/xcomp the/DET/6/det acquisition/NOUN/4/obj"),
    (True, "Law/NOUN/2/nsubj kept/VERB/0/root/keep IBM/PROPN/2/obj from/SCONJ/5/mark acquiring/VERB/2/advcl/acquire it/PRON/5/obj"),
    (True, "IBM/PROPN/4/nsubj will/AUX/4/aux not/PART/4/advmod sell/VERB/0/root or/CCONJ/6/cc acquire/VERB/4/conj"),
    (False, "IBM/PROPN/3/nsubj never/ADV/3/advmod sold/VERB/0/root/sell but/CCONJ/5/cc acquired/VERB/3/conj/acquire"),
]  # fmt: skip

SUBJECTS = [
    ("IBM", 1, "IBM/PROPN/2/nsubj said/VERB/0/root/say it/PRON/4/nsubj acquired/VERB/2/ccomp/acquire Lotus/PROPN/4/obj"),
    ("IBM", 1, "IBM/PROPN/2/nsubj completed/VERB/0/root/complete its/PRON/4/nmod:poss acquisition/NOUN/2/obj"),
    ("IBM", 1, "IBM/PROPN/2/nsubj said/VERB/0/root/say it/PRON/4/nsubj completed/VERB/2/ccomp/complete its/PRON/6/nmod:poss acquisition/NOUN/4/obj of/ADP/8/case Lotus/PROPN/6/nmod"),
    ("IBM", 1, "IBM/PROPN/2/nsubj sold/VERB/0/root/sell shares/NOUN/2/obj/share it/PRON/5/nsubj acquired/VERB/3/acl:relcl/acquire"),
    ("Red Hat Inc", 3, "Red/PROPN/3/compound Hat/PROPN/3/compound Inc/PROPN/4/nsubj said/VERB/0/ROOT/say it/PRON/6/nsubj acquired/VERB/4/ccomp/acquire JBoss/PROPN/6/dobj"),
    ("it", None, "A/DET/2/det spokesman/NOUN/3/nsubj said/VERB/0/root/say it/PRON/5/nsubj acquired/VERB/3/ccomp/acquire Lotus/PROPN/5/obj"),
    ("it", None, "Analysts/NOUN/2/nsubj/analyst said/VERB/0/root/say it/PRON/4/nsubj acquired/VERB/2/ccomp/acquire Lotus/PROPN/4/obj"),
    ("it", None, "It/PRON/2/nsubj acquired/VERB/0/root/acquire Lotus/PROPN/2/obj"),
    ("Red Hat Inc", None, "Red/PROPN/2/compound Hat/PROPN/4/nsubj Inc/PROPN/2/nmod:desc acquired/VERB/0/root/acquire JBoss/PROPN/4/obj"),
    ("Ann Lee", None, "Chairman/PROPN/3/compound Ann/PROPN/3/compound Lee/PROPN/4/nsubj acquired/VERB/0/ROOT/acquire it/PRON/4/dobj"),
    ("Bank of Oslo", None, "Bank/PROPN/4/nsubj of/ADP/3/case Oslo/PROPN/1/nmod acquired/VERB/0/root/acquire it/PRON/4/obj"),
    ("Lee & Holt", None, "Lee/PROPN/4/nsubj &/CCONJ/3/cc Holt/PROPN/1/conj acquired/VERB/0/root/acquire it/PRON/4/obj"),
    ("firm", None, "Big/ADJ/2/amod firms/NOUN/3/nsubj/firm acquired/VERB/0/root/acquire it/PRON/3/obj"),
]  # fmt: skip

PHRASES = [
    (["the big firm", "a mill in Oslo"], "the/DET/3/det big/ADJ/3/amod firm/NOUN/5/nmod:poss 's/PART/3/case acquisition/NOUN/0/root of/ADP/8/case a/DET/8/det mill/NOUN/5/nmod in/ADP/10/case Oslo/PROPN/8/nmod"),
    (["IBM", "two mills", "a farm"], "IBM/PROPN/2/nsubj acquired/VERB/0/root/acquire two/NUM/4/nummod mills/NOUN/2/obj/mill ,/PUNCT/8/punct and/CCONJ/8/cc a/DET/8/det farm/NOUN/4/conj ./PUNCT/2/punct"),
    (["a firm", "IBM"], "Lotus/PROPN/4/nsubj is/AUX/4/cop/be a/DET/4/det firm/NOUN/0/root ,/PUNCT/8/punct which/PRON/8/obj IBM/PROPN/8/nsubj acquired/VERB/4/acl:relcl/acquire"),
    (["IBM", "Lotus (LOTS)"], "IBM/PROPN/2/nsubj acquired/VERB/0/root/acquire Lotus/PROPN/2/obj (/PUNCT/5/punct LOTS/PROPN/3/appos )/PUNCT/5/punct ./PUNCT/2/punct"),
]  # fmt: skip


def frames_of(corpus, verb):
    return [frame for frame in corpus.frames() if frame.verb == verb]


def spelled(frame):
    return " ".join([frame.via, *sorted(f"{argument.role}={argument.name}" for argument in frame.args)])


@pytest.mark.parametrize(("expected", "tree"), ONE_FACT)
def test_each_construction_gives_the_same_fact(corpus, expected, tree):
    assert [spelled(frame) for frame in frames_of(corpus(tree), "acquire")] == [expected]
    [match] = corpus(tree).match("nsubj acquire dobj")
    assert (match["nsubj"].text, match["dobj"].text) == ("IBM", "Lotus")


@pytest.mark.parametrize(("verb", "expected", "tree"), OTHER_FRAMES)
def test_frame(corpus, verb, expected, tree):
    assert [spelled(frame) for frame in frames_of(corpus(tree), verb)] == ([expected] if expected else [])


@pytest.mark.parametrize(("expected", "tree"), NEGATION)
def test_negation(corpus, expected, tree):
    assert [frame.negated for frame in frames_of(corpus(tree), "acquire")] == [expected]


@pytest.mark.parametrize(("name", "referent", "tree"), SUBJECTS)
def test_name_and_referent(corpus, name, referent, tree):
    [match] = corpus(tree).match("?s nsubj acquire")
    assert (match["s"].name, match["s"].referent) == (name, referent)


def test_a_pronoun_keeps_its_own_id_and_text(corpus):
    [match] = corpus(SUBJECTS[0][2]).match('"ibm" nsubj acquire; ?s nsubj V')
    assert (match["s"].id, match["s"].text) == (3, "it")


@pytest.mark.parametrize(("texts", "tree"), PHRASES)
def test_argument_text(corpus, texts, tree):
    [frame] = frames_of(corpus(tree), "acquire")
    assert [argument.text for argument in frame.args] == texts


def test_other_languages_get_verbal_frames_only(corpus):
    french = corpus(
        "Marie/PROPN/2/nsubj organise/VERB/0/root/organiser la/DET/4/det/le destruction/NOUN/2/obj "
        "de/ADP/7/case la/DET/7/det/le ville/NOUN/4/nmod"
    )
    assert [(frame.verb, spelled(frame)) for frame in french.frames()] == [
        ("organiser", "active nsubj=Marie obj=destruction")
    ]


@pytest.mark.parametrize("is_indexed", [False, True])
def test_kind_tells_the_doer_from_the_event(corpus, is_indexed):
    doer = "IBM/PROPN/0/root ,/PUNCT/4/punct the/DET/4/det acquirer/NOUN/1/appos of/ADP/6/case Lotus/PROPN/4/nmod"
    found = corpus(ONE_FACT[0][1], ONE_FACT[9][1], doer)
    if is_indexed:
        found.index()
    rows = found.match("acquire dobj ?o").to_polars("V.form,V.kind,o.kind").rows()
    assert rows == [("acquired", "event", None), ("acquisition", "event", None), ("acquirer", "agent", None)]
    assert [match["V"].form for match in found.match("V[kind=agent]")] == ["acquirer"]


def test_labeler_and_least_score(corpus):
    tree = ONE_FACT[9][1]
    assert corpus(tree, labeler="none").frames().count() == 0
    [frame] = corpus(tree).frames()
    weakest = min(argument.score for argument in frame.args)
    assert len(next(iter(corpus(tree, min_score=weakest).frames())).args) == 2
    assert len(next(iter(corpus(tree, min_score=min(1, weakest + 0.01)).frames())).args) < 2


def test_no_noun_has_a_role_twice(corpus):
    tree = (
        "IBM/PROPN/2/nsubj completed/VERB/0/root/complete its/PRON/6/nmod:poss Lotus/PROPN/6/compound "
        "software/NOUN/6/compound acquisition/NOUN/2/obj of/ADP/8/case shares/NOUN/6/nmod/share"
    )
    [frame] = frames_of(corpus(tree, min_score=0), "acquire")
    roles = [argument.role for argument in frame.args]
    assert {"nsubj", "obj"} <= set(roles)
    assert len(roles) == len(set(roles))


def test_a_command_takes_no_subject_from_a_statement(write):
    text = conllu("Bo/PROPN/2/nsubj left/VERB/0/root/leave but/CCONJ/4/cc bring/VERB/2/conj/bring/VB tea/NOUN/4/obj")
    corpus = udq.Corpus(write(text.replace("VB\t_", "VB\tMood=Imp")))
    assert [spelled(frame) for frame in frames_of(corpus, "bring")] == ["active obj=tea"]
