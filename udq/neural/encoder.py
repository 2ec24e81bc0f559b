"""Vectors of words in their sentences."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from udq.neural.loading import Pretrained, batches
from udq.table.arrays import Floats

# So many words on each side fit into any encoder.
_CONTEXT = 100


class Place(NamedTuple):
    """A word in its sentence, whose words are joined by spaces."""

    text: str
    start: int
    stop: int

    @staticmethod
    def among(forms: Sequence[str], indexes: Sequence[int]) -> list[Place]:
        """The places of a short sentence share its text, which is then held and encoded once."""
        whole = " ".join(forms) if len(forms) <= 2 * _CONTEXT else ""
        places = []
        for index in indexes:
            first = 0 if whole else max(0, index - _CONTEXT)
            start = sum(map(len, forms[first:index])) + index - first
            places.append(Place(whole or " ".join(forms[first : index + _CONTEXT]), start, start + len(forms[index])))
        return places


class Encoder(Pretrained):
    def checked(self, tokenizer: Any, model: Any) -> Any:
        return model.get_encoder() if model.config.is_encoder_decoder else model

    def vectors(self, places: Sequence[Place]) -> Floats:
        """The direction of each word: the mean of its pieces in the last layer."""
        tokenizer, model = self.loaded()
        by_text: dict[str, list[int]] = {}
        for number, place in enumerate(places):
            by_text.setdefault(place.text, []).append(number)
        found, texts = np.zeros((len(places), model.config.hidden_size), np.float32), list(by_text)
        for indexes, pieces in batches(tokenizer, texts, return_offsets_mapping=True):
            spans = pieces.pop("offset_mapping").numpy()
            layer = model(**pieces.to(model.device)).last_hidden_state.float().cpu().numpy()
            for index, span, vectors in zip(indexes, spans, layer, strict=True):
                for number in by_text[texts[index]]:
                    is_inside = (span[:, 0] < places[number].stop) & (span[:, 1] > places[number].start)
                    found[number] = vectors[is_inside].sum(axis=0)
        return np.asarray(found / np.maximum(np.linalg.norm(found, axis=1, keepdims=True), 1e-9), np.float32)
