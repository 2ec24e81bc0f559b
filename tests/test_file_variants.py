"""Every way of saving a corpus gives the results of the clean file, by scan, prefilter and index."""

import gzip
import io
import re
import unicodedata

import pytest
from odd import BUYS, SELLS, row
from trees import conllu

import udq
from udq.reading import blocks, stream
from udq.reading.conllu import MAX_LINE_BYTES, MAX_WORDS

CLEAN = conllu(SELLS, BUYS, SELLS, BUYS)
PATTERNS = [
    "?s nsubj buy dobj ?o",
    '?v -[nsubj]-> ?s; ?v -[obj]-> ?o[form="Citroën"]',
    "?v -[nsubj]-> ?s; ?v -[obj]-> ?o",
]
NAMES = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split()  # noqa: SIM905


def in_columns(names, *, header=True, other="*"):
    def rearranged(line):
        values = dict(zip(NAMES, line[0].split("\t"), strict=True))
        return "\t".join(values.get(name, other) for name in names.split())

    return f"# global.columns = {names}\n" * header + re.sub(r"(?m)^\d.*", rearranged, CLEAN)


def found(path, **options):
    """The same from the text and from an index."""
    problems = []
    corpus = udq.Corpus(path, on_problem=problems.append, on_note=pytest.fail, **options)

    def search():
        problems.clear()
        matches = [[(m.sentence.text, m["s"].text, m["o"].text) for m in corpus.match(one)] for one in PATTERNS]
        return matches, sorted({(one.line, one.cause) for one in problems}, key=str)

    from_text = search()
    corpus.index()
    assert search() == from_text
    return from_text


@pytest.fixture
def clean():
    buys, sells = ("IBM buys Citroën", "IBM", "Citroën"), ("Ann sold Citroën", "Ann", "Citroën")
    return [[buys] * 2, [sells, buys] * 2, [sells, buys] * 2]


VARIANTS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "marks": "\ufeff" + CLEAN.replace("# sent_id = s2", "\ufeff# sent_id = s2"),
    "no final newline": CLEAN.rstrip(),
    "blank lines": "\n" + CLEAN.replace("\n\n", "\n \t\n\n", 1).replace("\n\n", "\n \n"),
    "trailing tabs": CLEAN.replace("_\n", "_\t\t\n"),
    "comments": CLEAN.replace("# text", "# note\n#\n# other =\n# text"),
    "no comments": re.sub("#.*\n", "", CLEAN),
    "one sent_id": re.sub(r"s\d", "s", CLEAN),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "items": CLEAN.replace("\t_\t2\t", "\tOdd|A=b=c\t2\t").replace("\t_\n", "\tgloss|a=b=c|=\n"),
    "empty nodes": CLEAN.replace("\n1\t", "\n" + row("0.1", "gone", "_", "_") + "1\t"),
    "range of one": CLEAN.replace("\n3\t", "\n" + row("3-3", "Citroën", "_", "_") + "3\t"),
    "upper case": CLEAN.replace("nsubj", "NSUBJ").replace("obj", "OBJ").replace("root", "ROOT"),
    "ROOT": CLEAN.replace("root", "ROOT"),
    "conll-x": in_columns("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL HEAD DEPREL", header=False),
    "short conll-x": in_columns("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL", header=False),
    "plus as usual": in_columns(" ".join(NAMES)),
    "plus with more": "\ufeff" + in_columns(" ".join([*NAMES, "PARSEME:MWE"])).replace("\n", "\r\n"),
    "plus with fewer": in_columns("ID FORM LEMMA UPOS HEAD DEPREL").rstrip(),
    "plus in another order": in_columns("FORM X:Y DEPREL HEAD ID UPOS LEMMA").replace("\n\n", "\n \n"),
    "long first comment": "# " + "x" * (65_530 - CLEAN.index("1\tAnn")) + "\n" + CLEAN,
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_reads_like_the_clean_file(write, clean, variant):
    path = write(VARIANTS[variant])
    assert found(path) == (clean, [])
    assert udq.Corpus(path, on_problem=pytest.fail).check() == (4, 12)


