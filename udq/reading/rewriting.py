"""Sentences written out as the reader sees them: in UD v2."""

import unicodedata

import numpy as np

from udq.errors import InputError
from udq.reading.blocks import PADDING
from udq.reading.chunks import Chunk, Piece
from udq.reading.conllu import decode
from udq.reading.documents import NO_DOCUMENTS
from udq.reading.inputs import Input
from udq.reading.lines import COLUMNS
from udq.reading.schemes import Scheme
from udq.reading.source import KnownSource
from udq.table.batch import Batch

_VERBAL = ("Mood", "Number", "Person", "Tense", "VerbForm")
# spaCy has features of its own, such as PunctType, and gives others to words that English UD does not allow them on.
_ENGLISH_FEATURES = {
    "ADJ": ("Degree", "NumType"),
    "ADV": ("Degree", "Polarity", "PronType"),
    "AUX": _VERBAL,
    "DET": ("Definite", "Number", "Poss", "PronType"),
    "NOUN": ("Number",),
    "NUM": ("NumType",),
    "PART": ("Polarity",),
    "PRON": ("Case", "Definite", "Gender", "Number", "Person", "Poss", "PronType", "Reflex"),
    "PROPN": ("Number",),
    "VERB": _VERBAL,
    "X": ("Foreign",),
}


def lines_in_ud2(batch: Batch) -> list[list[str]]:
    """Each sentence's lines."""
    columns = {name: batch[name] for name in COLUMNS}
    if (is_converted := batch.is_from_spacy).any():
        feats = columns["feats"][is_converted].combine(columns["upos"][is_converted], _english_features)
        columns |= {"feats": columns["feats"].put(is_converted, feats), "deps": columns["deps"].put(is_converted, "_")}
    nodes = map("\t".join, zip(*(column.to_list() for column in columns.values()), strict=True))
    sentences = [[unicodedata.normalize("NFC", line).lstrip("\ufeff") for line in lines] for lines in batch.written]
    for sentence, place, line in zip(batch.sentence.tolist(), batch.line_in_sentence.tolist(), nodes, strict=True):
        sentences[sentence][place] = line
    return sentences


def converted(text: str, scheme: Scheme) -> list[str]:
    """Each sentence of CoNLL-U that udq has made itself."""
    if not text:
        return []
    data = text.encode() + PADDING
    source = KnownSource(Input.of_bytes("", b""), b"", scheme)
    batch, broken = decode(Chunk(data, [Piece(source, 1, len(data), NO_DOCUMENTS)]))
    for sentence, problem in broken.items():
        [lines] = batch.store.written(np.array([sentence]))
        raise InputError(lines.partition("# text = ")[2].partition("\n")[0][:60], problem.cause)
    return ["\n".join([*lines, "", ""]) for lines in lines_in_ud2(batch)]


def _english_features(feats: str, upos: str) -> str:
    kept = (item for item in feats.split("|") if item.partition("=")[0] in _ENGLISH_FEATURES.get(upos, ()))
    return "|".join(sorted(kept, key=str.lower)) or "_"
