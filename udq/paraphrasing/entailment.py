"""The method of Lee, Lim and Webster (2021): candidates in every word order, chosen by entailment and fluency."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

from udq.clauses.ranking import regrouped, shares
from udq.clauses.sources import Source
from udq.clauses.writing import as_sentence
from udq.neural.entailment import EntailmentModel
from udq.neural.gap_filler import GapFiller
from udq.neural.language_model import LanguageModel
from udq.paraphrasing.orders import Option, arguments_of, candidates
from udq.paraphrasing.ranking import Wording, frame_wordings, merged

GAP_MODEL = "google-t5/t5-base"
ENTAILMENT_MODEL = "FacebookAI/roberta-large-mnli"
LANGUAGE_MODEL = "openai-community/gpt2"
_SHORTLIST = 3


@dataclass(frozen=True)
class ByEntailment:
    gap_filler: GapFiller
    entailment: EntailmentModel
    language_model: LanguageModel

    def __call__(self, sources: Sequence[Source]) -> list[list[Wording]]:
        options = candidates(self.gap_filler, sources)
        return self.ranked(sources, options, entailed(self.entailment, sources, options))

    def ranked(
        self, sources: Sequence[Source], options: list[list[Option]], entailment: list[list[float]]
    ) -> list[list[Wording]]:
        shortlists = [
            [one for _, one in heapq.nlargest(_SHORTLIST, zip(scores, own, strict=True))]
            for own, scores in zip(options, entailment, strict=True)
        ]
        sentences = [as_sentence(one.text) for own in shortlists for one in own]
        fluencies = regrouped(self.language_model.log_probabilities(sentences), shortlists)
        ranked = []
        for source, own, logs in zip(sources, shortlists, fluencies, strict=True):
            used = list(arguments_of(source).values())
            wordings = [
                Wording(one.active, one.verb, score, used) for one, score in zip(own, shares(logs), strict=True)
            ]
            # A passive and its active are one clause.
            ranked.append(merged(wordings) or frame_wordings(source))
        return ranked


def entailed(model: EntailmentModel, sources: Sequence[Source], options: Sequence[list[Option]]) -> list[list[float]]:
    premises = [text for text, own in zip(map(_premise, sources), options, strict=True) for _ in own]
    hypotheses = [as_sentence(one.text) for own in options for one in own]
    return regrouped(model.probabilities(premises, hypotheses), options)


def _premise(source: Source) -> str:
    return " ".join(word.form for word in source.noun.words)
