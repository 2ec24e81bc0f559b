import csv
import gzip
import io
import json
import math
from html.parser import HTMLParser

import polars as pl
import pytest
from trees import conllu

import udq
from udq.reading import chunks, stream
from udq.results import found

SOLD = "Ann/PROPN/2/nsubj sold/VERB/0/root/sell hot/ADJ/4/amod tea/NOUN/2/obj"
BOUGHT = "Bo/PROPN/2/nsubj bought/VERB/0/root/buy milk/NOUN/2/obj from/ADP/5/case Ann/PROPN/2/obl"
PATTERN = "?s nsubj V dobj ?o (obl:from ?x)?"


def written(results, format_, **options):
    results.write(out := io.BytesIO(), format_, **options)
    return out.getvalue().decode()


def cells(text, delimiter):
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter))


@pytest.fixture
def small_batches(monkeypatch):
    def use():
        monkeypatch.setattr(stream, "BATCH_BYTES", 500)
        monkeypatch.setattr(chunks, "HEAD_BYTES", 200)
        monkeypatch.setattr(found, "MATCHES_AT_ONCE", 3)

    return use


@pytest.mark.parametrize(("format_", "delimiter"), [("tsv", "\t"), ("csv", ",")])
def test_a_table_has_a_row_for_each_match(corpus, format_, delimiter):
    rows = cells(written(corpus(SOLD, BOUGHT).match(PATTERN), format_), delimiter)
    shown = [[row[key] for key in ("sent_id", "s.name", "V.verb", "V.negated", "o.text", "x.id")] for row in rows]
    assert shown == [["s1", "Ann", "sell", "false", "hot tea", ""], ["s2", "Bo", "buy", "false", "milk", "5"]]


@pytest.mark.parametrize("pattern", [PATTERN, "?s nsubj destroy", "?v[lemma=buy]; optional { ?v -[amod]-> ?a }"])
def test_parquet_holds_the_table_of_to_polars(corpus, tmp_path, small_batches, pattern):
    small_batches()
    matches = corpus(*[SOLD, BOUGHT] * 4).match(pattern)
    assert matches.write(tmp_path / "out.parquet") == matches.count()
    table = pl.read_parquet(tmp_path / "out.parquet")
    assert table.equals(matches.to_polars())
    assert table.schema == matches.limit(0).to_polars().schema


def test_columns_can_be_chosen(corpus):
    matches = corpus(BOUGHT).match("V obl ?x")
    assert matches.to_polars("?x, x.role x.deprel,x.start,x.Number,V.head").rows() == [
        ("Ann", "obl:from", "obl", 5, None, "0")
    ]
    assert written(matches, "text", columns="V.verb,x.id") == "V.verb  x.id\nbuy        5\n"
    for wrong, advice in [("y.name", "with the captures V, x"), ("x.lema", "Did you mean lemma")]:
        with pytest.raises(udq.UdqError, match=advice):
            matches.to_polars(wrong)


@pytest.mark.parametrize(("format_", "delimiter"), [("tsv", "\t"), ("csv", ",")])
def test_formulas_stay_text(corpus, format_, delimiter):
    forms = ["=1+1", "+A1", "-2+3", "@SUM(A1)", '"=1"', "a,=1", "-5", "-"]
    matches = corpus(*(f"{form}/X/0/root" for form in forms)).match("?x")
    expected = ["'=1+1", "'+A1", "'-2+3", "'@SUM(A1)", '"=1"', "a,=1", "-5", "-"]
    assert [row["x.form"] for row in cells(written(matches, format_), delimiter)] == expected
    matches.write_groups(out := io.BytesIO(), "x.form", format_)
    assert {row["x.form"] for row in cells(out.getvalue().decode(), delimiter)} == set(expected)
    assert matches.to_polars()["x.form"].to_list() == forms


def test_frames_have_a_row_for_each_argument(corpus):
    table = corpus(SOLD, "Go/VERB/0/root").frames().to_polars("verb,arg.role,arg.text")
    assert table.rows() == [("sell", "nsubj", "Ann"), ("sell", "obj", "hot tea"), ("go", None, None)]


