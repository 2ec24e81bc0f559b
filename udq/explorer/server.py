"""Runs the explorer on this machine's loopback address."""

import os
import socket
from collections.abc import Callable, Iterable
from types import FrameType

lazy import uvicorn

from udq.corpus import Corpus
from udq.errors import UdqError
from udq.explorer.queries import Explorer
from udq.extras import require_extra
from udq.search.stored import stored_patterns
lazy from udq.explorer.app import create_app
lazy from udq.explorer.guards import Running

LOOPBACK = "127.0.0.1"


def serve(
    corpus: Corpus,
    *,
    port: int = 8000,
    time_limit: float = 30,
    patterns: Iterable[str | os.PathLike[str]] = (),
    on_ready: Callable[[str], object] = print,
) -> None:
    """Serves until it is interrupted. `on_ready` gets the address, once the corpus has been read through."""
    require_extra("web", "the explorer")
    files = [patterns] if isinstance(patterns, str | os.PathLike) else patterns
    stored = [*(one for file in files for one in stored_patterns(file)), *stored_patterns()]
    try:
        listening = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise UdqError(
            f"port {port} cannot be used: {os.strerror(error.errno or 0)}; choose another with --port"
        ) from error
    with listening:
        # Each answer is two writes, of which the second would else wait 40 ms.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        app = create_app(Explorer.of(corpus, stored), running := Running(time_limit))

        class Server(uvicorn.Server):
            def handle_exit(self, sig: int, frame: FrameType | None) -> None:
                running.stop()
                super().handle_exit(sig, frame)

        on_ready(f"http://{LOOPBACK}:{listening.getsockname()[1]}/")
        Server(uvicorn.Config(app, log_level="warning", proxy_headers=False, lifespan="off")).run([listening])
