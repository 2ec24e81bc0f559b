"""How much of a tuple people would have written the same way."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from udq.caching import computed_once
from udq.engine.bindings import SENTENCE, Bindings
from udq.frames.analysis import Analysis
from udq.table.arrays import NONE, Floats, Ints, Mask
from udq.triples.drafts import ANCHOR, APPOSITION, CLAUSE, KIND, NOMINAL, OBJECT, POSSESSIVE, SUBJECT, TITLE

WEIGHTS = Path(__file__).with_name("confidence.tsv")

_MARKS = ("in_relative", "in_participle", "in_adverbial", "in_conjunct", "in_report", "unrealized")
_USUAL_LENGTH = 25
# "the shape of the roof" is seldom meant as an event that anybody would list.
_OF_NO_NAME, _HALF_OF_NO_NAME = 0.7, 0.5


def confidence(analysis: Analysis, drafts: Bindings) -> Floats:
    weights = _weights()
    logit = np.asarray(sum(weights[name] * values for name, values in signs(analysis, drafts).items()))
    found = 1 / (1 + np.exp(-logit))
    nouns = np.flatnonzero(drafts[KIND] == NOMINAL)
    found[nouns] *= _of_nouns(analysis, drafts.take(nouns))
    return np.asarray(found, np.float32)


def signs(analysis: Analysis, drafts: Bindings) -> dict[str, Mask | NDArray[np.float64]]:
    """What the weights are of."""
    batch, anchor, kind = analysis.batch, drafts[ANCHOR], drafts[KIND]
    is_clause, is_name = kind == CLAUSE, batch["upos"].isin("PROPN")
    is_wordless = np.isin(kind, [APPOSITION, TITLE, POSSESSIVE])
    is_conjunct = np.append(analysis.marks["split_off"], False)
    return {
        "predicate": ~is_wordless,
        "apposition": kind == APPOSITION,
        "title": kind == TITLE,
        "possessive": kind == POSSESSIVE,
        **{mark: is_clause & analysis.marks[mark][anchor] for mark in _MARKS},
        "no_subject_of_its_own": is_clause & (batch.head[drafts[SUBJECT]] != anchor) & ~analysis.marks["led"][anchor],
        "no_object": is_clause & (drafts[OBJECT] == NONE),
        "later_conjunct": is_conjunct[drafts[SUBJECT]] | is_conjunct[drafts[OBJECT]],
        "wordless_of_no_name": is_wordless & ~is_name[drafts[SUBJECT]],
        "sentence_length": np.log(np.diff(batch.starts)[drafts[SENTENCE]] / _USUAL_LENGTH),
    }


def _of_nouns(analysis: Analysis, drafts: Bindings) -> NDArray[np.floating]:
    """CaRB has next to no tuples for nouns, so the labeler's chance scales the confidence of a plain clause."""
    anchor, is_name = drafts[ANCHOR], np.append(analysis.batch["upos"].isin("PROPN"), False)

    def score(rows: Ints) -> Floats:
        start, _ = analysis.arguments.bounds(anchor, rows)
        return np.where(rows == NONE, np.float32(1), np.append(analysis.arguments.score, np.float32(1))[start])

    def names_a_doer(noun: str) -> bool:
        return any(reading.kind == "agent" for reading in analysis.setup.readings(noun))

    subject, object_ = drafts[SUBJECT], drafts[OBJECT]
    is_half = (subject == NONE) | (object_ == NONE)
    is_named = is_name[subject] | is_name[object_]
    # "the House leaders" names people, and tells of no event.
    is_named &= ~(is_half & analysis.batch["base"][anchor].compact().where(names_a_doer))
    worth = np.where(is_named, 1, np.where(is_half, _HALF_OF_NO_NAME, _OF_NO_NAME))
    return np.asarray(worth * np.minimum(score(subject), score(object_)))


@computed_once
def _weights() -> dict[str, float]:
    rows = (line.split("\t") for line in WEIGHTS.read_text(encoding="utf-8").splitlines())
    return {name: float(weight) for name, weight in rows}
