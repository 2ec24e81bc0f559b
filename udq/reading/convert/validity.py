"""Repairs what UD's validator would reject, most of it the parser's own mistakes."""

import numpy as np

from udq.reading.convert.punctuation import looks_like_mark
from udq.reading.editor import TreeEditor, word_list
from udq.table.arrays import NONE, Ints, Mask, lookup

_RELATIONS = word_list("""
    acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl fixed
    flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative xcomp
""")
_TAGS = word_list("""
    ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X
""")
_FUNCTION_LABELS = ("aux", "aux:pass", "case", "cc", "cc:preconj", "cop", "fixed", "mark", "punct")
_SUBJECT_PRONOUNS = ("i", "you", "he", "she", "it", "we", "they")
_DETERMINERS = ("all", "another", "any", "both", "each", "either", "neither", "some")
# A label, the tags that UD allows with it, and the tag that a word with another one gets.
_TAGS_OF_LABELS = (
    (("aux", "aux:pass", "cop"), (), "AUX"),
    (("advmod",), ("ADJ", "CCONJ", "DET", "PART", "SYM"), "ADV"),
    (("case",), ("ADV", "CCONJ", "NOUN", "PART", "SYM", "VERB", "X"), "ADP"),
    (("cc", "cc:preconj"), ("ADP", "ADV", "PART", "SCONJ", "SYM", "X"), "CCONJ"),
    (("det", "det:predet"), ("PRON",), "DET"),
    (("expl",), (), "PRON"),
    (("mark",), ("ADV", "CCONJ", "PART", "SYM", "VERB", "X"), "SCONJ"),
    (("nummod",), ("NOUN", "SYM"), "NUM"),
)


def keep_one_root(tree: TreeEditor) -> None:
    is_root = tree.scope & (tree.head == NONE)
    roots = np.flatnonzero(is_root)
    sentence = tree.batch.sentence[roots]
    first = lookup(sentence, roots, tree.batch.sentence_count)[sentence]
    tree.relabel(tree.labelled("root"), "parataxis")
    tree.relabel(roots, "parataxis")
    tree.relabel(first, "root")
    tree.head[roots] = np.where(roots == first, NONE, first)


def use_universal_names(tree: TreeEditor) -> None:
    tree.relabel(tree.scope & ~tree.deprel.where(lambda label: label.partition(":")[0] in _RELATIONS), "dep")
    tree.relabel(tree.scope & (tree.head == NONE), "root")
    tree.retag(tree.tagged("CONJ"), "CCONJ")
    tree.retag(tree.scope & ~tree.tagged(*_TAGS), "X")


def separate_marks_from_words(tree: TreeEditor) -> None:
    """In UD, the tag PUNCT and the label punct go together. Where spaCy gives only one, the form decides."""
    is_tagged, is_labelled = tree.tagged("PUNCT"), tree.labelled("punct")
    is_word = tree.batch["form"].search(r"[\p{L}\p{N}]")
    # "and/or", "5 - 10", "the firms' offer"
    is_symbol = tree.labelled("cc", "case") & is_tagged & looks_like_mark(tree)
    tree.retag(is_symbol, "SYM")
    tree.retag(is_symbol & tree.spelled("'", "\N{RIGHT SINGLE QUOTATION MARK}"), "PART")
    tree.relabel(is_labelled & ~is_tagged & is_word, "dep")
    tree.retag(is_tagged & ~is_labelled & is_word, "X")
    tree.relabel(tree.tagged("PUNCT") & (tree.head != NONE), "punct")
    tree.retag(tree.labelled("punct"), "PUNCT")


def fit_labels_to_tags(tree: TreeEditor) -> None:
    """The tag of a content word is more often right than its label."""
    is_adverbial = tree.labelled("advmod") & ~tree.has_child(tree.labelled("fixed"))
    tree.relabel(is_adverbial & tree.tagged("NOUN", "PROPN", "NUM", "PRON"), "obl:unmarked")
    tree.relabel(is_adverbial & tree.tagged("VERB", "AUX"), "advcl")
    tree.relabel(is_adverbial & tree.tagged("INTJ"), "discourse")
    tree.relabel(tree.labelled("nummod") & tree.tagged("PROPN"), "compound")
    tree.relabel(tree.labelled("nummod", "det") & tree.tagged("ADJ"), "amod")
    tree.relabel(tree.labelled("mark") & tree.spelled("so") & ~tree.has_child(tree.labelled("fixed")), "advmod")


