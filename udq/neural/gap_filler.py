"""Fills the gaps of a sentence with T5, from given choices."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from udq.errors import UdqError
from udq.neural.loading import Pretrained, batches

_SENTINEL = "<extra_id_{}>"
type _Trie = dict[int, _Trie]


class Draft(NamedTuple):
    """A gap comes before each text but the first."""

    texts: tuple[str, ...]
    choices: tuple[tuple[str, ...], ...]

    def with_sentinels(self) -> str:
        return "".join(f"{text} {_SENTINEL.format(n)} " for n, text in enumerate(self.texts[:-1])) + self.texts[-1]


class GapFiller(Pretrained):
    kind = "AutoModelForSeq2SeqLM"

    def checked(self, tokenizer: Any, model: Any) -> Any:
        if _SENTINEL.format(0) not in tokenizer.get_vocab():
            raise UdqError(f"{self.name} was not trained to fill gaps, as T5 was")
        return model

    def fillers(self, drafts: Sequence[Draft]) -> list[list[str]]:
        """For each draft, the choice for each gap, decoded greedily."""
        tokenizer, model = self.loaded()
        tries = {choices: _trie(tokenizer, choices) for choices in {one.choices for one in drafts}}
        found: list[list[str]] = [[] for _ in drafts]
        for indexes, pieces in batches(tokenizer, [one.with_sentinels() for one in drafts]):
            allowed = partial(_allowed, [tries[drafts[index].choices] for index in indexes], tokenizer.eos_token_id)
            written = model.generate(**pieces.to(model.device), max_new_tokens=20, prefix_allowed_tokens_fn=allowed)
            for index, ids in zip(indexes, written.tolist(), strict=True):
                ends = [ids.index(_sentinel(tokenizer, n)) for n in range(len(drafts[index].choices) + 1)]
                found[index] = [tokenizer.decode(ids[a + 1 : b]).strip() for a, b in pairwise(ends)]
        return found


def _trie(tokenizer: Any, choices: Sequence[Sequence[str]]) -> _Trie:
    """Of all that the decoder may write. The choices of one gap lead to the same rest."""
    rest: _Trie = {}
    for number in reversed(range(len(choices))):
        start: _Trie = {}
        for ids in tokenizer(list(choices[number]), add_special_tokens=False).input_ids:
            node = start
            for piece in ids:
                node = node.setdefault(piece, {})
            node[_sentinel(tokenizer, number + 1)] = rest
        rest = start
    return {_sentinel(tokenizer, 0): rest}


def _allowed(tries: list[_Trie], end: int, row: int, written: Any) -> list[int]:
    node = tries[row]
    for piece in written[1:].tolist():
        node = node.get(piece, {})
    return list(node) or [end]


def _sentinel(tokenizer: Any, number: int) -> int:
    return int(tokenizer.convert_tokens_to_ids(_SENTINEL.format(number)))
