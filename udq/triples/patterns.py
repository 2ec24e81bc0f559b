"""The matches of any pattern as tuples."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from udq.engine.bindings import Bindings
from udq.engine.compiler import Query
from udq.engine.constraints import Arc, walk
from udq.errors import UdqError
from udq.frames.analysis import Analysis
from udq.table.arrays import NONE, Ints, lookup
from udq.triples.drafts import ANCHOR, CAPTURED, CLAUSE, KIND, MARKED, MIDDLE, NOMINAL, OBJECT, SUBJECT, first_conjuncts

_SUBJECTS, _OBJECTS = ("subject", "subj", "s", "nsubj"), ("object", "obj", "o", "dobj")
_RELATIONS = ("relation", "rel", "r", "v", "verb")


class Layout(NamedTuple):
    """Which captures fill a tuple. The others are its extra arguments."""

    subject: str | None
    relation: str | None
    object: str | None
    label: str
    """The relation, where no capture is."""

    @property
    def captures(self) -> tuple[str | None, ...]:
        return self.subject, self.relation, self.object


def layout_of(query: Query) -> Layout:
    if predicates := [name for name in query.captures if name in query.predicates]:
        # In "?s nsubj say ccomp V2; V2:acquire dobj ?o", what is said is the fact.
        verb = next((name for name in predicates if name in query.argument_of), predicates[0])
        return Layout(_in_role(query, verb, "nsubj"), verb, _in_role(query, verb, "obj"), "")
    if len(query.captures) < 2:
        raise UdqError("a tuple needs a clause, or two or three captures such as ?subject, ?relation and ?object")
    subject, relation, object_ = (_first_captured(names, query) for names in (_SUBJECTS, _RELATIONS, _OBJECTS))
    rest = [name for name in query.captures if name not in (subject, relation, object_)]
    if not subject and rest:
        subject = rest.pop(0)
    # A last capture is the object, since a label can stand in for the relation.
    if not relation and len(rest) > (0 if object_ else 1):
        relation = rest.pop(0)
    if not object_ and rest:
        object_ = rest.pop(0)
    return Layout(subject, relation, object_, _label(query))


def as_drafts(analysis: Analysis, matches: Bindings, query: Query) -> Bindings:
    """Arguments stand as the sentence has them, so the subject of a passive is its `obj`."""
    layout = layout_of(query)
    subject, relation, object_ = (matches.get(name or "") for name in layout.captures)
    kind, marked = np.full(len(matches), CAPTURED), np.full(len(matches), NONE)
    if layout.relation and layout.relation in query.predicates:
        subject = np.where(subject == NONE, _first_in_role(analysis, relation, "nsubj"), subject)
        object_ = np.where(object_ == NONE, _first_in_role(analysis, relation, "obj"), object_)
        via = analysis.at("via", relation)
        kind, is_passive = np.where(via.isin("nominal"), NOMINAL, CLAUSE), via.isin("passive")
        subject, object_ = np.where(is_passive, object_, subject), np.where(is_passive, subject, object_)
        marked = np.where(is_passive, object_, NONE)
        # As without a pattern, the first oblique stands in for a missing object.
        oblique = matches.get(_in_role(query, layout.relation, "obl") or "")
        object_, marked = np.where(object_ == NONE, oblique, object_), np.where(object_ == NONE, oblique, marked)
        marked = with_shared_preposition(analysis, marked)
    anchor = np.where(relation != NONE, relation, np.where(object_ != NONE, object_, subject))
    middle = np.full(len(matches), NONE)
    columns = {ANCHOR: anchor, KIND: kind, SUBJECT: subject, OBJECT: object_, MARKED: marked, MIDDLE: middle}
    return Bindings(matches.columns | columns).take(anchor != NONE)


def with_shared_preposition(analysis: Analysis, words: Ints) -> Ints:
    """The words that have the prepositions of these: "IBM" for "Bo" in "for IBM and Bo"."""
    return np.where(analysis.preposition.isin("")[words], first_conjuncts(analysis.links["conjunct"], words), words)


def _label(query: Query) -> str:
    if query.name and query.name != query.text:
        return query.name
    return next(("|".join(map(str, arc.edge.labels)) for arc in _arcs(query)), "with")


def _in_role(query: Query, predicate: str, role: str) -> str | None:
    own = (arc for arc in _arcs(query) if arc.edge.layer == "frame" and arc.source == predicate)
    fitting = (arc.target for arc in own if any(str(label).partition(":")[0] == role for label in arc.edge.labels))
    return _first_captured(fitting, query)


def _arcs(query: Query) -> Iterator[Arc]:
    return (arc for arc in walk(query.constraints) if isinstance(arc, Arc))


def _first_captured(names: Iterable[str], query: Query) -> str | None:
    return next((name for name in names if name in query.captures), None)


def _first_in_role(analysis: Analysis, predicates: Ints, role: str) -> Ints:
    arguments = analysis.arguments.in_role(role)
    return lookup(arguments.predicate, arguments.row, len(analysis.batch) + 1)[predicates]
