"""The verbal uses that nouns are compared with."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from uuid import uuid4

from xxhash import xxh3_64_hexdigest

from udq.frames.analysis import Analysis, Setup
from udq.frames.uses import verbal_arguments
from udq.neural.encoder import Place
from udq.reading.inputs import Input
from udq.reading.stream import Demand
from udq.search.scanner import Scanner
from udq.table.batch import Batch

MAX_SENTENCES = 1500
"""For each verb."""

Uses = list[tuple[str, Place]]
"""The roles and words of one verb in one sentence."""


class References:
    """The corpus is read when the first verb is asked for, and again if its files have changed."""

    def __init__(self, scanner: Callable[[], Scanner], setup: Setup, on_note: Callable[[str], object]) -> None:
        self._scanner, self._setup, self._on_note = scanner, replace(setup, labeler=None), on_note
        # Only a file can be known again.
        self._of_other_input = uuid4()
        self._identity, self._identity_when_read = "", ""
        self._by_verb: dict[str, dict[str, Uses]] = {}

    def __repr__(self) -> str:
        if not self._identity:
            self._identity = xxh3_64_hexdigest(ascii(list(map(self._state, self._scanner().inputs))).encode())
        return self._identity

    def look_again(self) -> None:
        self._identity = ""

    def of(self, verb: str) -> list[Uses]:
        if self._identity_when_read != (identity := repr(self)):
            self._by_verb, self._identity_when_read = self._read(), identity
        if verb not in self._by_verb:
            self._on_note("nouns whose verb has no use in the references get no roles; --references names more text")
        return list(self._by_verb.get(verb, {}).values())

    def _state(self, input_: Input) -> object:
        if not (input_.place and input_.is_file):
            return self._of_other_input
        parsed_with = input_.parser.settings if input_.parser and input_.is_raw else ()
        return input_.place.key, input_.place.stamp()[:2], input_.format, parsed_with

    def _read(self) -> dict[str, dict[str, Uses]]:
        """A sentence that is repeated counts once."""
        by_verb, setup = defaultdict[str, dict[str, Uses]](dict), self._setup
        demand = Demand(columns=("lemma", "upos"), uses_frames=True, runs_rules=True)
        for found in self._scanner().map(lambda batch: _uses(batch, setup), demand):
            for verb, uses in found:
                if len(by_verb[verb]) < MAX_SENTENCES:
                    by_verb[verb].setdefault(uses[0][1].text, uses)
        return by_verb


def _uses(batch: Batch, setup: Setup) -> list[tuple[str, Uses]]:
    verbs, arguments = verbal_arguments(Analysis(batch, setup))
    forms, starts = batch["form"][batch.is_word].to_list(), [*batch.words_before[batch.starts[:-1]].tolist(), None]
    verb_of, role_of = verbs.to_list(), arguments.role.to_list()
    sentence_of, index_of = batch.sentence[arguments.row].tolist(), (batch.id[arguments.row] - 1).tolist()
    found: list[tuple[str, Uses]] = []
    for sentence, group in groupby(range(len(sentence_of)), sentence_of.__getitem__):
        numbers = list(group)
        places = Place.among(forms[starts[sentence] : starts[sentence + 1]], [index_of[number] for number in numbers])
        by_verb: dict[str, Uses] = {}
        for number, place in zip(numbers, places, strict=True):
            by_verb.setdefault(verb_of[number], []).append((role_of[number], place))
        found += by_verb.items()
    return found
