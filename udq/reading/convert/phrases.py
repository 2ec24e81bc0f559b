"""Prepositional phrases and numbers."""

import numpy as np

from udq.reading.convert.renaming import under_nominal
from udq.reading.editor import TreeEditor, word_list
from udq.table.arrays import Mask

_FIXED_PREPOSITIONS = {
    "to": ("according", "as", "contrary", "due", "owing", "prior", "pursuant", "subsequent"),
    "of": ("as", "because", "instead", "irrespective", "regardless"),
    "as": ("such",),
    "than": ("rather",),
}
_MONTHS = word_list("""
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec jan. feb. mar. apr. aug. sep. sept. oct. nov. dec.
""")


def promote_currency_signs(tree: TreeEditor) -> None:
    """UD reads "$5" as "5 dollars"."""
    signs = tree.labelled("nmod", "quantmod") & tree.spelled("$", "£", "€", "¥", "us$") & tree.precedes_head
    in_number = tree.labelled("compound", "nummod", "quantmod") & tree.tagged("NUM") & tree.precedes_head
    tree.relabel(tree.promote(tree.tagged("NUM"), tree.first_child(signs), staying=in_number), "nummod")
    tree.relabel(signs & tree.labelled("nummod") & ~tree.under(signs), "compound")


def promote_clock_times(tree: TreeEditor) -> None:
    half_days = tree.spelled("am", "pm", "a.m.", "p.m.")
    hours = tree.labelled("nummod") & (tree.head == tree.rows + 1)
    tree.relabel(tree.promote(half_days, tree.first_child(hours)), "nmod:unmarked")


def name_numbers_after_nouns(tree: TreeEditor) -> None:
    """The numbers of "room 12" and "May 1990" count nothing."""
    numbers = tree.labelled("nummod") & tree.follows_head
    is_month = tree.spelled(*_MONTHS)
    in_dates = np.flatnonzero(numbers & tree.under(is_month))
    tree.relabel(in_dates[tree.batch["form"][in_dates].compact().numbers(len) == len("1990")], "nmod:unmarked")
    is_next = (tree.head == tree.rows - 1) & tree.under(tree.tagged("NOUN", "PROPN") & ~is_month)
    tree.relabel(numbers & is_next, "flat")


def demote_prepositions(tree: TreeEditor) -> None:
    """The noun heads its preposition, and the verb its marker."""
    opens_fixed = _opens_fixed_preposition(tree)
    heads_next = np.append(tree.head[1:] == tree.rows[:-1], False)
    tree.relabel(opens_fixed & heads_next & tree.labelled("advmod", "amod", "advcl"), "prep")
    is_bare = tree.tagged("ADP") & ~tree.has_child(tree.scope)
    tree.relabel(tree.labelled("pcomp") & is_bare, "case")
    tree.relabel(tree.labelled("pcomp") & tree.has_child(tree.labelled("pobj")), "prep")
    tree.relabel(tree.labelled("dative") & tree.tagged("ADP"), "prep")

    under_preposition = tree.under(tree.labelled("prep", "agent"))
    is_next_preposition = tree.labelled("prep") & under_preposition & (tree.head == tree.rows - 1)
    # "for free", "as such"
    is_adjective = tree.labelled("amod") & under_preposition & tree.follows_head
    heirs = tree.best_child(tree.labelled("pobj"), tree.labelled("pcomp"), is_next_preposition, is_adjective)
    is_clause = tree.labelled("pcomp") & (tree.tagged("VERB", "AUX") | tree.has_child(tree.labelled("nsubj")))
    demoted = tree.promote(tree.scope, heirs)
    tree.relabel(demoted, "case")
    tree.relabel(demoted[is_clause[tree.head[demoted]]], "mark")
    is_clause &= tree.labelled("prep", "agent")
    tree.relabel(is_clause, "advcl")
    tree.relabel(is_clause & under_nominal(tree), "acl")

    first = np.flatnonzero(opens_fixed[:-1] & (tree.head[:-1] == tree.head[1:]))
    first = first[tree.labelled("case", "mark")[first + 1] & ~tree.has_child(tree.scope)[first + 1]]
    tree.copy_labels(first + 1, first)
    tree.relabel(first + 1, "fixed")
    tree.head[first + 1] = first


def _opens_fixed_preposition(tree: TreeEditor) -> Mask:
    opens = np.zeros(len(tree.rows), bool)
    for second, firsts in _FIXED_PREPOSITIONS.items():
        opens |= tree.spelled(*firsts) & tree.before(tree.spelled(second))
    return opens & tree.under(tree.scope)


def name_superlative_phrases(tree: TreeEditor) -> None:
    """spaCy takes "at least" and "at all" for two adverbs."""
    is_adverb = tree.labelled("advmod", "quantmod")
    is_at = is_adverb & tree.spelled("at") & (tree.head == tree.rows + 1)
    is_at &= tree.under(is_adverb & tree.spelled("least", "most", "all"))
    tree.relabel(is_at, "case")
    tree.relabel(tree.has_child(is_at), "prep")
