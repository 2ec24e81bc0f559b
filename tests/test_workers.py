"""Worker processes, URLs, and a real cluster on loopback."""

import functools
import http.server
import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack

import odd
import pytest
from odd import BUYS, SELLS, seen
from trees import conllu

import udq
from udq.index import build
from udq.reading import chunks, parcels, stream
from udq.workers import cluster, cores
from udq.workers.processes import Processes

FEW = odd.PATTERNS[:2]


@pytest.fixture(scope="module")
def odd_corpus(tmp_path_factory):
    folder = odd.write_corpus(tmp_path_factory.mktemp("odd") / "corpus")
    return folder, seen(folder, FEW)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(stream, "BATCH_BYTES", 4000)
    monkeypatch.setattr(build, "SHARD_BYTES", 4000)
    monkeypatch.setattr(chunks, "HEAD_BYTES", 4000)


@pytest.fixture
def processes(monkeypatch):
    monkeypatch.setattr(cores, "SECONDS_BEFORE_PROCESSES", 0)
    monkeypatch.setattr(cores, "SECONDS_FOR_A_PROCESS", 0.01)


def test_processes_give_the_same_results(odd_corpus, processes, small_batches, tmp_path):
    folder, expected = odd_corpus
    assert seen(folder, FEW, jobs=2) == expected
    udq.Corpus(folder, index=tmp_path, jobs=2, on_problem=lambda _: None).index()
    assert seen(folder, FEW, index=tmp_path, on_note=pytest.fail) == expected


def test_a_batch_with_too_many_results_to_send_is_done_at_home(corpus, processes):
    long = corpus(" ".join(["a/NOUN/0/root", *["b/NOUN/1/dep"] * 99]), jobs=2)
    assert len(long.match("?a; ?b; ?c").to_polars("a.id")) == 100 * 99 * 98


def test_a_search_inside_a_pool_of_the_user_stays_on_threads(corpus, processes, monkeypatch):
    monkeypatch.setitem(multiprocessing.current_process()._config, "daemon", True)
    assert corpus(BUYS, jobs=2).match("nsubj V").count() == 1


@pytest.fixture
def listing_frames(write):
    """The command line at work in two processes."""
    script = (
        "from udq.cli.main import main; from udq.workers import cores as c; from udq.reading import stream;"
        "c.SECONDS_BEFORE_PROCESSES = c.SECONDS_FOR_A_PROCESS = 0; stream.BATCH_BYTES = 1 << 16; main()"
    )
    command = [sys.executable, "-c", script, "frames", write(conllu(*[BUYS] * 9000)), "-j2"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)


def first_worker(process):
    parent = pytest.importorskip("psutil").Process(process.pid)
    while not (found := [child for child in parent.children() if "--process-name" in child.cmdline()]):
        assert process.poll() is None
        time.sleep(0.01)
    return found[0]


def test_a_killed_worker_is_an_error(listing_frames):
    with listing_frames as process:
        process.stdout.readline()
        first_worker(process).kill()
        assert (
            process.communicate()[1] == b"udq: a worker was killed, perhaps for lack of memory; try fewer with --jobs\n"
        )
    assert process.returncode == 2


def test_ctrl_c_is_silent_while_workers_start(listing_frames):
    with listing_frames as process:
        first_worker(process)
        time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate()[1] == b""
    assert process.returncode == -signal.SIGINT


def test_workers_end_in_silence_with_a_closed_pipe(listing_frames):
    with listing_frames as process:
        assert b"IBM buys" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""  # It ends only when the last worker has.


def without_file(found, prefix):
    return json.loads(json.dumps(found, default=repr).replace(f"{prefix}/", ""))


@pytest.mark.parametrize("protocol", ["memory", "file"])
def test_corpus_and_index_at_a_url(odd_corpus, tmp_path, protocol):
    fsspec = pytest.importorskip("fsspec")
    folder, expected = odd_corpus
    url = f"{protocol}://{tmp_path}/corpus"
    for path in folder.rglob("*.conllu*"):
        with fsspec.open(f"{url}/{path.relative_to(folder)}", "wb") as file:
            file.write(path.read_bytes())
    assert without_file(seen(url, FEW), url) == without_file(expected, folder)
    [done] = udq.Corpus(url, on_problem=lambda _: None).index()
    assert done.folder == f"{url}/.udq"
    assert without_file(seen(url, FEW, on_note=pytest.fail), url) == without_file(expected, folder)
    assert "Reads 1 of 1 files from the index" in udq.Corpus(f"{url}/*/nfd*").match("buy").explain()

    with fsspec.open(f"{url}/c/nfd.conllu", "w") as file:
        file.write(conllu(SELLS))
    assert udq.Corpus(f"{url}/c/nfd.conllu", on_note=lambda _: None).match("buy").count() == 0
    with pytest.raises(udq.InputError, match="no such file"):
        udq.Corpus(f"{url}/gone.conllu")


