"""The baseline of Weinstein and Goldberg (2023): the roles on which all fulfilled patterns of NOMLEX agree."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from xxhash import xxh3_64_hexdigest

from udq.lexicon.nomlex import COMPOUND, POSSESSOR, Entry, Slot
from udq.nominal.interface import Label, Noun, Word

type Assignment = dict[Word, str]


class NomlexLabeler:
    """The patterns give no chances, so a score is that of the noun's being an event."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._patterns = defaultdict[tuple[str, str], list[list[Slot]]](list)
        for entry in entries:
            self._patterns[_spelling(entry.noun), entry.verb] += entry.patterns
        self._digest = xxh3_64_hexdigest(ascii(dict(self._patterns)).encode())

    def __repr__(self) -> str:
        return f"nomlex {self._digest}"

    def __call__(self, nouns: Sequence[Noun]) -> Iterator[Label]:
        for noun in nouns:
            patterns = self._patterns.get((_spelling(noun.word.lemma), noun.verb), [])
            places = _places(noun)
            fulfilled = [found for pattern in patterns for found in _assignments(pattern, places)]
            most = max(map(len, fulfilled), default=0)
            roles = defaultdict(set)
            for fullest in (found for found in fulfilled if len(found) == most):
                for word, role in fullest.items():
                    roles[word].add(role)
            yield from (Label(noun, word, names.pop(), noun.score) for word, names in roles.items() if len(names) == 1)


def _spelling(noun: str) -> str:
    """The same for "organisation" and "organization"."""
    return noun.lower().replace("z", "s").replace("our", "or")


def _places(noun: Noun) -> dict[str, Word]:
    """In each place the dependent that is closest to the noun."""
    names = {"nmod:poss": POSSESSOR, "compound": COMPOUND}
    dependents = sorted(noun.dependents, key=lambda word: -abs(word.id - noun.word.id))
    return {names.get(word.deprel, word.preposition): word for word in dependents}


def _assignments(pattern: list[Slot], places: dict[str, Word]) -> Iterator[Assignment]:
    choices = [[*{places[place] for place in slot.places if place in places}, None] for slot in pattern]
    for words in product(*choices):
        filled = [(slot, word) for slot, word in zip(pattern, words, strict=True) if word]
        found = {word: f"obl:{word.preposition}" if slot.role == "obl" else slot.role for slot, word in filled}
        # Before the noun, the subject comes before the object.
        in_order = [found.get(places[place]) for place in (POSSESSOR, COMPOUND) if place in places] != ["obj", "nsubj"]
        has_required = sum(slot.is_required for slot, _ in filled) == sum(slot.is_required for slot in pattern)
        if len(found) == len(filled) and in_order and has_required:
            yield found
