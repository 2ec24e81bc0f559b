"""Raw files up to the parser: formats, records, passages and cleaning."""

import gzip
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from odd import BUYS
from trees import conllu

import udq
from udq.reading.inputs import Input
from udq.text import paragraphs, records
from udq.text.bundles import bundles
from udq.text.cleaning import cleaned

WRAPPED = "The mill on the river was bought last year by Mr.\nLee, who had long wanted it, and then sold to\nNorvik."
ROWS = [("a1", 'He said "no", twice.'), ("a2", "Two\nlines; here.")]


def read(path, column=None):
    found = list(bundles([Input.of_file(str(path))], column))
    placed = [one for bundle in found for one in bundle.placed]
    return placed, [(one.line, one.cause) for bundle in found for one in bundle.problems]


def cut(text):
    return [" ".join(text[start:stop].split()) for start, stop, _ in paragraphs.passages(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (WRAPPED, [" ".join(WRAPPED.split())]),
        (f"Mill is sold\n{WRAPPED}", ["Mill is sold", " ".join(WRAPPED.split())]),
        ("No full stop\n \t\nhere\fnor here", ["No full stop", "here", "nor here"]),
        ("Ann left.\nBo came.", ["Ann left.", "Bo came."]),
        ("We sold:\n- two mills\n- a ferry", ["We sold:", "- two mills", "- a ferry"]),
        ("Ann left\nBo came\nCy sang\nDi ran\nEd sat", ["Ann left", "Bo came", "Cy sang", "Di ran", "Ed sat"]),
        ("MILL SOLD\n  Norvik said Halden\n  Marine would buy the mill and its stores", ["MILL SOLD", "Norvik said Halden Marine would buy the mill and its stores"]),
    ],
)  # fmt: skip
def test_passages(text, expected):
    assert cut(text) == expected


@given(st.text(" \t\n\f\r\xa0\u2029.-Aab*", max_size=200))
def test_passages_lose_nothing(text):
    assert "".join("".join(cut(text)).split()) == "".join(text.split())


@pytest.mark.parametrize("sentence", ["Dr. Lee sold the mill. ", "word ", "x", "\n", "a\n"])
def test_a_very_long_text_is_cut_where_it_can_be(write, sentence):
    text = sentence * (100_000 // len(sentence))
    found = [one.passage for one in read(write(text, "long.txt"))[0]]
    assert all(len(one.text) <= paragraphs.MAX_PASSAGE and text.startswith(one.text, one.start) for one in found)
    assert "".join(one.text for one in found).split() == text.split() or sentence == "a\n"
    assert all(one.text.split()[-1:] == sentence.split()[-1:] or sentence == "x" for one in found)


def test_cleaning():
    passage = "  The acqui-\n sition of a well-\nknown\t\tcafe\u0301\u200b was \ufb01ne\xad.\n"
    text, starts, stops = cleaned(passage, {"acquisition", "known"}.__contains__)
    assert text == "The acquisition of a well-known café was fine."
    origins = [passage[starts[text.index(word)] : stops[text.index(word) + len(word) - 1]] for word in text.split()]
    assert origins[1:] == ["acqui-\n sition", "of", "a", "well-\nknown", "cafe\u0301", "was", "\ufb01ne\xad."]


@given(st.text(" \t\n\r\xa0\x07\u200b\xadae\u0301-", max_size=30))
def test_cleaned_text_has_single_spaces(passage):
    text, starts, stops = cleaned(passage, lambda word: True)
    assert text == " ".join(text.split())
    assert len(text) == len(starts) == len(stops)
    assert (starts[1:] >= starts[:-1]).all() and (starts < stops).all()


def test_a_text_as_people_save_it(write):
    text = f"Café news\n\n{WRAPPED}\n"
    clean = [one.passage[1:] for one in read(write(text, "a.txt"))[0]]
    for saved in (text.replace("\n", "\r\n"), text.replace("\n", "\r"), f"\ufeff{text}"):
        assert [one.passage[1:] for one in read(write(saved, "b.TXT"))[0]] == clean
    assert [one.passage[1:] for one in read(write(gzip.compress(text.encode()), "c.txt.gz"))[0]] == clean
    assert cleaned(unicodedata.normalize("NFD", "Café"), bool).text == "Café"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", "".join(f"{json.dumps({'id': id_, 'text': text})}\n\n" for id_, text in ROWS)),
        ("piped", "".join(f"{json.dumps({'id': id_, 'body': text})}\n" for id_, text in ROWS)),
        ("a.csv", 'id,text\na1,"He said ""no"", twice."\na2,"Two\nlines; here."\n'),
        ("piped", 'id,body,the year\na1,"He said ""no"", twice."\na2,"Two\nlines; here."\n'),
        ("a.csv", '\ufeffID; Text\r\na1;"He said ""no"", twice."\r\n;\r\na2;"Two\nlines; here."'),
        ("a.csv", 'sep=;\nExport;\n\nid;text\na1;"He said ""no"", twice."\na2;"Two\nlines; here."'),
        ("a.tsv", 'text\tid\nHe said "no", twice.\ta1\n"Two\nlines; here."\ta2\n'),
    ],
)
def test_records(write, name, content):
    placed, problems = read(write(content, name))
    assert ([(one.document.name(name), one.passage.text) for one in placed], problems) == (ROWS, [])


