"""A compiled pattern, and the work that it asks of each batch."""

from dataclasses import dataclass

import numpy as np

from udq.engine.bindings import SENTENCE, Bindings
from udq.engine.compiler import Query, compile_block
from udq.engine.constraints import Arc, Has, Same, walk
from udq.engine.solver import find_matches
from udq.errors import PatternError
from udq.frames.analysis import FRAME_KEYS, Analysis, Labeler
from udq.language.parser import errors_in, parse_pattern
from udq.language.syntax import Test
from udq.lazy import lazy
from udq.lexicon.suggestions import verb_meant
from udq.reading.stream import Demand
from udq.results.tables import Found, describe_frames, describe_matches
from udq.search.shortcuts import required_needles, wanted_verbs
from udq.table.batch import Batch


@dataclass(frozen=True)
class PatternSearch:
    query: Query
    labeler: Labeler | None

    @staticmethod
    def compile(pattern: str, labeler: Labeler | None) -> "PatternSearch":
        with errors_in(pattern):
            search = PatternSearch(compile_block(parse_pattern(pattern)), labeler)
            for test in search.tests:
                _check_verbs(test)
        return search

    @lazy
    def tests(self) -> list[Test]:
        return [has.test for has in walk(self.query.constraints) if isinstance(has, Has) and has.test]

    @lazy
    def demand(self) -> Demand:
        layers = {arc.edge.layer for arc in walk(self.query.constraints) if isinstance(arc, Arc)}
        columns = self._keys & {"lemma", "upos"}
        if self._uses_frames:
            columns |= {"lemma", "upos"} if "verb" in self._keys else {"upos"}
        needles = required_needles(self.query.constraints, with_nouns=self.labeler is not None)
        return Demand(needles, sorted(columns), checks_deps="enhanced" in layers)

    def count(self, batch: Batch) -> int:
        return len(find_matches(self.query, Analysis(batch, self.labeler, self._wanted_verbs)))

    def find(self, batch: Batch) -> Found | None:
        analysis = Analysis(batch, self.labeler, self._wanted_verbs)
        if not len(matches := find_matches(self.query, analysis)):
            return None
        if not self._uses_frames:
            matches, analysis = _narrowed(matches, analysis, self.labeler)
        return describe_matches(self.query, matches, analysis)

    @lazy
    def _wanted_verbs(self) -> frozenset[str] | None:
        return wanted_verbs(self.query.constraints)

    @lazy
    def _keys(self) -> set[str]:
        compared = [same for same in walk(self.query.constraints) if isinstance(same, Same)]
        return {test.key for test in self.tests} | {key for same in compared for key in (same.left_key, same.right_key)}

    @property
    def _uses_frames(self) -> bool:
        return bool(self._keys & FRAME_KEYS)


@dataclass(frozen=True)
class FrameSearch:
    """Finds every frame."""

    labeler: Labeler | None
    demand = Demand(columns=["lemma", "upos"])

    def count(self, batch: Batch) -> int:
        return len(Analysis(batch, self.labeler).frames.predicates.row)

    def find(self, batch: Batch) -> Found | None:
        analysis = Analysis(batch, self.labeler)
        return describe_frames(analysis) if len(analysis.frames.predicates.row) else None


def _narrowed(matches: Bindings, analysis: Analysis, labeler: Labeler | None) -> tuple[Bindings, Analysis]:
    """Names and phrases cost far more than a tree search, so they are worked out for the matching sentences alone."""
    sentences, new_sentence = np.unique(matches[SENTENCE], return_inverse=True)
    batch, new_row = analysis.batch.select(sentences)
    columns = {name: new_sentence if name == SENTENCE else new_row[rows] for name, rows in matches.columns.items()}
    return Bindings(columns), Analysis(batch, labeler)


def _check_verbs(test: Test) -> None:
    for word in test.values if test.key == "verb" else ():
        if isinstance(word, str) and (verb := verb_meant(word)):
            raise PatternError(
                f"{word} is not the lemma of a verb; write {verb}, which finds its other forms and its nouns too. "
                f"If your corpus does have such a verb, write V[lemma={word}].",
                test.at,
            )
