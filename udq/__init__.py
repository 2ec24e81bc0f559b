"""Search Universal Dependencies corpora for verbs and their nouns with one pattern."""

# NumPy is loaded at first use, so that the command line can configure it.
from udq.errors import CorpusWarning, InputError, LimitError, OutputError, PatternError, Problem, UdqError, WorkerError
lazy from udq.adapting import Adapted
lazy from udq.corpus import Corpus
lazy from udq.evaluation.scores import Evaluation, Scores
lazy from udq.explorer.server import serve
lazy from udq.index.build import Indexed
lazy from udq.info import IndexInfo, Info
lazy from udq.matches import Frames, Matches, Paraphrases, Triples
lazy from udq.nominal.interface import Candidate, Label, Labeler, Noun, Word
lazy from udq.nominalizing.results import Nominalization
lazy from udq.paraphrasing.results import Paraphrase
lazy from udq.results.objects import Argument, Capture, Frame, Match, Sentence
lazy from udq.rewording import nominalize, paraphrase
lazy from udq.search.stored import StoredPattern, stored_patterns
lazy from udq.triples.objects import Normal, Slot, Triple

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
    "serve",
    "stored_patterns",
]
