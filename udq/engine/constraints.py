"""What a pattern compiles to. Variables that start with `_` are not captured."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from udq.language.syntax import Edge, Order, Test


@dataclass(frozen=True)
class Has:
    """A node passes a test. With none, it is any word."""

    node: str
    test: Test | None
    is_condition: bool = field(default=False, compare=False)
    """It was written `?x.key = value`, which does not introduce the variable."""

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset([self.node])


@dataclass(frozen=True)
class About:
    """The sentence's metadata passes a test."""

    test: Test
    variables: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Arc:
    source: str
    edge: Edge
    target: str

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset([self.source, self.target])


@dataclass(frozen=True)
class Before:
    source: str
    order: Order
    target: str

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset([self.source, self.target])


@dataclass(frozen=True)
class Same:
    left: str
    left_key: str
    is_equal: bool
    right: str
    right_key: str

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset([self.left, self.right])


@dataclass(frozen=True)
class _Block:
    body: Conjunction

    @cached_property
    def variables(self) -> frozenset[str]:
        return variables_of(self.body)


class Absent(_Block):
    """`not { … }`"""


class Maybe(_Block):
    """`optional { … }`"""


@dataclass(frozen=True)
class Either:
    branches: tuple[Conjunction, ...]

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset().union(*map(variables_of, self.branches))


@dataclass(frozen=True)
class Unset:
    """Those of these variables that nothing else binds are absent. It stands for the branches not taken."""

    variables: frozenset[str]


Plain = Has | About | Arc | Before | Same
Constraint = Plain | Absent | Maybe | Either | Unset
Conjunction = tuple[Constraint, ...]


def variables_of(constraints: Iterable[Constraint]) -> frozenset[str]:
    return frozenset().union(*(constraint.variables for constraint in constraints))


def bindable(constraints: Iterable[Constraint]) -> frozenset[str]:
    """The variables outside every `not`."""
    names: set[str] = set()
    for constraint in constraints:
        if isinstance(constraint, Maybe | Either):
            names.update(*map(bindable, bodies(constraint)))
        elif not isinstance(constraint, Absent):
            names |= constraint.variables
    return frozenset(names)


def tests_of(constraints: Iterable[Constraint]) -> list[Test]:
    return [one.test for one in walk(constraints) if isinstance(one, Has | About) and one.test]


def keys_of(constraints: Conjunction) -> set[str]:
    """The keys that are tested or compared."""
    compared = (key for same in walk(constraints) if isinstance(same, Same) for key in (same.left_key, same.right_key))
    return {*compared, *(test.key for test in tests_of(constraints))}


def has_tree_labels(constraints: Iterable[Constraint]) -> bool:
    edges = (arc.edge for arc in walk(constraints) if isinstance(arc, Arc))
    return any(edge.layer == "tree" and "*" not in edge.labels for edge in edges)


def on_enhanced_edges(constraints: Iterable[Constraint]) -> frozenset[str]:
    """The variables that may be empty nodes."""
    return variables_of(arc for arc in walk(constraints) if isinstance(arc, Arc) and arc.edge.layer == "enhanced")


def walk(constraints: Iterable[Constraint]) -> Iterator[Constraint]:
    """These constraints and all that are nested in them."""
    for constraint in constraints:
        yield constraint
        for body in bodies(constraint):
            yield from walk(body)


def bodies(constraint: Constraint) -> tuple[Conjunction, ...]:
    if isinstance(constraint, Absent | Maybe):
        return (constraint.body,)
    return constraint.branches if isinstance(constraint, Either) else ()
