import gzip
import io
from pathlib import Path

import pytest
import udapi
from trees import conllu
from udtools import Validator

import udq
from udq.reading import chunks, stream

EXAMPLES = Path(__file__).parent.parent / "examples"
NOMINAL = "IBM/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/0/root of/ADP/5/case Lotus/PROPN/3/nmod"
PASSIVE = "Lotus/PROPN/3/nsubj:pass was/AUX/3/aux:pass/be sold/VERB/0/root/sell for/ADP/5/case cash/NOUN/3/obl @/ADP/7/case noon/NOUN/3/obl"
ODD = (
    "\ufeff# text = Zoe\u0308's sale\n#odd comment \n1-2\tZoe\u0308's\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "1\tZoe\u0308\tZoe\u0308\tPROPN\t_\t_\t3\tnmod:poss\t3:nmod:poss|3.1:dep\tK=a=b|Zoe\u0308\t\n"
    "2\t's\t's\tPART\t_\t_\t1\tcase\t1:case\t_\n3\tsale\tsale\tNOUN\t_\t_\t0\troot\t0:root\t_\n"
    "3.1\tx\tx\tX\t_\t_\t_\t_\t3:dep\t_\n\n\n# the end"
)


def enriched(path, ud=2, **options):
    udq.Corpus(path, **options).enrich(out := io.BytesIO(), ud=ud)
    return out.getvalue()


def column(data, index):
    return [line.split("\t")[index] for line in data.decode().splitlines() if "\t" in line]


def without_deps_and_misc(data):
    return [(line.split(b"\t")[:8], line.split(b"\t")[10:], line.endswith(b"\r")) for line in data.split(b"\n")]


def test_arcs_go_into_deps_and_their_origin_into_misc(write):
    data = enriched(write(conllu(NOMINAL, PASSIVE)))
    assert column(data, 8)[:5] == ["3:nmod:poss|3:nsubj", "1:case", "0:root", "5:case", "3:nmod|3:obj"]
    assert column(data, 8)[5::2] == ["3:nsubj:pass|3:obj", "0:root", "3:obl|3:obl:for", "3:obl"]
    assert column(data, 9)[:6:2] == [
        "SpaceAfter=No|UdqArcs=3:nsubj@nominal",
        "UdqVerb=acquire",
        "UdqArcs=3:obj@nominal",
    ]


def test_ud1_labels(write):
    assert column(enriched(write(conllu(PASSIVE)), ud=1), 8)[:5:4] == ["3:dobj|3:nsubj:pass", "3:nmod:for|3:obl"]


@pytest.mark.parametrize("text", [ODD, ODD.replace("\n", "\r\n"), conllu(NOMINAL).strip()])
def test_all_else_survives_byte_for_byte(write, text):
    data = enriched(write(text))
    assert b"UdqArcs" in data
    assert without_deps_and_misc(data) == without_deps_and_misc(text.encode())
    for index in (8, 9):
        for old, new in zip(column(text.encode(), index), column(data, index), strict=True):
            assert old == "_" or set(old.split("|")) <= set(new.split("|"))
    assert enriched(write(data)) == data


def test_a_broken_sentence_is_reported_and_copied(write):
    broken, problems = b"1\tcaf\xe9\tbroken\n\n", []
    data = enriched(write(broken + conllu(NOMINAL).encode()), on_problem=problems.append)
    assert (data, len(problems)) == (broken + enriched(write(conllu(NOMINAL))), 1)


def test_enriching_again_replaces_what_was_added(write):
    path = write(conllu(NOMINAL, PASSIVE))
    assert enriched(write(enriched(path)), ud=1, labeler="none") == enriched(path, ud=1, labeler="none")


def test_the_output_is_valid_and_has_the_same_frames(write, monkeypatch):
    sources = [EXAMPLES / "corpus", EXAMPLES / "library.conllu"]
    path = write(data := enriched(sources))
    before, after = (udq.Corpus(source).frames().to_polars().drop("file", "line") for source in (sources, path))
    assert before.equals(after)
    assert enriched(path) == data
    assert Validator(lang="en", level=2, output=None).validate_files([str(path)]).passed()
    monkeypatch.setattr(stream, "BATCH_BYTES", 3000)
    monkeypatch.setattr(chunks, "HEAD_BYTES", 2000)
    assert enriched(sources) == data


def test_udapi_reads_the_arguments_of_a_noun(write):
    document = udapi.Document()
    document.from_conllu_string(enriched(write(conllu(NOMINAL))).decode())
    arcs = {(dep["parent"].form, dep["deprel"], node.form) for node in document.nodes for dep in node.deps}
    assert {("acquisition", "nsubj", "IBM"), ("acquisition", "obj", "Lotus")} <= arcs


def test_several_files_go_into_one_or_into_a_folder(write, run, tmp_path):
    first = write(conllu(NOMINAL).strip(), "in/a.conllu")
    write(gzip.compress(f"\ufeff{conllu(NOMINAL)}".encode()), "in/sub/a.conllu.gz")
    one = enriched(first)
    assert enriched([tmp_path / "in", first]) == (one + b"\n\n") * 2 + one
    assert run("enrich", tmp_path / "in", "-o", f"{tmp_path}/out/") == (0, "", "")
    assert (tmp_path / "out/a.conllu").read_bytes() == one
    assert one in gzip.decompress((tmp_path / "out/sub/a.conllu.gz").read_bytes())
    assert run("enrich", "-", stdin=first.read_bytes()) == (0, one.decode(), "")


def test_the_input_is_never_written_over(write, tmp_path):
    path = write(conllu(NOMINAL))
    (tmp_path / "link").symlink_to(path)
    for target in (path, tmp_path / "link", tmp_path):
        with pytest.raises(udq.OutputError, match="part of the input"):
            udq.Corpus(path).enrich(target)
    assert path.read_text() == conllu(NOMINAL)


def test_a_failure_leaves_no_half_file(write, run, tmp_path):
    cut_off = write(gzip.compress(conllu(*[NOMINAL] * 50).encode())[:-20], "cut.conllu.gz")
    good, target = write(conllu(NOMINAL)), write("what was there", "out.conllu")
    utf16 = write(conllu(NOMINAL).encode("utf-16"))
    for bad in (cut_off, utf16, tmp_path / "missing.conllu"):
        assert run("enrich", good, bad, "-o", target)[0] == 2
        assert (target.read_text(), set(tmp_path.iterdir())) == ("what was there", {cut_off, utf16, good, target})


def test_enhanced_edges_see_ud2_labels_in_ud1_output(write):
    corpus = udq.Corpus(write(enriched(write(conllu(PASSIVE)), ud=1)))
    assert corpus.match("?v =[obl:for]=> ?x; ?v =[obj]=> ?o").count() == 1
