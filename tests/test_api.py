"""The explorer's JSON API, on a real server."""

import io
import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from explored import NOMINAL, PATTERN, TEXT
from trees import conllu

import udq
from udq.budget import Budget
from udq.output.formats import MATCH_FORMATS

CROWD = " ".join(["a/X/0/root", *["b/X/1/dep"] * 150])
SLOW = "?a[upos=X] << ?b[upos=X] << ?c[upos=X]; not { ?a -> ?c }"


@pytest.fixture(scope="module", params=["text", "index"])
def folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "a.conllu").write_text(TEXT)
    (folder / "own.udq").write_text("@selling { ?s nsubj sell }")
    if request.param == "index":
        udq.Corpus(folder).index()
    return folder


@pytest.fixture(scope="module")
def address(serve, folder):
    return serve(folder, "--patterns", folder / "own.udq")


def fetch(address, path, headers={}, data=None, **values):  # noqa: B006
    try:
        response = build_opener(ProxyHandler({})).open(
            Request(f"{address}{path}?{urlencode(values, doseq=True)}", data, headers)
        )
    except HTTPError as error:
        response = error
    with response:
        body = response.read()
    return response.status, json.loads(body) if response.headers.get_content_type() == "application/json" else body


def written(results, format_):
    results.write(out := io.BytesIO(), format_)
    return out.getvalue()


@pytest.mark.parametrize(("offset", "limit"), [(0, 20), (20, 20), (40, 20), (45, 5), (99, 5), (0, 0), (0, 45)])
def test_a_page_has_the_records_of_jsonl_and_the_full_count(address, folder, offset, limit):
    status, page = fetch(address, "api/match", pattern=PATTERN, offset=offset, limit=limit)
    assert (status, page["total"]) == (200, 45)
    assert all("".join(text for text, _ in one.pop("pieces")) == one["text"] for one in page["matches"])
    lines = written(udq.Corpus(folder).match(PATTERN), "jsonl").splitlines()
    assert page["matches"] == list(map(json.loads, lines[offset : offset + limit]))


def test_a_mistake_has_its_position(address):
    status, answer = fetch(address, "api/match", pattern="?a -> ?b\n?s nsubj acquired")
    assert (status, answer["position"], answer["line"], answer["column"]) == (400, 18, 2, 10)
    assert "write acquire" in answer["error"]


@pytest.mark.parametrize(
    "values",
    [
        {"offset": -1},
        {"limit": 10**6},
        {"limit": "x"},
        {"min_score": 2},
        {"filter": "buyer"},
        {"filter": ["V.via=active", "V.via=passive"]},
        {"filter": "nobody.name=x"},
        {"pattern": ""},
    ],
)
def test_wrong_parameters(address, values):
    status, answer = fetch(address, "api/match", **{"pattern": PATTERN} | values)
    assert status == 400
    assert answer["error"]


def test_counts_and_filters_agree(address):
    facets = fetch(address, "api/facets", pattern=PATTERN)[1]["facets"]
    counts = {f"{one['field']}={bar['value']}": bar["count"] for one in facets for bar in one["values"][:3]}
    assert (
        counts.items() >= {"V.via=active": 40, "V.via=passive": 4, "V.via=nominal": 1, "buyer.name=Norvik": 30}.items()
    )
    assert all(fetch(address, "api/match", pattern=PATTERN, filter=one)[1]["total"] == counts[one] for one in counts)
    assert fetch(address, "api/match", pattern=PATTERN, filter=["V.via=passive", "buyer.name=Norvik"])[1]["total"] == 0
    assert fetch(address, "api/match", pattern=PATTERN, min_score=1)[1]["total"] == 44


def test_a_filter_on_a_field_that_is_no_text(address):
    totals = [
        fetch(address, "api/match", pattern=PATTERN, filter=one)[1]["total"]
        for one in ("V.negated=no", "buyer.id=5", "V.score=1")
    ]
    assert totals == [45, 4, 44]


def test_a_sentence_among_its_neighbours(address):
    [match] = fetch(address, "api/match", pattern=PATTERN, offset=1, limit=1)[1]["matches"]
    _, found = fetch(
        address,
        "api/sentence",
        **{key: match[key] for key in ("file", "line", "sent_id")},
        capture=["buyer 1 1 1", "x"],
    )
    assert (found["before"], found["after"]) == (
        ["Norvik acquired Firm0."],
        ["Norvik acquired Firm2.", "Norvik acquired Firm3."],
    )
    assert ">buyer<" in found["svg"]


def test_facts(address):
    _, found = fetch(address, "api/facts", pattern=PATTERN, filter="V.via=nominal")
    assert [(one["subject"], one["verb"], one["object"], one["count"]) for one in found["facts"]] == [
        ("IBM", "acquire", "Lotus", 1)
    ]
    assert fetch(address, "api/facts", limit=1)[1]["total"] > 45


