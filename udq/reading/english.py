"""Tells English from other languages by its function words."""

import re

import numpy as np

from udq.table.arrays import Mask
from udq.table.batch import Batch

_TAGS = ("ADP", "AUX", "CCONJ", "CONJ", "DET", "PRON", "SCONJ")
_WORDS = """
    about above across after against along among around as at before behind below between beyond by despite down
    during except for from in inside into like near of off on onto out outside over past per since than through
    throughout to toward towards under until up upon via with within without
    am are be been being ca can could did do does get got had has have is may might must shall should was were
    will wo would 's 'm 're 've 'll 'd
    and both but either neither nor or plus yet & although because if so that though unless whether while when
    a all an another any each every half no some such the these this those what whatever which
    anyone anything everyone everything he her him himself his how i it its itself me my nobody nothing one our
    she someone something their them themselves there they us we where who whom whose why you your
"""
_FUNCTION_WORDS = frozenset(_WORDS.split())
_TAGGED = re.compile(rf"\n\d+\t([^\t\n]*)\t[^\t\n]*\t(?:{'|'.join(_TAGS)})\t".encode())
_SAMPLE_SIZE = 60
# The file's language counts for as much as this many function words of the sentence.
_FILE_WEIGHT = 2.5


def looks_english(head: bytes) -> bool:
    """Related languages share a few function words with English, but never most of them."""
    sample = [found[1] for found, _ in zip(_TAGGED.finditer(b"\n" + head), range(_SAMPLE_SIZE), strict=False)]
    return sum(_is_function_word(form.decode(errors="replace")) for form in sample) >= 0.6 * len(sample)


def english_sentences(batch: Batch) -> Mask:
    """A sentence is in its file's language unless its own words clearly say otherwise."""
    rows = np.flatnonzero(batch["upos"].isin(*_TAGS))
    votes = np.where(batch["form"][rows].compact().where(_is_function_word), 1, -1)
    own = np.bincount(batch.sentence[rows], votes, batch.sentence_count)
    return own + np.where(batch.in_english_file, _FILE_WEIGHT, -_FILE_WEIGHT) > 0


def _is_function_word(form: str) -> bool:
    return form.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'") in _FUNCTION_WORDS
