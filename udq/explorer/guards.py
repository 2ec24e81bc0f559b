"""What keeps other sites and careless queries from the corpus and the machine."""

import asyncio
import operator
from collections.abc import Callable
from typing import IO

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from udq.budget import Budget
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


class Running:
    """The queries under way. Each has a thread, and stops when its time is up, its client leaves or the server ends."""

    def __init__(self, time_limit: float) -> None:
        self.time_limit = time_limit
        self._budgets: list[Budget] = []

    async def run[T](self, request: Request, query: Callable[[], T], seconds: float) -> T:
        async def watch_client() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            budget.cancel()

        self._budgets.append(budget := Budget.of(seconds, PARTIAL_MATCHES))
        watching = asyncio.create_task(watch_client())
        try:
            return await run_in_threadpool(budget.passed_to(operator.call), query)
        finally:
            watching.cancel()
            self._budgets.remove(budget)

    def stop(self) -> None:
        for budget in self._budgets:
            budget.cancel()


class CappedFile:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def write(self, data: bytes, /) -> None:
        if self._file.tell() + len(data) > MAX_DOWNLOAD_BYTES:
            raise LimitError(f"a download has at most {MAX_DOWNLOAD_BYTES // 10**6} MB; the command line has no limit")
        self._file.write(data)
