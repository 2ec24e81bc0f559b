"""The nouns that may be events, and the words that may be their arguments."""

from dataclasses import dataclass

import numpy as np

from udq.frames.analysis import Analysis
from udq.table.arrays import Ints, Mask, offsets, ranges
from udq.table.column import Column

# The links of patterns/nouns.udq. A word that has several keeps the first.
INSIDE_RELATIONS = (
    *("possessor", "compound", "adjective", "phrase", "apposition", "time"),
    *("shared_possessor", "shared_compound", "shared_phrase"),
)
RELATIONS = (
    *INSIDE_RELATIONS,
    *("supporter", "verb_subject", "recipient", "verb_phrase", "verb_object"),
    *("clause_subject", "passive_subject", "clause_object", "predicated"),
    *("outer_holder", "outer_subject", "outer_phrase", "outer_modifier", "modified"),
)


@dataclass(frozen=True)
class Readings:
    """Nouns, each with a verb that it may stand for."""

    row: Ints
    rank: Ints
    verb: Column
    kind: Column
    evidence: Column

    def __getitem__(self, index: Ints) -> Readings:
        return Readings(self.row[index], self.rank[index], self.verb[index], self.kind[index], self.evidence[index])


@dataclass(frozen=True)
class Candidates:
    """Sorted by noun."""

    noun: Ints
    """An index into the nouns."""
    row: Ints
    relation: Column

    def __getitem__(self, kept: Mask) -> Candidates:
        return Candidates(self.noun[kept], self.row[kept], self.relation[kept])


def find_readings(analysis: Analysis) -> Readings:
    rows = np.flatnonzero(analysis.batch["upos"].isin("NOUN") & analysis.is_english)
    lemmas = analysis.batch["base"][rows].compact()
    by_lemma = [analysis.setup.readings(lemma) for lemma in lemmas.values]
    if (wanted := analysis.wanted_verbs) is not None:
        by_lemma = [found if any(one.verb.partition("_")[0] in wanted for one in found) else () for found in by_lemma]
    starts = offsets(np.array([len(found) for found in by_lemma], np.int64))
    noun, index = ranges(starts[lemmas.codes], starts[lemmas.codes + 1])
    verb, kind, evidence = (Column.of(one[n] for found in by_lemma for one in found)[index] for n in range(3))
    return Readings(rows[noun], index - starts[lemmas.codes[noun]], verb, kind, evidence)


def find_candidates(analysis: Analysis, nouns: Readings) -> Candidates:
    analysis.mark("deverbal", nouns.row)
    analysis.mark("agent_noun", nouns.row[nouns.kind.isin("agent")])
    analysis.mark("thing_noun", nouns.row[nouns.kind.isin("thing")])
    analysis.apply("nouns")
    links = [analysis.links[relation] for relation in RELATIONS]
    relation = np.repeat(np.arange(len(links)), [len(pairs) for pairs in links])
    noun = nouns.row.searchsorted(np.concatenate([pairs.sources for pairs in links]))
    row = np.concatenate([pairs.targets for pairs in links])
    _, first = np.unique(noun * len(analysis.batch) + row, return_index=True)
    first = first[analysis.standing_for[row[first]] != nouns.row[noun[first]]]
    return Candidates(noun[first], row[first], Column(relation[first], RELATIONS))
