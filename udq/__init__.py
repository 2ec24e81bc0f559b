"""Search Universal Dependencies corpora for verbs and their nouns with one pattern."""

from importlib import import_module
from typing import TYPE_CHECKING

from udq.errors import CorpusWarning, InputError, LimitError, PatternError, Problem, UdqError

if TYPE_CHECKING:
    from udq.corpus import Corpus, Results
    from udq.results.objects import Argument, Capture, Frame, Match, Sentence
else:

    def __getattr__(name: str) -> object:
        """NumPy is loaded at first use, so that the command line can configure it."""
        if name not in __all__:
            raise AttributeError(f"module 'udq' has no attribute {name!r}")
        return getattr(import_module("udq.corpus" if name in ("Corpus", "Results") else "udq.results.objects"), name)


__all__ = [
    "Argument",
    "Capture",
    "Corpus",
    "CorpusWarning",
    "Frame",
    "InputError",
    "LimitError",
    "Match",
    "PatternError",
    "Problem",
    "Results",
    "Sentence",
    "UdqError",
]
