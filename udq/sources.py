"""What a corpus is made of."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from udq.errors import InputError, Problem, UdqError
from udq.reading.inputs import Input
from udq.reading.paths import Listing, find_inputs

if TYPE_CHECKING:
    from conllu import TokenList

PathName = str | os.PathLike[str]
Source: TypeAlias = "PathName | TokenList"


class Sources:
    """Without `on_problem`, a path that holds no corpus raises."""

    def __init__(self, sources: "Source | Iterable[Source]", on_problem: Callable[[Problem], object] | None) -> None:
        self._here, self._on_problem = str(Path.cwd()), on_problem
        self._listed = list(self._list(sources))

    def listings(self) -> list[Listing]:
        """Folders and globs on this machine are listed again if they may have changed."""
        self._listed = [(path, one if one.is_current() else self._find(path)) for path, one in self._listed]
        return [listing for _, listing in self._listed]

    def _list(self, sources: "Source | Iterable[Source]") -> Iterator[tuple[str, Listing]]:
        is_one = (
            isinstance(sources, str | os.PathLike) or not isinstance(sources, Iterable) or hasattr(sources, "serialize")
        )
        listed: Iterable[Any] = [sources] if is_one else cast(Iterable[Any], sources)
        for are_paths, run in groupby(listed, key=lambda source: isinstance(source, str | os.PathLike)):
            if are_paths:
                yield from ((path, self._find(path)) for path in map(os.fspath, run))
            else:
                text = "".join(map(_serialized, run)).encode(errors="surrogatepass")
                yield "", Listing([Input.of_bytes("<token lists>", text)], None)

    def _find(self, path: str) -> Listing:
        try:
            return find_inputs(path, self._here)
        except InputError as error:
            if not self._on_problem:
                raise
            self._on_problem(error.problem)
            return Listing([], None)


def _serialized(tokens: "TokenList") -> str:
    if not hasattr(tokens, "serialize"):
        raise UdqError(f"a corpus is made of paths or conllu token lists, not of {type(tokens).__name__}")
    return tokens.serialize()
