"""Clauses, their complements and their copulas."""

import numpy as np

from udq.reading.editor import TreeEditor, word_list
from udq.table.arrays import NONE, Mask

_REPORTING = word_list("""
    acknowledge add admit advise agree allege announce answer appear argue ask assert assume assure believe bet
    caution charge claim comment complain concede conclude confirm contend continue cry declare disclose emphasize
    estimate exclaim expect explain fear feel figure forecast guess hear hint hope imagine indicate insist joke
    learn maintain mutter note observe point predict promise quip quote read realize reason recall reckon reiterate
    remark repeat reply report respond reveal say scream seem shout show speculate state stress suggest suppose
    suspect tell testify think understand urge warn whisper wonder write yell
""")
_WITH_SMALL_CLAUSE = word_list("""
    consider deem feel find get have hear help keep leave let like make need notice render see want watch
""")
_ADDRESSING = word_list("""
    advise ask assure convince email inform instruct notify persuade reassure remind teach tell trust urge warn
""")
_ENABLING = ("allow", "cause", "permit")
_PERSONAL_PRONOUNS = ("me", "you", "u", "him", "her", "us", "them")
# Their "it" is a real subject: "Acme said it is ready to sell".
_ATTITUDES = word_list("""
    able aware confident due eager free glad happy hopeful interested optimistic pleased prepared ready reluctant
    sure unable unaware unwilling willing
""")
_PURPOSES = word_list("""
    aim alternative answer approach bet challenge goal idea intent intention job key mission objective option plan
    point priority purpose reason role solution step strategy task thing trick way
""")
_PLACES = word_list("""
    abroad ahead around away back behind down here home how in inside off on out outside over there together up where
""")
_SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass")


def head_run_ons_by_first_clause(tree: TreeEditor) -> None:
    """spaCy makes "I came" in "I came, I saw" a complement of "saw", as if it were reported speech."""
    complements = tree.labelled("ccomp")
    is_complete = tree.has_child(complements & tree.follows_head)
    is_quoting = tree.has_child(tree.spelled('"', "”", "''") & tree.precedes_head & tree.after(tree.spelled(",")))
    reports = (tree.forms_of(*_REPORTING) | is_quoting) & ~is_complete
    earlier = complements & tree.precedes_head & ~tree.under(reports)
    first = tree.first_child(earlier)
    staying = (tree.rows > first[tree.head]) & ~earlier
    is_joined = tree.has_child(tree.labelled("cc") & tree.precedes_head & staying)
    tree.relabel(earlier, "parataxis")
    later = tree.promote(tree.scope, first, staying)
    tree.relabel(later, "parataxis")
    tree.relabel(later[is_joined[later]], "conj")


def raise_small_clause_subjects(tree: TreeEditor) -> None:
    """In "let him go" and "wants him to go", "him" is the object of the first verb."""
    is_to = tree.labelled("aux") & tree.spelled("to")
    xpos = tree.batch["xpos"]
    is_finite = xpos.isin("VBD", "VBP", "VBZ", "MD")
    is_bare = (xpos.isin("VB", "VBG", "VBN") | ~tree.tagged("VERB", "AUX")) & ~tree.has_child(tree.labelled("aux"))
    is_small = tree.has_child(is_to) | (is_bare & tree.under(tree.forms_of(*_WITH_SMALL_CLAUSE)))
    is_small &= tree.labelled("ccomp") & tree.follows_head
    is_small &= tree.under(tree.tagged("VERB") & ~tree.has_child(tree.labelled("obj")))
    is_small &= ~tree.has_child(tree.labelled("mark", "expl") | (tree.labelled("aux", "aux:pass") & is_finite))
    is_small &= ~tree.has_child(xpos.isin("WRB", "WP"))
    subject = tree.first_child(tree.labelled("nsubj", "nsubj:pass"))
    clauses = np.flatnonzero(is_small)
    tree.relabel(clauses, "xcomp")
    clauses = clauses[subject[clauses] != NONE]
    tree.head[subject[clauses]] = tree.head[clauses]
    tree.relabel(subject[clauses], "obj")


