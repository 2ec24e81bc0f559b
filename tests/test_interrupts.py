"""Ctrl-C during work that would never end."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from odd import BUYS
from trees import conllu

SCRIPT = """
import os, time
from udq.cli.main import main
from udq.workers import cores

def endless(item):
    time.sleep(0.3)  # Until the main thread waits.
    os.write(1, b"%d\\n" % os.getpid())
    while True:
        time.sleep(0.01)

usual = cores.Cores.map
cores.Cores.map = lambda self, work, items, *_, **__: usual(self, endless, items, lambda _: 9, in_all=9)
main()
"""
COMMANDS = {
    "match": ["match", "nsubj V", "a.conllu", "-o", "old.csv"],
    "triples": ["triples", "a.conllu", "-o", "new.parquet"],
    "enrich": ["enrich", "a.conllu", "-o", "new.conllu.gz"],
    "parse": ["parse", "a.txt", "-o", "new.conllu"],
    "adapt": ["adapt", "a.conllu", "-o", "new.labeler"],
    "index": ["index", "a.conllu", "--index", "index"],
}


@pytest.mark.parametrize("send", ["killpg", "kill"])
@pytest.mark.parametrize("jobs", [1, 2], ids=["threads", "processes"])
@pytest.mark.parametrize("name", COMMANDS)
def test_ctrl_c_leaves_nothing_behind(write, tmp_path, request, name, jobs, send):
    if name == "parse":
        request.getfixturevalue("with_parser")
    before = {write(conllu(BUYS), "a.conllu"), write("IBM buys Lotus.", "a.txt"), old := write("old", "old.csv")}
    command = [sys.executable, "-c", SCRIPT, *COMMANDS[name], f"-j{jobs}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as process:
        try:
            assert (int(process.stdout.readline()) == process.pid) == (jobs == 1)
            getattr(os, send)(process.pid, signal.SIGINT)
            assert process.communicate(timeout=120)[1] == b""  # The pipe closes only when the last worker has ended.
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == -signal.SIGINT
    files = {path for path in tmp_path.rglob("*") if path.is_file() and path.name not in ("udq-lock", "udq-manifest")}
    assert (files, old.read_text()) == (before, "old")


@pytest.mark.skipif(not Path("/proc/self/wchan").exists(), reason="needs Linux to tell what a process waits for")
@pytest.mark.parametrize("pattern", ["?x[form=/a/]", "nsubj sell"])
def test_ctrl_c_while_the_input_is_silent(pattern):
    command = [sys.executable, "-m", "udq", "match", pattern, "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        for _ in range(600):
            if "pipe" in Path(f"/proc/{process.pid}/wchan").read_text():
                break
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=120), process.stderr.read()) == (-signal.SIGINT, b"")


def test_ctrl_c_while_udq_is_starting():
    script = (
        "import signal, sys; from udq.cli.main import main;"
        "sys.addaudithook(lambda name, of: (name, *of[:1]) == ('import', 'numpy') and signal.raise_signal(2)); main()"
    )
    done = subprocess.run([sys.executable, "-c", script, "--version"], capture_output=True)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")
