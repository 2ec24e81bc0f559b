"""Learns a domain's habits from its verbs: what they take, and which unlisted nouns are made from them."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from udq.errors import UdqError
from udq.frames.analysis import Analysis, Setup
from udq.frames.uses import verbal_arguments
from udq.lexicon import tables
from udq.lexicon.nouns import verbs_like
from udq.lexicon.tables import Reading
from udq.nominal.domain import Use, domain_file
from udq.nominal.model import load_model
from udq.output.files import Target, write_to
from udq.reading.stream import Demand
from udq.search.scanner import Scanner
from udq.table.batch import Batch
from udq.table.column import Column

MAX_USES = 300_000
"""Only so many distinct uses are kept, the commonest."""
# A tagger takes any frequent noun for a verb now and then.
_MIN_VERB_USES, _MIN_SHARE_OF_VERB = 2, 0.2
_WORD = re.compile(r"[^\W\d_]{2}(-?[^\W\d_]){2,}").fullmatch
_UNKNOWN_OR_EVENT = ("", "noun.act", "noun.event", "noun.process")


@dataclass(frozen=True)
class Adapted:
    verbs: int
    arguments: int
    nouns: dict[str, str]
    """Those that udq did not know, each with its verb."""


class _Counts(NamedTuple):
    uses: Counter[Use]
    verbs: Counter[str]
    nouns: Counter[str]


def adapt(scanner: Scanner, setup: Setup, target: Target) -> Adapted:
    setup, total = replace(setup, labeler=None), _Counts(Counter(), Counter(), Counter())
    demand = Demand(columns=("lemma", "upos"), uses_frames=True, runs_rules=True)
    for counts in scanner.map(lambda batch: _counts(batch, setup), demand):
        total.uses.update(counts.uses)
        total.verbs.update(counts.verbs)
        total.nouns.update(counts.nouns)
    if not total.uses:
        raise UdqError("the corpus has no English verb with a noun as its argument, so there is nothing to learn")
    uses = dict(sorted(total.uses.items(), key=lambda item: (-item[1], item[0]))[:MAX_USES])
    lemmas = Column.of(sorted(total.nouns))
    # A hostage does no hosting.
    possible = lemmas[load_model().knowledge.fact("noun", lemmas).isin(*_UNKNOWN_OR_EVENT)].to_list()
    nouns = {noun: reading for noun in possible if (reading := _new_reading(noun, total, setup))}
    write_to(target, [domain_file(uses, nouns)], scanner.everything_read)
    return Adapted(len({use.verb for use in uses}), sum(uses.values()), {noun: nouns[noun].verb for noun in nouns})


def _counts(batch: Batch, setup: Setup) -> _Counts:
    analysis = Analysis(batch, setup)
    verbs, arguments = verbal_arguments(analysis)
    is_noun, words = batch["upos"].isin("NOUN", "PROPN")[arguments.row], batch["base"][arguments.row]
    uses = map(Use, *(column[is_noun].to_list() for column in (verbs, arguments.role, words)), strict=True)
    once = verbs[np.unique(arguments.predicate, return_index=True)[1]]
    nouns = batch["base"][batch["upos"].isin("NOUN") & analysis.is_english]
    return _Counts(Counter(uses), Counter(once.to_list()), Counter(nouns.to_list()))


def _new_reading(noun: str, counts: _Counts, setup: Setup) -> Reading | None:
    known = {reading.verb for reading in setup.readings(noun)}
    is_listed = noun in setup.lexicon or noun in tables.readings_by_noun() or noun in tables.other_nouns()
    if is_listed or not _WORD(noun) or any(counts.verbs[verb] for verb in known):
        return None
    least = max(_MIN_VERB_USES, _MIN_SHARE_OF_VERB * counts.nouns[noun])
    # Where a listed verb has no noun of the same spelling, such a noun is mostly the tagger's mistake.
    possible = (one for one in verbs_like(noun) if one.evidence != "h" or one.verb not in tables.verbs())
    return next((reading for reading in possible if counts.verbs[reading.verb] >= least), None)
