"""What a pattern compiles to. Variables that no user named start with `_`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from udq.language.syntax import Edge, Order, Test
from udq.lazy import lazy


@dataclass(frozen=True)
class Has:
    """A node passes a test. With none, it is any word."""

    node: str
    test: Test | None

    @lazy
    def variables(self) -> frozenset[str]:
        return frozenset([self.node])


@dataclass(frozen=True)
class Arc:
    source: str
    edge: Edge
    target: str

    @lazy
    def variables(self) -> frozenset[str]:
        return frozenset([self.source, self.target])


@dataclass(frozen=True)
class Before:
    source: str
    order: Order
    target: str

    @lazy
    def variables(self) -> frozenset[str]:
        return frozenset([self.source, self.target])


@dataclass(frozen=True)
class Same:
    left: str
    left_key: str
    is_equal: bool
    right: str
    right_key: str

    @lazy
    def variables(self) -> frozenset[str]:
        return frozenset([self.left, self.right])


@dataclass(frozen=True)
class Absent:
    body: "Conjunction"

    @lazy
    def variables(self) -> frozenset[str]:
        return variables_of(self.body)


@dataclass(frozen=True)
class Maybe:
    body: "Conjunction"

    @lazy
    def variables(self) -> frozenset[str]:
        return variables_of(self.body)


@dataclass(frozen=True)
class Either:
    branches: tuple["Conjunction", ...]

    @lazy
    def variables(self) -> frozenset[str]:
        return frozenset().union(*map(variables_of, self.branches))


Constraint = Has | Arc | Before | Same | Absent | Maybe | Either
Conjunction = tuple[Constraint, ...]


def variables_of(constraints: Iterable[Constraint]) -> frozenset[str]:
    return frozenset().union(*(constraint.variables for constraint in constraints))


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
