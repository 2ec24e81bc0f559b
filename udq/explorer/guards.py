"""What keeps other sites and careless queries from the corpus and the machine."""

from typing import IO

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from udq.errors import LimitError

HOSTS = ["127.0.0.1", "localhost"]
MAX_REQUEST_BYTES, MAX_DOWNLOAD_BYTES = 200_000, 250_000_000
PARTIAL_MATCHES = 2_000_000
"""In one sentence."""

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class OwnPageOnly:
    """Another site could not read an answer, but it could time one, and so learn what the corpus holds."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope["path"], Headers(scope=scope))
        await (refusal or self._app)(scope, receive, with_headers)


def _refusal(path: str, headers: Headers) -> JSONResponse | None:
    if path != "/" and headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return JSONResponse({"error": "another site may not use the API"}, 403)
    if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        return JSONResponse({"error": f"a request states its length, and has at most {MAX_REQUEST_BYTES:,} bytes"}, 413)
    return None


class CappedFile:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def write(self, data: bytes, /) -> None:
        if self._file.tell() + len(data) > MAX_DOWNLOAD_BYTES:
            raise LimitError(f"a download has at most {MAX_DOWNLOAD_BYTES // 10**6} MB; the command line has no limit")
        self._file.write(data)
