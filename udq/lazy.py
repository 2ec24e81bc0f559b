"""Properties and libraries that cost nothing until they are used."""

import threading
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

if TYPE_CHECKING:
    import polars as pl

    def lazy(compute: Callable[[Any], T]) -> T:
        """To a type checker it is an attribute, so that it can stand for one of a base class."""

else:

    class lazy:
        """Python 3.11's `cached_property` holds one lock for all instances, which idles every core but one."""

        def __init__(self, compute):
            self._compute = compute
            self.__doc__ = compute.__doc__

        def __get__(self, instance, owner=None):
            if instance is None:
                raise AttributeError(self._compute.__name__)
            value = instance.__dict__[self._compute.__name__] = self._compute(instance)
            return value

    class _Polars:
        """Importing it takes longer than most searches of an index."""

        def __getattr__(self, name):
            return getattr(import_module("polars"), name)

    pl = _Polars()


def computed_once(compute: Callable[P, T]) -> Callable[P, T]:
    """Like `functools.cache`, but a second thread waits for the first instead of doing its work again."""
    cached, lock = cache(compute), threading.RLock()

    @wraps(compute)
    def waiting(*arguments: P.args, **keywords: P.kwargs) -> T:
        with lock:
            return cached(*arguments, **keywords)  # type: ignore[arg-type]

    return waiting


__all__ = ["computed_once", "lazy", "pl"]