def name_addressees(tree: TreeEditor) -> None:
    """Whoever is told or asked is an indirect object, even where there is no direct one."""
    has_clause = tree.has_child(tree.labelled("xcomp", "ccomp"))
    addresses = tree.forms_of(*_ADDRESSING)
    is_addressee = tree.under(has_clause & (addresses | tree.forms_of(*_ENABLING)))
    is_addressee |= tree.under(addresses) & (tree.spelled(*_PERSONAL_PRONOUNS) | tree.tagged("PROPN"))
    is_addressee &= ~tree.under(tree.has_child(tree.labelled("dative")))
    tree.relabel(tree.labelled("obj") & tree.follows_head & is_addressee, "iobj")


def name_extraposed_subjects(tree: TreeEditor) -> None:
    """In "it is hard to say", the clause is the subject and "it" only holds its place."""
    it = tree.labelled("nsubj") & tree.spelled("it")
    has_predicate = tree.has_child(tree.labelled("acomp", "attr") & ~tree.spelled(*_ATTITUDES))
    clauses = tree.labelled("xcomp", "ccomp") & tree.follows_head & tree.under(tree.has_child(it))
    subjects = clauses & tree.under(tree.forms_of("be") & has_predicate)
    seeming = clauses & tree.labelled("ccomp") & tree.under(tree.forms_of("seem", "appear"))
    tree.relabel(it & tree.under(tree.has_child(subjects | seeming)), "expl")
    tree.relabel(subjects, "csubj")


def name_noun_clauses(tree: TreeEditor) -> None:
    """An infinitive is no relative clause, and a noun takes no complement."""
    is_infinitive = tree.has_child(tree.labelled("aux") & tree.spelled("to"))
    tree.relabel(tree.labelled("relcl") & is_infinitive, "acl")
    tree.relabel(tree.labelled("ccomp", "xcomp") & tree.follows_head & tree.under(tree.tagged("NOUN")), "acl")


def demote_copulas(tree: TreeEditor) -> None:
    """What is said of the subject heads the clause, except after "there is"."""
    is_be = tree.forms_of("be")
    exists = is_be & tree.has_child(tree.labelled("expl") & ~tree.spelled("it"))
    tree.relabel(tree.labelled("attr") & tree.under(exists), "nsubj")
    tree.retag(exists, "VERB")
    is_copula = is_be & ~exists

    follows = tree.follows_head
    has_clause = tree.has_child(tree.labelled("xcomp", "ccomp") & follows)
    adverb = tree.labelled("advmod", "compound:prt") & tree.spelled(*_PLACES)
    adverb &= follows | tree.spelled("where", "how", "here")
    place = ((tree.labelled("obl") & follows) | adverb) & ~tree.under(has_clause)
    clause = _is_predicate_clause(tree)
    heirs = tree.best_child(tree.labelled("attr", "acomp"), clause, place & follows, place)
    is_outer = tree.labelled(*_SUBJECTS) & tree.under(is_copula & np.append(clause, False)[heirs])
    tree.relabel(is_outer & tree.labelled("nsubj", "nsubj:pass"), "nsubj:outer")
    tree.relabel(is_outer & tree.labelled("csubj", "csubj:pass"), "csubj:outer")

    tree.relabel(tree.promote(is_copula, heirs), "cop")
    tree.rename({"attr": "xcomp", "acomp": "xcomp", "oprd": "xcomp"})


def _is_predicate_clause(tree: TreeEditor) -> Mask:
    """As in "the fact is that it sells" and "the aim is to sell", but not "Acme is to sell"."""
    names_purpose = tree.has_child((tree.labelled("nsubj") & tree.forms_of(*_PURPOSES)) | tree.labelled("csubj"))
    return (tree.labelled("ccomp") | (tree.labelled("xcomp") & tree.under(names_purpose))) & tree.follows_head
