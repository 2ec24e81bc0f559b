"""The work that tuples ask of each batch."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from udq.engine.bindings import SENTENCE, Bindings
from udq.frames.analysis import Analysis, Setup
from udq.frames.tables import SCORE_DIGITS
from udq.reading.stream import Demand
from udq.results.found import PATTERN, Found
from udq.search.patterns import Patterns, compile_patterns
from udq.search.search import Search
from udq.table.batch import Batch
from udq.triples.confidence import confidence
from udq.triples.drafts import ANCHOR, KIND, OBJECT, POSSESSIVE, SUBJECT, drafts
from udq.triples.patterns import as_drafts, layout_of
from udq.triples.wording import phrase_words

STYLES = ("full", "compact")
DEFAULT_MIN_CONFIDENCE = 0.35
MAX_COMPACT_WORDS = 15
"""In a subject or an object."""
CONFIDENCE = "_ confidence"
"""The column with each tuple's, in hundredths."""


@dataclass(frozen=True)
class TripleSearch(Search):
    """With a style, the tuples are those of its rules. Without one, they are the matches of the queries."""

    style: str | None = None
    min_confidence: float | None = None

    def _demand(self) -> Demand:
        return replace(super()._demand(), with_entities=True, uses_frames=True, runs_rules=True)

    @property
    def needs_english(self) -> bool:
        return self.style is not None

    def count(self, batch: Batch) -> int:
        return sum(map(len, self.find(batch)))

    def find(self, batch: Batch) -> Iterator[Found]:
        parts = [self._by_rules(batch)] if self.style else map(self._of_matches, super().find(batch))
        for found in parts:
            hundredths = np.rint(confidence(found.analysis, found.matches) * 10**SCORE_DIGITS).astype(np.int64)
            kept = hundredths / 10**SCORE_DIGITS >= self._least(found)
            yield from replace(found, matches=found.matches.bind(CONFIDENCE, hundredths).take(kept)).slices()

    def _least(self, found: Found) -> float | NDArray[np.float64]:
        if self.min_confidence is not None:
            return self.min_confidence
        if not self.style:
            return 0
        is_belonging = (found.matches[KIND] == POSSESSIVE) & found.analysis.marks["belonging"][found.matches[OBJECT]]
        return np.where(is_belonging, 0, DEFAULT_MIN_CONFIDENCE)

    def _by_rules(self, batch: Batch) -> Found:
        analysis = self.analyse(batch)
        analysis.apply(f"triples/{self.style}")
        found = drafts(analysis)
        if self.style == "compact":
            for slot in (SUBJECT, OBJECT):
                words = phrase_words(analysis, found[slot], found[ANCHOR])
                found = found.take(np.bincount(words.sources, minlength=len(found)) <= MAX_COMPACT_WORDS)
        return Found(self.shape, found.bind(PATTERN, np.zeros(len(found), np.int64)), analysis)

    def _of_matches(self, found: Found) -> Found:
        found = found.narrowed()
        analysis: Analysis = found.analysis.unrestricted
        analysis.apply("triples/slots")
        own = (found.matches.take(found.matches[PATTERN] == number) for number in range(len(self.queries)))
        matches = Bindings.concat([as_drafts(analysis, *both) for both in zip(own, self.queries, strict=True)])
        return Found(self.shape, matches.take(np.argsort(matches[SENTENCE], kind="stable")), analysis)


def triple_search(patterns: Patterns | None, setup: Setup, style: str | None, least: float | None) -> TripleSearch:
    if patterns is None:
        # They read what `V` would, and have none of its captures.
        every_frame, shown = (replace(compile_patterns("V", setup)[0], captures=()),), frozenset(["verb"])
        return TripleSearch(every_frame, setup, shown_keys=shown, style=style or STYLES[0], min_confidence=least)
    queries = compile_patterns(patterns, setup)
    for query in queries:
        layout_of(query)  # A pattern that makes no tuple is refused before the search.
    return TripleSearch(queries, setup, min_confidence=least)
