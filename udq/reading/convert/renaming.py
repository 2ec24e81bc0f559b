"""Labels that change while the tree keeps its shape."""

from udq import labels
from udq.reading.editor import TreeEditor
from udq.table.arrays import Mask

_QUANTITIES = ("much", "many", "most", "more", "few", "several", "less", "enough")


def rename_shared_labels(tree: TreeEditor) -> None:
    tree.relabel(tree.labelled("neg") & tree.tagged("DET"), "det")
    tree.rename(labels.RENAMED | labels.RENAMED_FROM_UD1 | {"neg": "advmod"})


def name_ud1_modifiers(tree: TreeEditor) -> None:
    """UD v1 has one label for the modifiers of nouns and of clauses."""
    copula = tree.first_child(tree.labelled("cop"))[tree.head]
    in_clause = tree.under(tree.tagged("VERB", "AUX", "ADJ", "ADV")) | (tree.rows < copula)
    obliques = tree.scope & in_clause & tree.deprel.search("^nmod") & ~tree.labelled("nmod:poss")
    tree.deprel = tree.deprel.put(obliques, tree.deprel[obliques].map(lambda old: old.replace("nmod", "obl")))
    tree.retag(tree.tagged("CONJ"), "CCONJ")


def name_spacy_modifiers(tree: TreeEditor) -> None:
    tree.relabel(tree.labelled("nmod") & tree.precedes_head & ~tree.has_child(tree.labelled("case")), "compound")
    in_noun_phrase = under_nominal(tree)
    for old, of_clause, of_noun in (
        (("prep", "pobj", "pcomp"), "obl", "nmod"),
        (("npadvmod",), "obl:unmarked", "nmod:unmarked"),
        (("agent",), "obl:agent", "nmod"),
    ):
        words = tree.labelled(*old)
        tree.relabel(words, of_clause)
        tree.relabel(words & in_noun_phrase, of_noun)
    tree.relabel(tree.labelled("aux") & tree.spelled("to", "na"), "mark")
    tree.relabel(tree.labelled("quantmod") & tree.tagged("DET"), "det")
    tree.relabel(tree.labelled("quantmod") & tree.tagged("NUM"), "compound")
    # The number of an item in a list.
    tree.relabel(tree.labelled("meta") & tree.tagged("X", "NUM") & tree.precedes_head, "discourse")
    tree.rename(labels.RENAMED_FROM_SPACY | {"dative": "iobj", "quantmod": "advmod", "meta": "dep"})


def under_nominal(tree: TreeEditor) -> Mask:
    is_partitive = tree.spelled(*_QUANTITIES) & tree.before(tree.spelled("of"))
    return tree.under(tree.tagged("NOUN", "PROPN", "PRON", "DET", "NUM", "SYM", "X") | is_partitive)
