import gzip
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import conllu, sentence

import udq
from udq.reading import blocks, stream

BUYS = "IBM/PROPN/2/nsubj buys/VERB/0/root/buy Citroën/PROPN/2/obj"
SLEEPS = "Ann/PROPN/2/nsubj sleeps/VERB/0/root/sleep"
CLEAN = conllu(SLEEPS, BUYS, SLEEPS, BUYS)
PREFILTERED, UNFILTERED = 'V:buy dobj ?o[form="Citroën"]', "?v -[obj]-> ?o"


def line(*fields):
    return "\t".join(map(str, fields)) + "\n"


def word(id_, form, head, label, deps="_", misc="_"):
    return line(id_, form, form, "NOUN", "_", "_", head, label, deps, misc)


def search(path, pattern):
    problems = []
    matches = list(udq.Corpus(path, on_problem=problems.append).match(pattern))
    return matches, problems


@pytest.mark.parametrize("pattern", [PREFILTERED, UNFILTERED])
@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN.replace("# sent_id = s2", "\ufeff# sent_id = s2"),
        CLEAN.rstrip(),
        "\n\n" + CLEAN.replace("\n\n", "\n\n\n"),
        CLEAN.replace("\n\n", "\n  \n"),
        CLEAN.replace("\n\n", "\n" + "\t" * 9 + "\n"),
        CLEAN.replace("_\n", "_\t\t\n"),
        CLEAN.replace("\t_\n", "\t\n"),
        CLEAN.replace("# text =", "# note\n#\n# other ="),
        CLEAN.replace("nsubj", "NSUBJ").replace("obj", "OBJ").replace("root", "ROOT"),
        unicodedata.normalize("NFD", CLEAN),
    ],
)
def test_files_as_people_save_them(write, saved, pattern):
    matches, problems = search(write(saved), pattern)
    assert [(m.sentence.sent_id, m.sentence.text, m["o"].text) for m in matches] == [
        ("s2", "IBM buys Citroën", "Citroën"),
        ("s4", "IBM buys Citroën", "Citroën"),
    ]
    assert problems == []


@pytest.mark.parametrize(
    ("broken", "at", "cause"),
    [
        (word(1, "a", 0, "root") + "2\tb\n", 2, "expected 10 tab-separated columns, found 2"),
        (word(1, "a", 0, "root").replace("\t", " "), 1, "spaces do not separate columns"),
        (word(1, "a", 0, "root", misc="_\tx"), 1, "found 11"),
        (word(1, "a", 0, "root") + word(3, "b", 1, "dep"), 2, "expected word 2, found 3"),
        (word(1, "a", 0, "root") * 2, 2, "blank line missing"),
        (word("x", "a", 0, "root"), 1, "the id 'x'"),
        (word(1, "", 0, "root"), 1, "FORM is empty"),
        (word(1, "a", 7, "root"), 1, "HEAD 7 is beyond the last word"),
        (word(1, "a", "_", "_"), 1, "not parsed"),
        (word(1, "a", "-1", "root"), 1, "no word id"),
        (word(1, "a", 0, "root") + word(2, "b", 3, "dep") + word(3, "c", 2, "dep"), 2, "cycle"),
        (word(1, "a", 1, "root"), 1, "cycle"),
        (word("1-3", "ab", "_", "_") + word(1, "a", 0, "root"), 1, "the range 1-3"),
        (word(1, "a", 0, "root") + word("4.1", "b", "_", "_"), 2, "empty node 4.1"),
        (word(1, "a", 0, "root", deps="5:nsubj"), 1, "DEPS names the head '5'"),
        (word(1, "a", 0, "root", deps="nsubj"), 1, "DEPS is not like"),
        ("# sent_id = lost\n", 1, "no words"),
        (word(1, "caf\udce9", 0, "root"), 1, "not UTF-8"),
    ],
)
def test_a_broken_sentence_is_named_and_the_rest_is_read(write, broken, at, cause):
    path = write(f"{CLEAN}{broken}\n{CLEAN}".encode(errors="surrogateescape"))
    problems = []
    assert udq.Corpus(path, on_problem=problems.append).check() == (8, 20)
    [problem] = problems
    assert (problem.file, problem.line) == (str(path), CLEAN.count("\n") + at)
    assert cause in problem.cause


