"""Lazy results: what `Corpus.match`, `frames`, `triples` and `paraphrases` return."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

lazy import pandas
lazy import polars as pl
lazy from conllu import TokenList
lazy from networkx import MultiDiGraph

from udq.errors import UdqError
from udq.extras import require_extra
from udq.output.conllu import marked_sentences, matched_sentences
from udq.output.files import Target
from udq.output.formats import write_frames, write_groups, write_matches
from udq.output.rewording import paraphrase_table, write_paraphrases
from udq.output.triples import fact_table, triple_table, write_facts, write_triples
from udq.paraphrasing.results import Paraphrase, Paraphraser
from udq.results.exchange import token_list
from udq.results.fields import Names, keys_needed, parse_fields, titles_in
from udq.results.found import Found
from udq.results.objects import Frame, FrameValues, Match, MatchValues
from udq.search.conditions import Conditions
from udq.search.explain import explain
from udq.search.hints import hints
from udq.search.selection import Selection
from udq.search.tabulate import frame_table, frequency_table, match_table
from udq.triples.facts import graph
from udq.triples.objects import Triple, TripleValues
lazy from udq.output import notebook


@dataclass(frozen=True, repr=False)
class Results[T](ABC):
    """They come in corpus order. Nothing is read until they are used, and each use reads again."""

    selection: Selection

    def __iter__(self) -> Iterator[T]:
        for _, objects in self.selection.with_whole_sentences().rendered(self._objects):
            yield from objects

    def count(self) -> int:
        return self.selection.count()

    def limit(self, count: int) -> Self:
        """The first results alone. Reading stops once they are found."""
        return replace(self, selection=self.selection.cut(count))

    def page(self, offset: int, count: int) -> Self:
        """So many results after the first `offset`, which are found but not described."""
        return replace(self, selection=self.selection.cut(count, start=offset))

    def where(self, values: Mapping[str, object] = frozendict(), *, min_score: float = 0) -> Self:
        """Those whose match has these values in its fields, as in `{"s.name": "IBM"}`, and no score below this."""
        if self.selection.cuts:
            raise UdqError("where comes before limit, page and sample")
        search = self.selection.search
        fields = [(field, value) for title, value in values.items() for field in parse_fields(title, search.shape)]
        conditions = Conditions((*search.conditions.values, *fields), max(min_score, search.conditions.min_score))
        selection = replace(self.selection, search=replace(search, conditions=conditions))
        return replace(self, selection=selection.showing(keys_needed((field for field, _ in fields), search.shape)))

    def sample(self, count: int, seed: int | None = 0) -> Self:
        """So many results, drawn at random and kept in corpus order. The same seed draws the same."""
        return replace(self, selection=self.selection.cut(count, random.getrandbits(64) if seed is None else seed))

    @abstractmethod
    def to_polars(self, columns: Names | None = None) -> pl.DataFrame:
        """The table that the format `tsv` writes."""

    def to_pandas(self, columns: Names | None = None) -> pandas.DataFrame:
        require_extra("pandas", "to_pandas")
        return self.to_polars(columns).to_pandas()

    def hints(self) -> list[str]:
        """Why there may be no results, such as what the start of the corpus spells otherwise than the pattern."""
        return hints(self.selection.search, self.selection.scanner)

    def _repr_html_(self) -> str:
        return notebook.first_rows(self.limit(notebook.ROWS + 1).to_polars())

    @property
    @abstractmethod
    def _objects(self) -> Callable[[Found], Iterable[T]]:
        """It may have to travel to another process."""


class Frames(Results[Frame]):
    def to_polars(self, columns: Names | None = None) -> pl.DataFrame:
        return frame_table(self.selection, columns).collect()

    def write(
        self, target: Target, format: str | None = None, *, columns: Names | None = None, colour: bool = False
    ) -> int:
        """Writes to a path or a binary stream, and returns the number of frames."""
        return write_frames(self.selection, target, format, columns, colour)

    @property
    def _objects(self) -> Callable[[Found], Iterable[Frame]]:
        return FrameValues


@dataclass(frozen=True, repr=False)
class Paraphrases(Results[Paraphrase]):
    _paraphraser: Paraphraser

    def to_polars(self, columns: Names | None = None) -> pl.DataFrame:
        return paraphrase_table(self.selection, self._paraphraser, columns).collect()

    def write(
        self, target: Target, format: str | None = None, *, columns: Names | None = None, colour: bool = False
    ) -> int:
        """Writes to a path or a binary stream, and returns the number of nouns."""
        return write_paraphrases(self.selection, self._paraphraser, target, format, columns, colour)

    @property
    def _objects(self) -> Callable[[Found], Iterable[Paraphrase]]:
        return self._paraphraser.objects


class Triples(Results[Triple]):
    def to_polars(self, columns: Names | None = None) -> pl.DataFrame:
        return triple_table(self.selection, columns).collect()

    def merge(self) -> pl.DataFrame:
        """A row for each fact, with how many sentences state it and which. The commonest comes first."""
        return fact_table(self.selection)

    def to_networkx(self) -> MultiDiGraph[str]:
        """The merged facts. Nodes are names, and each edge has the columns of its fact."""
        return graph(self.merge())

    def write(
        self, target: Target, format: str | None = None, *, columns: Names | None = None, colour: bool = False
    ) -> int:
        """Writes to a path or a binary stream, and returns the number of tuples or, for a graph, of facts."""
        return write_triples(self.selection, target, format, columns, colour)

    def write_merged(
        self, target: Target, format: str | None = None, *, columns: Names | None = None, top: int | None = None
    ) -> int:
        """Writes the table of `merge`, or its `top` rows, and returns their number."""
        return write_facts(self.selection, target, format, columns, top)

    @property
    def _objects(self) -> Callable[[Found], Iterable[Triple]]:
        return TripleValues


class Matches(Results[Match]):
    def unique(self) -> Matches:
        """Of the matches that bind the same words under different names, the first alone."""
        return Matches(replace(self.selection, search=replace(self.selection.search, is_unique=True)))

    def paraphrased(self) -> Matches:
        """The same matches, in which each predicate that is a noun has its `clause`."""
        return Matches(replace(self.selection, search=replace(self.selection.search, has_clauses=True)))

    def to_polars(self, columns: Names | None = None) -> pl.DataFrame:
        return match_table(self.selection, columns).collect()

    def to_conllu(self) -> Iterator[TokenList]:
        """Each matching sentence once, with the captures marked in MISC."""
        parts = (part for _, part in self.selection.with_whole_sentences().rendered(matched_sentences))
        return map(token_list, marked_sentences(parts))

    def group_by(self, *fields: Names) -> pl.DataFrame:
        """How often each combination of values occurs, as in `group_by("s.name", "V.verb")`."""
        return frequency_table(self.selection, [title for names in fields for title in titles_in(names)])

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
        return write_matches(self.selection, target, format, columns, keyword, colour)

    def write_groups(self, target: Target, fields: Names, format: str | None = None, *, top: int | None = None) -> int:
        """Writes the table of `group_by`, or its `top` rows, and returns their number."""
        return write_groups(self.selection, target, format, fields, top)

    def _repr_html_(self) -> str:
        return notebook.first_matches(self.limit(notebook.ROWS + 1).selection)

    def explain(self) -> str:
        """The plan that the search follows."""
        return explain(self.selection.search, self.selection.scanner)

    @property
    def _objects(self) -> Callable[[Found], Iterable[Match]]:
        return MatchValues
