"""Rule files: patterns whose matches add links and marks to a batch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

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
    matches = Solver(layers, rule.constraints).solve(sentences, wanted)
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
    for node in (node for chain in rule.conclusions for node in chain.nodes):
        if node.name not in query.captures:
            raise PatternError("a conclusion can only use the variables of its rule.", node.at)
        if any((test.key, test.operator) != ("is", "=") for test in node.tests):
            raise PatternError("a conclusion can only mark a word, as in ?v[is=passive].", node.at)
    return Rule(query.constraints, tuple(part for chain in rule.conclusions for part in _conclusions(chain)))


def _conclusions(chain: syntax.Chain) -> Iterator[Conclusion]:
    for node in chain.nodes:
        yield from (Conclusion(str(mark), (str(node.name),)) for test in node.tests for mark in test.values)
    for source, edge, target in zip(chain.nodes, chain.connectors, chain.nodes[1:], strict=False):
        if not isinstance(edge, syntax.Edge) or edge.layer != "link" or edge.repeat:
            raise PatternError("a conclusion can only add links, as in ?v ~[obj]~> ?o.", source.at)
        yield from (Conclusion(label, (str(source.name), str(target.name))) for label in edge.labels)