def test_downloads(address, folder):
    matches = udq.Corpus(folder).match(PATTERN).where({"V.via": "passive"})
    for format_ in MATCH_FORMATS:
        found = fetch(address, "api/download/matches", pattern=PATTERN, filter="V.via=passive", format=format_)
        assert found == (200, written(matches, format_))
    for what, formats in fetch(address, "api/corpus")[1]["formats"].items():
        assert all(fetch(address, f"api/download/{what}", pattern=PATTERN, format=one)[0] == 200 for one in formats)


def test_no_request_names_a_file(address, folder, write):
    secret = write("@secret { ?s nsubj hidden_word }", "secret.udq")
    for pattern in (f"@{secret}", f" @{secret}:secret", f"@selling,@{secret}", f"@{folder}/own.udq"):
        status, answer = fetch(address, "api/match", pattern=pattern)
        assert (status, "no stored pattern" in answer["error"]) == (400, True)
    assert fetch(address, "api/match", pattern="@selling, @acquisitions")[1]["total"] == 46
    other = write(conllu(NOMINAL))
    assert fetch(address, "api/sentence", file=other, line=1, sent_id="s1")[0] == 400
    assert fetch(address, "%2e%2e/app.py")[0] == 404


def test_other_hosts_and_sites_are_refused(address):
    assert urlsplit(address).hostname == "127.0.0.1"
    assert fetch(address, "api/corpus", {"Host": "localhost:1"})[0] == 200
    assert (
        fetch(address, "api/corpus", {"Host": "corpus.example"})[0]
        == fetch(address, "", {"Host": "localhost.example"})[0]
        == 400
    )
    assert fetch(address, "api/corpus", {"Sec-Fetch-Site": "cross-site"})[0] == 403
    assert fetch(address, "", {"Sec-Fetch-Site": "cross-site"})[0] == 200


def test_pasted_text(address, with_parser):
    def post(text):
        return fetch(address, "api/text", {"Content-Type": "application/json"}, json.dumps({"text": text}).encode())

    first, second = post("Hello. IBM's acquisition of Lotus was a success.")[1]["sentences"]
    assert (first["frames"], second["frames"][0]["verb"]) == ([], "acquire")
    assert second["paraphrases"][0]["clause"] == "IBM acquires Lotus"
    assert post("word " * 5000)[0] == 400


def test_a_query_past_a_limit_is_stopped_while_others_go_on(serve, write):
    address = serve(write(conllu(*[CROWD] * 300, NOMINAL)), "--time-limit", 2)
    with ThreadPoolExecutor() as clients:
        slow = clients.submit(
            fetch,
            address,
            "api/match",
            pattern=SLOW,
            offset=10**9,
        )
        assert fetch(address, "api/match", pattern='"IBM" < ?x')[1]["total"] == 1
        assert slow.result() == (
            422,
            {"error": "the query was stopped after 2 seconds; narrow it, or raise --time-limit"},
        )
    status, answer = fetch(address, "api/match", pattern="?a[upos=X]; ?b[upos=X]; ?c[upos=X]; ?d[upos=X]")
    assert (status, "too many matches" in answer["error"]) == (422, True)


def test_a_budget_can_be_cancelled_under_way(corpus):
    budget = Budget()
    matches = corpus(NOMINAL, labeler=lambda nouns: budget.cancel() or []).match(PATTERN)
    with pytest.raises(udq.LimitError, match="cancelled"):
        budget.passed_to(udq.Matches.count)(matches)
    assert matches.count() == 0


def test_ctrl_c_stops_the_queries_under_way(write):
    command = [
        sys.executable,
        "-m",
        "udq",
        "serve",
        write(conllu(*[CROWD] * 3000)),
        "--port",
        "0",
        "--time-limit",
        "3600",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        address = server.stdout.readline().split()[3]
        with closing(HTTPConnection(urlsplit(address).netloc)) as slow:
            slow.request("GET", f"/api/match?{urlencode({'pattern': SLOW, 'offset': 10**11})}")
            assert fetch(address, "api/match", pattern="?x[id=151]")[0] == 200
            server.send_signal(signal.SIGINT)
            assert json.load(slow.getresponse()) == {"error": "the query was cancelled"}
        assert (server.stderr.read(), server.wait()) == ("", -signal.SIGINT)


def test_what_cannot_be_served(run, write, serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in run("serve", write(TEXT), "--port", taken.getsockname()[1])[2]
    assert "pipe" in run("serve", "-", "--port", 0, stdin=TEXT.encode())[2]
    assert "no sentence" in run("serve", write(""), "--port", 0)[2]
