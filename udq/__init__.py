"""Search Universal Dependencies corpora for verbs and their nouns with one pattern."""

from udq.corpus import Corpus, Results
from udq.errors import CorpusWarning, InputError, LimitError, PatternError, Problem, UdqError
from udq.results.objects import Argument, Capture, Frame, Match, Sentence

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
