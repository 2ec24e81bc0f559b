"""What a clause can say and a noun phrase cannot."""

from itertools import takewhile

from udq.nominalizing.clause import Clause

NO_PREDICATE = "no verb or adjective was found as its predicate"

_MODALS = ("can", "could", "may", "might", "must", "ought", "should", "would")
_LIKE_MODALS = ("going", "used", "got")
_NEGATORS = {"not", "n't", "never", "hardly", "barely", "scarcely", "seldom"}
_DEGREES = {"more", "less", "most", "least", "too", "enough"}
_INTERROGATIVES = ("who", "whom", "what", "why", "how", "when", "where")
_HAVE_NO_NOUN = {"be", "have", "do", "seem", "become", "get", "let"}


def obstacle(clause: Clause, *, is_negated: bool) -> str | None:
    """Why the clause has no noun phrase."""
    predicate = clause.predicate
    is_adjective = predicate.upos == "ADJ"
    deprels = {key.lower(): word.deprel for word in clause.words.below(predicate) for key in (word.form, word.lemma)}
    roles = {one.role for one in clause.constituents}
    if _is_question(clause):
        return "it is a question"
    if not (predicate.upos == "VERB" or (is_adjective and "cop" in deprels.values())):
        return NO_PREDICATE
    if clause.lemma in _HAVE_NO_NOUN:
        return f"{clause.lemma} has no noun"
    if is_negated or not _NEGATORS.isdisjoint(deprels):
        return "it is negated"
    if modal := next((word for word in _MODALS if deprels.get(word) == "aux"), None):
        return f"it has the modal verb {modal}"
    if predicate.form.lower() in _LIKE_MODALS and "xcomp" in roles and not clause.is_passive:
        return f"it has the modal verb {predicate.form}"
    has_dummy_subject = is_adjective and "it" in deprels and not roles.isdisjoint(("ccomp", "xcomp"))
    if has_dummy_subject or any(role.startswith("csubj") for role in [*roles, *deprels.values()]):
        return "its subject is a clause"
    if is_adjective and not _DEGREES.isdisjoint(deprels):
        return "it compares"
    return None


def _is_question(clause: Clause) -> bool:
    """Also one without its question mark."""
    marks = takewhile(lambda word: not word.form[0].isalnum(), reversed(clause.words))
    first, predicate = clause.words[0], clause.predicate
    is_inverted = first.upos == "AUX" and not first.form.lower().endswith("ing") and first.head == predicate.id
    asks = first.form.lower() in _INTERROGATIVES and first.head == predicate.id
    has_subject = any(word.deprel.startswith("nsubj") for word in clause.words.below(predicate))
    return any("?" in word.form for word in marks) or asks or (is_inverted and has_subject)
