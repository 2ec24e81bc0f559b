"""Dependency labels of other schemes, and their UD v2 names."""

RENAMED = {
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dobj": "obj",
    "nsubjpass": "nsubj:pass",
}
"""Labels that UD v1 and spaCy share."""

RENAMED_FROM_UD1 = {"foreign": "flat:foreign", "mwe": "fixed", "name": "flat", "remnant": "orphan"}

RENAMED_FROM_SPACY = {
    "intj": "discourse",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "relcl": "acl:relcl",
}

RESTRUCTURED = {
    "acomp": "the adjective is the head: ?adjective -[cop]-> ?be; after other verbs it is an xcomp",
    "agent": "write ?verb -[obl:agent]-> ?noun",
    "attr": "the noun is the head: ?noun -[cop]-> ?be; after other verbs it is an xcomp",
    "dative": "write iobj, or obl where there is a preposition",
    "npadvmod": "write obl:unmarked or nmod:unmarked",
    "oprd": "write xcomp",
    "pcomp": "write ?word -[advcl|acl]-> ?verb -[mark]-> ?preposition",
    "pobj": "write ?word -[obl|nmod]-> ?noun -[case]-> ?preposition",
    "prep": "write ?word -[obl|nmod]-> ?noun -[case]-> ?preposition",
    "quantmod": "write advmod",
}
"""spaCy's labels that have no one name in UD, and what to search for instead."""

UD2_NAMES = RENAMED | RENAMED_FROM_UD1 | RENAMED_FROM_SPACY
