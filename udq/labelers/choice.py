"""From what a user names as the labeler to what finds the frames of nouns."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from uuid import UUID, uuid4

from udq.clauses.fluency import DEFAULT_LANGUAGE_MODEL
from udq.errors import UdqError
from udq.frames.analysis import Setup
from udq.labelers.clause import ClauseLabeler
from udq.labelers.nomlex import NomlexLabeler
from udq.labelers.references import References
from udq.labelers.similarity import DEFAULT_ENCODER, SimilarityLabeler
from udq.lexicon.nomlex import Entry
from udq.neural.encoder import Encoder
from udq.neural.language_model import LanguageModel
from udq.nominal.domain import read_domain
from udq.nominal.interface import Label, Labeler, Noun
from udq.nominal.labeler import DEFAULT_MIN_SCORE, NounFrames, min_pair_score

LABELERS = ("embedded", "clause", "knn", "average", "nomlex", "none")
NEURAL = ("clause", "knn", "average")
BY_SIMILARITY = ("knn", "average")
PAPERS_THRESHOLD = 0.56


@dataclass(frozen=True)
class Choice:
    labeler: str | os.PathLike[str] | Labeler
    min_score: float | None
    model: str | None
    has_references: bool
    jobs: int | None

    def __post_init__(self) -> None:
        if self.file is not None and not Path(self.file).expanduser().is_file():
            raise UdqError(
                f"there is no labeler {self.file!r}; choose from {', '.join(LABELERS)}, or name a file of udq adapt"
            )
        if not (isinstance(self.labeler, str | os.PathLike) or callable(self.labeler)):
            raise UdqError(f"a labeler is a name, a path or a function, not {type(self.labeler).__name__}")
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise UdqError(f"the least score must be from 0 to 1, not {self.min_score}")
        if self.model and self.labeler not in NEURAL:
            raise UdqError("a model goes with the labelers clause, knn and average")
        if self.has_references and self.labeler not in BY_SIMILARITY:
            raise UdqError("references go with the labelers knn and average")

    @property
    def file(self) -> str | None:
        named = self.labeler
        return os.fspath(named) if isinstance(named, str | os.PathLike) and named not in LABELERS else None

    @property
    def needs_one_process(self) -> bool:
        """A model uses all cores by itself, and a user's function may not bear being copied or called twice at once."""
        return self.labeler in NEURAL or (callable(self.labeler) and self.jobs is None)

    def added_to(self, setup: Setup, nomlex: list[Entry], references: References) -> Setup:
        if self.labeler == "none":
            return setup
        usual = PAPERS_THRESHOLD if self.labeler in BY_SIMILARITY else DEFAULT_MIN_SCORE
        min_score = usual if self.min_score is None else self.min_score
        domain, lexicon = (None, {}) if self.file is None else read_domain(self.file)
        has_chances = domain is not None or self.labeler in ("embedded", "clause")
        labeler = self._for_roles(min_score, nomlex, references)
        frames = NounFrames(min_score, labeler, domain, min_pair_score=min_pair_score(min_score) if has_chances else 0)
        return replace(setup, labeler=frames, lexicon=lexicon | setup.lexicon)

    def _for_roles(self, min_score: float, nomlex: list[Entry], references: References) -> Labeler | None:
        if callable(self.labeler):
            return _Own(self.labeler)
        if self.labeler == "nomlex":
            if not nomlex:
                raise UdqError("the labeler nomlex needs a NOMLEX file; name it with --lexicon")
            return NomlexLabeler(nomlex)
        if self.labeler == "clause":
            return ClauseLabeler(LanguageModel(self.model or DEFAULT_LANGUAGE_MODEL, self.jobs), min_score)
        if self.labeler in BY_SIMILARITY:
            encoder = Encoder(self.model or DEFAULT_ENCODER, self.jobs)
            return SimilarityLabeler(str(self.labeler), encoder, references)
        return None


@dataclass(frozen=True)
class _Own:
    """Nothing tells whether a function is the one that made an index's frames, so it never counts as that."""

    labeler: Labeler = field(repr=False)
    identity: UUID = field(default_factory=uuid4)

    def __call__(self, nouns: Sequence[Noun]) -> Iterable[Label]:
        return self.labeler(nouns)