def test_python_warns_of_a_broken_sentence(write):
    with pytest.warns(udq.CorpusWarning, match=r"\.conllu:23: HEAD 7"):
        assert udq.Corpus(write(CLEAN + word(1, "a", 7, "root"))).match(UNFILTERED).count() == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("IBM buys Citroën.\n", "expected 10 tab-separated columns"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (line(1, "bought", "_", "VERB", "_", "_", 0, "root", "_", "_"), "the LEMMA column is empty"),
        (line(1, "bought", "buy", "_", "_", "_", 0, "root", "_", "_"), "the UPOS column is empty"),
    ],
)
def test_no_matches_is_never_the_only_sign_of_an_unusable_file(write, content, cause):
    matches, [problem] = search(write(content), PREFILTERED)
    assert matches == []
    assert cause in problem.cause


def test_a_cut_off_archive_gives_its_whole_sentences(write):
    packed = gzip.compress(conllu(*[BUYS] * 300).encode())
    matches, [problem] = search(write(packed[: len(packed) // 2], "cut.conllu.gz"), UNFILTERED)
    assert 50 < len(matches) < 300
    assert (problem.line, "cut off" in problem.cause) == (6 * len(matches) + 1, True)


@pytest.mark.parametrize("suffix", [".gz", ".zst", ".xz", ".bz2"])
def test_each_kind_of_archive(write, tmp_path, suffix):
    path = tmp_path / f"packed/a.conllu{suffix}"
    path.parent.mkdir()
    udq.Corpus(write(CLEAN)).enrich(path)
    packed = path.read_bytes()
    path.write_bytes(packed * 2)
    assert (len(packed) < len(CLEAN), udq.Corpus(path.parent).match(PREFILTERED).count()) == (True, 4)
    for damaged in (packed[:-5], CLEAN.encode()):
        [problem] = search(write(damaged, path.name), UNFILTERED)[1]
        assert "cut off or damaged" in problem.cause


def test_an_endless_sentence_is_refused(write, monkeypatch):
    monkeypatch.setattr(stream, "BATCH_BYTES", 1)
    monkeypatch.setattr(blocks, "MAX_SENTENCE_BYTES", 1000)
    matches, [problem] = search(write(CLEAN + word(1, "a", 0, "root") * 5000), UNFILTERED)
    assert (len(matches), problem.line) == (2, 23)
    assert "no blank line" in problem.cause


def test_folders_globs_and_archives(write, tmp_path):
    write(gzip.compress(CLEAN.encode()), "c/b/deep.CONLLU.gz")
    for name in ("c/a.conllu", "c/z.conll", "c/.hidden.conllu", "c/README.md"):
        write(CLEAN, name)
    (tmp_path / "c/b/loop").symlink_to(tmp_path / "c")
    found = [str(tmp_path / "c" / name) for name in ("a.conllu", "b/deep.CONLLU.gz", "z.conll")]
    assert [m.sentence.file for m in udq.Corpus(tmp_path / "c").match(PREFILTERED)][::2] == found
    assert udq.Corpus(f"{tmp_path}/c/*.conll*").files == found[::2]


def test_a_corpus_stays_where_it_was_opened(write, tmp_path, monkeypatch):
    monkeypatch.chdir(write(CLEAN, "[c]/d/a.conllu").parent.parent)
    corpus = udq.Corpus(["d", "d/*.conllu"])
    monkeypatch.chdir(tmp_path)
    write(CLEAN, "[c]/d/b.conllu")
    assert (corpus.files, corpus.match(PREFILTERED).count()) == (["d/a.conllu", "d/b.conllu"] * 2, 8)


def test_a_path_without_a_corpus_is_an_error(tmp_path):
    for path, cause in [(tmp_path, "no .conllu"), (tmp_path / "gone", "no such file")]:
        with pytest.raises(udq.InputError, match=cause):
            udq.Corpus(path)


def test_tokens_empty_nodes_deps_and_comments(write):
    path = write(
        "# newdoc id = d\n"
        + word("0.1", "ghost", "_", "_", deps="0:root")
        + word(1, "goût", 0, "root", deps="0.1:nsubj|4:dep")
        + word("2-3", "du", "_", "_")
        + word(2, "de", 4, "case")
        + word(3, "le", 4, "det")
        + word("4-5", "chef's", "_", "_", misc="SpaceAfter=No")
        + word(4, "chef", 1, "nmod")
        + word(5, "'s", 4, "case")
        + word(6, "!", 1, "punct")
    )
    [match] = udq.Corpus(path).match("?a -[nmod]-> ?b -[det]-> ?c")
    assert (match.sentence.sent_id, match.sentence.comments) == ("line-1", ["newdoc id = d"])
    assert match.sentence.text == "goût du chef's!"
    assert [(word.id, word.text) for word in match.values()] == [
        (1, "goût du chef's"),
        (4, "du chef"),
        (3, "le"),
    ]
    assert [word["id"] for word in match.sentence.words] == ["0.1", *"123456"]
    assert udq.Corpus(path).match("?word").count() == 6
    assert [m["head"].form for m in udq.Corpus(path).match("?head =[nsubj]=> _")] == ["ghost"]


@pytest.mark.parametrize("form", ["#", '"', "_", "NA", "null", "10 000", "x" * 300, "\x01"])
def test_odd_words(write, form):
    [match] = udq.Corpus(write(word(1, "a", 0, "root") + word(2, form, 1, "obj"))).match(UNFILTERED)
    assert (match["o"].form, match["o"].text) == (form, form)


@pytest.mark.parametrize("pattern", [PREFILTERED, UNFILTERED, "nsubj V dobj"])
def test_results_and_lines_do_not_depend_on_batches(write, monkeypatch, pattern):
    paths = [write(CLEAN * 250), write(CLEAN), write(""), write(CLEAN * 3)]
    whole = list(udq.Corpus(paths).match(pattern))
    monkeypatch.setattr(stream, "BATCH_BYTES", 2000)
    assert list(udq.Corpus(paths).match(pattern)) == whole
    assert [m.sentence.line for m in whole] == [6 + 11 * n for count in (500, 2, 6) for n in range(count)]


def test_limit_stops_reading(write, monkeypatch):
    monkeypatch.setattr(stream, "BATCH_BYTES", 2000)
    path = write(CLEAN * 2000)
    read = []
    results = udq.Corpus(path, on_progress=lambda done, total: read.append(done / total)).match(PREFILTERED)
    assert (len(list(results.limit(3))), results.limit(3).count(), list(results.limit(0))) == (3, 3, [])
    assert max(read) < 0.5
    assert (results.count(), read[-1]) == (4000, 1)


@given(st.data())
def test_a_damaged_file_never_crashes_or_loses_other_sentences(tmp_path_factory, data):
    victim = bytearray(sentence(BUYS, "victim").encode())
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(victim) - 1))
        victim[at : at + 1] = data.draw(
            st.sampled_from([b"", b"\t", b"\n", b"0", b"3", b"-2", b".1", b"#", b" ", b"\xff"])
        )
    path = tmp_path_factory.mktemp("damaged") / "c.conllu"
    path.write_bytes(CLEAN.encode() + victim + b"\n\n" + CLEAN.encode())
    matches, _ = search(path, "nsubj V dobj")
    assert sum(m.sentence.sent_id in ("s2", "s4") for m in matches) == 4


def test_lines_that_end_in_cr_alone_are_reported(write):
    path = write(conllu("tea/NOUN/0/root").replace("\n", "\r"))
    with pytest.warns(udq.CorpusWarning, match=":1: lines end in CR alone"):
        assert udq.Corpus(path).match("?x").count() == 0
