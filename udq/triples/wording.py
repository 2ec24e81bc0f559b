"""Sets of words, such as a phrase without its other conjuncts, and their text."""

import re
from typing import NamedTuple

import numpy as np

from udq.frames.analysis import Analysis
from udq.frames.phrases import with_partners
from udq.table.arrays import NONE, Ints, mask_of, offsets
from udq.table.batch import Batch
from udq.table.pairs import Pairs
from udq.triples.drafts import holds_anchor, is_whole_clause, splits

_QUOTES = ('"', "``", "''", "\N{LEFT DOUBLE QUOTATION MARK}", "\N{RIGHT DOUBLE QUOTATION MARK}")


class Wording(NamedTuple):
    """For each set of words. An empty one has no text, and NONE as its ends."""

    texts: list[str]
    first: Ints
    last: Ints


def linked(links: Pairs, words: Ints) -> Pairs:
    """From each place in `words` to the targets of the word there."""
    present = np.flatnonzero(words != NONE)
    owner, targets = links.join(words[present])
    return Pairs.of(present[owner], targets)


def phrase_words(analysis: Analysis, heads: Ints, anchors: Ints, *, whole: bool = False) -> Pairs:
    """The words of each head's phrase in the tuple about this anchor. A `whole` one keeps its conjuncts."""
    batch, marks = analysis.batch, analysis.marks
    lowest, highest = batch.subtrees
    children = linked(batch.children, heads)
    owner, rows = children.sources, children.targets
    head, anchor = heads[owner], anchors[owner]
    is_above = holds_anchor(analysis, head, anchor)
    is_cut = marks["outside"][rows] | (is_above & marks["of_clause"][rows])
    # The title of "IBM Chairman Akers" may have several words that hang on the name.
    is_cut |= is_above & (anchor < head) & (rows < anchor) & ~marks["clause"][anchor]
    borrowed = Pairs()
    if not whole:
        is_cut |= mask_of(splits(analysis).targets, len(batch))[rows] & ~is_whole_clause(analysis, head, anchor)
        borrowed = linked(analysis.links["borrows"], heads)
    owner, rows = np.append(owner[~is_cut], borrowed.sources), np.append(rows[~is_cut], borrowed.targets)

    present = np.flatnonzero(heads != NONE)
    found, is_left_out = [Pairs.of(present, heads[present])], marks["aside"] | batch["deprel"].isin("punct")
    while len(rows):
        anchor = anchors[owner]
        kept = ~is_left_out[rows] & ((anchor < lowest[rows]) | (highest[rows] < anchor))
        found.append(Pairs.of(owner[kept], rows[kept]))
        parent, rows = batch.children.join(rows[kept])
        owner = owner[kept][parent]
    words = Pairs.union(found)
    # A parser may hang "and" on the wrong side of a conjunct that has been cut.
    is_last = np.append(np.diff(words.sources) != 0, True)[: len(words)]
    is_conjunction = batch["deprel"].isin("cc")[words.targets] & (words.targets != heads[words.sources])
    return words.where(~(is_last & is_conjunction))


def with_lead_in(analysis: Analysis, heads: Ints, anchors: Ints) -> Pairs:
    """Whole phrases with their prepositions."""
    return Pairs.union([phrase_words(analysis, heads, anchors, whole=True), linked(analysis.links["lead_in"], heads)])


def regrouped(words: Pairs, groups: Ints) -> Pairs:
    """Joins the sets that have the same group."""
    return Pairs.of(groups[words.sources], words.targets)


def worded(batch: Batch, words: Pairs, size: int, *, without_quotes: bool = False) -> Wording:
    """Punctuation between two words stays. Where other words stand between, there is a space."""
    owner, rows = words.sources, words.targets
    first, last = np.full(size, NONE), np.full(size, NONE)
    if not len(rows):
        return Wording([""] * size, first, last)
    is_gap = batch.is_word & ~batch["deprel"].isin("punct")
    before = offsets(is_gap | batch["form"].isin(*_QUOTES) if without_quotes else is_gap)
    opens = np.append(True, (owner[1:] != owner[:-1]) | (before[rows[1:]] > before[rows[:-1] + 1]))
    owner, start, stop = owner[opens], rows[opens], rows[np.append(opens[1:], True)]
    sentence = batch.sentence[start]
    start, stop = with_partners(batch, start, stop, batch.starts[sentence], batch.starts[sentence + 1] - 1)
    first[owner[::-1]], last[owner] = start[::-1], stop
    return Wording(gathered(owner, batch.phrases(start, stop), size, " "), first, last)


def gathered(owners: Ints, texts: list[str], size: int, between: str) -> list[str]:
    """The texts of each owner as one."""
    found = [""] * size
    for owner, text in zip(owners.tolist(), texts, strict=True):
        found[owner] = f"{found[owner]}{between}{text}" if found[owner] else text
    return found


def with_antecedents(analysis: Analysis, heads: Ints, words: Pairs, wording: Wording) -> Wording:
    """Makes "Ann's father" of "whose father", and "some of the mills" of "some of which"."""
    pronouns = words.where(analysis.marks["relative"][words.targets])
    is_own = holds_anchor(analysis, heads[pronouns.sources], pronouns.targets)  # Not in a clause that conjuncts share.
    pronouns = pronouns.where(is_own & ~words.contains(pronouns.sources, analysis.standing_for[pronouns.targets]))
    nouns = phrase_words(analysis, analysis.standing_for[pronouns.targets], pronouns.targets, whole=True)
    meant, forms = worded(analysis.batch, nouns, len(pronouns)).texts, analysis.batch["form"][pronouns.targets]
    for place, form, noun in zip(pronouns.sources.tolist(), forms.to_list(), meant, strict=True):
        noun += "'s" if form.lower() == "whose" else ""
        wording.texts[place] = noun.join(re.split(rf"\b{re.escape(form)}\b", wording.texts[place], maxsplit=1))
    return wording


def joined(first: Wording, second: Wording) -> Wording:
    """One after the other, whatever their order in the sentence."""
    texts = [
        f"{one} {other}" if one and other else one or other
        for one, other in zip(first.texts, second.texts, strict=True)
    ]
    second_leads = (first.first == NONE) | ((second.first != NONE) & (second.first < first.first))
    start = np.where(second_leads, second.first, first.first)
    return Wording(texts, start, np.maximum(first.last, second.last))
