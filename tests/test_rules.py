import pytest
from trees import conllu

import udq
from udq.engine.layers import Layers
from udq.engine.rules import apply_rules, compile_rules
from udq.reading.inputs import Input
from udq.reading.stream import map_batches

CHAIN = "a/VERB/0/root b/VERB/1/xcomp c/VERB/2/xcomp d/VERB/3/xcomp e/NOUN/4/obj"


def applied(write, rules):
    [step] = [step for step in map_batches([Input.of_file(str(write(conllu(CHAIN))))], Layers) if step.result]
    apply_rules(compile_rules(rules, {}), step.result)
    return step.result


def test_a_rule_adds_links_and_marks(write):
    layers = applied(write, "$early = a\n  | b\n?v[word=$early] -[xcomp]-> ?x\n=> ?v ~[next]~> ?x[is=late]")
    assert (layers.links["next"].sources.tolist(), layers.links["next"].targets.tolist()) == ([0, 1], [1, 2])
    assert layers.marks["late"].tolist() == [False, True, True, False, False]


def test_repeat_runs_until_nothing_is_added(write):
    start, step = "?v[head=0] => ?v[is=seen]\n", "_[is=seen] -[xcomp]-> ?x => ?x[is=seen]"
    assert applied(write, start + step).marks["seen"].sum() == 2
    assert applied(write, f"{start}repeat {{\n{step}\n}}").marks["seen"].sum() == 4


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        ("?a => ?b[is=x]", "variables of its rule"),
        ("?a => ?a[upos=NOUN]", "only mark a word"),
        ("?a -> ?b => ?a -[obj]-> ?b", "only add links"),
        ("$nouns = a\n?a[word=$noun] => ?a[is=x]", "Did you mean $nouns?"),
    ],
)
def test_mistakes(rules, advice):
    with pytest.raises(udq.PatternError) as raised:
        compile_rules(rules, {})
    assert advice in str(raised.value)