def test_a_tsv_cell_may_start_with_a_quotation(write):
    texts = ['"No," he said.', '"We left, he said.', 'It measures 12"']
    placed, _ = read(write("id\ttext\n" + "".join(f"1\t{text}\n" for text in texts), "a.tsv"))
    assert [one.passage.text for one in placed] == texts


def test_other_columns_are_metadata(write):
    row = {"story": "Ann left.", "the year": 1990, "tags": ["a"], "html": "x" * (records.MAX_METADATA + 1)}
    [one], _ = read(write(json.dumps(row), "a.jsonl"), "story")
    assert (one.document.values, one.document.name("a.jsonl")) == ({"the_year": "1990", "newdoc_id": ""}, "a.jsonl:1")


@pytest.mark.parametrize(
    ("name", "content", "line", "cause", "read_anyway"),
    [
        ("a.txt", b"Ann left.\n\nBo came\nto a caf\xe9.\n\nCy sang.", 4, "not UTF-8", 2),
        ("a.txt", "Ann left.".encode("utf-16"), 1, "not UTF-8", 0),
        ("a.txt.gz", gzip.compress(b"Ann left.\n\nBo came.\n\n")[:-4], 5, "cut off", 2),
        ("a.txt", b"Caf\xe9.\n\nCaf\xe8.", 1, "and 1 more", 0),
        ("a.csv", b"id,text\ncaf\xe9,Ann left.\n2,Bo came.", 2, "not UTF-8", 1),
        ("piped", '[{"text": "Ann left."}]', 1, "JSON Lines", 0),
        ("a.jsonl", '{"text": "Ann left."}\n{"text": "Bo\n{"text": "Cy sang."}', 2, "not JSON", 2),
        ("a.jsonl", '{"text": "Ann left."}\n{"title": "Bo"}\n{"text": null}', 2, "text is missing", 1),
        ("a.jsonl", '{"title": "Bo"}\n{"text": "Ann left."}', 1, "text is missing", 1),
        ("a.csv", "id,kind,story\n1,text,Ann left.", 2, "no column text", 0),
        ("a.jsonl", '{"text": ["Ann", "left"]}', 1, "no string", 0),
        ("a.json", '[{"text": "Ann left."}]', 1, "JSON Lines", 0),
        ("a.csv", "id,story\n1,Ann left.", 2, "name one of id, story with --text-column", 0),
        ("a.csv", "id,text\n1,Ann left, sadly.\n2,Bo came.", 2, "needs quotes", 1),
        ("a.csv", 'id,text\n1,Ann left.\n2,"Bo came.\n3,Cy sang.', 3, "do not pair up", 2),
    ],
)
def test_bad_input(write, name, content, line, cause, read_anyway):
    placed, [problem] = read(write(content, name))
    assert (problem[0], cause in problem[1], len(placed)) == (line, True, read_anyway)


def test_conllu_is_known_under_any_name(write, run):
    assert udq.Corpus([write(conllu(BUYS), name) for name in ("a.txt", "a.tsv")]).match("buy").count() == 2
    words = conllu(BUYS).split("\n", 2)[2].replace("\t_\n", "\tX=Y\n")
    code, _, err = run("match", "buy", "-", stdin=words.replace("\t", " ").encode())
    assert (code, "spaces do not separate columns" in err) == (2, True)


def test_which_files_of_a_folder_are_read(write, tmp_path):
    def names(**settings):
        return [name.rpartition("/")[2] for name in udq.Corpus(tmp_path, on_note=notes.append, **settings).files]

    notes = []
    for name in ("a.txt", "b.jsonl", "README.txt", "c.pdf"):
        write('{"text": "Ann left."}', name)
    write("file,line,sent_id,text\n", "results.csv")
    assert (names(), notes) == (["a.txt", "b.jsonl"], [])
    write(conllu(BUYS), "a.conllu")
    write(conllu(BUYS), "d.txt")
    assert (names(), notes) == (
        ["a.conllu", "d.txt"],
        [f"{tmp_path} has CoNLL-U, so its raw text is left out: b.jsonl"],
    )


def test_a_missing_pipeline_gives_its_command(run):
    code, out, err = run("triples", "--text", "Ann left.", "--parser", "en_core_web_xl")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.endswith(" -m spacy download en_core_web_xl\n")
