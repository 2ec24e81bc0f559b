"""The routes of the API. Each calls one query."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Annotated, Literal

from fastapi import Body, Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import JSONResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles

from udq.budget import limited
from udq.errors import LimitError, PatternError, UdqError
from udq.explorer.guards import HOSTS, PARTIAL_MATCHES, CappedFile, OwnPageOnly
from udq.explorer.queries import FORMATS, Explorer, Json, Question

MAX_PAGE, MAX_PATTERN, MAX_TEXT = 1000, 10_000, 20_000
_SUFFIXES = {"text": "txt", "kwic": "txt", "carb": "tsv"}
_BLOCK_BYTES = 1 << 20

Count = Annotated[int, Query(ge=0, le=MAX_PAGE)]


async def _question(
    pattern: Annotated[str, Query(max_length=MAX_PATTERN)] = "",
    filter: Annotated[tuple[str, ...], Query(description="FIELD=VALUE, such as s.name=IBM", max_length=20)] = (),
    min_score: Annotated[float, Query(ge=0, le=1)] = 0,
) -> Question:
    if not all("=" in one for one in filter):
        raise UdqError("a filter is FIELD=VALUE, such as s.name=IBM")
    return Question(pattern, {field: value for field, _, value in (one.partition("=") for one in filter)}, min_score)


Asked = Annotated[Question, Depends(_question)]


def create_app(explorer: Explorer, time_limit: float) -> FastAPI:
    # FastAPI's pages of docs load scripts from the network, and its telemetry would pass on what is searched for.
    silent = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
    app = FastAPI(title="udq", docs_url=None, redoc_url=None, openapi_url="/api/openapi.json", telemetry=silent)  # type: ignore[arg-type]
    app.add_middleware(OwnPageOnly)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=HOSTS, www_redirect=False)
    app.add_exception_handler(UdqError, _refused)
    app.add_exception_handler(RequestValidationError, _refused)

    def answer(query: Callable[[], Json]) -> JSONResponse:
        with limited(time_limit, PARTIAL_MATCHES):
            return JSONResponse(query())

    @app.get("/api/corpus")
    def corpus() -> JSONResponse:
        return JSONResponse(explorer.about)

    @app.get("/api/match")
    def match(
        asked: Asked, offset: Annotated[int, Query(ge=0, le=10**12)] = 0, limit: Count = 20, paraphrase: bool = False
    ) -> JSONResponse:
        return answer(lambda: explorer.match(asked, offset, limit, with_clauses=paraphrase))

    @app.get("/api/facets")
    def facets(asked: Asked) -> JSONResponse:
        return answer(lambda: explorer.facets(asked))

    @app.get("/api/sentence")
    def sentence(
        file: str,
        line: Annotated[int, Query(ge=1, le=10**12)],
        sent_id: str,
        capture: Annotated[tuple[str, ...], Query()] = (),
    ) -> JSONResponse:
        return answer(lambda: explorer.sentence(file, line, sent_id, capture))

    @app.get("/api/facts")
    def facts(asked: Asked, limit: Count = 100) -> JSONResponse:
        return answer(lambda: explorer.facts(asked, limit))

    @app.get("/api/like")
    def like(example: str) -> JSONResponse:
        return answer(lambda: explorer.like(example))

    @app.post("/api/text")
    def text(text: Annotated[str, Body(embed=True, max_length=MAX_TEXT)]) -> JSONResponse:
        return answer(lambda: explorer.text(text))

    @app.get("/api/download/{what}")
    def download(what: Literal["matches", "triples", "facts"], format: str, asked: Asked) -> StreamingResponse:
        """It is written whole first, so that a query that is stopped gives no part of a file."""
        if format not in FORMATS[what]:
            raise UdqError(f"there is no format {format!r}; choose from {', '.join(FORMATS[what])}")
        with ExitStack() as unless_done, limited(time_limit, PARTIAL_MATCHES):
            file = unless_done.enter_context(tempfile.TemporaryFile())
            explorer.download(asked, what, format, CappedFile(file))
            unless_done.pop_all()
        name = f"{what}.{_SUFFIXES.get(format, format)}"
        headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Length": str(file.tell())}
        return StreamingResponse(_blocks(file), media_type="application/octet-stream", headers=headers)

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(_BLOCK_BYTES), b"")


async def _refused(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, PatternError):
        place = {"position": error.offset, "line": error.line, "column": error.column}
        return JSONResponse({"error": error.message, **place}, 400)
    if isinstance(error, RequestValidationError):
        return JSONResponse({"error": "; ".join(f"{one['loc'][-1]}: {one['msg']}" for one in error.errors())}, 400)
    return JSONResponse({"error": str(error)}, 422 if isinstance(error, LimitError) else 400)
