"""Users' text as it may be shown in a terminal or a page."""

import html
import re
import unicodedata

# A corpus must not be able to send commands to the terminal.
CONTROL_CHARACTERS = r"[\x00-\x1f\x7f-\x9f]"


def printable(text: str) -> str:
    return text if text.isprintable() else re.sub(CONTROL_CHARACTERS, "\N{REPLACEMENT CHARACTER}", text)


def escaped(text: str) -> str:
    """For HTML and XML, which also forbids the last two code points of the first plane."""
    return re.sub("[\ufffe\uffff]", "\N{REPLACEMENT CHARACTER}", html.escape(printable(text)))


def columns_of_text(text: str) -> int:
    """The columns that a terminal gives to it."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text if not unicodedata.combining(letter)
    )
