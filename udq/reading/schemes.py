"""Tells the label schemes apart."""

import re
from enum import IntFlag
from functools import reduce
from operator import and_

import numpy as np

from udq import labels
from udq.table.arrays import Ints
from udq.table.batch import Batch


class Scheme(IntFlag):
    UD2 = 1
    UD1 = 2
    SPACY = 4
    ANY = 7


_TELLTALES = {
    Scheme.UD2: ["obj", "obl", "flat", "fixed", "orphan", "aux:pass", "nsubj:pass", "csubj:pass"],
    Scheme.UD1: [*labels.RENAMED_FROM_UD1],
    Scheme.SPACY: [*labels.RESTRUCTURED, *labels.RENAMED_FROM_SPACY],
    Scheme.UD1 | Scheme.SPACY: [*labels.RENAMED, "neg"],
}
_SCHEMES_OF_LABEL = {label: scheme for scheme, names in _TELLTALES.items() for label in names}


def _finder(names: list[str], flags: int = re.IGNORECASE) -> re.Pattern[bytes]:
    return re.compile(rf"\t\d+\t({'|'.join(names)})[\t:]".encode(), flags)


_ANY_TELLTALE = _finder([*_SCHEMES_OF_LABEL])
_SPACY_TELLTALE = _finder(_TELLTALES[Scheme.SPACY])
_SPACY_ROOT = _finder(["ROOT"], re.NOFLAG)


def guess_scheme(head: bytes) -> Scheme:
    """The scheme of a file, by the first label that gives it away."""
    first = _ANY_TELLTALE.search(head)
    schemes = schemes_of(first[1].decode().lower()) if first else Scheme.UD2 | Scheme.SPACY
    if schemes == Scheme.SPACY or not schemes & Scheme.SPACY:
        return schemes
    return Scheme.SPACY if _SPACY_ROOT.search(head) or _SPACY_TELLTALE.search(head) else schemes ^ Scheme.SPACY


def schemes_of(label: str) -> Scheme:
    return _SCHEMES_OF_LABEL.get(label) or _SCHEMES_OF_LABEL.get(label.partition(":")[0], Scheme.ANY)


def sentence_schemes(batch: Batch) -> Ints:
    """Each sentence has its file's scheme unless its own labels rule that out, as in concatenated files."""
    file_schemes = batch.schemes
    of_all_labels = reduce(and_, map(schemes_of, batch["deprel"].values), Scheme.ANY)
    if (file_schemes & of_all_labels).all():
        return file_schemes
    possible = np.bitwise_and.reduceat(batch["deprel"].numbers(schemes_of), batch.starts[:-1])
    # Labels of several schemes in one sentence: spaCy's conversion is the one that takes them all.
    possible[possible == 0] = Scheme.SPACY
    return np.where(possible & file_schemes, file_schemes, possible & -possible)
