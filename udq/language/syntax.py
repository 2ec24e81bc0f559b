"""The syntax tree. `at` is an offset into the pattern's text, for error messages."""

from dataclasses import dataclass, field
from typing import Literal

Layer = Literal["tree", "enhanced", "link", "frame"]


@dataclass(frozen=True)
class Regex:
    source: str
    """In the syntax of Polars, and anchored at both ends."""
    typed: str


@dataclass(frozen=True)
class Test:
    key: str
    operator: str
    values: tuple[str | Regex, ...]
    at: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Node:
    """`name` is None for `_` and for a quoted word."""

    name: str | None
    tests: tuple[Test, ...]
    at: int


@dataclass(frozen=True)
class Slot:
    roles: tuple[str, ...]
    node: Node
    presence: Literal["required", "optional", "forbidden"]
    is_named_after_role: bool


@dataclass(frozen=True)
class Clause:
    """A predicate without a name is given one by the compiler."""

    predicate: Node
    slots: tuple[Slot, ...]


@dataclass(frozen=True)
class Range:
    least: int
    most: int | None


ONE = Range(1, 1)
ONE_OR_MORE = Range(1, None)


@dataclass(frozen=True)
class Edge:
    layer: Layer
    labels: tuple[str | Regex, ...]
    steps: Range = ONE
    at: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Order:
    distance: Range
    """In words, of which the next is 1 away."""


@dataclass(frozen=True)
class Chain:
    """Nodes with a connector between each two. A node alone is a chain, too."""

    nodes: tuple[Node, ...]
    connectors: tuple[Edge | Order, ...]


@dataclass(frozen=True)
class Field:
    variable: str
    key: str
    at: int


@dataclass(frozen=True)
class Comparison:
    left: Field
    is_equal: bool
    right: Field


@dataclass(frozen=True)
class FieldTest:
    """`?x.lemma = tea`"""

    variable: str
    test: Test


@dataclass(frozen=True)
class Metadata:
    test: Test


@dataclass(frozen=True)
class Not:
    body: Block


@dataclass(frozen=True)
class Optional:
    body: Block


@dataclass(frozen=True)
class Or:
    branches: tuple[Block, ...]


Statement = Clause | Chain | Comparison | FieldTest | Metadata | Not | Optional | Or
Block = tuple[Statement, ...]


@dataclass(frozen=True)
class Named:
    """A pattern of a file. One that is the whole file has no name."""

    name: str | None
    body: Block
    at: int = 0
    end: int = 0


@dataclass(frozen=True)
class Rule:
    """Each conclusion is a link between two of the body's variables, or a node with marks."""

    body: Block
    conclusions: tuple[Chain, ...]


@dataclass(frozen=True)
class Repeat:
    rules: tuple[Rule, ...]
