"""Probabilities of words in a gap."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from udq.errors import UdqError
from udq.neural.loading import Pretrained, batches

HIDDEN = "\ufff9"
"""Stands for another word that the model is not shown."""
# So many characters on each side fit into any model.
_CONTEXT = 240


class Gap(NamedTuple):
    """A space goes before the word, and `after` follows it at once."""

    before: str
    word: str
    after: str


class MaskedModel(Pretrained):
    kind = "AutoModelForMaskedLM"

    def checked(self, tokenizer: Any, model: Any) -> Any:
        if not tokenizer.mask_token:
            raise UdqError(f"{self.name} is no masked language model, as BERT is")
        return model

    def log_probabilities(self, gaps: Sequence[Gap]) -> list[float]:
        """A word of several pieces is filled in from left to right. Words of one piece share a pass."""
        tokenizer, model = self.loaded()
        mask = tokenizer.mask_token
        # For each text and the number of masks before its gap, the gaps that ask for it, each with its piece.
        asked = defaultdict[tuple[str, int], list[tuple[int, int]]](list)
        pieces_of = {word: tokenizer.tokenize(f" {word}") for word in {gap.word for gap in gaps}}
        for number, (before, word, after) in enumerate(gaps):
            before, after = before[-_CONTEXT:].replace(mask, ""), after[:_CONTEXT].replace(mask, "")
            pieces = pieces_of[word]
            for done, piece in enumerate(tokenizer.convert_tokens_to_ids(pieces)):
                known = tokenizer.convert_tokens_to_string(pieces[:done]).strip()
                text = f"{before} {known}{mask * (len(pieces) - done)}{after}".replace(HIDDEN, mask)
                asked[text, before.count(HIDDEN)].append((number, piece))
        found, questions = [0.0] * len(gaps), list(asked)
        for indexes, inputs in batches(tokenizer, [text for text, _ in questions]):
            is_mask = inputs["input_ids"] == tokenizer.mask_token_id
            for index, logits, own in zip(indexes, model(**inputs.to(model.device)).logits, is_mask, strict=True):
                text, skipped = questions[index]
                # Text with very many pieces for its characters may have been cut before the gap.
                for logs in logits[own][skipped : skipped + 1].float().log_softmax(1):
                    for number, piece in asked[text, skipped]:
                        found[number] += float(logs[piece])
        return found
