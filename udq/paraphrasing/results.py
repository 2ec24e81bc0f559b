"""Paraphrases as objects and tables."""

from dataclasses import dataclass
from typing import NamedTuple

lazy import polars as pl

from udq.clauses.fluency import DEFAULT_LANGUAGE_MODEL
from udq.clauses.ranking import check_options
from udq.clauses.sources import Source, sources_of
from udq.errors import UdqError
from udq.frames.tables import SCORE_DIGITS
from udq.lexicon.spelling import american
from udq.neural.entailment import EntailmentModel
from udq.neural.gap_filler import GapFiller
from udq.neural.language_model import LanguageModel
from udq.paraphrasing import entailment
from udq.paraphrasing.ranking import ByLanguageModel, Method, Wording, by_frame
from udq.results.cells import table_of
from udq.results.fields import Fields
from udq.results.found import Found
from udq.results.objects import Sentence, SentenceValues

METHODS = ("frame", "best", "entailment")


class Alternative(NamedTuple):
    verb: str
    clause: str
    score: float


@dataclass(slots=True)
class Paraphrase:
    sentence: Sentence
    id: int
    form: str
    phrase: str
    """The noun with its own dependents, as written."""
    verb: str
    clause: str
    score: float
    alternatives: list[Alternative]
    omitted: list[str]
    """The noun's dependents that the clause lacks."""


class Models(NamedTuple):
    """None stands for the method's own."""

    language: str | None = None
    entailment: str | None = None
    gaps: str | None = None


@dataclass(frozen=True)
class Paraphraser:
    method: Method
    top: int

    @staticmethod
    def named(method: str, models: Models, top: int, jobs: int | None) -> Paraphraser:
        check_options(method, METHODS, top)
        if method != "entailment" and (models.entailment or models.gaps):
            raise UdqError("models for entailment and gaps go with the method entailment")
        if method == "frame":
            if models.language:
                raise UdqError("a model goes with the methods best and entailment")
            return Paraphraser(by_frame, top)
        if method == "best":
            return Paraphraser(ByLanguageModel(LanguageModel(models.language or DEFAULT_LANGUAGE_MODEL, jobs)), top)
        pipeline = entailment.ByEntailment(
            GapFiller(models.gaps or entailment.GAP_MODEL, jobs),
            EntailmentModel(models.entailment or entailment.ENTAILMENT_MODEL, jobs),
            LanguageModel(models.language or entailment.LANGUAGE_MODEL, jobs),
        )
        return Paraphraser(pipeline, top)

    @property
    def is_neural(self) -> bool:
        return self.method is not by_frame

    def objects(self, found: Found) -> list[Paraphrase]:
        sources = sources_of(found.analysis, found.rows("V"))
        sentences = SentenceValues(found, Fields(found))
        return list(map(self._paraphrase, sentences, sources, self.method(sources), strict=True))

    def nested(self, found: Found) -> pl.DataFrame:
        fields, paraphrases = Fields(found), self.objects(found) if len(found) else []
        alternative = pl.Struct({"verb": pl.String, "clause": pl.String, "score": pl.Float64})
        schema = pl.Schema({"id": pl.Int64, "form": pl.String, "phrase": pl.String, **alternative.to_schema()})
        schema |= {"alternatives": pl.List(alternative), "omitted": pl.List(pl.String)}
        columns = {key: [getattr(one, key) for one in paraphrases] for key in schema}
        columns["alternatives"] = [[one._asdict() for one in own] for own in columns["alternatives"]]
        return table_of({key: fields[key] for key in found.shape.place}).hstack(pl.DataFrame(columns, schema))

    def flat(self, found: Found) -> pl.DataFrame:
        """A row for each clause."""
        keys = Alternative._fields
        ranked = self.nested(found).with_columns(all=pl.concat_list(pl.struct(keys), "alternatives"))
        ranked = ranked.with_columns(
            rank=pl.int_ranges(1, pl.col("all").list.len() + 1),
            omitted=pl.col("omitted").list.join("; ").replace("", None),
        )
        ranked = ranked.drop(*keys, "alternatives").explode("all", "rank", empty_as_null=False)
        return ranked.select(
            pl.exclude("all", "omitted"), pl.col("all").struct.unnest(), pl.when(pl.col("rank") == 1).then("omitted")
        )

    def _paraphrase(self, sentence: Sentence, source: Source, wordings: list[Wording]) -> Paraphrase:
        noun = source.noun.word
        best, *others = (
            Alternative(american(one.verb), one.clause, round(one.score, SCORE_DIGITS)) for one in wordings[: self.top]
        )
        return Paraphrase(sentence, noun.id, noun.form, source.phrase, *best, others, _omitted(source, wordings[0]))


def _omitted(source: Source, wording: Wording) -> list[str]:
    said = {part.word for part in wording.parts}
    texts = source.others | {part.word: part.text for part in source.parts if part.word not in said}
    return [texts[word] for word in sorted(texts)]
