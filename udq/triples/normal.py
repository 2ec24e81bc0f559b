"""A tuple's normal form: the verb's lemma between the names of its subject and object, in active order."""

import numpy as np

from udq.results.cells import Cells
from udq.table.arrays import NONE, Ints, Mask
from udq.table.column import Column
from udq.table.pairs import Pairs
from udq.triples.describing import Described, Phrases
from udq.triples.wording import gathered


def normal_form(tuples: Described) -> dict[str, Cells]:
    """`detail` has what else the fact needs to be true, or what its written object says."""
    form = _Form(tuples)
    analysis, is_copula = tuples.found.analysis, tuples.via.isin("copula")
    # Nobody bore Obama in Hawaii or based IBM in Armonk.
    is_state = tuples.via.isin("passive") & analysis.marks["stative"][tuples.anchor]
    is_passive = tuples.via.isin("passive") & ~is_state
    # A tree pattern may have the subject of a passive as its own.
    has_patient_first = form.has_role(tuples.subject, "obj") & analysis.marks["passive"][tuples.anchor]
    is_passive |= tuples.via.isin("pattern") & has_patient_first
    form.columns["verb"] = _verbs(tuples).put(is_state, "be")
    form.add_to_verb(is_state, analysis.batch["word"][tuples.anchor])
    subject, middle, written = tuples.subject, tuples.middle, tuples.object
    is_recipient = form.has_role(subject, "iobj") & is_passive
    form.fill("subject", ~is_passive, subject)
    form.fill("object", is_passive & ~is_recipient, subject)
    form.add_detail(is_recipient, Column.filled(len(is_recipient), "to"), subject)

    # "Ann is responsible for sales"
    is_in_verb = is_copula & (middle.heads == tuples.anchor) & analysis.batch["upos"].isin("ADJ")[middle.heads]
    form.add_to_verb(is_in_verb, Column.of(middle.names))
    is_double = form.has_role(middle, "iobj") & form.has_role(written, "obj")
    form.add_detail(is_double, Column.filled(len(is_double), "to"), middle)

    is_open = [(middle.heads != NONE) & ~is_in_verb & ~is_double, written.heads != NONE]
    for phrases, preposition, is_left in zip((middle, written), tuples.prepositions, is_open, strict=True):
        is_agent = is_left & is_passive & form.has_role(phrases, "nsubj")
        form.fill("subject", is_agent, phrases)
        # A time is no object: "IBM grew in 1995".
        is_adjunct = phrases.kinds.isin("time") & ~preposition.isin("") & tuples.via.isin("active", "passive")
        is_object = is_left & ~is_agent & ~is_adjunct & form.columns["object"].isin("")
        form.fill("object", is_object, phrases)
        form.add_to_verb(is_object, preposition)
        form.add_detail(is_left & ~is_agent & ~is_object, preposition, phrases)
    form.add_later_agent(is_passive)
    form.add_extras()
    return {key: Cells.or_null(column) for key, column in form.columns.items()}


def _verbs(tuples: Described) -> Column:
    analysis, by_pattern = tuples.found.analysis, tuples.via.isin("pattern")
    verbs = analysis.phrasal_verbs(tuples.anchor).map(lambda verb: verb.replace("_", " "))
    verbs = verbs.put(tuples.via.isin("copula", "apposition", "title"), "be").put(tuples.via.isin("possessive"), "have")
    is_label = by_pattern & (tuples.relation.first == NONE)
    is_lemma = by_pattern & ~is_label & ~analysis.marks["predicate"][tuples.anchor]
    verbs = verbs.put(is_lemma, analysis.batch["base"][tuples.anchor[is_lemma]])
    return verbs.put(is_label, _picked(tuples.relation.texts, np.flatnonzero(is_label)))


class _Form:
    """The columns of the normal form while they are filled. Each change is to the tuples in a mask."""

    def __init__(self, tuples: Described) -> None:
        self._tuples, self._analysis = tuples, tuples.found.analysis
        empty = Column.filled(len(tuples.anchor))
        self.columns = {"subject": empty, "verb": empty, "object": empty, "detail": empty}

    def has_role(self, phrases: Phrases, role: str, owners: Ints | slice = slice(None)) -> Mask:
        arguments = self._analysis.arguments.in_role(role)
        pairs = Pairs.of(arguments.predicate, arguments.row)
        return np.asarray(
            pairs.contains(self._tuples.anchor[owners], np.maximum(phrases.heads, 0)) & (phrases.heads != NONE)
        )

    def fill(self, key: str, tuples: Mask, phrases: Phrases) -> None:
        self.columns[key] = self.columns[key].put(tuples, _picked(phrases.names, np.flatnonzero(tuples)))

    def add_to_verb(self, tuples: Mask, words: Column) -> None:
        self._append("verb", np.flatnonzero(tuples), words[tuples])

    def add_detail(self, tuples: Mask, preposition: Column, phrases: Phrases) -> None:
        own = np.flatnonzero(tuples)
        self._append("detail", own, preposition[own].combine(_picked(phrases.names, own), _spaced))

    def add_later_agent(self, is_passive: Mask) -> None:
        """As in "Ann was given a book by Bo"."""
        owner, extras = self._tuples.extras
        lacks_agent = is_passive & self.columns["subject"].isin("")
        agents = np.flatnonzero(self.has_role(extras, "nsubj", owner) & lacks_agent[owner])
        self.columns["subject"] = self.columns["subject"].put(owner[agents], _picked(extras.names, agents))

    def add_extras(self) -> None:
        """Nobody "made him" who "made him king", and what did not happen in 1995 may have happened later."""
        owner, extras = self._tuples.extras
        anchor = self._tuples.anchor[owner]
        is_complement = self._analysis.links["complement"].contains(anchor, extras.heads)
        needed = is_complement | self._analysis.marks["negated"][anchor]
        own, index = np.unique(owner[needed], return_inverse=True)
        texts = gathered(index, _picked(extras.wording.texts, np.flatnonzero(needed)).to_list(), len(own), " ")
        self._append("detail", own, Column.of(texts))

    def _append(self, key: str, tuples: Ints, words: Column) -> None:
        self.columns[key] = self.columns[key].put(tuples, self.columns[key][tuples].combine(words, _spaced))


def _picked(texts: list[str], places: Ints) -> Column:
    return Column.of(map(texts.__getitem__, places.tolist()))


def _spaced(first: str, second: str) -> str:
    return f"{first} {second}".strip()
