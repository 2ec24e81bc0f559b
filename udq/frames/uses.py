"""The arguments of verbs, from which labelers learn what the nouns of those verbs take."""

import numpy as np

from udq.frames.analysis import Analysis
from udq.frames.tables import Arguments
from udq.table.column import Column


def verbal_arguments(analysis: Analysis) -> tuple[Column, Arguments]:
    """The subjects, objects and prepositional objects of English verbs, and before that, their verbs."""
    predicates, arguments = analysis.frames.predicates, analysis.frames.arguments
    order = np.argsort(predicates.row)
    predicate = order[predicates.row[order].searchsorted(arguments.predicate)]
    is_wanted = arguments.role.where(lambda role: role in ("nsubj", "obj") or role.startswith("obl:"))
    is_wanted &= predicates.via.isin("active", "passive")[predicate] & analysis.is_english[arguments.row]
    return predicates.verb[predicate[is_wanted]], arguments[is_wanted]
