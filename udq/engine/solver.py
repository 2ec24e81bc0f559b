"""Finds the assignments of words to variables that satisfy constraints, a whole batch at a time.

A table of partial matches starts with one row for each sentence. Each step binds one more variable by the
join that promises the fewest rows, then applies every constraint whose variables are all bound.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from udq.engine.bindings import SENTENCE, Bindings
from udq.engine.compiler import Query
from udq.engine.constraints import (
    Absent,
    Arc,
    Before,
    Constraint,
    Either,
    Has,
    Maybe,
    Same,
    variables_of,
    walk,
)
from udq.engine.layers import Layers
from udq.errors import LimitError
from udq.table.arrays import NONE, Ints, Mask, mask_of, ranges
from udq.table.column import Column
from udq.table.pairs import Pairs

MAX_PARTIAL_MATCHES = 20_000_000


def find_matches(query: Query, layers: Layers) -> Bindings:
    """Each assignment of different words to the captures once, in corpus order."""
    solver = Solver(layers, query.constraints, distinct=query.captures)
    return solver.solve(np.arange(layers.batch.sentence_count), query.captures).distinct(query.captures)


@dataclass(frozen=True)
class _Join:
    """A way to bind a variable: to each target that `pairs` has for the word in `source`."""

    cost: float
    variable: str
    source: str
    pairs: Callable[[], Pairs]
    satisfies: Constraint | None = None


class Solver:
    def __init__(self, layers: Layers, constraints: Sequence[Constraint], distinct: Sequence[str] = ()) -> None:
        self._layers = layers
        self._batch = layers.batch
        self._constraints = constraints
        self._distinct = frozenset(distinct)
        enhanced = (arc for arc in walk(constraints) if isinstance(arc, Arc) and arc.edge.layer == "enhanced")
        self._may_be_empty_nodes = variables_of(enhanced)

    def solve(self, sentences: Ints, wanted: Sequence[str]) -> Bindings:
        """A match may come several times, and a variable that no match binds may be missing."""
        return self._solve(Bindings({SENTENCE: sentences}), list(self._constraints), frozenset(wanted))

    def _solve(self, table: Bindings, pending: list[Constraint], wanted: frozenset[str]) -> Bindings:
        while pending and len(table):
            if ready := self._ready_filter(table, pending):
                pending.remove(ready)
                table = table.take(self._holds(table, ready))
                continue
            table = self._without_spent_variables(table, wanted | variables_of(pending))
            join = min(self._joins(table, pending), key=lambda join: join.cost, default=None)
            either = next((constraint for constraint in pending if isinstance(constraint, Either)), None)
            # An `or` may hold the edge that spares a product of unconnected nodes.
            if either and (join is None or (join.source == SENTENCE and len(table.columns) > 1)):
                pending.remove(either)
                return Bindings.concat([self._solve(table, [*body, *pending], wanted) for body in either.branches])
            if join:
                table = self._join(table, join)
                pending = [constraint for constraint in pending if constraint is not join.satisfies]
            else:
                maybe = next(constraint for constraint in pending if isinstance(constraint, Maybe))
                pending.remove(maybe)
                table = self._extend(table, maybe, wanted | variables_of(pending))
        return table

    def _ready_filter(self, table: Bindings, pending: list[Constraint]) -> Constraint | None:
        """A constraint that binds nothing more. Blocks cost most, so they come last."""
        for constraint in pending:
            if isinstance(constraint, Has | Arc | Before | Same) and constraint.variables <= table.columns.keys():
                return constraint
        unbound = variables_of(other for other in pending if not isinstance(other, Absent)) - table.columns.keys()
        return next((block for block in pending if isinstance(block, Absent) and not block.variables & unbound), None)

    def _holds(self, table: Bindings, constraint: Constraint) -> Mask:
        match constraint:
            case Has(node, test):
                return self._layers.passing(test)[table[node]] if test else np.ones(len(table), bool)
            case Arc(source, edge, target):
                joined = self._layers.pairs(edge).contains(table[source], table[target])
                return joined | (table[source] == table[target]) if edge.repeat == "*" else joined
            case Before(source, order, target) if order.is_adjacent:
                return self._batch.neighbours.contains(table[source], table[target])
            case Before(source, _, target):
                return table[source] < table[target]
            case Same(left, "id", is_equal, right, "id"):
                return _unless_negated(table[left] == table[right], is_equal)
            case Same(left, left_key, is_equal, right, right_key):
                column = self._layers.column
                both = Column.concat([column(left_key)[table[left]], column(right_key)[table[right]]])
                same = (both.codes[: len(table)] == both.codes[len(table) :]) & ~both.isin("")[: len(table)]
                return _unless_negated(same, is_equal)
            case _:
                assert isinstance(constraint, Absent)
                origins, _ = self._solve_block(table.only(constraint.variables), constraint, frozenset())
                return ~mask_of(origins, len(table))

    def _joins(self, table: Bindings, pending: list[Constraint]) -> Iterator[_Join]:
        """Joins from a bound word where there are any, else from the sentence."""
        joins = [join for constraint in pending for join in self._joins_along(constraint, table, pending)]
        if joins:
            yield from joins
            return
        plain = [constraint for constraint in pending if isinstance(constraint, Has | Arc | Before | Same)]
        for variable in sorted(variables_of(plain) - table.columns.keys()):
            yield self._scan(variable, plain)

    def _joins_along(self, constraint: Constraint, table: Bindings, pending: list[Constraint]) -> Iterator[_Join]:
        if isinstance(constraint, Arc) or (isinstance(constraint, Before) and constraint.order.is_adjacent):
            source, target = constraint.source, constraint.target
            if (source in table.columns) != (target in table.columns):
                pairs = self._pairs(constraint)
                if source in table.columns:
                    yield _Join(len(pairs) * self._share(target, pending), target, source, lambda: pairs, constraint)
                else:
                    cost = len(pairs) * self._share(source, pending)
                    yield _Join(cost, source, target, lambda: pairs.inverse, constraint)

    def _scan(self, variable: str, constraints: Sequence[Constraint]) -> _Join:
        """Binds a variable to the words that pass its tests and have its rarest edge."""
        passing = self._passing(variable, constraints)
        arcs = [arc for arc in constraints if isinstance(arc, Arc) and variable in arc.variables]
        rarest = min(
            (arc for arc in arcs if arc.edge.repeat != "*"),
            key=lambda arc: len(self._pairs(arc)),
            default=None,
        )
        if rarest is None:
            rows = np.flatnonzero(passing)
        else:
            ends = self._pairs(rarest).sources if variable == rarest.source else self._pairs(rarest).targets
            rows = ends[passing[ends]]
        return _Join(len(rows), variable, SENTENCE, lambda: Pairs.of(self._batch.sentence[rows], rows))

    def _passing(self, variable: str, constraints: Sequence[Constraint]) -> Mask:
        passing = np.ones(len(self._batch), bool) if variable in self._may_be_empty_nodes else self._batch.is_word
        for constraint in constraints:
            if isinstance(constraint, Has) and constraint.node == variable and constraint.test:
                passing = passing & self._layers.passing(constraint.test)
        return passing

    def _share(self, variable: str, constraints: Sequence[Constraint]) -> float:
        return np.count_nonzero(self._passing(variable, constraints)) / len(self._batch)

    def _pairs(self, constraint: Arc | Before) -> Pairs:
        return self._layers.pairs(constraint.edge) if isinstance(constraint, Arc) else self._batch.neighbours

    def _join(self, table: Bindings, join: _Join) -> Bindings:
        pairs, sources = join.pairs(), table[join.source]
        starts, stops = pairs.bounds(sources)
        if (stops - starts).sum() > MAX_PARTIAL_MATCHES:
            raise LimitError("the pattern has too many matches in a sentence; join its nodes by edges or add tests")
        origins, found = ranges(starts, stops)
        rows = pairs.targets[found]
        if isinstance(join.satisfies, Arc) and join.satisfies.edge.repeat == "*":
            origins, rows = np.append(origins, np.arange(len(table))), np.append(rows, sources)
        if join.variable in self._distinct:
            for other in self._distinct & table.columns.keys():
                differs = rows != table[other][origins]
                origins, rows = origins[differs], rows[differs]
        return table.take(origins).bind(join.variable, rows)

    def _without_spent_variables(self, table: Bindings, needed: frozenset[str]) -> Bindings:
        """Several `_` would multiply the rows. Captures stay, since later ones must differ from them."""
        kept = table.only(needed | self._distinct)
        if len(kept.columns) < len(table.columns) and len(table) > len(self._batch):
            return kept.distinct([name for name in kept.columns if name != SENTENCE])
        return kept

    def _extend(self, table: Bindings, maybe: Maybe, needed: frozenset[str]) -> Bindings:
        origins, extended = self._solve_block(table, maybe, needed | table.columns.keys())
        both = Bindings.concat([extended, table.take(~mask_of(origins, len(table)))])
        return Bindings({name: both.get(name) for name in both.columns.keys() | (maybe.variables & needed)})

    def _solve_block(self, table: Bindings, block: Absent | Maybe, wanted: frozenset[str]) -> tuple[Ints, Bindings]:
        """The matches of a nested block, and before them, the row of `table` that each extends."""
        origin = f"_ origin {id(block)}"
        start = table.bind(origin, np.arange(len(table)))
        for name in block.variables & table.columns.keys():
            if (is_null := start[name] == NONE).any():
                start = start.take(~is_null)
        found = self._solve(start, list(block.body), wanted | {origin})
        return found[origin], found.only(found.columns.keys() - {origin})


def _unless_negated(same: Mask, is_equal: bool) -> Mask:
    return same if is_equal else ~same
