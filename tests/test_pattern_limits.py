"""Patterns at and past the limits. Those that took quadratic or exponential time would not end here."""

from pathlib import Path

import pytest
from random_patterns import SAMPLE

import udq
from udq.budget import Budget
from udq.table import pairs

WORDS = 40


def count(pattern, **options):
    return udq.Corpus(SAMPLE, **options).match(pattern).count()


def chain(length):
    return " ".join(["a/NOUN/0/root", *(f"a/NOUN/{head}/conj" for head in range(1, length))])


WITHIN = {
    "depth": ("?a;" + "not { ?a;" * 30 + "}" * 30, WORDS),
    "parts": ("?a;" + "not { ?a.form = x };" * 499, WORDS),
    "optionals": ("?a;" + "optional { ?a -> _ };" * 99, WORDS),
    "branches": ("?a;" + "{ ?a -> _ } or { ?a };" * 99, WORDS),
    "paths": ("?a" + " -[*]*-> _" * 99, WORDS),
    "values": ("?a[form=tea|" + "|".join(f"é{number}" for number in range(15_000)) + "]", 2),
    "regexes": ("?a[form=/tea/|" + "|".join(f"/{number}/" for number in range(99)) + "]", 2),
    "blank lines": ("?a" + "\n" * 99_000, WORDS),
    "comments": ("?a" + "\n#" * 49_000, WORDS),
}
PAST = {
    "length": ("?a;" * 40_000, "100,000 characters"),
    "depth": ("{" * 31 + "?a" + "}" * 31, "30 deep"),
    "great depth": ("{" * 20_000 + "?a" + "}" * 20_000, "30 deep"),
    "parts": ("V " * 1001, "1,000 nodes, roles"),
    "nodes": ("_;" * 101, "100 nodes"),
    "regexes": ("?a[form=" + "/a/|" * 101 + "a]", "100 regular expressions"),
    "regex size": ("?a[form=/((a{1000}){1000}){1000}/]", "size limit"),
    "regex depth": ("?a[form=/" + "(" * 300 + "a" + ")" * 300 + "/]", "nested"),
    "ways": ("?a;" + "{ ?a; optional { ?a -> ?b } } or { ?a };" * 30, "1,024 ways"),
    "references": ("@passives," * 9000 + "@passives", "two patterns are called"),
}


@pytest.mark.parametrize("name", WITHIN)
def test_within_the_limits(name):
    pattern, expected = WITHIN[name]
    assert count(pattern) == expected


@pytest.mark.parametrize("name", PAST)
def test_past_the_limits(name):
    pattern, message = PAST[name]
    with pytest.raises(udq.UdqError, match=message) as raised:
        count(pattern)
    assert len(str(raised.value)) < 600


def test_the_caret_stands_under_a_mistake_in_a_long_line():
    with pytest.raises(udq.PatternError) as raised:
        count("?a; " * 100 + "?a -> tea" + "; ?a" * 100)
    _, shown, caret = str(raised.value).splitlines()
    assert shown[caret.index("^") :].startswith("tea; ")


def test_the_limits_of_a_pattern_are_not_those_of_its_file(write):
    assert len(udq.stored_patterns(write("".join(f"@p{number} {{ ?a -> ?b }}\n" for number in range(600))))) == 600
    with pytest.raises(udq.PatternError, match="1,000,000 characters"):
        udq.stored_patterns(write("#" * 1_000_001))


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs a file without end")
@pytest.mark.parametrize("read", [udq.stored_patterns, lambda path: udq.Corpus(text="", rules=path)])
def test_a_huge_file_of_patterns_is_not_read_to_its_end(read):
    with pytest.raises(udq.InputError, match="at most 4,000,000 bytes"):
        read("/dev/zero")


def test_lists_of_lists_do_not_double(write):
    rules = "$a = like\n" + "$b = $a|$a\n$a = $a|$b\n" * 100 + "?v[base=$a] => ?v[verb=adore]"
    assert count("adore", rules=write(rules)) == 1


def test_a_regex_does_not_backtrack(corpus):
    assert corpus("a" * 5000 + "/X/0/root").match("?x[form=/(a*)*b/]").count() == 0


def test_wide_partial_matches_count_for_more(corpus):
    absent = "".join(f"; optional {{ ?a -[obj]-> ?o{number} }}" for number in range(58))
    counted = Budget(partial_matches=1000).passed_to(lambda pattern: corpus(chain(30)).match(pattern).count())
    assert counted("?a; ?b") == 30 * 29
    with pytest.raises(udq.LimitError):
        counted(f"?a; ?b{absent}")


def test_a_tree_that_is_too_deep_is_named_and_the_others_are_searched(corpus):
    problems = []
    assert corpus(chain(1026), chain(1025), on_problem=problems.append).match("?a").count() == 1025
    assert [(one.line, one.cause) for one in problems] == [(1028, "the word is over 1,024 arcs from the root")]


def test_paths_in_a_deep_tree(corpus, monkeypatch):
    assert corpus(chain(500)).match("?a -[conj]+-> ?b").count() == 500 * 499 // 2
    monkeypatch.setattr(pairs, "MAX_PATHS", 1000)
    with pytest.raises(udq.LimitError, match="limit its steps"):
        corpus(chain(500)).match("?a -[conj]+-> ?b").count()
