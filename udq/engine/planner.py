"""Chooses which variable to bind next, and how, from the sizes that the batch really has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from udq.engine.bindings import SENTENCE, Bindings
from udq.engine.constraints import Arc, Before, Constraint, Has, Plain, Same, on_enhanced_edges, variables_of
from udq.engine.layers import Layers
from udq.table.arrays import Ints, Mask, mask_of, offsets
from udq.table.column import ABSENT, Column
from udq.table.pairs import Pairs

# A join that gives more rows than this for each that it is given, and many in all, is worth a closer look.
_CHEAP_GROWTH = 2
_FEW_ROWS = 2000


@dataclass(frozen=True)
class Join:
    """Partial match n goes on with each of `rows[starts[n]:stops[n]]` that is `allowed`."""

    variable: str
    rows: Ints
    starts: Ints
    stops: Ints
    allowed: Mask
    satisfies: list[Constraint]

    @property
    def size(self) -> int:
        return int((self.stops - self.starts).sum())


@dataclass(frozen=True)
class _Way:
    """`along` is the edge or equality that leads to the variable. Without one, its sentence is scanned."""

    estimate: float
    variable: str
    along: Arc | Same | None


class Planner:
    def __init__(self, layers: Layers, constraints: Sequence[Constraint]) -> None:
        self._layers = layers
        self._batch = layers.batch
        self._may_be_empty_nodes = on_enhanced_edges(constraints)
        self._pairs_of: dict[Arc, Pairs] = {}

    def pairs(self, arc: Arc) -> Pairs:
        if arc not in self._pairs_of:
            self._pairs_of[arc] = self._layers.pairs(arc.edge)
        return self._pairs_of[arc]

    def step_from_bound(self, table: Bindings, pending: Sequence[Constraint]) -> Join | None:
        """The smallest join that starts at a bound word, by an edge, an order or an equality."""
        ways = [way for constraint in pending for way in self._ways(constraint, table, pending)]
        if not ways:
            return None
        best = min(ways, key=lambda way: way.estimate)
        join = self._join(best, self._passing(best.variable, pending), table, pending)
        if join.size <= max(_CHEAP_GROWTH * len(table), _FEW_ROWS):
            return join
        viable = {name: self._viable(name, pending, {*table.columns}) for name in {way.variable for way in ways}}
        exact = (self._join(way, viable[way.variable], table, pending, is_exact=True) for way in ways)
        return min(exact, key=lambda join: join.size)

    def scan(self, table: Bindings, pending: Sequence[Constraint]) -> Join | None:
        """Starts at the variable that the fewest words can fill."""
        unbound = sorted(variables_of(one for one in pending if isinstance(one, Plain)) - table.columns.keys())
        if not unbound:
            return None
        candidates = {name: self._with_rarest_edge(name, pending) for name in unbound}
        variable = min(unbound, key=lambda name: np.count_nonzero(candidates[name]))
        return self._join(_Way(0, variable, None), candidates[variable], table, pending)

    def _ways(self, constraint: Constraint, table: Bindings, pending: Sequence[Constraint]) -> Iterator[_Way]:
        """Each estimate is the number of pairs that the whole batch would give."""
        if not isinstance(constraint, Arc | Before | Same) or len(constraint.variables) == 1:
            return
        if len(unbound := constraint.variables - table.columns.keys()) != 1:
            return
        [variable] = unbound
        passing = int(np.count_nonzero(self._passing(variable, pending)))
        if isinstance(constraint, Arc):
            yield _Way(len(self.pairs(constraint)) * passing / len(self._batch), variable, constraint)
        elif isinstance(constraint, Before):
            reach = constraint.order.distance.most or len(self._batch) / self._batch.sentence_count
            yield _Way(passing * reach, variable, None)
        elif constraint.is_equal:
            yield _Way(passing * _CHEAP_GROWTH, variable, constraint)

    def _join(
        self, way: _Way, allowed: Mask, table: Bindings, pending: Sequence[Constraint], *, is_exact: bool = False
    ) -> Join:
        variable = way.variable
        tests: list[Constraint] = [has for has in pending if isinstance(has, Has) and has.node == variable]
        orders = [one for one in pending if isinstance(one, Before) and one.source != one.target]
        orders = [order for order in orders if order.variables - table.columns.keys() == {variable}]
        if way.along is None:
            rows = allowed.nonzero()[0]
            if orders or len(rows) > 20 * len(table):
                starts, stops = map(rows.searchsorted, self._window(variable, orders, table))
            else:
                counts = np.bincount(self._batch.sentence.take(rows), minlength=self._batch.sentence_count)
                starts, stops = (ends.take(table[SENTENCE]) for ends in (offsets(counts), counts.cumsum()))
            return Join(variable, rows, starts, np.maximum(starts, stops), allowed, tests)
        pairs, keys = self._keyed(way.along, variable, allowed, table)
        pairs = pairs.where(allowed[pairs.targets]) if is_exact else pairs
        starts, stops = (
            pairs.bounds_within(keys, *self._window(variable, orders, table)) if orders else pairs.bounds(keys)
        )
        return Join(variable, pairs.targets, starts, np.maximum(starts, stops), allowed, [way.along, *tests])

    def _keyed(self, along: Arc | Same, variable: str, allowed: Mask, table: Bindings) -> tuple[Pairs, Ints]:
        """The variable's words under keys, and the key of each partial match."""
        if isinstance(along, Arc):
            pairs = self.pairs(along)
            return (pairs, table[along.source]) if variable == along.target else (pairs.inverse, table[along.target])
        sides = [(along.left, along.left_key), (along.right, along.right_key)]
        (_, own_key), (other, other_key) = sides if along.left == variable else sides[::-1]
        own = self._layers.column(own_key)
        rows = np.flatnonzero(allowed & ~own.isin(ABSENT))
        values = Column.concat([own[rows], self._layers.column(other_key)[table[other]]])
        sentences = np.concatenate([self._batch.sentence[rows], table[SENTENCE]])
        keys = np.unique(sentences * len(values.values) + values.codes, return_inverse=True)[1]
        return Pairs.of(keys[: len(rows)], rows), keys[len(rows) :]

    def _window(self, variable: str, orders: Sequence[Before], table: Bindings) -> tuple[Ints, Ints]:
        """The rows that the bound words leave to a variable. The order is tested again, for the empty nodes."""
        batch = self._batch
        low, high = batch.starts[table[SENTENCE]], batch.starts[table[SENTENCE] + 1]
        for order in orders:
            most = order.order.distance.most
            if variable == order.target:
                low = np.maximum(low, table[order.source] + order.order.distance.least)
                if most:
                    high = np.minimum(high, batch.word_at(table[order.source], most) + 1)
            else:
                high = np.minimum(high, np.maximum(table[order.target] - order.order.distance.least + 1, 0))
                if most:
                    low = np.maximum(low, batch.word_at(table[order.target], -most))
        return low, high

    def _passing(self, variable: str, pending: Sequence[Constraint]) -> Mask:
        passing = np.ones(len(self._batch), bool) if variable in self._may_be_empty_nodes else self._batch.is_word
        for constraint in pending:
            if isinstance(constraint, Has) and constraint.node == variable and constraint.test:
                passing = passing & self._layers.passing(constraint.test)
        return passing

    def _with_rarest_edge(self, variable: str, pending: Sequence[Constraint]) -> Mask:
        passing = self._passing(variable, pending)
        arcs = [arc for arc in pending if isinstance(arc, Arc) and variable in arc.variables]
        if rarest := min(arcs, key=lambda arc: len(self.pairs(arc)), default=None):
            return passing & mask_of(self._ends(rarest, variable)[0], len(passing))
        return passing

    def _viable(self, variable: str, pending: Sequence[Constraint], seen: set[str]) -> Mask:
        """The words from which all the edges that hang on a variable can be followed to their ends."""
        seen.add(variable)
        viable = self._passing(variable, pending)
        for arc in pending:
            if isinstance(arc, Arc) and variable in arc.variables and (others := arc.variables - seen):
                own, other = self._ends(arc, variable)
                viable = viable & mask_of(own[self._viable(min(others), pending, seen)[other]], len(viable))
        return viable

    def _ends(self, arc: Arc, variable: str) -> tuple[Ints, Ints]:
        """The variable's end of each pair, and the other."""
        pairs = self.pairs(arc)
        return (pairs.sources, pairs.targets) if variable == arc.source else (pairs.targets, pairs.sources)
