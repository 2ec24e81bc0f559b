"""British and American verbs are one verb, known by its American spelling."""

import re

from udq.lexicon import tables

# Verbs in -ise that have no -ize, and so pass that on to new coinages such as "unsupervise".
_ALWAYS_ISE = re.compile(r"(vise|cise|prise|mise|guise|[aou]ise|wise|rtise|chise|spise|^.{0,3}ise)$")


def american(verb: str) -> str:
    stem, joiner, particle = verb.partition("_")
    if stem in tables.american_by_british():
        stem = tables.american_by_british()[stem]
    elif stem.endswith(("ise", "lyse")) and stem not in tables.verbs() and not _ALWAYS_ISE.search(stem):
        stem = f"{stem[:-2]}ze"
    return stem + joiner + particle


def stem_of(verb: str) -> str:
    """The verb without its particle."""
    return verb.partition("_")[0] or verb


def spellings(verb: str) -> set[str]:
    """Every spelling of a verb that `american` has given."""
    listed = {british for british, other in tables.american_by_british().items() if other == verb}
    return {verb} | {other for other in listed | {re.sub("ze$", "se", verb)} if american(other) == verb}


def spelled_like(verb: str, word: str) -> str:
    """Who writes "organisation" or "organised" gets "organise". All write "analysis"."""
    stem, joiner, particle = verb.partition("_")
    others = () if word.lower().endswith(("ysis", "yses", "asis")) else sorted(spellings(stem) - {stem})
    is_american = word.lower().startswith(stem)
    fitting = (one for one in others if word.lower().startswith(one.removesuffix("e")) and not is_american)
    return next(fitting, stem) + joiner + particle