def test_a_web_server_and_no_password_in_the_results(write, tmp_path, run):
    pytest.importorskip("aiohttp")
    write(conllu(BUYS), "site/a.conllu")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        host = f"127.0.0.1:{server.server_port}"
        try:
            url, folder = f"http://ann:secret@{host}/a.conllu?token=secret", tmp_path / "index"
            outputs = [run("index", url, "--index", folder), run("match", "buy", url, "--index", folder)]
            missing = run("match", "buy", url.replace("a.conllu", "b.conllu"))
        finally:
            server.shutdown()
    assert [(code, err) for code, _, err in outputs] == [(0, "")] * 2
    assert re.match(rf"http://{host}/a.conllu\?[0-9a-f]{{8}}:1: IBM buys", outputs[1][1])
    assert re.fullmatch(rf"http://{host}/b.conllu\?[0-9a-f]{{8}}: no such file or folder\n", missing[2])
    assert b"secret" not in (folder / "udq-manifest").read_bytes()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """The scheduler's address, and a function that starts one more worker process."""
    distributed = pytest.importorskip("distributed")
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack:

        def start(program, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.{program}", "--host", "127.0.0.1", "--no-dashboard"]
            more = ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", folder / "address", *arguments]
            process = stack.enter_context(subprocess.Popen([*command, *more], stderr=subprocess.DEVNULL, cwd=folder))
            stack.callback(process.kill)
            return process

        def start_worker():
            with distributed.Client(address) as client:
                wanted = len(client.nthreads()) + 1
                worker = start("dask_worker", "--no-nanny", "--nthreads", "1", "--local-directory", folder)
                client.wait_for_workers(wanted, timeout=60)
            return worker

        scheduler = start("dask_scheduler", "--port", "0")
        while not (folder / "address").exists() or not (folder / "address").read_text().endswith("}"):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads((folder / "address").read_text())["address"]
        start_worker()
        yield address, start_worker


def test_a_cluster_gives_the_same_results(dask, odd_corpus, tmp_path, run):
    (address, _), (folder, expected) = dask, odd_corpus
    assert seen(folder, FEW, cluster=address) == expected
    assert run("index", folder, "--index", tmp_path, "--cluster", address)[1].startswith(f"{tmp_path}: files: 16")
    assert seen(folder, FEW, cluster=address, index=tmp_path, on_note=pytest.fail) == expected
    stdin = conllu(BUYS).encode()
    assert run("enrich", "-", folder / "a", "--cluster", address, stdin=stdin) == run(
        "enrich", "-", folder / "a", stdin=stdin
    )


@pytest.mark.parametrize("job", ["index", "match"])
def test_a_worker_is_killed_during_the_job(dask, write, monkeypatch, small_batches, job):
    address, start_worker = dask
    monkeypatch.setattr(parcels, "PARCEL_BYTES", 4000)
    paths = [write(conllu(*[BUYS, SELLS] * 10), f"corpus/{number:02}.conllu") for number in range(16)]
    folder, victim, steps = write(conllu(*[BUYS] * 100), "corpus/large.conllu").parent, start_worker(), []
    expected = udq.Corpus(folder).match("?s nsubj V").to_polars()

    def kill_at_the_second_step(done, total):
        steps.append(done / total)
        if len(steps) == 2:
            victim.kill()

    corpus = udq.Corpus(folder, cluster=address, on_progress=kill_at_the_second_step, on_note=pytest.fail)
    if job == "index":
        assert corpus.index()[0].files == len(paths) + 1
    assert corpus.match("?s nsubj V").to_polars().equals(expected)
    assert (victim.wait(), steps[1] < 0.2) == (-9, True)


def test_a_cluster_that_cannot_do_the_job_says_why(dask, write, monkeypatch):
    fsspec = pytest.importorskip("fsspec")
    address, _ = dask
    fsspec.filesystem("memory").pipe_file("/only-here.conllu", conllu(BUYS).encode())
    with pytest.raises(udq.WorkerError, match=r"does not see memory://only-here\.conllu"):
        udq.Corpus("memory://only-here.conllu", cluster=address).match("buy").count()
    monkeypatch.setattr(cluster.resources, "digest", lambda *_: "other")
    with pytest.raises(udq.WorkerError, match="another version"):
        udq.Corpus(write(conllu(BUYS)), cluster=address).match("buy").count()
    with pytest.raises(udq.WorkerError, match="no dask scheduler answers"):
        udq.Corpus(write(conllu(BUYS)), cluster="nonsense://127.0.0.1").match("buy").count()


def test_a_worker_that_dies_while_it_sends_a_result_breaks_the_pool():
    def die_in_the_middle():
        while sys._current_frames()[threading.main_thread().ident].f_code.co_name != "_send":
            time.sleep(0.001)
        time.sleep(0.001)
        os._exit(1)

    pool = Processes(2)
    pool.submit(lambda: time.sleep(0.2))
    future = pool.submit(lambda: threading.Thread(target=die_in_the_middle).start() or bytes(1 << 27))
    with pytest.raises(BrokenProcessPool):
        future.result(timeout=60)
    pool.stop()