def make_function_words_leaves(tree: TreeEditor) -> None:
    is_fixed = tree.labelled("fixed")
    tree.lift_children(is_fixed | tree.labelled("punct"))
    tree.lift_children(tree.labelled(*_FUNCTION_LABELS, "det", "det:predet"), _may_modify_function_word(tree))


def _may_modify_function_word(tree: TreeEditor) -> Mask:
    """As in "because of", "can and will" and "almost all"."""
    of_determiner = tree.labelled("advmod") & tree.under(tree.labelled("det", "det:predet"))
    return (tree.labelled("fixed", "conj") & tree.follows_head) | of_determiner


def keep_one_subject(tree: TreeEditor) -> None:
    """A second subject renames the first, unless it is a pronoun that takes it up."""
    subjects = tree.labelled("nsubj", "nsubj:pass", "csubj", "csubj:pass")
    leading = subjects & tree.precedes_head
    kept = tree.best_child(leading & tree.spelled(*_SUBJECT_PRONOUNS), leading, subjects)
    others = np.flatnonzero(subjects & (kept[tree.head] != tree.rows))
    head = tree.head[others]
    tree.relabel(others, "dislocated")
    _make_appositions(tree, others[(kept[head] < others) & ((others < head) | (head < kept[head]))], kept)


def keep_one_object(tree: TreeEditor) -> None:
    """Of two objects, a pronoun is the recipient, and one after a name or in brackets renames the other."""
    objects = tree.labelled("obj")
    following = objects & tree.follows_head
    kept = tree.best_child(following & ~tree.tagged("PRON"), following, objects)
    others = np.flatnonzero(objects & (kept[tree.head] != tree.rows))
    rival = kept[tree.head[others]]
    tree.relabel(others, "obl:unmarked")
    tree.relabel(others[others < rival], "iobj")
    tree.relabel(others[~following[others]], "dislocated")
    renames = tree.after(tree.spelled("<", "("))[others] | tree.upos[rival].isin("PROPN")
    _make_appositions(tree, others[renames & (others > rival)], kept)


def _make_appositions(tree: TreeEditor, words: Ints, kept: Ints) -> None:
    tree.relabel(words, "appos")
    tree.head[words] = kept[tree.head[words]]


def fit_labels_to_heads(tree: TreeEditor) -> None:
    """Some relations only point rightwards, and only a clause has obliques."""
    tree.relabel(tree.labelled("conj", "appos", "flat", "fixed") & tree.precedes_head, "dep")
    is_clause = tree.has_child(tree.labelled("cop", "nsubj", "csubj")) | tree.labelled("root")
    in_noun_phrase = tree.under(tree.tagged("NOUN", "PROPN", "PRON", "NUM") & ~is_clause)
    tree.relabel(tree.labelled("obl", "obl:agent") & in_noun_phrase, "nmod")
    tree.relabel(tree.labelled("obl:unmarked") & in_noun_phrase, "nmod:unmarked")


def fit_tags_to_labels(tree: TreeEditor) -> None:
    """UD tags a function word by what it does in the sentence."""
    tree.retag(tree.tagged("PRON") & tree.spelled(*_DETERMINERS), "DET")
    is_main_verb = tree.tagged("AUX") & tree.forms_of("have", "do", "get")
    tree.retag(is_main_verb & tree.has_child(tree.labelled("obj", "xcomp", "ccomp")), "VERB")
    is_fixed = tree.labelled("fixed")
    tree.retag(tree.tagged("PROPN") & (is_fixed | tree.has_child(is_fixed)), "X")
    for labels, allowed, tag in _TAGS_OF_LABELS:
        rows = np.flatnonzero(tree.labelled(*labels))
        tree.retag(rows[~tree.upos[rows].isin(*allowed)], tag)
