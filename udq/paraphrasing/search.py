"""The nouns that get a paraphrase."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from udq.errors import UdqError
from udq.frames.analysis import Analysis, Setup
from udq.lexicon.wording import counterparts
from udq.results.found import Found
from udq.search.patterns import compile_patterns
from udq.search.search import Search
from udq.table.arrays import Ints, Mask
from udq.table.batch import Batch

# A search can afford a doubtful event. "You neighbor" for "your neighbor" is of no use to anybody.
DEFAULT_MIN_EVENT = 0.6


@dataclass(frozen=True)
class ParaphraseSearch(Search):
    """Of the nominal frames, those that give more than a bare verb."""

    @staticmethod
    def of(setup: Setup, min_event: float) -> ParaphraseSearch:
        if not 0 <= min_event <= 1:
            raise UdqError(f"the least score of an event must be from 0 to 1, not {min_event}")
        return ParaphraseSearch(compile_patterns(f"V[via=nominal, score>={min_event:f}]", setup), setup)

    def count(self, batch: Batch) -> int:
        return sum(map(len, self.find(batch)))

    def find(self, batch: Batch) -> Iterator[Found]:
        for found in super().find(batch):
            yield from found.take(np.flatnonzero(_says_something(found.analysis, found.rows("V")))).slices()


def _says_something(analysis: Analysis, nouns: Ints) -> Mask:
    """A doer is no event, unless the sentence says who it is: "IBM, the acquirer of Lotus"."""
    batch, arguments = analysis.batch, analysis.arguments
    owner, child = batch.children.join(nouns)
    is_own = batch.at("deprel", child).isin("nmod", "nmod:poss", "compound", "amod") & _can_move(batch, child)
    has_dependent = np.isin(nouns, nouns[owner[is_own]])
    has_argument = np.isin(nouns, arguments.predicate[_can_move(batch, arguments.row)])
    has_subject = np.isin(nouns, arguments.predicate[arguments.role.isin("nsubj")])
    readings = analysis.setup.readings
    is_doer = batch.at("base", nouns).where(lambda noun: any(one.kind == "agent" for one in readings(noun)[:1]))
    return (has_dependent | has_argument) & (~is_doer | has_subject)


def _can_move(batch: Batch, rows: Ints) -> Mask:
    """An adjective or participle needs a noun or an adverb for that."""
    has_counterpart = batch.at("word", rows).compact().where(lambda word: any(one.text for one in counterparts(word)))
    return ~batch.at("deprel", rows).isin("amod") | (has_counterpart & batch.at("upos", rows).isin("ADJ"))
