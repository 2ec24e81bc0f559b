"""What a corpus is made of."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count, groupby
from pathlib import Path
from typing import Any, cast

lazy from conllu import TokenList
lazy from spacy.tokens import Doc
lazy from stanza import Document

from udq.errors import InputError, Problem
from udq.places import LocalPlace
from udq.reading.encodings import codec_named
from udq.reading.formats import CONLLU, format_by_name
from udq.reading.inputs import Input
from udq.reading.paths import Listing, find_inputs
from udq.text.objects import input_of_texts, inputs_of, is_parse
from udq.text.parser import SpacyParser

PathName = str | os.PathLike[str]
type Source = "PathName | TokenList | Doc | Document"


class Sources:
    """Without `on_problem`, a path that holds no corpus raises."""

    def __init__(
        self,
        sources: Source | Iterable[Source],
        text: str | Iterable[str],
        format_: str | None,
        encoding: str | None,
        parser: SpacyParser,
        on_problem: Callable[[Problem], object] | None,
    ) -> None:
        self._here, self._on_problem = str(Path.cwd()), on_problem
        self._format, self._parser, self._numbers = format_, parser, count()
        self._encoding = codec_named(encoding)
        self._listed = list(self._list(sources))
        if texts := [text] if isinstance(text, str | bytes) else list(text):
            input_ = replace(input_of_texts(texts, self._numbers), parser=replace(parser, column=None))
            self._listed.append(("", Listing([input_], None)))

    def with_text(self, text: str | Iterable[str]) -> Sources:
        """Its parses are kept apart, so that they go when it does."""
        return Sources((), text, None, None, SpacyParser(self._parser.pipeline), self._on_problem)

    def listings(self) -> list[Listing]:
        """Folders and globs on this machine are listed again if they may have changed."""
        self._listed = [(path, one if one.is_current() else self._find(path)) for path, one in self._listed]
        return [listing for _, listing in self._listed]

    def notes(self) -> Iterator[str]:
        """Of text that is not searched, unless a CoNLL-U file of its name stands for it."""
        for path, listing in (both for both in self._listed if both[1].left_out):
            parses = {one.stem: one for one in listing.inputs}
            if names := [one.base_name for one in listing.left_out if not _stands_for(parses.get(one.stem), one)]:
                yield f"{path} has CoNLL-U, so its raw text is left out: {_first_of(names)}"

    def for_parsing(self, on_note: Callable[[str], object]) -> tuple[list[Input], list[Input]]:
        """Raw files before CoNLL-U, and the treebanks beside them, which a parse must not replace."""
        listings = self.listings()
        beside = [one for found in listings if found.left_out for one in found.inputs if not one.has_offsets]
        if beside:
            on_note(f"only raw text is parsed, so CoNLL-U is left out: {_first_of([one.name for one in beside])}")
        return list({one.name: one for found in listings for one in found.left_out or found.inputs}.values()), beside

    def _list(self, sources: Source | Iterable[Source]) -> Iterator[tuple[str, Listing]]:
        is_one = isinstance(sources, str | os.PathLike) or not isinstance(sources, Iterable) or is_parse(sources)
        listed: Iterable[Any] = [sources] if is_one else cast(Iterable[Any], sources)
        for are_paths, run in groupby(listed, key=lambda source: isinstance(source, str | os.PathLike)):
            if are_paths:
                yield from ((path, self._find(path)) for path in map(os.fspath, run))
            else:
                yield "", Listing(list(inputs_of(run, self._numbers)), None)

    def _find(self, path: str) -> Listing:
        try:
            found = find_inputs(path, self._here, self._encoding)
        except InputError as error:
            if not self._on_problem:
                raise
            self._on_problem(error.problem)
            return Listing([], None)
        inputs, left_out = list(map(self._prepared, found.inputs)), list(map(self._prepared, found.left_out))
        if left_out and self._format not in (None, CONLLU):
            inputs, left_out = left_out, []
        return found._replace(inputs=inputs, left_out=left_out)

    def _prepared(self, input_: Input) -> Input:
        if not self._format and format_by_name(input_.suffix) == CONLLU:
            return input_
        return replace(input_, given_format=self._format, parser=self._parser)


def _stands_for(conllu: Input | None, raw: Input) -> bool:
    """Not if it is a parse from before the text was last changed."""
    if conllu and conllu.has_offsets and isinstance(conllu.place, LocalPlace) and isinstance(raw.place, LocalPlace):
        with suppress(OSError):
            return Path(conllu.place.address).stat().st_mtime >= Path(raw.place.address).stat().st_mtime
    return conllu is not None


def _first_of(names: list[str]) -> str:
    return f"{names[0]} and {len(names) - 1:,} more" if names[1:] else names[0]
