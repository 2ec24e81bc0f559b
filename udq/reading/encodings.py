"""Text in another encoding, as a stream of UTF-8."""

import codecs
import errno
import io
from typing import Any

from udq.errors import UdqError

_KEEP_BROKEN = "udq.keep_broken"
_BLOCK_BYTES = 1 << 18


def codec_named(name: str | None) -> str | None:
    """In one spelling, and None for UTF-8, which is read as it is."""
    if name is None:
        return None
    try:
        "".encode(name)  # Unlike a look-up, this refuses codecs such as base64.
    except (LookupError, ValueError) as error:
        raise UdqError(f"there is no text encoding {name!r}; try cp1252, latin-1 or utf-16") from error
    codec = codecs.lookup(name).name
    return None if codec in ("utf-8", "utf-8-sig") else codec


def not_in(encoding: str | None) -> str:
    return f"the text is not {encoding or 'UTF-8'} (--encoding names another encoding)"


def as_utf8(stream: io.BufferedIOBase, encoding: str) -> io.BufferedReader[Any]:
    """What the encoding does not allow comes out as bytes that UTF-8 does not allow, for the reader to report."""
    return io.BufferedReader(_Recoded(stream, encoding), _BLOCK_BYTES)


class _Recoded(io.RawIOBase):
    """codecs.StreamRecoder would lose the text before the damage in an archive."""

    def __init__(self, stream: io.BufferedIOBase, encoding: str) -> None:
        self._stream, self._encoding = stream, encoding
        self._decoder = codecs.getincrementaldecoder(encoding)(_KEEP_BROKEN)
        self._ready, self._has_ended = io.BytesIO(), False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._ready.readinto(buffer)) and not self._has_ended:
            self._has_ended = not (block := self._stream.read1(_BLOCK_BYTES))
            try:
                self._ready = io.BytesIO(self._decoder.decode(block, self._has_ended).encode(errors=_KEEP_BROKEN))
            except UnicodeError as error:  # Such as UTF-16 without its byte-order mark.
                raise OSError(errno.EILSEQ, f"{not_in(self._encoding)}: {getattr(error, 'reason', error)}") from error
        return size


def _keep_broken(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeDecodeError | UnicodeEncodeError)
    return "\udcff" if isinstance(error, UnicodeDecodeError) else b"\xff", error.end


codecs.register_error(_KEEP_BROKEN, _keep_broken)
