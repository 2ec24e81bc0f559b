"""Rule files: patterns whose matches add links and marks to a batch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from udq.engine.bindings import Bindings
from udq.engine.compiler import compile_block
from udq.engine.constraints import Conjunction
from udq.engine.layers import Layers
from udq.engine.solver import Solver
from udq.errors import PatternError
from udq.language import syntax
from udq.language.parser import WordLists, errors_in, parse_rules
from udq.table.arrays import NO_ROWS, NONE, Ints
from udq.table.pairs import Pairs


@dataclass(frozen=True)
class Conclusion:
    """A link between two variables, or a mark on one."""

    name: str
    variables: tuple[str, ...]
    at: int


@dataclass(frozen=True)
class Rule:
    constraints: Conjunction
    conclusions: tuple[Conclusion, ...]


@dataclass(frozen=True)
class Stage:
    """Rules that run in order: once, or until they add nothing more."""

    rules: tuple[Rule, ...]
    repeats: bool


def compile_rules(text: str, word_lists: WordLists) -> list[Stage]:
    with errors_in(text):
        return [
            Stage(tuple(map(_compile, entry.rules)), True)
            if isinstance(entry, syntax.Repeat)
            else Stage((_compile(entry),), False)
            for entry in parse_rules(text, word_lists)
        ]


def apply_rules(stages: Sequence[Stage], layers: Layers) -> None:
    for stage in stages:
        sentences = np.arange(layers.batch.sentence_count)
        while len(sentences):
            changed = [rows for rule in stage.rules for rows in _apply(rule, layers, sentences)]
            sentences = np.unique(layers.batch.sentence[np.concatenate(changed)]) if stage.repeats else NO_ROWS


def _apply(rule: Rule, layers: Layers, sentences: Ints) -> Iterator[Ints]:
    """Yields for each conclusion the words that gained something."""
    wanted = [name for conclusion in rule.conclusions for name in conclusion.variables]
    matches = Bindings.concat(list(Solver(layers, rule.constraints).solve(sentences, wanted)))
    for conclusion in rule.conclusions:
        rows = np.stack([matches.get(name) for name in conclusion.variables])
        rows = rows[:, (rows != NONE).all(axis=0)]
        if len(rows) == 1:
            yield (words := rows[0, ~layers.marks[conclusion.name][rows[0]]])
            layers.mark(conclusion.name, words)
        else:
            sources, targets = rows[:, ~layers.links[conclusion.name].contains(*rows)]
            layers.link(conclusion.name, Pairs.of(sources, targets))
            yield sources


def _compile(rule: syntax.Rule) -> Rule:
    query = compile_block(rule.body)
    for chain in rule.conclusions:
        if not chain.connectors and not chain.nodes[0].tests:
            raise PatternError(
                "a conclusion adds a link or a mark, as in ?v ~[obj]~> ?o or ?v[is=x].", chain.nodes[0].at
            )
    for node in (node for chain in rule.conclusions for node in chain.nodes):
        if node.name not in query.captures:
            raise PatternError("a conclusion can only use the variables of its rule.", node.at)
        if not all(map(_can_be_concluded, node.tests)):
            raise PatternError("a conclusion can only mark a word, as in ?v[is=x, verb=buy, via=passive].", node.at)
    return Rule(query.constraints, tuple(part for chain in rule.conclusions for part in _conclusions(chain)))


def _can_be_concluded(test: syntax.Test) -> bool:
    is_one_word = len(test.values) == 1 and isinstance(test.values[0], str)
    return test.operator == "=" and (test.key == "is" or (test.key in ("verb", "via") and is_one_word))


def _conclusions(chain: syntax.Chain) -> Iterator[Conclusion]:
    for node in chain.nodes:
        for test in node.tests:
            prefix = "" if test.key == "is" else f"{test.key}="
            yield from (Conclusion(f"{prefix}{mark}", (str(node.name),), test.at) for mark in test.values)
    for source, edge, target in zip(chain.nodes, chain.connectors, chain.nodes[1:], strict=False):
        if not isinstance(edge, syntax.Edge) or edge.layer != "link" or edge.steps != syntax.ONE:
            raise PatternError("a conclusion can only add links, as in ?v ~[obj]~> ?o.", source.at)
        yield from (Conclusion(str(label), (str(source.name), str(target.name)), edge.at) for label in edge.labels)
