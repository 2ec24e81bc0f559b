"""Times the explorer against Python, and loads it with eight clients: python -m benchmarks.explorer DATA TEXT"""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import psutil

import udq
from benchmarks.index import write_corpus
from benchmarks.timing import parse_arguments, print_header, print_row

PATTERNS = (
    "nsubj disappoint dobj",
    "nsubj acquire dobj",
    "@causation",
    "?s nsubj V dobj ?o",
    "?n[lemma=price] -[amod]-> ?a",
)
VERBS = ("acquire", "buy", "sell", "destroy", "use", "raise", "announce", "build", "kill", "love", "cite", "harm")
PAGE, REPEATS, CLIENTS, SECONDS = 20, 9, 8, 60


def get(connection: HTTPConnection, path: str, **values) -> dict:
    connection.request("GET", f"/api/{path}?{urlencode(values)}")
    response = connection.getresponse()
    answer = json.load(response)
    if response.status != 200:
        raise RuntimeError(f"{path} {values}: {response.status} {answer}")
    return answer


def milliseconds(*calls: Callable[[], object]) -> list[float]:
    """The median of each, in turns."""
    times = [[] for _ in calls]
    for _ in range(REPEATS):
        for own, call in zip(times, calls, strict=True):
            start = time.perf_counter()
            call()
            own.append(1000 * (time.perf_counter() - start))
    return list(map(statistics.median, times))


def report_page(corpus: udq.Corpus, connection: HTTPConnection, pattern: str) -> None:
    def in_python() -> object:
        matches = corpus.match(pattern)
        return matches.count(), list(matches.limit(PAGE))

    python, page, charts = milliseconds(
        in_python, lambda: get(connection, "match", pattern=pattern), lambda: get(connection, "facets", pattern=pattern)
    )
    total = get(connection, "match", pattern=pattern)["total"]
    print_row(
        f"`{pattern}`", f"{total:,}", f"{python:.0f} ms", f"{page:.0f} ms, {page / python:.1f}x", f"{charts:.0f} ms"
    )


def client(port: int, seed: int, until: float) -> list[float]:
    """As a user does: a search with its charts, another page, and a sentence."""
    connection, choose, times = HTTPConnection("127.0.0.1", port), random.Random(seed), []

    def timed(path: str, **values) -> dict:
        start = time.perf_counter()
        answer = get(connection, path, **values)
        times.append(time.perf_counter() - start)
        return answer

    while time.monotonic() < until:
        pattern = choose.choice([*PATTERNS, *(f"?s nsubj {verb} dobj ?o" for verb in VERBS)])
        total = timed("match", pattern=pattern)["total"]
        timed("facets", pattern=pattern)
        match = timed("match", pattern=pattern, offset=choose.randrange(min(total, 200)))["matches"][0]
        timed("sentence", **{key: match[key] for key in ("file", "line", "sent_id")})
    return times


def report_load(port: int, server: psutil.Process, seconds: int) -> None:
    until, memory = time.monotonic() + seconds, []
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(client, port, seed, until) for seed in range(CLIENTS)]
        for _ in range(6):
            time.sleep(seconds / 6)
            memory.append(
                sum((info := one.memory_info()).rss - info.shared for one in [server, *server.children(recursive=True)])
            )
        times = sorted(one for own in clients for one in own.result())
    print(f"\n{len(times):,} requests, no error; median {statistics.median(times):.2f} s, longest {times[-1]:.1f} s")
    print("MB without the mapped index, every ten seconds:", *(round(one / 1e6) for one in memory))


def main() -> None:
    arguments = parse_arguments(__doc__, with_text=True)
    with tempfile.TemporaryDirectory() as folder:
        write_corpus(arguments, Path(folder), 1)
        (corpus := udq.Corpus(folder)).index()
        command = [sys.executable, "-m", "udq", "serve", folder, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(re.search(r":(\d+)", server.stdout.readline())[1])
                print_header("Pattern", "Matches", "Python", "The first page", "Its charts")
                for pattern in PATTERNS:
                    report_page(corpus, HTTPConnection("127.0.0.1", port), pattern)
                report_load(port, psutil.Process(server.pid), SECONDS)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
