"""Probabilities of texts."""

from collections.abc import Iterator, Sequence
from typing import Any

lazy import torch

from udq.errors import UdqError
from udq.neural.loading import MAX_TOKENS, Pretrained, progress_bar

_NODES_AT_ONCE = 1000


class LanguageModel(Pretrained):
    kind = "AutoModelForCausalLM"

    def checked(self, tokenizer: Any, model: Any) -> Any:
        if not ((tokenizer.bos_token or tokenizer.eos_token) and _is_left_to_right(model)):
            raise UdqError(f"{self.name} is no language model that writes from left to right, as GPT-2 does")
        if not _reads_trees(model):
            raise UdqError(f"{self.name} takes no mask for pairs of tokens, as GPT-2 and Llama do")
        return model

    def log_probabilities(self, texts: Sequence[str]) -> list[float]:
        """Of each at the start of a document. What neighbours start with is computed once."""
        tokenizer, model = self.loaded()
        start = tokenizer.convert_tokens_to_ids(tokenizer.bos_token or tokenizer.eos_token)
        found: list[float] = []
        with progress_bar(len(texts)) as progress:
            pieces = (tokenizer(text, add_special_tokens=False, verbose=False).input_ids for text in texts)
            for tree in _trees([start, *ids[:MAX_TOKENS]] for ids in pieces):
                found += tree.log_probabilities(model)
                progress.update(len(tree.paths))
        return found


class _Tree:
    """Texts as one sequence of tokens, each of which sees only those before it in its own texts."""

    def __init__(self) -> None:
        self.nodes: dict[tuple[int, int], int] = {}
        """By parent and token."""
        self.paths: list[list[int]] = []

    def add(self, ids: Sequence[int]) -> None:
        path = [-1]
        for token in ids:
            path.append(self.nodes.setdefault((path[-1], token), len(self.nodes)))
        self.paths.append(path[1:])

    def log_probabilities(self, model: Any) -> list[float]:
        parents, tokens = (torch.tensor(own, device=model.device) for own in zip(*self.nodes, strict=True))
        sees = torch.eye(len(tokens), dtype=torch.bool)
        for (parent, _), node in self.nodes.items():
            sees[node] |= sees[parent if parent >= 0 else node]
        mask = torch.where(sees, 0, torch.finfo(model.dtype).min).to(model.device, model.dtype)[None, None]
        depth = (sees.sum(1) - 1).to(model.device)
        logits = model(tokens[None], attention_mask=mask, position_ids=depth[None], use_cache=False).logits[0].float()
        logs = (logits[parents, tokens] - logits.logsumexp(1)[parents]).tolist()
        return [sum(logs[node] for node in path[1:]) for path in self.paths]


def _trees(texts: Iterator[list[int]]) -> Iterator[_Tree]:
    tree = _Tree()
    for ids in texts:
        if len(tree.nodes) + len(ids) > _NODES_AT_ONCE and tree.paths:
            yield tree
            tree = _Tree()
        tree.add(ids)
    if tree.paths:
        yield tree


def _is_left_to_right(model: Any) -> bool:
    """A masked model such as RoBERTa loads as one too, but what it says of a word depends on the next."""
    first, second = model(torch.tensor([[10, 11], [10, 12]]), use_cache=False).logits[:, 0].detach().float()
    return bool(torch.allclose(first, second, rtol=0.01, atol=0.01))


def _reads_trees(model: Any) -> bool:
    texts = [[10, 500, 600, 700, 800], [10, 300, 400]]
    try:
        together, alone = (next(_trees(iter(own))).log_probabilities(model)[-1] for own in (texts, texts[1:]))
    except TypeError, ValueError, RuntimeError:
        return False
    return abs(together - alone) < 0.5
