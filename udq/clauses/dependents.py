"""Which words around a noun its clause can take, and which it cannot."""

from udq.clauses.parts import OWN_RELATIONS, WHEN
from udq.nominal.interface import Candidate, Noun, Word
from udq.nominal.model import class_of

_MODIFIERS = ("amod", "compound", "nmod", "nummod", "advmod")
_DAYS = ("yesterday", "today", "tomorrow", "tonight")
_SHIFTERS = ("last", "next", "this")


def candidates_of(noun: Noun, roles: dict[int, str]) -> list[Candidate]:
    """In the order of the sentence. A conjunct is in the text of the first one."""
    known = {one.word.id: one for one in noun.candidates}
    possessors = noun.words.below(noun.word, "nmod:poss")
    known |= {word.id: Candidate(word, WHEN, "", {}) for word in possessors if _says_when(word, noun)}
    own = {id_ for id_, one in known.items() if one.relation in (*OWN_RELATIONS, WHEN) and not _is_relative(one.word)}
    found = []
    for id_ in sorted(own | roles.keys()):
        word = noun.words[id_ - 1]
        one = known.get(id_) or Candidate(word, "other", word.lemma.lower(), {})
        if not (word.deprel == "conj" and word.head in roles):
            # Another labeler may have given a role that the embedded model rules out.
            given = {roles[id_]: one.scores.get(roles[id_], 0.01)} if id_ in roles else {}
            found.append(one._replace(scores=one.scores | given if id_ in own else given))
    return found


def other_dependents(noun: Noun, candidates: list[Candidate]) -> list[Word]:
    """Those that say something about the noun, but are not among the candidates."""
    taken = {one.word for one in candidates}
    last = max((word.id for word in taken), default=0)
    found = []
    for word in noun.words.below(noun.word):
        # A conjunct after a prepositional phrase may well belong to that.
        follows_phrase = word.deprel == "conj" and word.id > last > noun.word.id
        is_said = word in taken or _is_relative(word) or word.form in ("not", "n't")
        if (word.deprel.startswith(_MODIFIERS) or follows_phrase) and not is_said:
            found.append(word)
    return found


def _says_when(word: Word, noun: Noun) -> bool:
    """As "last year's" does, which needs no preposition in a clause."""
    is_shifted = noun.words.form_before(word) in _SHIFTERS
    return word.form.lower() in _DAYS or (is_shifted and class_of(word.form.lower()) == "noun.time")


def _is_relative(word: Word) -> bool:
    """The frame has the word that it stands for."""
    return word.form.lower() in ("whose", "which", "whom")
