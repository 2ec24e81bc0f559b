"""A parser hangs "on health" on "smoke" in "the effect of smoke on health". The noun's own habits tell better."""

import numpy as np

from udq.frames.analysis import Analysis
from udq.lexicon.wording import nominals
from udq.nominal.model import load_model
from udq.table.arrays import Ints, Mask
from udq.table.column import Column

_USUAL_SHARE = 0.2
# The grades of `takes` from a tenth of a verb's uses.
_USUAL = ("2", "3", "4")


def stray_phrases(analysis: Analysis, nouns: Ints) -> tuple[Ints, Ints]:
    """Nouns, each with a phrase that hangs on its of-phrase but has a preposition that it takes itself."""
    noun, inner, prepositions = _phrases(analysis, nouns)
    is_of = prepositions.isin("of")
    noun, inner = nouns[noun[is_of]], inner[is_of]
    index, phrase, prepositions = _phrases(analysis, inner)
    noun, inner = noun[index], inner[index]
    is_stray = _takes(analysis, noun, prepositions) & ~_takes(analysis, inner, prepositions) & ~prepositions.isin("of")
    return noun[is_stray], phrase[is_stray]


def _phrases(analysis: Analysis, heads: Ints) -> tuple[Ints, Ints, Column]:
    index, child = analysis.batch.children.join(heads)
    is_phrase = analysis.batch.at("deprel", child).isin("nmod")
    return index[is_phrase], child[is_phrase], analysis.preposition[child[is_phrase]]


def _takes(analysis: Analysis, nouns: Ints, prepositions: Column) -> Mask:
    """Any event takes a doer with "by"."""
    verbs, lemmas = analysis.phrasal_verbs(nouns), analysis.batch.at("base", nouns).to_list()
    of_verb = load_model().knowledge.takes(verbs, prepositions).isin(*_USUAL)
    of_noun = list(map(_noun_takes, lemmas, verbs.to_list(), prepositions.to_list(), strict=True))
    is_doer = prepositions.isin("by") & (analysis.scores(nouns) > 0.5)
    return np.asarray(of_verb | np.array(of_noun, bool) | is_doer)


def _noun_takes(noun: str, verb: str, preposition: str) -> bool:
    own = (one for one in nominals(verb, "VERB") if one.noun == noun)
    return any(one.prepositions.get(preposition, 0) >= _USUAL_SHARE for one in own)
