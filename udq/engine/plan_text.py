"""The solver's steps in the words of the pattern language."""

from collections.abc import Iterable, Iterator

from udq.engine.constraints import About, Arc, Before, Constraint, Has, Same
from udq.engine.solver import Step
from udq.language.syntax import ONE, ONE_OR_MORE, Range, Regex, Test
from udq.language.vocabulary import PREDICATE_NAME, QUOTED_WORD

_ARROWS = {"tree": "-[{}]{}->", "enhanced": "=[{}]{}=>", "frame": "{}{}"}


def plan_lines(steps: Iterable[Step]) -> Iterator[str]:
    """Each step after the number of partial matches that it leaves."""
    for step in steps:
        shown = "; ".join(text for constraint in step.constraints if (text := _constraint(constraint)))
        if step.variable:
            is_join = any(isinstance(constraint, Arc | Same) for constraint in step.constraints)
            action = f"{'join' if is_join else 'scan for'} {_variable(step.variable)}{shown and ': '}{shown}"
        elif step.action == "keep":
            action = f"keep {shown or 'those for which that fails'}"
        else:
            action = f"{step.action}:"
        yield f"{step.rows:>10,}  {'  ' * step.depth}{action}"


def _constraint(constraint: Constraint) -> str:
    match constraint:
        case Has(node, test):
            return _variable(node) + (f"[{_test(test)}]" if test else "")
        case About(test):
            return _test(test)
        case Arc(source, edge, target):
            arrow = _ARROWS[edge.layer].format(_values(edge.labels), _steps(edge.steps))
            return f"{_variable(source)} {arrow} {_variable(target)}"
        case Before(source, order, target):
            return f"{_variable(source)} {_distance(order.distance)} {_variable(target)}"
        case Same(left, left_key, is_equal, right, right_key):
            return f"{_variable(left)}.{left_key} {'=' if is_equal else '!='} {_variable(right)}.{right_key}"
    return ""


def _variable(name: str) -> str:
    return name.replace(" ", "") if name.startswith("_ ") or PREDICATE_NAME.fullmatch(name) else f"?{name}"


def _test(test: Test) -> str:
    return f'"{test.values[0]}"' if test.key == QUOTED_WORD else f"{test.key}{test.operator}{_values(test.values)}"


def _values(values: Iterable[str | Regex]) -> str:
    return "|".join(value.typed if isinstance(value, Regex) else value for value in values)


def _steps(steps: Range) -> str:
    return {ONE: "", ONE_OR_MORE: "+", Range(0, None): "*"}.get(steps, f"{{{steps.least},{steps.most or ''}}}")


def _distance(distance: Range) -> str:
    return {ONE: "<", ONE_OR_MORE: "<<"}.get(distance, f"<{distance.least}..{distance.most or ''}<")
