"""What a verb would do with a word, as learned from verbal clauses: who acquires, and what is acquired."""

import numpy as np

from udq.nominal.knowledge import Knowledge
from udq.nominal.network import Inputs, Network, Template, softmax
from udq.table.arrays import Floats
from udq.table.column import Column

PREPOSITIONS = ("in", "to", "on", "with", "for", "from", "at", "as", "into", "about", "by", "through", "against")
PREFERENCES = ("nsubj", "obj", *(f"obl:{word}" for word in PREPOSITIONS), "obl")

_TEMPLATE = Template(deep="verb class transitivity", wide="word verb*word verb*class", vectors="verb word")


def preposition_number(word: str) -> int:
    """All others share the one after the last."""
    return PREPOSITIONS.index(word) if word in PREPOSITIONS else len(PREPOSITIONS)


def preference_number(role: str) -> int:
    return PREFERENCES.index(role if role in PREFERENCES else "obl")


def preference_inputs(knowledge: Knowledge, verbs: Column, words: Column) -> Inputs:
    facts = {
        "verb": verbs,
        "word": words,
        "class": knowledge.fact("noun", words).combine(knowledge.fact("name", words), "{} {}".format),
        "transitivity": knowledge.fact("transitivity", verbs),
    }
    return _TEMPLATE.fill(facts, {"verb": knowledge.vector(verbs), "word": knowledge.vector(words)})


def preferences(knowledge: Knowledge, network: Network, verbs: Column, words: Column) -> Floats:
    """For each pair, the chance of each of PREFERENCES if the word were an argument of the verb."""
    _, first, inverse = np.unique(verbs.codes * len(words.values) + words.codes, return_index=True, return_inverse=True)
    return softmax(network.scores(preference_inputs(knowledge, verbs[first], words[first])))[inverse]