def test_conllu_has_each_sentence_once_with_its_captures(corpus, small_batches):
    small_batches()
    text = written(corpus(SOLD, "Go/VERB/0/root", BOUGHT).match("?h -> ?d"), "conllu")
    misc = [line.split("\t")[9] for line in text.splitlines() if "\t" in line]
    assert misc[:4] == ["UdqMatch=1:d", "UdqMatch=1:h,2:h", "UdqMatch=3:d", "UdqMatch=2:d,3:h"]
    assert [line for line in text.splitlines() if "sent_id" in line] == ["# sent_id = s1", "# sent_id = s3"]


def test_conllu_keeps_each_sentence_in_its_document(write):
    news, blog = (f"# newdoc id = {genre}\n# meta::genre = {genre}\n" for genre in ("news", "blog"))
    paths = [write(news + conllu(SOLD) + blog + conllu(BOUGHT, SOLD)), write(conllu(SOLD))]
    again = udq.Corpus(write(written(udq.Corpus(paths).match("sell"), "conllu")))
    assert again.match("sell").to_polars("meta.genre")["meta.genre"].to_list() == ["news", "blog", None]
    assert written(again.match("?x[lemma=hot]"), "conllu").count("UdqMatch") == 3


def test_keywords_stand_under_each_other(corpus):
    matches = corpus(SOLD, f"{BOUGHT.replace('Bo/', '東京/')}").match(PATTERN)
    first, second = written(matches, "kwic").splitlines()
    assert (first.index("sold"), second.index("bought")) == (41, 39)
    assert written(matches, "kwic", keyword="o").index("hot tea") == 41


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_the_report_shows_the_first_thousand(write, small_batches):
    page = Page(written(udq.Corpus(write(conllu(SOLD) * 400)).match("?h -> ?d"), "html"))
    assert "The first 1,000 of 1,200 matches" in page.text
    assert (page.tags.count("tr"), page.tags.count("svg")) == (1 + 1000 + 200, 200)


def test_text_stays_text_in_a_report(write):
    matches = udq.Corpus(write(conllu("<script>/X/0/root"), "<img>.conllu")).match('?x[form!="<b>"]')
    matches.write_groups(groups := io.BytesIO(), "x.form,file", "html")
    for page in map(Page, [written(matches, "html"), groups.getvalue().decode()]):
        assert not {"script", "img", "b", "link"} & set(page.tags)
        assert all(text in page.text for text in ("<script>", "<img>", "<b>"))


def log_likelihood(table):
    total = sum(map(sum, table))
    cells = [(seen, sum(row) * sum(other[n] for other in table) / total) for row in table for n, seen in enumerate(row)]
    return round(2 * sum(seen * math.log(seen / expected) for seen, expected in cells if seen), 2)


def test_groups_have_counts_rates_and_association(corpus):
    trees = [*[SOLD] * 5, SOLD.replace("Ann", "Bo"), BOUGHT, BOUGHT, "Go/VERB/0/root"]
    score = log_likelihood([[5, 0], [1, 2]])
    assert corpus(*trees).match("?s nsubj buy|sell").group_by("s.name", "V.verb").rows() == [
        ("Ann", "sell", 5, round(5e6 / 35, 2), score),
        ("Bo", "buy", 2, round(2e6 / 35, 2), score),
        ("Bo", "sell", 1, round(1e6 / 35, 2), -score),
    ]
    by_form = corpus(*trees).match("_ -[nsubj]-> ?s").group_by("s.form")
    assert by_form["association"].to_list() == [log_likelihood([[5, 3], [7, 28]]), log_likelihood([[3, 5], [3, 32]])]
    assert corpus(*trees).match("destroy").group_by("V.verb", "file").is_empty()


