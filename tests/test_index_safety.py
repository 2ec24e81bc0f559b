"""Whatever befalls an index or its builder, the answers stay right."""

import random
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from odd import BUYS, SELLS, written
from trees import conllu

import udq
from udq.index import build, ledger, merging, pieces, scan, shard
from udq.index.manifest import read_manifest
from udq.places import place_of
from udq.reading import chunks

SMALL_SHARDS = """
from udq.cli.main import main
from udq.index import build, ledger
from udq.reading import chunks
build.SHARD_BYTES, ledger.SECONDS_BETWEEN_SAVES, chunks.HEAD_BYTES = 3000, 0, 3000
main()
"""


def answers(folder, notes=None, **options):
    corpus = udq.Corpus(folder, on_note=(notes if notes is not None else []).append, **options)
    return [(m.sentence.file, m.sentence.line, m.sentence.text, m["s"].name) for m in corpus.match("?s nsubj V")]


def states(folder):
    [index] = udq.Corpus(folder, on_note=lambda _: None).info().indexes
    return index.files


def start_building(folder, **options):
    command = [sys.executable, "-c", SMALL_SHARDS, "index", str(folder), "--jobs", "1"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def wait_for_shards(folder, count, builder):
    while len(list(folder.glob(".udq/*.shard"))) < count:
        assert builder.poll() is None
        time.sleep(0.005)


@pytest.fixture
def folder(write, monkeypatch):
    monkeypatch.setattr(build, "SHARD_BYTES", 6000)
    monkeypatch.setattr(ledger, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(chunks, "HEAD_BYTES", 2000)
    monkeypatch.setattr(merging, "SHARD_WORDS", 500)
    monkeypatch.setattr(scan, "BATCH_WORDS", 200)
    for name, count in (("a", 100), ("b", 2), ("c", 60)):
        trees = (tree.replace("IBM", f"{name}{number}") for number in range(count) for tree in (BUYS, SELLS))
        path = write(conllu(*trees).rstrip(), f"corpus/{name}.conllu")
    return path.parent


@pytest.mark.parametrize("seed", range(8))
def test_damage_is_never_believed(folder, monkeypatch, seed):
    monkeypatch.setattr(shard, "_BLOCK_BITS", 8)
    monkeypatch.setattr(shard, "_BLOCK", 1 << 8)
    expected, rng, notes = answers(folder), random.Random(seed), []
    udq.Corpus(folder).index()
    assert answers(folder, notes) == expected
    files = sorted(folder.glob(".udq/*.shard"), key=lambda path: path.stat().st_size)
    victim = folder / ".udq/udq-manifest" if seed == 0 else rng.choice(files)
    data = bytearray(victim.read_bytes())
    for _ in range(30):
        data[rng.randrange(len(data) // 2)] ^= 1 << rng.randrange(8)
    other = next(path for path in files if path != victim)
    victim.write_bytes({1: b"", 2: data[:100], 3: other.read_bytes()}.get(seed, data))
    if seed == 4:
        victim.unlink()
    assert (answers(folder, notes), len(notes)) == (expected, 1)
    assert seed == 0 or "damaged" in states(folder)
    udq.Corpus(folder, on_note=notes.append).index()
    notes.clear()
    assert (answers(folder, notes), notes, states(folder)) == (expected, [], {"current": 3})


@pytest.mark.parametrize("array", ["type.form/text", "words.misc/places", "sentences.line/numbers"])
def test_every_output_turns_to_the_text(folder, monkeypatch, array):
    def outputs(**options):
        matches = udq.Corpus(folder, on_note=lambda _: None, **options).match("?s nsubj V")
        return [written(matches.sample(20), "text"), written(matches, "html"), written(matches, "conllu")]

    monkeypatch.setattr(shard, "_BLOCK_BITS", 6)
    monkeypatch.setattr(shard, "_BLOCK", 1 << 6)
    (folder / "b.conllu").write_text(conllu(f"{BUYS} ./PUNCT/2/punct"))
    udq.Corpus(folder).index()
    for file in read_manifest(place_of(folder / ".udq")).shard_files.values():
        if place := file.open()._layout.get(array):
            with Path(file.place.address).open("r+b") as stream:
                stream.seek(place[1])
                stream.write(b"\xff")
    assert ("damaged" in states(folder), outputs()) == (True, outputs(index=False))


def test_a_reader_is_right_at_every_step_of_a_build(folder):
    expected, seen = answers(folder), []
    udq.Corpus(folder, on_progress=lambda *_: seen.append(answers(folder) == expected)).index()
    assert len(seen) > 8
    assert all(seen)


def test_a_search_goes_on_when_its_shards_are_replaced(folder):
    expected = answers(folder)
    udq.Corpus(folder).index()
    matches = iter(udq.Corpus(folder, on_note=lambda _: None).match("?s nsubj V"))
    first = next(matches)
    udq.Corpus(folder, min_score=0.5).index()
    assert [m["s"].name for m in (first, *matches)] == [name for *_, name in expected]


def test_an_interrupted_build_resumes_inside_a_file(folder, monkeypatch):
    def interrupt(done, total):
        if done > total / 3:
            raise KeyboardInterrupt

    expected, decoded, decode = answers(folder), [], pieces.decode
    with pytest.raises(KeyboardInterrupt):
        udq.Corpus(folder, jobs=1, on_progress=interrupt).index()
    assert (answers(folder), states(folder)) == (expected, {"unfinished": 3})
    monkeypatch.setattr(pieces, "decode", lambda chunk: decoded.extend(chunk.pieces) or decode(chunk))
    udq.Corpus(folder).index()
    assert min(piece.line for piece in decoded if piece.source.input.name.endswith("a.conllu")) > 500
    assert (answers(folder), states(folder)) == (expected, {"current": 3})


@pytest.mark.parametrize("shards", [1, 6])
def test_a_killed_build_leaves_a_sound_index(folder, shards):
    expected = answers(folder)
    with start_building(folder) as builder:
        wait_for_shards(folder, shards, builder)
        builder.kill()
    assert answers(folder) == expected
    [done] = udq.Corpus(folder).index()
    assert (answers(folder), states(folder)) == (expected, {"current": 3})
    assert sum(path.stat().st_size for path in folder.glob(".udq/*.shard")) == done.bytes


def test_a_second_builder_waits_for_the_first(folder):
    expected = answers(folder)
    with start_building(folder) as first:
        wait_for_shards(folder, 1, first)
        first.send_signal(signal.SIGSTOP)
        with start_building(folder) as second:
            note = second.stderr.readline()
            first.send_signal(signal.SIGCONT)
            assert "(0 read now)" in second.stdout.read()
    assert ("waiting for another udq index" in note, first.returncode, second.returncode) == (True, 0, 0)
    assert (answers(folder), states(folder)) == (expected, {"current": 3})


def test_a_full_disk_stops_the_build_and_harms_nothing(folder):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (14_000, 14_000))

    expected = answers(folder)
    with start_building(folder, preexec_fn=fill_disk) as builder:
        message = builder.stderr.read()
    assert (builder.returncode, message.count("\n"), "File too large" in message) == (2, 1, True)
    assert (answers(folder), list(folder.glob(".udq/*.part"))) == (expected, [])


def test_a_file_that_changes_while_it_is_read_is_left_out(folder):
    original, problems = (folder / "c.conllu").read_text(), []
    changes = iter([original.replace("Ann", "Bob")])

    def change(*_):
        for text in changes:
            (folder / "c.conllu").write_text(text)

    udq.Corpus(folder, jobs=1, on_progress=change, on_problem=problems.append).index()
    (folder / "c.conllu").write_text(original)
    assert [problem.cause for problem in problems] == ["it changed while it was read, so it is left out"]
    assert answers(folder) == answers(folder, index=False)
