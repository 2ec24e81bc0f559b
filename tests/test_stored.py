import json
import re
from pathlib import Path

import pytest
from trees import conllu

import udq

EXAMPLES = Path(__file__).parent.parent / "examples/library.conllu"
CAPTURE = re.compile(r"\[(\w+) ([^]]+)]")
TREES = [
    "Ann/PROPN/2/nsubj sold/VERB/0/root/sell tea/NOUN/2/obj",
    "hot/ADJ/2/amod tea/NOUN/3/nsubj sells/VERB/0/root/sell",
]
FILE = """# About the file.

# Who sells what.
# example: [s Ann] sold [o tea]
@selling {
    ?s nsubj sell dobj ?o  # not a description
}

@adjectives { ?o -[amod]-> ?a }
"""


@pytest.fixture(scope="module")
def library_matches():
    return list(udq.Corpus(EXAMPLES).match(udq.stored_patterns()))


@pytest.mark.parametrize("pattern", udq.stored_patterns(), ids=lambda pattern: pattern.name)
def test_each_pattern_of_the_library_matches_its_examples(pattern, library_matches):
    assert pattern.description
    assert pattern.examples
    matches = list(udq.Corpus(EXAMPLES).match(f"@{pattern.name}"))
    assert matches == [match for match in library_matches if match.pattern == pattern.name]
    for example in pattern.examples:
        [match] = [match for match in matches if match.sentence.text == CAPTURE.sub(r"\2", example)]
        assert [(name, match[name].text) for name, _ in CAPTURE.findall(example)] == CAPTURE.findall(example)


def test_the_library_is_listed(run):
    code, out, _ = run("patterns")
    assert (code, [line.split()[0] for line in out.splitlines()]) == (0, [f"@{p.name}" for p in udq.stored_patterns()])
    assert len(out.splitlines()) >= 20


@pytest.mark.parametrize("saved", [FILE, "\ufeff" + FILE.replace("\n", "\r\n"), FILE.strip()])
def test_a_file_of_patterns(corpus, write, saved):
    path = write(saved, "my patterns.udq")
    selling, adjectives = udq.stored_patterns(path)
    assert (selling.name, selling.description, selling.examples) == (
        "selling",
        "Who sells what.",
        ("[s Ann] sold [o tea]",),
    )
    assert (adjectives.description, adjectives.text) == ("", "?o -[amod]-> ?a")
    found = [(match.pattern, list(match)) for match in corpus(*TREES).match(f"@{path}")]
    assert found == [("selling", ["s", "V", "o"]), ("adjectives", ["o", "a"])]
    assert corpus(*TREES).match(f"@{path}:adjectives,@sales,mergers").count() == corpus(*TREES).match(path).count() == 2


def test_what_is_shown_can_be_stored_again(run, write):
    shown = run("patterns", write(FILE, "a.udq"))[1]
    assert run("patterns", write(shown, "b.udq"))[1] == shown
    assert "# Who sells what." in shown


def test_a_file_may_be_one_bare_pattern(corpus, write):
    path = write("# Sellers.\n?s nsubj sell\n", "sellers.udq")
    assert [match.pattern for match in corpus(*TREES).match(f"@{path}")] == ["sellers", "sellers"]


def test_several_patterns_come_in_corpus_order(run, corpus):
    arguments = ["match", "-e", "?a[upos=ADJ]", "-e", "?s nsubj sell", "-", "--format", "jsonl"]
    lines = map(json.loads, run(*arguments, stdin=conllu(*TREES).encode())[1].splitlines())
    assert [(line["sent_id"], line["pattern"], list(line["captures"])) for line in lines] == [
        ("s1", "?s nsubj sell", ["s", "V"]),
        ("s2", "?a[upos=ADJ]", ["a"]),
        ("s2", "?s nsubj sell", ["s", "V"]),
    ]
    table = corpus(*TREES).match({"one": "?a[upos=ADJ]", "two": "?s nsubj sell"}).to_polars("pattern,a,s")
    assert table.rows() == [("two", None, "Ann"), ("one", "hot", None), ("two", None, "tea")]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("@a { V }\n\n@b { nsubj acquired }", "bad.udq, line 3, column 12: acquired is not the lemma"),
        ("@a { V }\n@a { V }", "bad.udq, line 2, column 1: the file has @a already"),
        ("@a { V ", "add a }"),
        ("# nothing\n", "a statement is expected"),
        ("V\n# caf\xe9".encode("latin-1"), "bad.udq:2: the text is not UTF-8"),
    ],
)
def test_mistakes_in_a_file(corpus, write, content, advice):
    with pytest.raises(udq.UdqError, match=re.escape(advice)):
        corpus().match(f"@{write(content, 'bad.udq')}")


def test_an_unknown_name_gets_a_suggestion(corpus):
    with pytest.raises(udq.UdqError, match="Did you mean acquisitions"):
        corpus().match("@aquisitions")
