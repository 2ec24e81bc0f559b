import io
import os
import shutil
import stat
from pathlib import Path

import odd
import pytest
from odd import BUYS, SELLS, seen
from trees import conllu

import udq
from udq.index import build, manifest, merging, postings, scan
from udq.reading import chunks

FEW = odd.PATTERNS[:2]


def indexed(path, **options):
    [found] = udq.Corpus(path, on_problem=lambda _: None, **options).index()
    return found


def buyers(path, notes=None, **options):
    corpus = udq.Corpus(path, on_note=(notes if notes is not None else []).append, **options)
    return [match["s"].name for match in corpus.match("?s nsubj buy")]


def snapshot(folder):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


@pytest.fixture
def texts_read(monkeypatch):
    """The names of the files whose text a search has read."""
    names, read = [], chunks._read_input

    def noting(input_, *more):
        names.extend([Path(input_.name).name] if input_.place else [])
        return read(input_, *more)

    monkeypatch.setattr(chunks, "_read_input", noting)
    return names


@pytest.fixture
def three_files(write, tmp_path):
    for name in "abc":
        write(conllu(BUYS.replace("IBM", name * 3), SELLS), f"corpus/{name}.conllu")
    indexed(tmp_path / "corpus")
    return tmp_path / "corpus"


@pytest.fixture(scope="module")
def odd_corpus(tmp_path_factory):
    folder = odd.write_corpus(tmp_path_factory.mktemp("odd") / "corpus")
    return folder, seen(folder, index=False)


@pytest.mark.parametrize("in_small_parts", [False, True])
def test_results_and_problems_are_the_same_with_an_index(odd_corpus, tmp_path, monkeypatch, texts_read, in_small_parts):
    folder, expected = odd_corpus
    monkeypatch.setattr(chunks, "HEAD_BYTES", 2000 if in_small_parts else chunks.HEAD_BYTES)
    if in_small_parts:
        monkeypatch.setattr(build, "SHARD_BYTES", 2500)
        monkeypatch.setattr(merging, "SHARD_WORDS", 300)
        monkeypatch.setattr(postings, "_ALWAYS_RARE", 5)
        monkeypatch.setattr(scan, "BATCH_WORDS", 150)
    indexed(folder, index=tmp_path)
    texts_read.clear()
    assert seen(folder, index=tmp_path, on_note=pytest.fail) == expected
    assert set(texts_read) == {"cut.conllu.gz", "empty.conllu", "prose.conllu"}
    assert all(results for results, _ in expected.values())


def test_enriching_and_grouping_use_the_index(tmp_path, texts_read):
    shutil.copytree(odd.EXAMPLES / "corpus", folder := tmp_path / "corpus")

    def results():
        udq.Corpus(folder).enrich(enriched := io.BytesIO())
        return enriched.getvalue(), udq.Corpus(folder).match("?s nsubj V").group_by("s.upos").rows()

    expected = results()
    indexed(folder)
    texts_read.clear()
    assert (results(), texts_read) == (expected, [])


