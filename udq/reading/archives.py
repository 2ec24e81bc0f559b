"""Compressed files."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable
from compression import zstd
from functools import partial
from typing import IO, Any

OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".zst": zstd.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
WRITERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 6, file, mtime=0),
    ".zst": lambda file: zstd.open(file, "wb", options={zstd.CompressionParameter.checksum_flag: 1}),
    ".xz": partial(lzma.open, mode="wb", preset=1),
    ".bz2": partial(bz2.open, mode="wb"),
}
READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError)


def is_damage(error: Exception) -> bool:
    """gzip and bz2 raise an OSError too, but without a number."""
    return not isinstance(error, OSError) or error.errno is None


def damage(error: Exception) -> str:
    return f"the archive is cut off or damaged ({error}); the rest of the file was skipped"


def cause_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
