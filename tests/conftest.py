import re
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from itertools import count

import pytest
from hypothesis import settings
from trees import conllu

import udq

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def with_parser():
    if not (find_spec("spacy") and find_spec("en_core_web_sm")):
        pytest.skip("needs the extra text and en_core_web_sm")


@pytest.fixture(scope="session")
def with_neural():
    if not (find_spec("torch") and find_spec("transformers")):
        pytest.skip("needs the extra neural")


@pytest.fixture(scope="session")
def serve():
    """Starts `udq serve` on a free port, and gives its address."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        pytest.skip("needs the extra web")
    with ExitStack() as servers:

        def serve(*arguments):
            command = [sys.executable, "-m", "udq", "serve", *map(str, arguments), "--port", "0"]
            server = servers.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            servers.callback(server.terminate)
            return re.search(r"http://\S+", server.stdout.readline())[0]

        yield serve


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a new file and returns its path."""
    numbers = count()

    def write(content, name=None):
        path = tmp_path / (name or f"{next(numbers)}.conllu")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def corpus(write):
    return lambda *trees, **options: udq.Corpus(write(conllu(*trees)), **options)


@pytest.fixture
def run():
    """Runs the command line in a process of its own."""

    def run(*arguments, stdin=b""):
        done = subprocess.run([sys.executable, "-m", "udq", *map(str, arguments)], input=stdin, capture_output=True)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run
