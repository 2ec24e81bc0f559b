"""Loads a model at first use, and feeds it in batches."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import Any, ClassVar

from xxhash import xxh3_64_hexdigest
lazy import torch
lazy import transformers
lazy from tqdm import tqdm

from udq.caching import computed_once
from udq.errors import UdqError
from udq.extras import require_extra

_TOKENS_AT_ONCE = 1024
MAX_TOKENS = 512


@dataclass(frozen=True, repr=False)
class Pretrained:
    """`name` is that on the hub, or a folder."""

    name: str
    threads: int | None = None
    kind: ClassVar[str] = "AutoModel"

    def __post_init__(self) -> None:
        require_extra("neural", f"the model {self.name}")

    def __repr__(self) -> str:
        return self.identity

    @cached_property
    def identity(self) -> str:
        """Changes with the files of a folder."""
        files = sorted(Path(self.name).glob("*.*"))
        return xxh3_64_hexdigest(ascii([self.name, *((file.name, file.stat().st_mtime_ns) for file in files)]).encode())

    def loaded(self) -> tuple[Any, Any]:
        """The tokenizer and the model."""
        return _load(self)

    def checked(self, tokenizer: Any, model: Any) -> Any:
        """The part of the model that serves, or an error if none does."""
        return model


def batches(tokenizer: Any, *texts: Sequence[str], **options: bool) -> Iterator[tuple[Sequence[int], Any]]:
    """Texts, or pairs of them, each batch after its indexes. Equal lengths go together, so that nothing is padded."""
    if not texts[0]:
        return
    limit, by_length = min(MAX_TOKENS, tokenizer.model_max_length), dict[int, list[int]]()
    pieces = tokenizer(*map(list, texts), max_length=limit, truncation=True, **options)
    for number, ids in enumerate(pieces.input_ids):
        by_length.setdefault(len(ids), []).append(number)
    with progress_bar(len(texts[0])) as progress:
        for length, alike in by_length.items():
            for some in batched(alike, _TOKENS_AT_ONCE // max(length, 1), strict=False):
                own = {key: [rows[number] for number in some] for key, rows in pieces.items()}
                yield some, type(pieces)(own, tensor_type="pt")
                progress.update(len(some))


def progress_bar(total: int) -> Any:
    """It shows only at a terminal."""
    return tqdm(total=total, unit=" sentences", delay=2, leave=False, disable=None)


@computed_once
def _load(wanted: Pretrained) -> tuple[Any, Any]:
    name = wanted.name
    if wanted.threads:
        torch.set_num_threads(wanted.threads)
    device = torch.accelerator.current_accelerator(check_available=True)
    # It is over twice as fast where the processor has it, and several times slower elsewhere.
    is_halved = not device and torch.cpu.get_capabilities().get("avx512_bf16")
    try:
        with _quietly(transformers.logging):
            dtype = torch.bfloat16 if is_halved else torch.float32
            model, report = getattr(transformers, wanted.kind).from_pretrained(
                name, dtype=dtype, trust_remote_code=False, output_loading_info=True
            )
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except Exception as error:  # Each library that reads a model's files has errors of its own.
        cause = str(error).strip().partition("\n")[0]
        raise UdqError(f"the model {name} cannot be loaded: {cause}") from error
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise UdqError(f"the model {name} cannot be loaded: it has no tokenizer")
    serving = wanted.checked(tokenizer, model)
    # The library fills a missing layer with random numbers.
    if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise UdqError(f"the model {name} was not trained for this job: it lacks the weights {missing[0]}")
    return tokenizer, serving.requires_grad_(False).to(device or "cpu")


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