@pytest.mark.parametrize("name", ["a.conll", "A.CONLLU", "a.txt", "a.conllup", "a.cupt", "מסמך 1/文 本.conllu"])
def test_names_and_other_things_in_the_folder(write, tmp_path, clean, name):
    write(CLEAN, name)
    for other in ("README.txt", "README.md", ".a.conllu", "._a.txt"):
        write("About these files.\n", other)
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "knot").symlink_to(tmp_path / "knot")
    assert found(tmp_path) == (clean, [])


def test_schemes_and_layouts_side_by_side(write, tmp_path, clean):
    write(CLEAN.replace("obj", "dobj"))
    write(CLEAN.replace("obj", "dobj").replace("root", "ROOT"))
    write(VARIANTS["plus in another order"] + VARIANTS["plus with more"] + VARIANTS["plus as usual"])
    assert found(tmp_path) == ([matches * 5 for matches in clean], [])


@pytest.mark.parametrize("form", ["#", '"', "_", "NA", "null", "10 000"])
@pytest.mark.parametrize("variant", ["ROOT", "plus in another order"])
def test_odd_words(write, form, variant):
    matches, problems = found(write(VARIANTS[variant].replace("IBM", form)))
    assert (matches[0], problems) == ([(f"{form} buys Citroën", form, "Citroën")] * 2, [])


def test_mistakes_in_declared_columns(write, clean):
    cut = VARIANTS["plus with more"].replace("\t*", "", 1)
    assert found(write(cut)) == (
        [clean[0], clean[1][1:], clean[2][1:]],
        [(4, "expected 11 tab-separated columns, found 10")],
    )
    assert found(write(in_columns("ID FORM HEAD")))[1] == [(1, "global.columns has no DEPREL; the file was skipped")]


def test_other_columns_are_converted_before_they_are_enriched(write):
    corpus = udq.Corpus(write(VARIANTS["short conll-x"]))
    with pytest.raises(udq.InputError, match="udq parse converts it"):
        corpus.enrich(io.BytesIO())
    corpus.parse(out := io.BytesIO())
    assert out.getvalue().decode() == CLEAN


def test_no_matches_is_not_the_only_sign(write):
    [(_, cause)] = found(write(CLEAN.replace("PROPN", "NNP").replace("VERB", "VBZ")))[1]
    assert "no UD tags" in cause
    unparsed = write(row(1, "tea", "_", "_") + "\n" + "".join(row(n, "tea", "_", "_") for n in range(1, 10_001)))
    with pytest.warns(udq.CorpusWarning, match="not parsed"):
        assert udq.Corpus(unparsed).match("_ -[obj]-> _").count() == 0


def test_heads_without_labels(write):
    path = write(re.sub("nsubj|obj|root", "_", CLEAN))
    [(_, cause)] = found(path)[1]
    assert "the DEPREL column is empty" in cause
    assert udq.Corpus(path, on_problem=pytest.fail).match("?head -> ?word").count() == 8


def test_upper_case_labels_in_deps(write):
    path = write(re.sub(r"\t2\t(nsubj|obj)\t_", lambda arc: f"\t2\t{arc[1]}\t2:{arc[1].upper()}", CLEAN))
    assert udq.Corpus(path).match("?v =[nsubj]=> ?s; ?v =[obj]=> ?o").count() == 4


@pytest.mark.parametrize("name", ["a.conllu", "a.txt", "a.conllu.gz"])
@pytest.mark.parametrize("encoding", ["cp1252", "UTF-16", "utf_32_be", "gb18030", "cp500", "utf-8-sig"])
def test_another_encoding(write, clean, encoding, name):
    data = CLEAN.replace("\n", "\r\n").encode(encoding)
    path = write(gzip.compress(data) if name.endswith(".gz") else data, name)
    assert found(path.parent, encoding=encoding) == (clean, [])


