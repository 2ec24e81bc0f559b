"""Lowers a syntax tree to constraints over variables."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from udq.engine.conditions import check_conditions
from udq.engine.constraints import About, Absent, Arc, Before, Conjunction, Constraint, Either, Has, Maybe, Same
from udq.errors import PatternError
from udq.language import syntax
from udq.language.limits import MAX_NODES
from udq.language.syntax import Block, Chain, Clause, Edge, Node, Slot, Test
from udq.language.vocabulary import FRAME_KEYS, PREDICATE_NAME

_IS_PREDICATE = Test("via", "=", ("active", "passive", "nominal"))


@dataclass(frozen=True)
class Query:
    constraints: Conjunction
    captures: tuple[str, ...]
    """In the order in which the pattern first names them."""
    predicates: frozenset[str]
    """The captures that stand for a frame."""
    argument_of: dict[str, str]
    """The predicate of each capture that fills a role."""
    name: str | None = None
    text: str = ""


def compile_block(block: Block) -> Query:
    compiler = _Compiler()
    constraints = compiler.block(block, _Scope(is_captured=True, predicates=set(), roles=set()))
    captures = tuple(sorted(compiler.captures, key=compiler.captures.__getitem__))
    check_conditions(constraints, compiler.in_conditions, is_one_statement=len(block) == 1)
    return Query(constraints, captures, frozenset(compiler.predicates), compiler.argument_of)


@dataclass(frozen=True)
class _Scope:
    is_captured: bool
    predicates: set[str]
    """The names that predicates have taken."""
    roles: set[str]
    """The names that roles without a node have taken."""

    def copy(self) -> _Scope:
        return _Scope(self.is_captured, set(self.predicates), set(self.roles))


class _Compiler:
    def __init__(self) -> None:
        self.captures: dict[str, int] = {}
        self.declared: set[str] = set()
        self.in_conditions: dict[str, int] = {}
        self.predicates: set[str] = set()
        self.argument_of: dict[str, str] = {}

    def block(self, block: Block, scope: _Scope) -> Conjunction:
        clauses = [statement for statement in block if isinstance(statement, Clause)]
        verbs = [clause.predicate for clause in clauses if any(test.key == "verb" for test in clause.predicate.tests)]
        scope.predicates.update(verb.name for verb in verbs if verb.name)
        # Names are handed out to what must match first, so that `not { … }; nsubj acquire` still captures V.
        ordered = sorted(block, key=lambda statement: isinstance(statement, syntax.Not))
        return tuple(constraint for statement in ordered for constraint in self._statement(statement, scope))

    def _statement(self, statement: syntax.Statement, scope: _Scope) -> Iterator[Constraint]:
        match statement:
            case Clause():
                yield from self._clause(statement, scope)
            case Chain():
                yield from self._chain(statement, scope)
            case syntax.Comparison(left, is_equal, right):
                self.in_conditions = {left.variable: left.at, right.variable: right.at} | self.in_conditions
                yield Same(left.variable, left.key, is_equal, right.variable, right.key)
            case syntax.FieldTest(variable, test):
                self.in_conditions.setdefault(variable, test.at)
                yield Has(variable, test, is_condition=True)
            case syntax.Metadata(test):
                yield About(test)
            case syntax.Not(body):
                yield Absent(self.block(body, replace(scope.copy(), is_captured=False)))
            case syntax.Optional(body):
                yield Maybe(self.block(body, scope))
            case syntax.Or(branches):
                scopes = [scope.copy() for _ in branches]
                yield Either(tuple(map(self.block, branches, scopes, strict=True)))
                scope.predicates.update(*(branch.predicates for branch in scopes))
                scope.roles.update(*(branch.roles for branch in scopes))

    def _chain(self, chain: Chain, scope: _Scope) -> Iterator[Constraint]:
        names = [self._variable(node, scope) for node in chain.nodes]
        for name, node in zip(names, chain.nodes, strict=True):
            yield from self._tests(name, node)
        if not chain.connectors and not chain.nodes[0].tests:
            yield Has(names[0], None)
        if any(isinstance(connector, syntax.Order) for connector in chain.connectors):
            self.in_conditions = {node.name: node.at for node in chain.nodes if node.name} | self.in_conditions
        for source, connector, target in zip(names, chain.connectors, names[1:], strict=False):
            yield (Arc(source, connector, target) if isinstance(connector, Edge) else Before(source, connector, target))

    def _clause(self, clause: Clause, scope: _Scope) -> Iterator[Constraint]:
        names = ("V" if number == 1 else f"V{number}" for number in count(1))
        name = clause.predicate.name or next(name for name in names if name not in scope.predicates)
        scope.predicates.add(name)
        self.predicates.add(name)
        self._variable(replace(clause.predicate, name=name), scope)
        yield Has(name, _IS_PREDICATE)
        yield from self._tests(name, clause.predicate)
        for slot in clause.slots:
            filled = tuple(self._slot(name, slot, scope))
            yield from {"required": filled, "optional": [Maybe(filled)], "forbidden": [Absent(filled)]}[slot.presence]

    def _slot(self, predicate: str, slot: Slot, scope: _Scope) -> Iterator[Constraint]:
        name = self._variable(slot.node, replace(scope, is_captured=False) if slot.presence == "forbidden" else scope)
        if slot.is_named_after_role:
            if name in scope.roles:
                raise PatternError(
                    f"{name} stands twice without a node; name each, as in ?a {name} … ?b {name}, "
                    "with the same name where they are the same word.",
                    slot.node.at,
                )
            scope.roles.add(name)
        if slot.presence != "forbidden" and scope.is_captured:
            self.argument_of.setdefault(name, predicate)
        yield Arc(predicate, Edge("frame", slot.roles), name)
        yield from self._tests(name, slot.node)

    def _tests(self, name: str, node: Node) -> Iterator[Constraint]:
        if PREDICATE_NAME.fullmatch(name) and any(test.key in FRAME_KEYS for test in node.tests):
            self.predicates.add(name)
        return (Has(name, test) for test in node.tests)

    def _variable(self, node: Node, scope: _Scope) -> str:
        name = node.name or f"_ {len(self.declared)}"
        self.declared.add(name)
        if len(self.declared) > MAX_NODES:
            raise PatternError(f"a pattern has at most {MAX_NODES} nodes.", node.at)
        if scope.is_captured and not name.startswith("_"):
            self.captures[name] = min(node.at, self.captures.get(name, node.at))
        return name
