"""Refuses a condition on a variable that nothing else ties down, which is nearly always a slip."""

from collections import Counter
from collections.abc import Mapping

from udq.engine.constraints import Arc, Before, Conjunction, Either, Has, Same, bindable, bodies, variables_of, walk
from udq.errors import PatternError
from udq.language.vocabulary import did_you_mean


def check_conditions(constraints: Conjunction, places: Mapping[str, int], *, is_one_statement: bool) -> None:
    """`places` has the offset of each named variable that stands in a condition."""
    if not places:
        return
    introduced = variables_of(filter(_introduces, walk(constraints)))
    in_order = Counter(name for one in walk(constraints) if isinstance(one, Before) for name in one.variables)
    # `?a < ?b` alone asks for bigrams, and in `?a << ?x << ?b` the word in between is meant.
    placed = {name for name, uses in in_order.items() if uses > 1 or is_one_statement} - introduced
    for name in sorted(_loose(constraints, frozenset(placed), frozenset()) & places.keys(), key=places.__getitem__):
        if name in introduced:
            raise PatternError(
                f"{name} is absent from some matches; move the condition into the block that has {name}.", places[name]
            )
        raise PatternError(
            f"{name} is only compared, so it could be any word.{did_you_mean(name, introduced)} "
            f"Put it in a clause or an edge, or if any word is meant, add the statement ?{name}.",
            places[name],
        )


def _loose(constraints: Conjunction, certain: frozenset[str], possible: frozenset[str]) -> set[str]:
    """The variables of conditions that may be unbound where they are tested."""
    certain |= _always_introduced(constraints)
    loose: set[str] = set()
    for constraint in constraints:
        if isinstance(constraint, Has | Before | Same):
            loose |= constraint.variables - certain
        for body in bodies(constraint):
            others = [other for other in constraints if other is not constraint]
            around = possible | (bindable(others) & variables_of(filter(_introduces, walk(others))))
            # A `not` or `optional` that names an absent capture does not match, so there it counts as bound.
            loose |= _loose(body, certain if isinstance(constraint, Either) else certain | around, around)
    return loose


def _always_introduced(constraints: Conjunction) -> frozenset[str]:
    choices = [one.branches for one in constraints if isinstance(one, Either)]
    in_every_branch = (frozenset.intersection(*map(_always_introduced, branches)) for branches in choices)
    return variables_of(filter(_introduces, constraints)).union(*in_every_branch)


def _introduces(constraint: object) -> bool:
    return isinstance(constraint, Arc) or (isinstance(constraint, Has) and not constraint.is_condition)
