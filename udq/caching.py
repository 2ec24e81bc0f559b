"""Work that is done once in a process."""

import threading
from collections.abc import Callable
from functools import cache, wraps


def computed_once[**P, T](compute: Callable[P, T]) -> Callable[P, T]:
    """Like `functools.cache`, but a second thread waits for the first instead of doing its work again."""
    cached, lock = cache(compute), threading.RLock()

    @wraps(compute)
    def waiting(*arguments: P.args, **keywords: P.kwargs) -> T:
        with lock:
            return cached(*arguments, **keywords)  # type: ignore[arg-type]

    return waiting
