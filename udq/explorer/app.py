"""The routes of the API. Each calls one query."""

import math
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

from udq.drawing.picture import WIDTH
from udq.errors import LimitError, PatternError, UdqError
from udq.explorer.guards import HOSTS, CappedFile, OwnPageOnly, Running
from udq.explorer.queries import FORMATS, Explorer, Json, Question

MAX_PAGE, MAX_PATTERN, MAX_TEXT = 1000, 10_000, 20_000
_SUFFIXES = {"text": "txt", "kwic": "txt", "carb": "tsv"}
_BLOCK_BYTES = 1 << 20

Count = Annotated[int, Query(ge=0, le=MAX_PAGE)]
Offset = Annotated[int, Query(ge=0, le=10**12)]
Width = Annotated[int, Query(ge=300, description="Of a drawing's lines, in pixels")]
Captures = Annotated[tuple[str, ...], Query()]


async def _question(
    pattern: Annotated[str, Query(max_length=MAX_PATTERN)] = "",
    filter: Annotated[tuple[str, ...], Query(description="FIELD=VALUE, such as s.name=IBM", max_length=20)] = (),
    min_score: Annotated[float, Query(ge=0, le=1)] = 0,
) -> Question:
    values = {field: value for field, sign, value in (one.partition("=") for one in filter) if sign}
    if len(values) < len(filter):
        raise UdqError("a filter is FIELD=VALUE, such as s.name=IBM, and each has a field of its own")
    return Question(pattern, values, min_score)


Asked = Annotated[Question, Depends(_question)]


def create_app(explorer: Explorer, running: Running) -> FastAPI:
    # FastAPI's pages of docs load scripts from the network, and its telemetry would pass on what is searched for.
    silent = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
    app = FastAPI(title="udq", docs_url=None, redoc_url=None, openapi_url="/api/openapi.json", telemetry=silent)  # type: ignore[arg-type]
    app.add_middleware(OwnPageOnly)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=HOSTS, www_redirect=False)
    app.add_exception_handler(UdqError, _refused)
    app.add_exception_handler(RequestValidationError, _refused)

    async def answer(request: Request, query: Callable[[], Json], seconds: float = running.time_limit) -> JSONResponse:
        return await running.run(request, lambda: JSONResponse(query()), seconds)

    @app.get("/api/corpus")
    async def corpus() -> JSONResponse:
        return JSONResponse(explorer.about)

    @app.get("/api/match")
    async def match(
        request: Request, asked: Asked, offset: Offset = 0, limit: Count = 20, paraphrase: bool = False
    ) -> JSONResponse:
        return await answer(request, lambda: explorer.match(asked, offset, limit, with_clauses=paraphrase))

    @app.get("/api/facets")
    async def facets(request: Request, asked: Asked) -> JSONResponse:
        return await answer(request, lambda: explorer.facets(asked))

    @app.get("/api/sentence")
    async def sentence(
        request: Request, file: str, line: Offset, sent_id: str, capture: Captures = (), width: Width = WIDTH
    ) -> JSONResponse:
        return await answer(request, lambda: explorer.sentence(file, line, sent_id, capture, width))

    @app.get("/api/facts")
    async def facts(request: Request, asked: Asked, limit: Count = 100) -> JSONResponse:
        return await answer(request, lambda: explorer.facts(asked, limit))

    # Their size bounds the next two, and the first of them has to load the parser.
    @app.get("/api/like")
    async def like(request: Request, example: str) -> JSONResponse:
        return await answer(request, lambda: explorer.like(example), math.inf)

    @app.post("/api/text")
    async def text(
        request: Request, text: Annotated[str, Body(embed=True, max_length=MAX_TEXT)], width: Width = WIDTH
    ) -> JSONResponse:
        return await answer(request, lambda: explorer.text(text, width), math.inf)

    @app.get("/api/download/{what}")
    async def download(
        request: Request, what: Literal["matches", "triples", "facts"], format: str, asked: Asked
    ) -> StreamingResponse:
        """It is written whole first, so that a query that is stopped gives no part of a file."""
        if format not in FORMATS[what]:
            raise UdqError(f"there is no format {format!r}; choose from {', '.join(FORMATS[what])}")
        with ExitStack() as unless_done:
            file = unless_done.enter_context(tempfile.TemporaryFile())
            await running.run(
                request, lambda: explorer.download(asked, what, format, CappedFile(file)), running.time_limit
            )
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
