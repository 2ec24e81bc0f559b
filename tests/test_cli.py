import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from trees import conllu

EXAMPLES = Path(__file__).parent.parent / "examples/corpus"
NOMINAL = "IBM/PROPN/3/nmod:poss 's/PART/1/case acquisition/NOUN/0/root of/ADP/5/case Lotus/PROPN/3/nmod"
REPORTED = "IBM/PROPN/2/nsubj said/VERB/0/root/say it/PRON/4/nsubj acquired/VERB/2/ccomp/acquire Lotus/PROPN/4/obj"


def test_the_main_job_on_the_example_corpus(run):
    code, out, err = run("match", "nsubj acquire dobj", EXAMPLES, "--format", "jsonl")
    matches = [json.loads(line) for line in out.splitlines()]
    expected = [f"nouns-{n}" for n in range(1, 7)] + ["spacy-labels-1", "spacy-labels-2"]
    expected += [f"verbs-{n}" for n in sorted([*range(1, 14), 7])]
    assert (code, err, [match["sent_id"] for match in matches]) == (0, "", expected)


def test_a_line_of_matches(run):
    _, out, _ = run("match", "?s nsubj acquire (obl ?x)?", "-", "--format", "jsonl", stdin=conllu(REPORTED).encode())
    s = {
        "id": 3,
        "form": "it",
        "lemma": "it",
        "upos": "PRON",
        "text": "it",
        "span": [3, 3],
        "name": "IBM",
        "referent": 1,
    }
    v = {"id": 4, "form": "acquired", "lemma": "acquire", "upos": "VERB", "text": "acquired", "span": [4, 4]}
    v |= {"name": "acquire", "referent": None, "verb": "acquire", "particle": None, "via": "active"}
    assert json.loads(out) == {
        "file": "-",
        "line": 1,
        "sent_id": "s1",
        "text": "IBM said it acquired Lotus",
        "captures": {"s": s, "V": v | {"negated": False, "score": 1.0}, "x": None},
    }


def test_a_line_of_frames(run, write):
    frame = json.loads(run("frames", write(conllu(NOMINAL)), "--format", "jsonl")[1])
    expected = {
        "sent_id": "s1",
        "id": 3,
        "form": "acquisition",
        "verb": "acquire",
        "particle": None,
        "via": "nominal",
    }
    assert frame.items() >= expected.items()
    assert [(a["role"], a["id"], a["text"]) for a in frame["args"]] == [
        ("nsubj", 1, "IBM"),
        ("obj", 5, "Lotus"),
    ]
    assert all(0.5 < argument["score"] <= frame["score"] <= 1 for argument in frame["args"])


def test_text_output(run):
    stdin = conllu(REPORTED).encode()
    assert run("match", "nsubj acquire dobj", "-", stdin=stdin)[1].splitlines() == [
        "-:1: IBM said it acquired Lotus",
        "    nsubj=it (= IBM)  V=acquired [acquire, active]  dobj=Lotus",
    ]
    assert run("frames", "-", "--limit", 1, stdin=stdin)[1].splitlines()[1:] == [
        "    said [say, active]  nsubj=IBM  ccomp=it acquired Lotus"
    ]
    assert "said \x1b[36m\x1b[1mit\x1b[0m " in run("match", "nsubj acquire", "-", "--color", "always", stdin=stdin)[1]


def test_a_corpus_cannot_command_the_terminal(run):
    out = run("match", "?x", "-", stdin=conllu("\x1b[2J/X/0/root").encode())[1]
    assert "[2J" in out
    assert "\x1b" not in out


def test_exit_codes(run, write, tmp_path):
    good, broken = write(conllu(NOMINAL)), write(conllu(NOMINAL, REPORTED.replace("/4/obj", "/9/obj")))
    assert run("match", "acquire", good, "--count") == (0, "1\n", "")
    assert run("match", "acquire", good, "--count", "--labeler", "none") == (1, "0\n", "")
    report = f"{broken}:15: HEAD 9 is beyond the last word, 5\n"
    assert run("match", "acquire", broken, good, "--count") == (2, "2\n", report)
    assert run("check", broken) == (2, "sentences: 1, words: 5, problems: 1\n", report)
    assert run("check", good)[0] == 0
    assert run("frames", tmp_path / "gone", good, "--count") == (
        2,
        "1\n",
        f"{tmp_path}/gone: no such file or folder\n",
    )
    code, out, err = run("match", "nsubj acquired", good)
    assert (code, out, err.splitlines()[1:]) == (2, "", ["  nsubj acquired", "        ^"])


def test_silence_on_a_closed_pipe(write):
    command = [sys.executable, "-m", "udq", "match", "?word", write(conllu(REPORTED) * 2000)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_progress_shows_at_a_terminal(write):
    import termios

    script = "from udq.cli import main, terminal; terminal._SECONDS_BEFORE_PROGRESS = 0; main.main()"
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    done = subprocess.run(
        [sys.executable, "-c", script, "frames", EXAMPLES, "--count"], stdout=subprocess.PIPE, stderr=terminal
    )
    assert b"%|" in os.read(screen, 4096)
    assert done.stdout.strip().isdigit()
    os.close(screen)
    os.close(terminal)


def test_an_empty_corpus_is_said_to_be_so(run, write):
    assert run("match", "V", write("")) == (1, "", "udq: The corpus has no sentence.\n")
