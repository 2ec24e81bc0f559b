"""Raw text through a real spaCy pipeline, and other libraries' parses."""

import io
import json
import os
import shutil
from pathlib import Path

import pytest
from odd import BUYS
from trees import conllu
from udtools.validator import Validator

import udq
from udq.text import bundles, parser
from udq.workers import cores

pytestmark = [pytest.mark.usefixtures("with_parser"), pytest.mark.filterwarnings("ignore::DeprecationWarning")]

NEWS = Path(__file__).parent.parent / "examples" / "news"
TEXT = "Market news\n\n\tMicrosoft said on Monday that it had completed the acqui-\nsition of Nokia.   The cafe\u0301\tclosed.\n"


@pytest.fixture
def news(tmp_path):
    return shutil.copytree(NEWS, tmp_path / "news")


@pytest.fixture
def parses(monkeypatch):
    """The texts that reach the pipeline."""

    def recording(name, passages, **settings):
        texts.extend(passage.text for passage in passages)
        return original(name, passages, **settings)

    texts, original = [], parser.parse_passages
    monkeypatch.setattr(parser, "parse_passages", recording)
    return texts


@pytest.fixture(scope="module")
def nlp():
    return pytest.importorskip("spacy").load("en_core_web_sm")


def facts(corpus):
    return corpus.triples().to_polars().drop("file", "line").rows()


def written(write):
    write(out := io.BytesIO())
    return out.getvalue().decode()


def test_offsets_and_lines_point_into_the_users_text(write):
    corpus = udq.Corpus(path := write(TEXT, "a.txt"))
    [match] = corpus.match("?s nsubj acquire dobj ?o")
    assert [TEXT[word.start_char : word.end_char] for word in match.values()] == ["it", "acqui-\nsition", "Nokia"]
    assert (match["s"].name, match.sentence.line, match.sentence.doc) == ("Microsoft", 3, str(path))
    last = list(corpus.triples())[-1]
    assert (last.subject.text, last.sentence.line) == ("The café", 4)
    assert TEXT[last.subject.start_char : last.subject.end_char] == "The cafe\u0301"


def test_entities_and_metadata(news):
    assert [match["x"].form for match in udq.Corpus(text=TEXT).match("?x[ent=ORG]")] == ["Microsoft", "Nokia"]
    table = udq.Corpus(news).match("buy; meta.date = /.*-05/").to_polars("doc,line,meta.date,V.start_char")
    assert table.rows() == [("w2", 2, "2026-03-05", 73)]


def test_parsed_text_is_valid_and_gives_the_same_results(news, tmp_path):
    path = tmp_path / "news.conllu"
    assert udq.Corpus(news).parse(path) == udq.Corpus(path).check().sentences
    assert facts(udq.Corpus(path)) == facts(udq.Corpus(news))
    shutil.copytree(NEWS, news / "again")
    (news / "odd.txt").write_text(f"{TEXT}\n# _ | = \\ \x07 \u200b 1\t2 <a> ... \ufb01 \N{GRINNING FACE}\n\n\xad\n")
    udq.Corpus(news).parse(path)
    incidents = Validator(lang="en", level=5, output=None).validate_files([str(path)]).error_tracker
    assert [(one.testid, one.message) for one in incidents if one.is_error()] == []


def test_parse_and_enrich_into_a_folder(news, tmp_path):
    udq.Corpus(news).parse(f"{tmp_path}/parsed/")
    udq.Corpus(news).enrich(f"{tmp_path}/enriched/")
    names = ["monday.conllu", "tuesday.conllu", "wire.conllu"]
    assert [sorted(path.name for path in (tmp_path / name).iterdir()) for name in ("parsed", "enriched")] == [names] * 2
    assert written(udq.Corpus(tmp_path / "parsed").enrich) == "".join(
        (tmp_path / "enriched" / name).read_text() for name in names
    )


def test_a_corpus_parses_its_text_once(news, parses):
    corpus = udq.Corpus(news)
    list(corpus.triples().sample(3))
    corpus.match("nsubj V").group_by("nsubj")
    assert len(parses) == len(set(parses)) > 0


def test_an_index_keeps_the_parses(news, parses, monkeypatch):
    monkeypatch.setattr(bundles, "BUNDLE_CHARACTERS", 100)
    expected = [written(udq.Corpus(news, min_score=least).triples().write) for least in (0.25, 0.9)]
    udq.Corpus(news).index()
    parses.clear()
    assert written(udq.Corpus(news).triples().write) == expected[0]
    udq.Corpus(news, min_score=0.9).index()
    assert udq.Corpus(news, min_score=0.9).info().indexes[0].files == {"current": 3}
    assert written(udq.Corpus(news, min_score=0.9).triples().write) == expected[1] != expected[0]
    assert written(udq.Corpus(news, min_score=0.9).parse).count("# newdoc") == 5
    assert parses == []
    (news / "new.txt").write_text("Ann left.")
    udq.Corpus(news).index()
    assert parses == ["Ann left."]


def test_an_index_of_another_column_is_not_used(write):
    path = write(json.dumps({"text": "Ann left.", "title": "Bo came."}), "a.jsonl")
    udq.Corpus(path).index()
    corpus = udq.Corpus(path, text_column="title", on_note=lambda _: None)
    assert [frame.verb for frame in corpus.frames()] == ["come"]


def test_later_files_are_parsed_as_the_index_was(write, tmp_path):
    record = json.dumps({"text": "Ann left.", "title": "Bo came."})
    write(record, "a.jsonl")
    udq.Corpus(tmp_path, text_column="title").index()
    write(record, "b.jsonl")
    corpus = udq.Corpus(tmp_path, on_note=lambda _: None)
    assert [frame.verb for frame in corpus.frames()] == ["come", "come"]
    corpus.index()
    assert corpus.info().indexes[0].parsers == {"en_core_web_sm title": 2}


