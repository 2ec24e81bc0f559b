"""Finds the assignments of words to variables that satisfy constraints, a whole batch at a time.

A table of partial matches starts with one row for each sentence. Each step binds one more variable by the
join that the planner chooses, then applies every constraint whose variables are all bound.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from udq.budget import current_budget
from udq.engine.bindings import SENTENCE, Bindings
from udq.engine.compiler import Query
from udq.engine.constraints import (
    About,
    Absent,
    Arc,
    Before,
    Constraint,
    Either,
    Has,
    Maybe,
    Plain,
    Same,
    Unset,
    bindable,
    variables_of,
    walk,
)
from udq.engine.layers import Layers
from udq.engine.planner import Join, Planner
from udq.errors import LimitError
from udq.language.syntax import ONE_OR_MORE
from udq.table.arrays import NONE, Ints, Mask, mask_of, ranges
from udq.table.column import ABSENT, Column

PARTIAL_MATCHES_AT_ONCE = 2_000_000
"""With more than this, the sentences are taken in halves."""
MAX_WAYS = 1024
"""Through `or` blocks that cannot be solved alone, since the rest of the pattern is solved again for each way."""
_USUAL_WIDTH = 6


@dataclass(frozen=True)
class Step:
    """What the solver did, and how many partial matches that left."""

    depth: int
    action: str
    variable: str | None
    constraints: Sequence[Constraint]
    rows: int


def find_matches(query: Query, layers: Layers, trace: list[Step] | None = None) -> Iterator[Bindings]:
    """Each assignment of different words to the captures once, in corpus order. No sentence is cut in two."""
    solver = Solver(layers, query.constraints, trace)
    for table in solver.solve(np.arange(layers.batch.sentence_count), query.captures, distinct=query.captures):
        yield table.distinct(query.captures)


def count_matches(query: Query, layers: Layers) -> int:
    """Joins alone repeat no assignment, so without blocks or uncaptured nodes nothing has to be sorted."""
    if not all(isinstance(one, Plain) and one.variables <= {*query.captures} for one in query.constraints):
        return sum(map(len, find_matches(query, layers)))
    sentences = np.arange(layers.batch.sentence_count)
    return sum(map(len, Solver(layers, query.constraints).solve(sentences, query.captures, distinct=query.captures)))


@dataclass(frozen=True)
class _Goal:
    wanted: frozenset[str]
    distinct: frozenset[str]
    limit: int
    depth: int = 0
    ways: int = 1

    def check_size(self, rows: int, table: Bindings) -> None:
        """Partial matches with many words count for more, as they do in memory."""
        if rows * max(len(table.columns), len(self.wanted), _USUAL_WIDTH) > self.limit * _USUAL_WIDTH:
            raise _TooMany

    def inside(self, wanted: Collection[str]) -> _Goal:
        return replace(self, wanted=frozenset(wanted), depth=self.depth + 1)


class _TooMany(Exception):
    pass


class Solver:
    """With a `trace`, it notes each step there, and goes through all of them even if nothing matches."""

    def __init__(self, layers: Layers, constraints: Sequence[Constraint], trace: list[Step] | None = None) -> None:
        self._layers = layers
        self._batch = layers.batch
        self._constraints = constraints
        self._planner = Planner(layers, constraints)
        self._trace = trace
        self._budget = current_budget()

    def solve(self, sentences: Ints, wanted: Sequence[str], distinct: Sequence[str] = ()) -> Iterator[Bindings]:
        """A match may come several times, and a variable that no match binds may be missing."""
        limit = PARTIAL_MATCHES_AT_ONCE if len(sentences) > 1 else self._budget.partial_matches
        goal = _Goal(frozenset(wanted), frozenset(distinct), limit)
        try:
            table = self._solve(Bindings({SENTENCE: sentences}), list(self._constraints), goal)
        except _TooMany, MemoryError:
            table = None
        if table is not None:
            yield table
        elif len(sentences) == 1:
            advice = "too many matches in this sentence; join the nodes by edges, order them with <<, or add tests"
            raise LimitError(str(self._batch.problem(int(sentences[0]), advice)))
        else:
            for half in np.array_split(sentences, 2):
                if self._trace:
                    self._trace.clear()
                yield from self.solve(half, wanted, distinct)

    def _solve(self, table: Bindings, pending: list[Constraint], goal: _Goal) -> Bindings:
        while pending and (len(table) or self._trace is not None):
            self._budget.check_time()
            if ready := self._ready_filter(table, pending):
                pending.remove(ready)
                table = table.take(self._holds(table, ready, goal))
                self._note(goal, "keep", None, [ready], table)
                continue
            table = self._without_spent_variables(table, goal.wanted | goal.distinct | variables_of(pending))
            choice = next((constraint for constraint in pending if isinstance(constraint, Either)), None)
            join = self._planner.step_from_bound(table, pending)
            # An `or` may hold the edge that spares a product of unconnected nodes.
            if join is None and (choice is None or len(table.columns) == 1):
                join = self._planner.scan(table, pending)
            if join:
                table = self._join(table, join, goal)
                pending = [constraint for constraint in pending if constraint not in join.satisfies]
                self._note(goal, "bind", join.variable, join.satisfies, table)
            elif choice:
                table, pending = self._branch(table, choice, pending, goal)
            else:
                table = self._add_what_may_be_absent(table, pending, goal)
        return table

    def _ready_filter(self, table: Bindings, pending: list[Constraint]) -> Constraint | None:
        """A constraint that binds nothing more. Blocks cost most, so they come last."""
        for constraint in pending:
            if isinstance(constraint, Plain) and constraint.variables <= table.columns.keys():
                return constraint
        unbound = variables_of(other for other in pending if not isinstance(other, Absent)) - table.columns.keys()
        return next((block for block in pending if isinstance(block, Absent) and not block.variables & unbound), None)

    def _holds(self, table: Bindings, constraint: Constraint, goal: _Goal) -> Mask:
        match constraint:
            case Has(node, test):
                return self._layers.passing(test)[table[node]] if test else np.ones(len(table), bool)
            case About(test):
                return self._layers.passing(test)[self._batch.starts[table[SENTENCE]]]
            case Arc(source, _, target):
                return self._planner.pairs(constraint).contains(table[source], table[target])
            case Before(source, order, target) if order.distance == ONE_OR_MORE:
                return table[source] < table[target]
            case Before(source, order, target):
                first, second, batch = table[source], table[target], self._batch
                distance = batch.words_before[second] - batch.words_before[first]
                is_within = (order.distance.least <= distance) & (distance <= (order.distance.most or len(batch)))
                return is_within & batch.is_word[first] & batch.is_word[second]
            case Same(left, "id", is_equal, right, "id"):
                return np.equal(table[left] == table[right], is_equal)
            case Same(left, left_key, is_equal, right, right_key):
                column = self._layers.column
                both = Column.concat([column(left_key)[table[left]], column(right_key)[table[right]]])
                same = (both.codes[: len(table)] == both.codes[len(table) :]) & ~both.isin(ABSENT)[: len(table)]
                return np.equal(same, is_equal)
            case _:
                assert isinstance(constraint, Absent)
                self._note(goal, "not", None, [], table)
                inside = replace(goal.inside(()), distinct=frozenset())
                origins, _ = self._solve_block(table.only(constraint.variables), constraint, inside)
                return ~mask_of(origins, len(table))

    def _join(self, table: Bindings, join: Join, goal: _Goal) -> Bindings:
        goal.check_size(join.size, table)
        origins, found = ranges(join.starts, join.stops)
        rows = join.rows.take(found)
        kept = join.allowed.take(rows)
        if join.variable in goal.distinct:
            for other in goal.distinct & table.columns.keys():
                kept &= rows != table[other][origins]
        if not kept.all():
            origins, rows = origins.compress(kept), rows.compress(kept)
        return table.take(origins).bind(join.variable, rows)

    def _branch(
        self, table: Bindings, choice: Either, pending: list[Constraint], goal: _Goal
    ) -> tuple[Bindings, list[Constraint]]:
        """The table after an `or`, and what is still pending then.

        Branches that settle all that they share with the rest are solved alone, so that the rest is solved once.
        """
        place = pending.index(choice)
        before, after = pending[:place], pending[place + 1 :]
        rest = variables_of([*before, *after])
        shared = (choice.variables & rest) - table.columns.keys()
        stands_alone = not any(isinstance(inner, Maybe) for inner in walk([choice])) and all(
            shared <= variables_of(one for one in body if isinstance(one, Plain)) for body in choice.branches
        )
        inside = goal.inside(goal.wanted | rest if stands_alone else goal.wanted)
        if not stands_alone and rest:
            inside = replace(inside, ways=goal.ways * len(choice.branches))
            if inside.ways > MAX_WAYS:
                raise LimitError(
                    f"the `or` blocks can be combined in more than {MAX_WAYS:,} ways; move each `optional` out of "
                    "them, and name in every branch the variables that are used outside it"
                )
        tables, bound = [], bindable([choice])
        for body in choice.branches:
            self._note(goal, "or", None, [], table)
            unset = Unset(bound - variables_of(body))
            found = self._solve(table, [*body] if stands_alone else [*before, *body, unset, *after], inside)
            tables.append(found.only(inside.wanted | goal.distinct))
            if sum(map(len, tables)) > goal.limit:
                tables = [_merged(tables, table, goal)]
        return _merged(tables, table, goal), [*before, *after] if stands_alone else []

    def _add_what_may_be_absent(self, table: Bindings, pending: list[Constraint], goal: _Goal) -> Bindings:
        """Takes the next `optional` off `pending`, once the captures of branches not taken are known to be absent."""
        first = min((one for one in pending if isinstance(one, Unset | Maybe)), key=lambda one: isinstance(one, Maybe))
        pending.remove(first)
        if isinstance(first, Maybe):
            self._note(goal, "optional", None, [], table)
            inside = goal.inside(goal.wanted | variables_of(pending) | table.columns.keys())
            origins, extended = self._solve_block(table, first, inside)
            table = Bindings.concat([extended, table.take(~mask_of(origins, len(table)))])
        return Bindings({name: table.get(name) for name in table.columns.keys() | bindable([first])})

    def _without_spent_variables(self, table: Bindings, needed: frozenset[str]) -> Bindings:
        """Several `_` would multiply the rows. Captures stay, since later ones must differ from them."""
        kept = table.only(needed)
        return kept.distinct() if len(kept.columns) < len(table.columns) and len(table) > len(self._batch) else kept

    def _solve_block(self, table: Bindings, block: Absent | Maybe, goal: _Goal) -> tuple[Ints, Bindings]:
        """The matches of a nested block, and before them, the row of `table` that each extends."""
        origin = f"_ origin {goal.depth}"
        start = table.bind(origin, np.arange(len(table)))
        for name in block.variables & table.columns.keys():
            if (is_null := start[name] == NONE).any():
                start = start.take(~is_null)
        found = self._solve(start, list(block.body), replace(goal, wanted=goal.wanted | {origin}))
        return found.get(origin), found.only(found.columns.keys() - {origin})

    def _note(
        self, goal: _Goal, action: str, variable: str | None, constraints: Sequence[Constraint], table: Bindings
    ) -> None:
        if self._trace is not None:
            self._trace.append(Step(goal.depth, action, variable, constraints, len(table)))


def _merged(branches: list[Bindings], start: Bindings, goal: _Goal) -> Bindings:
    merged = Bindings.concat(branches)
    merged = merged.distinct() if len(merged) > len(start) else merged
    goal.check_size(len(merged), merged)
    return merged
