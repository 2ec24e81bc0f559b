"""What can be said about some words of a batch."""

from functools import cached_property

import numpy as np

from udq.clauses.sources import frame_clauses
from udq.frames.analysis import Analysis
from udq.results.cells import Cells
from udq.results.found import OFFSET_KEYS
from udq.table.arrays import NONE, Ints, Mask, offsets, ranges, replaced
from udq.table.column import Column

DERIVED_KEYS = ("text", "start", "end", "length", "referent", "role", "clause", *OFFSET_KEYS)
"""What a table can show of a capture beside the keys that a pattern can test."""
WORD_KEYS = ("id", "form", "lemma", "upos", "text", "span", "name", "referent")


class Words:
    """A row that is NONE gives nulls. `predicates` has the predicate of each word that fills a role, else NONE."""

    def __init__(
        self,
        analysis: Analysis,
        rows: Ints,
        predicates: Ints,
        *,
        are_predicates: bool = False,
        may_be_empty_nodes: bool = False,
    ) -> None:
        self._analysis = analysis
        self._batch = analysis.batch
        self.is_absent: Mask = rows == NONE
        self._has_absent = bool(self.is_absent.any())
        self._rows = np.maximum(rows, 0)
        self._predicates = predicates
        self._are_predicates = are_predicates
        self._may_be_empty_nodes = may_be_empty_nodes

    def __getitem__(self, key: str) -> Cells:
        return self._cells(key).without(self.is_absent) if self._has_absent else self._cells(key)

    @cached_property
    def spans(self) -> tuple[Ints, Ints]:
        """The first and last row of each word's text."""
        rows = self._rows
        first, last = rows.copy(), rows.copy()
        is_phrase = ~self.is_absent & (not self._are_predicates)
        if (is_free := is_phrase & (self._predicates == NONE)).any():
            # Outside a role, a verb's phrase would be the whole clause.
            is_phrase &= ~(is_free & self._batch.at("upos", rows).isin("VERB", "AUX"))
        if is_phrase.any():
            first[is_phrase], last[is_phrase] = self._analysis.phrase_spans(
                rows[is_phrase], self._predicates[is_phrase]
            )
        return first, last

    def _cells(self, key: str) -> Cells:
        ids = self._batch.id
        match key:
            case "id" if not self._may_be_empty_nodes:
                return Cells(ids[self._rows])
            case "text":
                return Cells(self._batch.phrases(*self.spans))
            case "start" | "end":
                first, last = self.spans
                return Cells(ids[first if key == "start" else last])
            case "length":
                first, last = self.spans
                counted = offsets(self._batch.is_word & ~self._batch["upos"].isin("PUNCT"))
                return Cells(counted[last + 1] - counted[first])
            case "start_char" | "end_char":
                (first, last), at_end = self.spans, key == "end_char"
                characters = self._batch.characters(last if at_end else first, at_end=at_end)
                return Cells(characters, characters == NONE)
            case "span":
                return Cells(ids[np.stack(self.spans, axis=1)])
            case "referent":
                return Cells(ids[self._referents], self._referents == NONE)
            case "name":
                return Cells(self._analysis.names(self._rows, self._referents))
            case "role":
                return self._roles()
            case "clause":
                return self._clauses()
            case "score":
                return Cells.of_scores(self._analysis.scores(self._rows))
            case "negated":
                negated = self._analysis.at(key, self._rows)
                return Cells(negated.isin("yes"), negated.isin(""))
        return Cells.or_null(self._analysis.at(key, self._rows))

    @cached_property
    def _referents(self) -> Ints:
        return self._analysis.referents(self._rows)

    def _clauses(self) -> Cells:
        clauses = [""] * len(self._rows)
        if self._are_predicates and len(self._rows):
            nouns = np.flatnonzero(self._analysis.at("via", self._rows).isin("nominal") & ~self.is_absent)
            distinct, index = np.unique(self._rows[nouns], return_inverse=True)
            clauses = replaced(clauses, nouns, Column.of(frame_clauses(self._analysis, distinct))[index].to_list())
        return Cells.or_null(Column.of(clauses))

    def _roles(self) -> Cells:
        roles = [""] * len(self._rows)
        if (self._predicates != NONE).any():
            arguments = self._analysis.arguments
            owner, index = ranges(*arguments.bounds(self._predicates, self._rows))
            for word, role in zip(owner.tolist(), arguments.role[index].to_list(), strict=True):
                roles[word] += f"|{role}" if roles[word] else role
        return Cells.or_null(Column.of(roles))
