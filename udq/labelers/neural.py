"""Models of Hugging Face, for the two things that udq asks of them: vectors of words and probabilities of clauses."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from xxhash import xxh3_64_hexdigest

from udq.errors import UdqError
from udq.lazy import computed_once, lazy
from udq.table.arrays import Floats

_TOKENS_AT_ONCE = 1024
_MAX_TOKENS = 512
# So many words on each side fit into any encoder.
_CONTEXT = 100


class Place(NamedTuple):
    """A word in its sentence, whose words are joined by spaces."""

    text: str
    start: int
    stop: int

    @staticmethod
    def among(forms: Sequence[str], indexes: Sequence[int]) -> list["Place"]:
        """The places of a short sentence share its text, which is then held and encoded once."""
        whole = " ".join(forms) if len(forms) <= 2 * _CONTEXT else ""
        places = []
        for index in indexes:
            first = 0 if whole else max(0, index - _CONTEXT)
            start = sum(map(len, forms[first:index])) + index - first
            places.append(Place(whole or " ".join(forms[first : index + _CONTEXT]), start, start + len(forms[index])))
        return places


@dataclass(frozen=True)
class Transformer:
    """`name` is that on the hub, or a folder."""

    name: str
    threads: int | None = None

    def __post_init__(self) -> None:
        if not (find_spec("torch") and find_spec("transformers")):
            raise UdqError('this labeler needs the extra neural: pip install "udq[neural]"')

    def __repr__(self) -> str:
        return self.identity

    @lazy
    def identity(self) -> str:
        """Changes with the files of a folder."""
        files = sorted(Path(self.name).glob("*.*"))
        return xxh3_64_hexdigest(ascii([self.name, *((file.name, file.stat().st_mtime_ns) for file in files)]).encode())

    def vectors(self, places: Sequence[Place]) -> Floats:
        """The direction of each word: the mean of its pieces in the last layer."""
        tokenizer, model = _load("AutoModel", self.name, self.threads)
        by_text: dict[str, list[int]] = {}
        for number, place in enumerate(places):
            by_text.setdefault(place.text, []).append(number)
        found = np.zeros((len(places), model.config.hidden_size), np.float32)
        for texts, pieces in _batches(tokenizer, list(by_text), return_offsets_mapping=True):
            spans = pieces.pop("offset_mapping").numpy()
            layer = model(**pieces.to(model.device)).last_hidden_state.float().cpu().numpy()
            for text, span, vectors in zip(texts, spans, layer, strict=True):
                for number in by_text[text]:
                    is_inside = (span[:, 0] < places[number].stop) & (span[:, 1] > places[number].start)
                    found[number] = vectors[is_inside].sum(axis=0)
        return np.asarray(found / np.maximum(np.linalg.norm(found, axis=1, keepdims=True), 1e-9), np.float32)

    def log_probabilities(self, sentences: Sequence[str]) -> list[float]:
        """Of each at the start of a text."""
        tokenizer, model = _load("AutoModelForCausalLM", self.name, self.threads)
        start = tokenizer.bos_token or tokenizer.eos_token
        found: dict[str, float] = {}
        for texts, pieces in _batches(
            tokenizer, [start + one for one in dict.fromkeys(sentences)], add_special_tokens=False
        ):
            ids, is_real = (pieces[key].to(model.device) for key in ("input_ids", "attention_mask"))
            logits = model(ids[:, :-1], attention_mask=is_real[:, :-1], use_cache=False).logits.float()
            of_pieces = logits.gather(2, ids[:, 1:, None])[..., 0] - logits.logsumexp(2)
            found.update(zip(texts, (of_pieces * is_real[:, 1:]).sum(1).tolist(), strict=True))
        return [found[start + sentence] for sentence in sentences]


def _batches(tokenizer: Any, texts: list[str], **options: bool) -> Iterator[tuple[list[str], Any]]:
    """Texts of the same number of pieces go together, so that nothing is padded."""
    from tqdm import tqdm

    options |= {"truncation": True}
    limit, by_length = min(_MAX_TOKENS, tokenizer.model_max_length), dict[int, list[str]]()
    for text, ids in zip(texts, tokenizer(texts, max_length=limit, **options).input_ids if texts else (), strict=True):
        by_length.setdefault(len(ids), []).append(text)
    with tqdm(total=len(texts), unit=" sentences", delay=2, leave=False, disable=None) as progress:
        for length, alike in by_length.items():
            for first in range(0, len(alike), size := _TOKENS_AT_ONCE // max(length, 1)):
                some = alike[first : first + size]
                yield some, tokenizer(some, max_length=limit, return_tensors="pt", **options)
                progress.update(len(some))


@computed_once
def _load(kind: str, name: str, threads: int | None) -> tuple[Any, Any]:
    import torch
    import transformers

    if threads:
        torch.set_num_threads(threads)
    device = torch.accelerator.current_accelerator(check_available=True)
    # It is over twice as fast where the processor has it, and several times slower elsewhere.
    is_halved = not device and torch.cpu.get_capabilities().get("avx512_bf16")
    try:
        with _quietly(transformers.logging):
            dtype = torch.bfloat16 if is_halved else torch.float32
            model = getattr(transformers, kind).from_pretrained(name, dtype=dtype, trust_remote_code=False)
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except Exception as error:  # Each library that reads a model's files has errors of its own.
        cause = str(error).strip().partition("\n")[0]
        raise UdqError(f"the model {name} cannot be loaded: {cause}") from error
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise UdqError(f"the model {name} cannot be loaded: it has no tokenizer")
    if kind != "AutoModel" and not ((tokenizer.bos_token or tokenizer.eos_token) and _is_left_to_right(model)):
        raise UdqError(f"{name} is no language model that writes from left to right, as GPT-2 does")
    encoder = model.get_encoder() if kind == "AutoModel" and model.config.is_encoder_decoder else model
    return tokenizer, encoder.requires_grad_(False).to(device or "cpu")


def _is_left_to_right(model: Any) -> bool:
    """A masked model such as RoBERTa loads as one too, but what it says of a word depends on the next."""
    import torch

    first, second = model(torch.tensor([[10, 11], [10, 12]]), use_cache=False).logits[:, 0].detach().float()
    return bool(torch.allclose(first, second, rtol=0.01, atol=0.01))


@contextmanager
def _quietly(logging: Any) -> Iterator[None]:
    """Without reports of unused weights, and with progress bars only on a terminal."""
    verbosity, hides_bars = logging.get_verbosity(), logging.is_progress_bar_enabled() and not sys.stderr.isatty()
    logging.set_verbosity_error()
    if hides_bars:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if hides_bars:
            logging.enable_progress_bar()
