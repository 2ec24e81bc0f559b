"""Undoes what web pages and word processors add to a text unseen."""

from collections.abc import Sequence

# The joiners U+200C and U+200D stay, since they are part of words in Persian and Hindi.
_INVISIBLE = "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff"
_PLAIN = str.maketrans(
    dict.fromkeys("\xa0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\r\v\x85\u2028\u2029", "\n")
    | dict.fromkeys(_INVISIBLE)
)


def cleaned(text: str) -> str:
    """With plain spaces and line ends, and without invisible characters."""
    return text.replace("\r\n", " \n").translate(_PLAIN)


def original_offsets(text: str) -> Sequence[int]:
    """Where each character of the cleaned text was, and where the text ends."""
    return [*(offset for offset, character in enumerate(text) if character not in _INVISIBLE), len(text)]
