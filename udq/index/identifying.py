"""What a build notes of each file, so that a search can tell whether it has changed."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from udq.errors import Problem
from udq.index.manifest import Entry, digest_of
from udq.places import Stamp
from udq.reading.archives import cause_of
from udq.reading.inputs import Input
from udq.workers.base import Workers

_SECONDS_TO_SETTLE = 3.2
_BYTES_AT_ONCE, _FILES_AT_ONCE = 1 << 28, 200

Known = tuple[Input, Entry | None]


class Identity(NamedTuple):
    stamp: Stamp
    digest: str


def identify(
    files: Sequence[Known], workers: Workers, on_progress: Callable[[int, int], object]
) -> Iterator[Identity | Problem]:
    groups: list[list[Known]] = []
    sizes: list[int] = []
    for known in files:
        if not groups or len(groups[-1]) == _FILES_AT_ONCE or sizes[-1] >= _BYTES_AT_ONCE:
            groups.append([])
            sizes.append(0)
        groups[-1].append(known)
        sizes[-1] += known[0].size or 0
    done, total = 0, sum(sizes)
    for size, found in zip(sizes, workers.map(_identify_all, groups), strict=True):
        yield from found
        if len(groups) > 1:
            on_progress(done := done + size, total)


def _identify_all(files: list[Known]) -> list[Identity | Problem]:
    deadline = time.monotonic() + _SECONDS_TO_SETTLE
    return [_identity(input_, entry, deadline) for input_, entry in files]


def _identity(input_: Input, entry: Entry | None, deadline: float) -> Identity | Problem:
    """A file that has just been written is given a moment to settle."""
    assert input_.place
    try:
        while (stamp := input_.place.stamp()).version and not stamp.is_settled and time.monotonic() < deadline:
            time.sleep(0.02)
        if entry and entry.version and (entry.size, entry.version) == (stamp.size, stamp.version):
            return Identity(stamp, entry.digest)
        return Identity(stamp, digest_of(input_.place))
    except OSError as error:
        return Problem(input_.name, None, cause_of(error))