def test_an_index_notices_another_encoding(write):
    path, notes = write(CLEAN.encode("latin-1")), []
    udq.Corpus(path, encoding="latin-1").index()
    assert udq.Corpus(path, encoding="ISO-8859-1").index()[0].files_read == 0
    [match] = udq.Corpus(path, encoding="cp1251", on_note=notes.append).match("buy dobj ?o").limit(1)
    assert (match["o"].form, len(notes)) == ("Citro\N{CYRILLIC SMALL LETTER EL}n", 1)
    with pytest.warns(udq.CorpusWarning, match="not UTF-8.*--encoding"):
        assert udq.Corpus(path, on_note=notes.append).match("buy").count() == 0


def test_what_an_encoding_does_not_allow_is_reported(write, clean):
    matches, [(line, cause)] = found(write(CLEAN.encode("cp1252").replace(b"Ann", b"A\x81n", 1)), encoding="cp1252")
    assert (matches[2], line, "not cp1252" in cause) == (clean[2][1:], 2, True)
    with pytest.warns(udq.CorpusWarning, match="not utf-16.*BOM"):
        assert udq.Corpus(write(CLEAN.encode("utf-16-le")), encoding="utf-16").check() == (0, 0)
    packed = gzip.compress((CLEAN * 200).encode("utf-16"))
    with pytest.warns(udq.CorpusWarning, match="cut off"):
        assert udq.Corpus(write(packed[:-30], "a.conllu.gz"), encoding="utf-16").check().sentences > 600


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "undefined", "", "\0"])
def test_a_wrong_name_for_an_encoding(name):
    with pytest.raises(udq.UdqError, match="there is no text encoding"):
        udq.Corpus(encoding=name)


def test_an_encoded_pipe_is_enriched_as_utf8(write, run):
    assert run("enrich", "-", "--encoding", "utf-16", stdin=CLEAN.encode("utf-16")) == run("enrich", write(CLEAN))


def test_raw_text_in_another_encoding(write, with_parser):
    write("IBM bought Citroën.".encode("utf-16"), "raw/a.txt")
    path = write(gzip.compress("id,text\n1,IBM bought Citroën.\n".encode("utf-16")), "raw/b.csv.gz")
    matches = udq.Corpus(path.parent, encoding="utf-16", on_problem=pytest.fail).match("buy dobj ?o")
    assert [match["o"].text for match in matches] == ["Citroën"] * 2


def words(count):
    return row(1, "buy", 0, "root") + "".join(row(n, "Citroën", 1, "dep") for n in range(2, count + 1)) + "\n"


@pytest.mark.parametrize(
    ("long", "cause"),
    [
        pytest.param(words(MAX_WORDS + 1), "the sentence has 10,001 words, over 10,000", id="words"),
        pytest.param(
            row(1, "buy", 0, "root", misc="x" * MAX_LINE_BYTES) + "\n", "the line is longer than 1 MB", id="line"
        ),
    ],
)
def test_past_a_limit_only_that_sentence_is_refused(write, clean, long, cause):
    assert found(write(long + CLEAN)) == (clean, [(1, cause)])


@pytest.mark.parametrize("long", [words(5000), "1\t" + "x" * 100_000 + "\n\n"], ids=["lines", "line"])
def test_reading_goes_on_after_a_sentence_that_is_too_large_to_hold(write, monkeypatch, long):
    monkeypatch.setattr(stream, "BATCH_BYTES", 1)
    monkeypatch.setattr(blocks, "MAX_SENTENCE_BYTES", 1000)
    problems, skipped = [], long.count("\n")
    matches = udq.Corpus(write((long + CLEAN) * 2), on_problem=problems.append).match("nsubj buy")
    assert [match.sentence.line for match in matches] == [skipped + 7, skipped + 19, 2 * skipped + 31, 2 * skipped + 43]
    assert [(one.line, "no blank line" in one.cause) for one in problems] == [(1, True), (skipped + 25, True)]