def test_a_rate_by_metadata_is_of_that_part_of_the_corpus(run):
    text = "# newdoc\n# meta::genre = a\n" + conllu(SOLD, BOUGHT) + "# newdoc\n" + conllu(SOLD, SOLD)
    out = run("match", "sell", "-", "--group-by", "meta.genre", "--format", "jsonl", stdin=text.encode())[1]
    rows = [list(json.loads(line).values())[:3] for line in out.splitlines()]
    assert rows == [[None, 2, 250000], ["a", 1, 111111.11]]


def test_a_sample_depends_on_its_seed_alone(write, small_batches, run):
    path = write(conllu(*[SOLD] * 40))
    matches = udq.Corpus(path).match("?h -> ?d")
    every, drawn = (results.to_polars("line,d.id").rows() for results in (matches, matches.sample(10, seed=3)))
    assert drawn == [row for row in every if row in drawn]
    assert len(drawn) == matches.sample(10).count() == 10
    assert matches.sample(10, seed=4).to_polars("line,d.id").rows() != drawn
    assert matches.sample(500).to_polars("line,d.id").rows() == every
    assert set(matches.limit(9).sample(5).to_polars("line,d.id").rows()) < set(every[:9])
    small_batches()
    assert matches.sample(10, seed=3).to_polars("line,d.id").rows() == drawn
    options = ["--sample", 10, "--seed", 3, "--limit", 4, "--columns", "line,d.id", "--format", "csv"]
    out = run("match", "?h -> ?d", "-", *options, stdin=path.read_bytes())[1]
    assert out.splitlines()[1:] == [f"{line},{id_}" for line, id_ in drawn[:4]]


def test_a_problem_is_reported_once_in_two_passes(write):
    problems = []
    path = write(conllu(SOLD, SOLD.replace("/2/obj", "/9/obj")))
    udq.Corpus(path, on_problem=problems.append).match("sell").group_by("V.via")
    assert len(problems) == 1


def test_a_file_is_written_by_its_suffix_and_never_over_the_input(run, write, tmp_path):
    path = write(conllu(SOLD))
    assert run("match", "sell", path, "-o", tmp_path / "out.csv.gz") == (0, "", "")
    assert gzip.decompress((tmp_path / "out.csv.gz").read_bytes()).startswith(b"file,line,")
    code, _, err = run("match", "sell", tmp_path, "-o", path)
    assert (code, "part of the input" in err, path.read_text()) == (2, True, conllu(SOLD))


def test_no_good_file_is_lost_to_a_slip(run, write, tmp_path):
    path, kept = write(conllu(SOLD)), [write("sale sell", name) for name in ("a.csv", "b.tsv", "c.udq", "d.xlsx")]
    assert run("match", "sell", tmp_path / "gone", "-o", kept[0])[0] == 2
    assert run("match", "sell", path, "--lexicon", kept[1], "-o", kept[1])[0] == 2
    assert run("match", "sell", path, "--format", "csv", "-o", kept[2])[0] == 2
    assert "choose a format" in run("match", "sell", path, "-o", kept[3])[2]
    assert [file.read_text() for file in kept] == ["sale sell"] * 4


def test_groups_of_absent_and_ambiguous_fields(corpus):
    matches = corpus(SOLD, BOUGHT).match("_ -[obj]-> ?text; optional { ?text -[amod]-> ?a }")
    assert matches.group_by("a.lemma")["association"].is_null().to_list() == [False, True]
    assert matches.group_by("?text")["text.name"].to_list() == ["milk", "tea"]
    with pytest.raises(udq.UdqError, match=r"no sentence has meta\.gnre"):
        matches.group_by("meta.gnre")


def test_a_length_counts_words_without_punctuation(corpus):
    tree = "Ann/PROPN/2/nsubj sold/VERB/0/root/sell old/ADJ/6/amod ,/PUNCT/5/punct red/ADJ/6/amod cars/NOUN/2/obj"
    matches = corpus(tree).match("?s nsubj sell dobj ?o (obl:for ?p)?")
    assert matches.to_polars("s.length,o.length,p.length").rows() == [(1, 3, None)]
