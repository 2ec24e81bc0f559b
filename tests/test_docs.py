"""Every example in the docs, run."""

import inspect
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import polars as pl
import pytest

import udq
from udq.cli import commands

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
RAW_TEXT = re.compile('examples/news|--text|text=|spacy|--like|nominalize|paraphrase[ (]"')


def rows_with(*titles):
    """Those cells of each table that has these columns."""
    for table in re.findall(r"(?m)(?:^\|.*\n)+", TEXT):
        head, _, *rows = [re.split(r"(?<!\\)\|", line) for line in table.splitlines()]
        if set(titles) <= set(head := [title.strip() for title in head]):
            yield from ([row[head.index(title)].strip(" `").replace("\\|", "|") for title in titles] for row in rows)


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", TEXT)


def finds(pattern):
    matches = udq.Corpus(ROOT / "examples/sample.conllu").match(pattern)
    return "; ".join(" ".join(word.form if word else "-" for word in match.values()) for match in matches)


@pytest.fixture
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("pattern", "expected"), list(rows_with("Pattern", "Finds")))
def test_patterns(pattern, expected):
    assert finds(pattern) == expected


@pytest.mark.parametrize(("pattern", "advice"), list(rows_with("Mistake", "The message has")))
def test_mistakes(pattern, advice):
    with pytest.raises(udq.PatternError, match=re.escape(advice)):
        finds(pattern)


@pytest.mark.parametrize("line", [line for block in blocks("sh") for line in re.findall(r"(?m)^udq .*", block)])
def test_commands(beside_the_examples, run, line, request):
    if RAW_TEXT.search(line):
        request.getfixturevalue("with_parser")
    if "bart" in line and not find_spec("pybart"):
        pytest.skip("needs the extra bart")
    code, out, err = run(*shlex.split(line)[1:])
    assert (code, err) == (0, "udq: searching for: ?buyer nsubj acquire dobj ?target\n" if "--like" in line else "")
    assert not re.search('--explain|--text|--gold|nominalize|paraphrase "', line) or out in blocks("text")


@pytest.mark.filterwarnings("ignore::DeprecationWarning:torch")  # spaCy imports it if it is there.
@pytest.mark.parametrize("code", blocks("python"))
def test_python(beside_the_examples, code, request):
    if RAW_TEXT.search(code):
        request.getfixturevalue("with_parser")
    exec(code, names := {})
    results = udq.Match | udq.Triple | udq.Paraphrase | udq.Nominalization
    assert any(isinstance(one, results) or (isinstance(one, pl.DataFrame) and len(one)) for one in names.values())


def test_the_table_and_picture_of_acquisitions(beside_the_examples, with_parser):
    subprocess.run([sys.executable, "examples/acquisitions.py", "examples/news"], check=True, capture_output=True)
    rows = Path("acquisitions.csv").read_text().splitlines()
    assert rows[:2] == ["buyer,target,status,mentions", "Norvik Industries,Halden Marine,done,2"]
    assert {"Orbit Foods,Tessel Bakeries,denied,1", "Brightway Holdings,Orbit Foods,planned,1"} <= set(rows)
    assert "Halden Marine" in Path("acquisitions.svg").read_text()


def test_files(write):
    [stored], [rules] = blocks("udq"), blocks("udq-rules")
    assert udq.Corpus(ROOT / "examples/sample.conllu", rules=write(rules)).match(f"@{write(stored)}").count() == 3


def test_every_command_and_option_is_documented():
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    for name, command in commands.udq.commands.items():
        assert f"`udq {name}" in page
        assert all(f"`{flag}" in page for option in command.params for flag in option.opts if flag.startswith("-"))


@pytest.mark.parametrize("name", udq.__all__)
def test_every_public_name_is_documented(name):
    public = getattr(udq, name)
    members = [member for member in dir(public) if member[0] != "_" and inspect.isfunction(getattr(public, member))]
    own = [member for member in members if getattr(public, member).__module__.startswith("udq.")]
    code = " ".join(re.findall(r"(?s)```.*?```|`.*?`", TEXT))
    assert [word for word in (name, *own) if not re.search(rf"\b{word}\b", code)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).is_file()
        if not anchor:
            continue
        headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text(encoding="utf-8"))
        assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]
