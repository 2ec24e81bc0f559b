"""Search Universal Dependencies corpora for verbs and their nouns with one pattern."""

from importlib import import_module
from typing import TYPE_CHECKING

from udq.errors import CorpusWarning, InputError, LimitError, OutputError, PatternError, Problem, UdqError, WorkerError

if TYPE_CHECKING:
    from udq.adapting import Adapted
    from udq.corpus import Corpus
    from udq.evaluation.scores import Evaluation, Scores
    from udq.index.build import Indexed
    from udq.info import IndexInfo, Info
    from udq.matches import Frames, Matches, Paraphrases, Triples
    from udq.nominal.interface import Candidate, Label, Labeler, Noun, Word
    from udq.nominalizing.results import Nominalization
    from udq.paraphrasing.results import Paraphrase
    from udq.results.objects import Argument, Capture, Frame, Match, Sentence
    from udq.rewording import nominalize, paraphrase
    from udq.search.stored import StoredPattern, stored_patterns
    from udq.triples.objects import Normal, Slot, Triple
else:

    def __getattr__(name: str) -> object:
        """NumPy is loaded at first use, so that the command line can configure it."""
        if name not in __all__:
            raise AttributeError(f"module 'udq' has no attribute {name!r}")
        homes = ("corpus", "info", "evaluation.scores", "nominal.interface", "results.objects", "search.stored")
        modules = (import_module(f"udq.{home}") for home in (*homes, "triples.objects", "rewording"))
        return next(getattr(module, name) for module in modules if hasattr(module, name))


__all__ = [
    "Adapted",
    "Argument",
    "Candidate",
    "Capture",
    "Corpus",
    "CorpusWarning",
    "Evaluation",
    "Frame",
    "Frames",
    "IndexInfo",
    "Indexed",
    "Info",
    "InputError",
    "Label",
    "Labeler",
    "LimitError",
    "Match",
    "Matches",
    "Nominalization",
    "Normal",
    "Noun",
    "OutputError",
    "Paraphrase",
    "Paraphrases",
    "PatternError",
    "Problem",
    "Scores",
    "Sentence",
    "Slot",
    "StoredPattern",
    "Triple",
    "Triples",
    "UdqError",
    "Word",
    "WorkerError",
    "nominalize",
    "paraphrase",
    "stored_patterns",
]