def test_changes_are_noticed_and_only_they_are_redone(three_files, write, texts_read):
    corpus, notes = udq.Corpus(three_files, on_note=lambda _: None), []
    assert corpus.match("buy").count() == 3
    before = (changed := three_files / "b.conllu").stat()
    changed.write_text(changed.read_text().replace("bbb", "xxx"))
    os.utime(changed, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [match["s"].name for match in corpus.match("?s nsubj buy")] == ["aaa", "xxx", "ccc"]
    (three_files / "a.conllu").unlink()
    write(conllu(BUYS), "corpus/d.conllu")
    assert [match["s"].name for match in corpus.match("?s nsubj buy")] == ["xxx", "ccc", "IBM"]

    texts_read.clear()
    assert (buyers(three_files, notes), texts_read) == (["xxx", "ccc", "IBM"], ["b.conllu", "d.conllu"])
    assert ["2 files are not indexed or changed" in note for note in notes] == [True]
    [state] = udq.Corpus(three_files, on_note=notes.append).info().indexes
    assert state.files == {"current": 1, "new": 1, "changed": 1, "removed": 1}

    texts_read.clear()
    assert (indexed(three_files)[1:4], texts_read) == ((3, 2, 15), ["b.conllu", "d.conllu"])
    assert (buyers(three_files), indexed(three_files).files_read, len(texts_read)) == (["xxx", "ccc", "IBM"], 0, 2)
    stored = b"".join(path.read_bytes() for path in (three_files / ".udq").iterdir())
    assert (b"ccc" in stored, b"aaa" in stored, b"bbb" in stored) == (True, False, False)


def test_the_index_serves_a_copy_and_any_part_of_the_corpus(three_files, tmp_path, monkeypatch, texts_read):
    shutil.copytree(three_files, tmp_path / "copy")
    monkeypatch.chdir(tmp_path / "copy")
    texts_read.clear()
    assert buyers(["c.conllu", "../copy/a*", "c.conllu"]) == ["ccc", "aaa", "ccc"]
    assert [match.sentence.file for match in udq.Corpus("./b.conllu").match("buy")] == ["./b.conllu"]
    assert (indexed(".").files_read, indexed("a.conllu").files, texts_read) == (0, 3, [])


@pytest.mark.parametrize("setting", ["labeler", "min_score", "rules", "lexicon"])
def test_frames_of_other_settings_are_not_used(tmp_path, write, setting):
    shutil.copytree(odd.EXAMPLES / "corpus", folder := tmp_path / "corpus")
    rules = write("?v[lemma=surprise] -[obj]-> ?o => ?v ~[iobj]~> ?o", "own.udq")
    values = {"labeler": "none", "min_score": 0.98, "rules": rules, "lexicon": write("acquisition buy", "own.tsv")}
    options, notes = {setting: values[setting]}, []
    usual, expected = (seen(folder, [*FEW, "buy"], **given) for given in ({}, options))
    assert usual != expected
    indexed(folder)
    assert seen(folder, [*FEW, "buy"], on_note=notes.append, **options) == expected
    assert ["other rules, lexicon, labeler" in note for note in notes] == [True]
    assert indexed(folder, **options).files_read == 3
    assert seen(folder, [*FEW, "buy"], on_note=pytest.fail, **options) == expected


def test_an_index_of_another_format_is_named_and_replaced(three_files, monkeypatch, texts_read):
    monkeypatch.setattr(manifest, "FORMAT", 2)
    notes = []
    texts_read.clear()
    assert (buyers(three_files, notes), len(texts_read)) == (["aaa", "bbb", "ccc"], 3)
    assert "the index has format 1, and this udq reads format 2" in notes[0]
    assert indexed(three_files, on_note=notes.append).files_read == 3


def test_an_index_of_format_1_still_opens(texts_read):
    folder = Path(__file__).parent / "stored/index-1"
    expected = seen(folder, index=False)
    texts_read.clear()
    assert (seen(folder, index=folder / "index", on_note=lambda _: None), texts_read) == (
        expected,
        [],
    )


def test_searching_never_writes(three_files, write, run):
    write(conllu(BUYS), "corpus/d.conllu")
    before = snapshot(three_files)
    for arguments in (["match", "buy"], ["frames"], ["info"], ["check"], ["enrich"]):
        assert run(*arguments, three_files)[0] == 0
    assert snapshot(three_files) == before


def test_the_commands(write, tmp_path, run, monkeypatch):
    corpus, folder = write(conllu(BUYS, SELLS), "corpus/a.conllu").parent, tmp_path / "elsewhere"
    assert run("info", corpus)[1].splitlines()[1:] == [
        "sentences: 2",
        "words:     6",
        "schemes:   UD v2 2",
        "labels:    nsubj 2, obj 2, root 2",
        "tags:      PROPN 4, VERB 2",
        "index:     none",
    ]
    assert run("match", "buy", corpus, "--index", folder)[::2] == (
        2,
        f"udq: {folder}: there is no index here; udq index --index makes one\n",
    )
    code, out, err = run("index", corpus, "--index", folder)
    assert (code, out.startswith(f"{folder}: files: 1 (1 read now), words: 6"), err) == (0, True, "")
    assert list(corpus.iterdir()) == [corpus / "a.conllu"]
    monkeypatch.setenv("UDQ_INDEX", str(folder))
    assert run("info", corpus)[1].splitlines()[-1] == "its files: current 1"
    assert "from the index" in run("match", "buy", corpus, "--explain")[1]
    assert "from the index" not in run("match", "buy", corpus, "--explain", "--no-index")[1]
    assert "only files can be indexed" in run("index", "-")[2]


def test_other_files_in_the_folder_of_an_index_are_left_alone(three_files, write):
    own = [write("mine", f"elsewhere/{name}") for name in ("notes.shard", "manifest", ".gitignore")]
    indexed(three_files, index=own[0].parent)
    assert [path.read_text() for path in own] == ["mine"] * 3


@pytest.mark.parametrize(("private", "mode"), [("a.conllu", 0o600), ("inner", 0o700)])
def test_the_index_is_as_private_as_its_files(write, tmp_path, private, mode):
    for name in ("a.conllu", "inner/b.conllu"):
        write(conllu(BUYS), f"corpus/{name}")
    indexed(folder := tmp_path / "corpus")
    assert (folder / ".udq").stat().st_mode == (folder / "inner").stat().st_mode
    (folder / private).chmod(mode)
    indexed(folder)
    assert stat.S_IMODE((folder / ".udq").stat().st_mode) == 0o700


def test_a_shared_folder_is_neither_closed_nor_given_private_text(three_files, write):
    shared = write("mine", "shared/notes").parent
    shared.chmod(0o755)
    (three_files / "a.conllu").chmod(0o600)
    with pytest.raises(udq.OutputError, match="name a new folder"):
        indexed(three_files, index=shared)
    assert (stat.S_IMODE(shared.stat().st_mode), list(shared.iterdir())) == (0o755, [shared / "notes"])


def test_the_index_that_serves_a_file_best_is_used(three_files, write):
    indexed(write(conllu(BUYS), "corpus/inner/d.conllu").parent, labeler="none")
    indexed(three_files)
    assert (buyers(three_files, notes := []), notes) == (["aaa", "bbb", "ccc", "IBM"], [])


def test_a_link_to_nothing_is_reported_and_the_rest_indexed(three_files):
    (three_files / "gone.conllu").symlink_to("nowhere")
    with pytest.warns(udq.CorpusWarning, match="no regular file"):
        assert udq.Corpus(three_files).index()[0].files == 3


def test_a_common_word_brings_up_the_same_problems(write):
    path = write(conllu(*[BUYS] * 200) + odd.BROKEN + odd.row(1, "tea", 9, "root"))
    expected = seen(path, ["buy"])
    indexed(path)
    assert (seen(path, ["buy"]), len(expected["buy"][1])) == (expected, 1)