def test_a_pipeline_that_was_saved_anew_parses_anew(nlp, write, tmp_path):
    path = write("Ann left.", "a.txt")
    nlp.to_disk(folder := tmp_path / "model")
    assert [udq.Corpus(path, parser=folder).index()[0].files_read for _ in range(2)] == [1, 0]
    (folder / "meta.json").write_text((folder / "meta.json").read_text().replace(nlp.meta["version"], "9.0.0", 1))
    assert udq.Corpus(path, parser=folder).index()[0].files_read == 1


def test_parsing_into_the_folder_of_the_text(write, tmp_path):
    notes = []
    corpus = udq.Corpus(write("Ann left.", "2020.01.txt").parent, on_note=notes.append)
    corpus.parse(tmp_path)
    os.utime(write("", "2020.01.txt"), (2e9, 2e9))
    assert (corpus.check().sentences, notes) == (
        1,
        [f"{tmp_path} has CoNLL-U, so its raw text is left out: 2020.01.txt"],
    )
    corpus.parse(tmp_path)
    assert (tmp_path / "2020.01.conllu").read_text() == ""

    gold = write(conllu(BUYS), "2020.01.conllu")
    with pytest.raises(udq.OutputError, match="part of the input"):
        udq.Corpus(tmp_path, on_note=notes.append).parse(tmp_path)
    assert gold.read_text() == conllu(BUYS)


def test_a_bad_record_is_reported_with_an_index_too(write, parses):
    path, problems = write('{"text": "Ann left."}\n{\n{"text": "Bo came."}\n', "a.jsonl"), []
    udq.Corpus(path, on_problem=problems.append).index()
    assert udq.Corpus(path, on_problem=problems.append).frames().count() == 2
    assert ([problem.line for problem in problems], len(parses)) == ([2, 2], 2)


def test_processes_give_the_same(news, monkeypatch):
    expected = written(udq.Corpus(news).parse)
    monkeypatch.setattr(cores, "SECONDS_BEFORE_PROCESSES", 0)
    monkeypatch.setattr(bundles, "BUNDLE_CHARACTERS", 200)
    progress = []
    assert written(udq.Corpus(news, jobs=2, on_progress=lambda *both: progress.append(both)).parse) == expected
    assert len(set(progress)) > 2 and progress[-1][0] == progress[-1][1]


def test_text_on_standard_input(run):
    assert run("match", "?s nsubj buy", "-", "--columns", "s.text,s.end_char", "--format", "csv", stdin=b"The mayor bought it.") == (0, "s.text,s.end_char\nThe mayor,9\n", "")  # fmt: skip


def test_a_pipeline_needs_a_parser(tmp_path):
    pytest.importorskip("spacy").blank("en").to_disk(tmp_path / "blank")
    with pytest.raises(udq.UdqError, match="no dependency parser"):
        udq.Corpus(text="Ann left.", parser=tmp_path / "blank").check()


def test_spacy_docs(nlp):
    docs = list(nlp.pipe(["", "\n\nMicrosoft  bought\nNokia. Cats slept.", " ", "Google was sold."]))
    found = [(frame.sentence.doc, frame.verb, frame.start_char) for frame in udq.Corpus(docs).frames()]
    assert found == [("1", "buy", 13), ("1", "sleep", 32), ("3", "sell", 11)]
    assert udq.Corpus(docs[1]).match("?s[ent=ORG] nsubj buy").count() == 1
    assert [match["V"].start_char for match in udq.Corpus(docs[1].sents).match("sleep")] == [32]
    with pytest.raises(udq.UdqError, match="no dependency trees"):
        udq.Corpus(nlp.make_doc("Ann left."))


def test_stanza_documents():
    stanza = pytest.importorskip("stanza")
    rows = [("IBM", "IBM", "PROPN", 2, "nsubj", 0, "S-ORG"), ("bought", "buy", "VERB", 0, "root", 4, "O"), ("it", "it", "PRON", 2, "obj", 12, "O")]  # fmt: skip
    keys = ("text", "lemma", "upos", "head", "deprel", "start_char", "ner")
    words = [dict(zip(keys, row, strict=True), id=n, end_char=row[5] + len(row[0])) for n, row in enumerate(rows, 1)]
    [match] = udq.Corpus(stanza.Document([words], "IBM bought\n it")).match("?s[ent=ORG] nsubj buy dobj ?o")
    assert (match.sentence.text, match.sentence.doc, match["o"].start_char) == ("IBM bought it", "0", 12)


def test_the_component():
    spacy = pytest.importorskip("spacy")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("udq", config={"min_score": 0.3})
    text = "Cats slept.\n\nMicrosoft said it completed  the acquisition of the mill."
    merged, saved = nlp(text), spacy.tokens.Doc(nlp.vocab).from_bytes(nlp(text).to_bytes())
    with merged.retokenize() as retokenizer:
        retokenizer.merge(merged[2:4])
    joined = spacy.tokens.Doc.from_docs([nlp("Oh."), nlp(text)])
    for doc in (merged, saved, joined, *nlp.pipe([text] * 2), *nlp.pipe([text] * 2, n_process=2, batch_size=1)):
        assert [frame.verb for frame in doc._.frames] == ["sleep", "say", "complete", "acquire"]
        buyer, bought = doc._.frames[-1].token._.frame.args
        assert (buyer.referent.text, buyer.name, bought.span.text) == ("Microsoft", "Microsoft", "the mill")
        assert doc[0]._.frame is None
