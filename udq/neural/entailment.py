"""Whether one sentence follows from another."""

from collections.abc import Sequence
from typing import Any

from udq.errors import UdqError
from udq.neural.loading import Pretrained, batches


class EntailmentModel(Pretrained):
    kind = "AutoModelForSequenceClassification"

    def checked(self, tokenizer: Any, model: Any) -> Any:
        if _entailment_class(model) is None:
            raise UdqError(f"{self.name} is no entailment model: it has no class of that name")
        return model

    def probabilities(self, premises: Sequence[str], hypotheses: Sequence[str]) -> list[float]:
        tokenizer, model = self.loaded()
        found = [0.0] * len(premises)
        for indexes, pieces in batches(tokenizer, premises, hypotheses):
            chances = model(**pieces.to(model.device)).logits.float().softmax(1)[:, _entailment_class(model)]
            for index, chance in zip(indexes, chances.tolist(), strict=True):
                found[index] = chance
        return found


def _entailment_class(model: Any) -> int | None:
    return next((int(number) for number, name in model.config.id2label.items() if name.lower() == "entailment"), None)
