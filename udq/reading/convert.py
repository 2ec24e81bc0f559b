"""Converts UD v1 and spaCy's English trees to UD v2, one linguistic operation at a time."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from udq import labels
from udq.reading.batch import TextBatch
from udq.reading.editor import TreeEditor
from udq.reading.schemes import Scheme, sentence_schemes
from udq.table.arrays import NONE, Mask, follow

_PUNCTUATION = r"^[\p{P}<>`--[%&#§@]]+$"
_BRACKET_OR_QUOTE = r'^[<>()\[\]{}"]$'
_FIXED_PREPOSITIONS = {
    "to": ("according", "as", "contrary", "due", "owing", "prior", "pursuant", "subsequent"),
    "of": ("as", "because", "instead", "irrespective", "regardless"),
    "as": ("such",),
    "than": ("rather",),
}


def to_ud2(batch: TextBatch) -> TextBatch:
    """Word ids stay as they are, and a UD v2 tree is not touched."""
    if not len(batch):
        return batch
    batch = replace(batch, rewritten={"deprel": batch["deprel"].map(str.lower)})
    schemes = sentence_schemes(batch)
    for scheme, steps in _STEPS.items():
        if (schemes == scheme).any():
            tree = TreeEditor(batch, (schemes == scheme)[batch.sentence] & batch.is_word)
            for step in steps:
                step(tree)
            batch = replace(tree.finish(), is_from_spacy=tree.scope) if scheme == Scheme.SPACY else tree.finish()
    return batch


def _demote_punctuation(tree: TreeEditor) -> None:
    """A mark that heads a phrase hands it to a word of that phrase, and a stray one to its own head."""
    is_mark = tree.scope & (tree.tagged("PUNCT") | tree.batch["form"].search(_PUNCTUATION))
    is_mark |= tree.labelled("punct")
    _lift_children(tree, tree.labelled("punct"))
    holds_word = ~is_mark | tree.has_child(~is_mark)
    content = tree.tagged("VERB", "PROPN", "NOUN") & ~is_mark
    tree.relabel(tree.promote(is_mark, tree.best_child(content, ~is_mark, holds_word)), "punct")
    _lift_children(tree, is_mark)
    tree.relabel(is_mark & tree.batch["form"].search(_BRACKET_OR_QUOTE) & (tree.head != NONE), "punct")


def _lift_children(tree: TreeEditor, words: Mask) -> None:
    new_head = follow(np.where(words & (tree.head != NONE), tree.head, tree.rows))
    tree.head = np.append(new_head, NONE)[tree.head]


def _attach_conjunctions(tree: TreeEditor) -> None:
    """A conjunction or comma belongs to the conjunct after it."""
    siblings = np.argsort(tree.head, kind="stable")
    has_next = np.append(np.diff(tree.head[siblings]) == 0, False)
    joins = tree.labelled("cc") | (tree.labelled("punct") & tree.batch["form"].isin(",", ";"))
    joins &= tree.rows > tree.head
    following = tree.rows.copy()
    following[siblings] = np.where(has_next & joins[siblings], np.roll(siblings, -1), siblings)
    following = follow(following)
    moved = joins & tree.labelled("conj")[following]
    tree.head[moved] = following[moved]


def _flatten_conjuncts(tree: TreeEditor) -> None:
    is_conjunct = tree.labelled("conj") & (tree.head != NONE)
    tree.head[is_conjunct] = follow(np.where(is_conjunct, tree.head, tree.rows))[is_conjunct]


def _demote_prepositions(tree: TreeEditor) -> None:
    """The noun heads its preposition, and the verb its marker."""
    opens_fixed = _opens_fixed_preposition(tree)
    heads_next = np.append(tree.head[1:] == tree.rows[:-1], False)
    tree.relabel(opens_fixed & heads_next & tree.labelled("advmod", "amod", "advcl"), "prep")
    is_bare = tree.tagged("ADP") & ~tree.has_child(tree.scope)
    tree.relabel(tree.labelled("pcomp") & is_bare, "case")
    tree.relabel(tree.labelled("pcomp") & tree.has_child(tree.labelled("pobj")), "prep")
    tree.relabel(tree.labelled("dative") & tree.tagged("ADP"), "prep")

    is_preposition = tree.labelled("prep", "agent")
    is_next_preposition = tree.labelled("prep") & tree.under(is_preposition) & (tree.head == tree.rows - 1)
    heirs = tree.best_child(tree.labelled("pobj"), tree.labelled("pcomp"), is_next_preposition)
    is_clause = tree.labelled("pcomp") & tree.tagged("VERB", "AUX")
    demoted = tree.promote(tree.scope, heirs)
    tree.relabel(demoted, "case")
    tree.relabel(demoted[is_clause[tree.head[demoted]]], "mark")
    _relabel_by_head(tree, is_clause & tree.labelled("prep", "agent"), "advcl", "acl")

    first = np.flatnonzero(opens_fixed[:-1] & (tree.head[:-1] == tree.head[1:]))
    first = first[tree.labelled("case", "mark")[first + 1] & ~tree.has_child(tree.scope)[first + 1]]
    tree.deprel = tree.deprel.put(first, tree.deprel[first + 1])
    tree.relabel(first + 1, "fixed")
    tree.head[first + 1] = first


def _opens_fixed_preposition(tree: TreeEditor) -> Mask:
    word = tree.batch["word"]
    opens = np.zeros(len(word), bool)
    for second, firsts in _FIXED_PREPOSITIONS.items():
        opens[:-1] |= word.isin(*firsts)[:-1] & word.isin(second)[1:]
    return opens & tree.under(tree.scope)


def _relabel_by_head(tree: TreeEditor, words: Mask, in_clause: str, in_noun_phrase: str) -> None:
    tree.relabel(words, in_clause)
    tree.relabel(words & tree.under(tree.tagged("NOUN", "PROPN", "PRON", "NUM", "SYM", "X")), in_noun_phrase)


def _name_spacy_modifiers(tree: TreeEditor) -> None:
    tree.relabel(tree.labelled("nmod") & (tree.rows < tree.head) & ~tree.has_child(tree.labelled("case")), "compound")
    _relabel_by_head(tree, tree.labelled("prep", "pobj", "pcomp"), "obl", "nmod")
    _relabel_by_head(tree, tree.labelled("npadvmod"), "obl:unmarked", "nmod:unmarked")
    _relabel_by_head(tree, tree.labelled("agent"), "obl:agent", "nmod")
    tree.relabel(tree.labelled("aux") & tree.batch["word"].isin("to", "na"), "mark")
    tree.rename(labels.RENAMED_FROM_SPACY | {"dative": "iobj", "quantmod": "advmod", "meta": "dep"})


def _demote_copulas(tree: TreeEditor) -> None:
    """What is said of the subject heads the clause, except after "there is"."""
    is_be = tree.scope & tree.batch["base"].isin("be")
    exists = is_be & tree.has_child(tree.labelled("expl"))
    tree.relabel(tree.labelled("attr") & tree.under(exists), "nsubj")
    tree.upos = tree.upos.put(exists, "VERB")
    has_clause = tree.has_child(tree.labelled("xcomp", "ccomp") & (tree.rows > tree.head))
    place = tree.labelled("obl") & (tree.rows > tree.head) & ~tree.under(has_clause)
    copulas = tree.promote(is_be & ~exists, tree.best_child(tree.labelled("attr", "acomp"), place))
    tree.relabel(copulas, "cop")
    tree.upos = tree.upos.put(copulas, "AUX")
    tree.rename({"attr": "xcomp", "acomp": "xcomp", "oprd": "xcomp"})


def _name_ud1_modifiers(tree: TreeEditor) -> None:
    """UD v1 has one label for the modifiers of nouns and of clauses."""
    copula = tree.first_child(tree.labelled("cop"))[tree.head]
    in_clause = tree.under(tree.tagged("VERB", "AUX", "ADJ", "ADV")) | (tree.rows < copula)
    obliques = tree.scope & in_clause & tree.deprel.search("^nmod") & ~tree.labelled("nmod:poss")
    tree.deprel = tree.deprel.put(obliques, tree.deprel[obliques].map(lambda old: old.replace("nmod", "obl")))
    tree.upos = tree.upos.put(tree.tagged("CONJ"), "CCONJ")


def _rename(tree: TreeEditor) -> None:
    tree.relabel(tree.labelled("neg") & tree.tagged("DET"), "det")
    tree.rename(labels.RENAMED | labels.RENAMED_FROM_UD1 | {"neg": "advmod"})


_STEPS: dict[Scheme, list[Callable[[TreeEditor], None]]] = {
    Scheme.UD1: [_rename, _name_ud1_modifiers, _attach_conjunctions, _demote_punctuation],
    Scheme.SPACY: [
        _rename,
        _demote_punctuation,
        _attach_conjunctions,
        _flatten_conjuncts,
        _demote_prepositions,
        _name_spacy_modifiers,
        _demote_copulas,
        _demote_punctuation,
    ],
}
