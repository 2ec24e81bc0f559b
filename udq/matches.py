"""Lazy results: what `Corpus.match`, `frames`, `triples` and `paraphrases` return."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Self

lazy import pandas
lazy import polars as pl
lazy from conllu import TokenList
lazy from networkx import MultiDiGraph

from udq.errors import UdqError
from udq.output.conllu import marked_sentences, matched_sentences
from udq.output.files import Target
from udq.output.formats import write_frames, write_groups, write_matches
from udq.output.rewording import paraphrase_table, write_paraphrases
from udq.output.triples import fact_table, triple_table, write_facts, write_triples
from udq.paraphrasing.results import Paraphrase, Paraphraser
from udq.results.exchange import token_list
from udq.results.fields import Names, titles_in
from udq.results.found import Found
from udq.results.objects import Frame, FrameValues, Match, MatchValues
from udq.search.explain import explain
from udq.search.hints import hints
from udq.search.selection import Selection
from udq.search.tabulate import frame_table, frequency_table, match_table
from udq.triples.facts import graph
from udq.triples.objects import Triple, TripleValues


@dataclass(frozen=True, repr=False)
class Results[T](ABC):
    """They come in corpus order. Nothing is read until they are used, and each use reads again."""

    _selection: Selection

    def __iter__(self) -> Iterator[T]:
        for _, objects in self._selection.with_whole_sentences().rendered(self._objects):
            yield from objects

    def count(self) -> int:
        return self._selection.count()

    def limit(self, count: int) -> Self:
        """The first results alone. Reading stops once they are found."""
        return replace(self, _selection=self._selection.cut(count))

    def sample(self, count: int, seed: int | None = 0) -> Self:
        """So many results, drawn at random and kept in corpus order. The same seed draws the same."""
        return replace(self, _selection=self._selection.cut(count, random.getrandbits(64) if seed is None else seed))

    @abstractmethod
    def to_polars(self, columns: Names | None = None) -> pl.DataFrame:
        """The table that the format `tsv` writes."""

    def to_pandas(self, columns: Names | None = None) -> pandas.DataFrame:
        if not (find_spec("pandas") and find_spec("pyarrow")):
            raise UdqError('to_pandas needs the extra pandas: pip install "udq[pandas]"')
        return self.to_polars(columns).to_pandas()

    def hints(self) -> list[str]:
        """Why there may be no results, such as what the start of the corpus spells otherwise than the pattern."""
        return hints(self._selection.search, self._selection.scanner)

    @property
    @abstractmethod
    def _objects(self) -> Callable[[Found], Iterable[T]]:
        """It may have to travel to another process."""


class Frames(Results[Frame]):
    def to_polars(self, columns: Names | None = None) -> pl.DataFrame:
        return frame_table(self._selection, columns).collect()

    def write(
        self, target: Target, format: str | None = None, *, columns: Names | None = None, colour: bool = False
    ) -> int:
        """Writes to a path or a binary stream, and returns the number of frames."""
        return write_frames(self._selection, target, format, columns, colour)

    @property
    def _objects(self) -> Callable[[Found], Iterable[Frame]]:
        return FrameValues


@dataclass(frozen=True, repr=False)
class Paraphrases(Results[Paraphrase]):
    _paraphraser: Paraphraser

    def to_polars(self, columns: Names | None = None) -> pl.DataFrame:
        return paraphrase_table(self._selection, self._paraphraser, columns).collect()

    def write(
        self, target: Target, format: str | None = None, *, columns: Names | None = None, colour: bool = False
    ) -> int:
        """Writes to a path or a binary stream, and returns the number of nouns."""
        return write_paraphrases(self._selection, self._paraphraser, target, format, columns, colour)

    @property
    def _objects(self) -> Callable[[Found], Iterable[Paraphrase]]:
        return self._paraphraser.objects


class Triples(Results[Triple]):
    def to_polars(self, columns: Names | None = None) -> pl.DataFrame:
        return triple_table(self._selection, columns).collect()

    def merge(self) -> pl.DataFrame:
        """A row for each fact, with how many sentences state it and which. The commonest comes first."""
        return fact_table(self._selection)

    def to_networkx(self) -> MultiDiGraph[str]:
        """The merged facts. Nodes are names, and each edge has the columns of its fact."""
        return graph(self.merge())

    def write(
        self, target: Target, format: str | None = None, *, columns: Names | None = None, colour: bool = False
    ) -> int:
        """Writes to a path or a binary stream, and returns the number of tuples or, for a graph, of facts."""
        return write_triples(self._selection, target, format, columns, colour)

    def write_merged(
        self, target: Target, format: str | None = None, *, columns: Names | None = None, top: int | None = None
    ) -> int:
        """Writes the table of `merge`, or its `top` rows, and returns their number."""
        return write_facts(self._selection, target, format, columns, top)

    @property
    def _objects(self) -> Callable[[Found], Iterable[Triple]]:
        return TripleValues


class Matches(Results[Match]):
    def unique(self) -> Matches:
        """Of the matches that bind the same words under different names, the first alone."""
        return Matches(replace(self._selection, search=replace(self._selection.search, is_unique=True)))

    def paraphrased(self) -> Matches:
        """The same matches, in which each predicate that is a noun has its `clause`."""
        return Matches(replace(self._selection, search=replace(self._selection.search, has_clauses=True)))

    def to_polars(self, columns: Names | None = None) -> pl.DataFrame:
        return match_table(self._selection, columns).collect()

    def to_conllu(self) -> Iterator[TokenList]:
        """Each matching sentence once, with the captures marked in MISC."""
        parts = (part for _, part in self._selection.with_whole_sentences().rendered(matched_sentences))
        return map(token_list, marked_sentences(parts))

    def group_by(self, *fields: Names) -> pl.DataFrame:
        """How often each combination of values occurs, as in `group_by("s.name", "V.verb")`."""
        return frequency_table(self._selection, [title for names in fields for title in titles_in(names)])

    def write(
        self,
        target: Target,
        format: str | None = None,
        *,
        columns: Names | None = None,
        keyword: str | None = None,
        colour: bool = False,
    ) -> int:
        """Writes to a path or a binary stream, and returns the number of matches.

        Without a format, the path's suffix decides. `keyword` is the capture that `kwic` aligns.
        """
        return write_matches(self._selection, target, format, columns, keyword, colour)

    def write_groups(self, target: Target, fields: Names, format: str | None = None, *, top: int | None = None) -> int:
        """Writes the table of `group_by`, or its `top` rows, and returns their number."""
        return write_groups(self._selection, target, format, fields, top)

    def explain(self) -> str:
        """The plan that the search follows."""
        return explain(self._selection.search, self._selection.scanner)

    @property
    def _objects(self) -> Callable[[Found], Iterable[Match]]:
        return MatchValues
