"""What all methods that rank wordings share, in either direction."""

import math
from collections.abc import Iterable, Sequence, Sized
from itertools import islice

from udq.errors import UdqError


def check_options(method: str, methods: Sequence[str], top: int) -> None:
    if method not in methods:
        raise UdqError(f"there is no method {method!r}; choose from {', '.join(methods)}")
    if not isinstance(top, int) or top < 1:
        raise UdqError(f"top must be a whole number from 1, not {top}")


def regrouped[T](items: Iterable[T], groups: Iterable[Sized]) -> list[list[T]]:
    """Cuts what was computed for all groups at once into lists of their sizes."""
    rest = iter(items)
    return [list(islice(rest, len(group))) for group in groups]


def shares(logs: Sequence[float]) -> list[float]:
    """From logarithms of weights to shares that sum to 1."""
    highest = max(logs, default=0)
    weights = [math.exp(log - highest) for log in logs]
    total = sum(weights)
    return [weight / total for weight in weights]
