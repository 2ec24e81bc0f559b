"""Proper names. No entity types are at hand, so a person is known by a title or a common given name."""

import numpy as np

from udq.reading.editor import TreeEditor, word_list
from udq.table.arrays import Mask, mask_of

_TITLES = word_list("""
    mr mr. mrs mrs. ms ms. miss dr dr. prof prof. professor sir dame rev. president chairman chairwoman minister
    secretary senator sen. rep. governor gov. mayor judge spokesman spokeswoman director ceo officer analyst
    investor gen. col. lt. capt. sgt. captain colonel ambassador ayatollah sheikh mullah
""")
_GIVEN_NAMES = word_list("""
    aaron abdul adam ahmad ahmed alan albert alex alexander alfred ali alice allen amanda amy andrea andrew andy
    angela ann anna anne anthony antonio arthur barbara barry ben benjamin bernard beth betty bill bob brad brenda
    brian bruce carl carlos carol catherine charles charlie cheryl chris christina christine christopher cindy
    claire craig cynthia dan daniel dave david debbie deborah debra dennis diana diane dick don donald donna doug
    douglas ed edward elizabeth ellen emily emma eric eugene frank fred frederick gary george gerald gordon greg
    gregory hans harold harry heather helen henry hillary howard ian ivan jack jacob jacques james jan jane janet
    jason jay jean jeff jeffrey jennifer jeremy jerry jessica jill jim jimmy joan joe john jon jonathan jose joseph
    josh joshua juan judy julia julie justin karen karl kate katherine kathy kay keith kelly ken kenneth kevin kim
    larry laura lawrence leonard leslie linda lisa lori louis louise luis lynn marc margaret maria marie mark martha
    martin mary matt matthew melissa michael michelle mike mohamed mohammad mohammed muhammad nancy neil nicholas
    nick nicole norman oliver omar pamela pat patricia patrick paul pete peter phil philip phillip pierre rachel
    ralph randy ray raymond rebecca richard rick rob robert robin roger ron ronald roy rupert ruth ryan sally sam
    samuel sandra sara sarah scott sean sharon simon stanley stephanie stephen steve steven stuart sue susan ted
    terry thomas tim timothy todd tom tony victor vince vincent vladimir walter wayne wendy william
""")
# These end the names of firms and places, also those called after a person.
_NO_SURNAMES = word_list("""
    & ag airport associates avenue bank brothers building center centre co co. college company corp corp.
    corporation foundation fund group holdings hospital hotel inc inc. industries institute international llc ltd
    ltd. museum partners plc road school securities sons street trust university
""")
_ADJECTIVES = word_list("""
    african american arab asian atomic australian british canadian central chinese christian civil commercial
    democratic eastern economic environmental european federal financial first foreign french german global great
    holy indian industrial international iranian iraqi islamic israeli italian japanese korean medical mexican
    middle national natural new northern nuclear palestinian prime public royal russian social southern soviet
    special supreme united western
""")


def retag_ends_of_names(tree: TreeEditor) -> None:
    """The capital of "Tessel Bakeries" shows that the tagger has missed a name."""
    follows_name = tree.after(tree.tagged("PROPN") & tree.labelled("compound") & (tree.head == tree.rows + 1))
    nouns = np.flatnonzero(tree.tagged("NOUN") & follows_name)
    tree.retag(nouns[tree.batch["form"][nouns].compact().where(str.istitle)], "PROPN")


def flatten_personal_names(tree: TreeEditor) -> None:
    """The first word heads a person's name, and a title describes it."""
    is_name, is_compound = tree.tagged("PROPN"), tree.labelled("compound") & tree.precedes_head
    is_title = is_compound & tree.spelled(*_TITLES)
    is_given = tree.spelled(*_GIVEN_NAMES)
    is_inner = is_name & is_compound & ~is_title
    is_institution = tree.spelled(*_NO_SURNAMES)
    is_last = is_name & ~is_institution & ~tree.before(is_institution) & ~(is_compound & tree.under(is_name))
    is_first = is_inner & ((is_given & ~tree.after(is_inner)) | tree.after(is_title))

    first = np.flatnonzero(is_first)
    is_middle = is_inner[first + 1] & (tree.head[first + 1] == first + 2)
    is_middle &= is_given[first + 1] | (tree.batch["form"][first + 1].compact().numbers(len) <= len("van"))
    last = first + 1 + is_middle
    is_whole = is_last[last] & (tree.head[first] <= last)
    first, last = first[is_whole], last[is_whole]

    tree.head[first] = last
    is_first = mask_of(first, len(is_first))
    tree.relabel(tree.promote(tree.scope, tree.first_child(is_first)), "flat")
    tree.relabel(last - 1 + (last == first + 1), "flat")
    describes = (is_title & tree.before(is_first | is_last)) | (
        is_compound & tree.tagged("NOUN") & tree.before(is_first)
    )
    _attach_descriptions(tree, describes & (tree.head == tree.rows + 1))


def _attach_descriptions(tree: TreeEditor, titles: Mask) -> None:
    """What comes before a title belongs to it: "former Acme Chairman Ann Lee"."""
    title = tree.first_child(titles)[tree.head]
    moved = tree.labelled("compound", "amod", "nmod", "poss") & (tree.rows < title) & tree.precedes_head
    tree.head[moved] = title[moved]
    tree.relabel(titles, "nmod:desc")


def name_adjectives_in_names(tree: TreeEditor) -> None:
    """The first word of "United Nations" remains an adjective."""
    is_name = tree.tagged("PROPN")
    adjectives = is_name & tree.labelled("compound") & tree.spelled(*_ADJECTIVES) & tree.under(is_name)
    adjectives &= ~tree.has_child(tree.scope) & ~tree.before(tree.spelled("-", *_NO_SURNAMES))
    tree.relabel(adjectives, "amod")
    tree.retag(adjectives, "ADJ")
