"""Random patterns and rules, sound or damaged, and what must hold for any of them."""

import re
from contextlib import suppress
from pathlib import Path

import udq

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "examples/sample.conllu"

_DOCS = (ROOT / "docs/language.md").read_text(encoding="utf-8")
_PATTERNS = [text.replace("\\|", "|") for text in re.findall(r"(?m)^\| `(.+?)` \|", _DOCS)]
_PATTERNS += [stored.text for stored in udq.stored_patterns()]
_FILES = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("patterns/**/*.udq"))]
_PARAGRAPHS = [part for text in _FILES for part in text.split("\n\n") if "{" in part or "=>" in part]
_TOKEN = re.compile(r"\??\w+|\s+|.")
_ODD = [*"\0\r\t\n\\\"'/#@$?!*+|,;:.=<>-_~()[]{}\xa0\xad\u0130\u0301\u200b\u2013\u2018\u2019\u201c\u201d\u2028\u2192\ufeff\udc80²٣ß😀", "9" * 30]  # fmt: skip

# A name in capitals between % stands for one of its choices.
_GRAMMAR = {
    "BLOCK": ["%STATEMENT%", "%STATEMENT%", "%STATEMENT%; %BLOCK%", "?a %EDGE% ?b\n%BLOCK%"],
    "STATEMENT": [
        *["%CLAUSE%", "%NODE% %EDGE% %NODE%"] * 3, "%NODE%", "%NODE% %ORDER% %NODE%", "%NODE% %EDGE% %NODE% %EDGE% %NODE%",
        "%NAME%.%KEY% %IS% %NAME%.%KEY%", "%NAME%.%TEST%", "meta.%META% %IS% %VALUE%",
        "not { %BLOCK% }", "optional { %BLOCK% }", "{ %BLOCK% } or { %BLOCK% }", "{ %STATEMENT% }",
    ],
    "CLAUSE": ["%VERB%", "%NODE% %ROLE% %VERB%", "%VERB% %SLOT%", "%ROLE% %VERB% %SLOT% %SLOT%"],
    "SLOT": ["%ROLE%", "%ROLE% %NODE%", "(%ROLE% %NODE%)?", "(%ROLE%)?", "!%ROLE%", "!%ROLE% %NODE%"],
    "VERB": ["V", "V", "V2", "sell", "V2:say", "buy|like", "take_over", "sell_", "_up", "V:_", "V[%TEST%]", "sell[%TEST%]"],
    "ROLE": ["nsubj", "dobj", "obj|iobj", "obl", "obl:for", "nmod:to", "ccomp"],
    "NAME": ["?a", "?a", "?b", "?b", "?c", "?_x", "V", "?V2", "?_", "?1", "?file", "?pattern", "?text", "?sent_id", "?é"],
    "NODE": ["%NAME%", "%NAME%", "%NAME%", "_", "%NAME%[%TEST%]", "_[%TEST%, %TEST%]", "%QUOTED%"],
    "QUOTED": ['"tea"', '"green hill"', '" "', '"_"', '"."', r'"\""', '"("', '"İ"'],
    "TEST": ["%KEY%%IS%%VALUE%"] * 3 + ["upos%IS%NOUN|VERB", "score>=0.5", "score!=1", "via%IS%passive", "deprel%IS%%LABEL%"],
    "KEY": [
        "id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc", "word", "base", "name", "ent", "verb",
        "particle", "via", "kind", "negated", "score", "Number", "Number[psor]", "feats.X", "misc.SpaceAfter", "misc.X[y]", "meta.genre", "FORM",
    ],
    "META": ["genre", "text", "file", "doc_id", "sent_id", "meta::x", "a.b-c"],
    "IS": ["=", "=", "!="],
    "VALUE": ["tea", "sell", "_", "2", "0.5", "*", ":*", "a:*", "-", "news", "%QUOTED%", "%REGEX%", "%REGEX%", "%VALUE%|%VALUE%"],
    "REGEX": ["/.*/", "/s.*d/i", "/a|/", "/(a*)*b/", r"/\w{2,9}/", r"/\//", "/(?x)a#/", "/a)(b/", "/[^a]+$/", r"/(?-u:\xff)/"],
    "EDGE": ["->", "->", "-[%LABEL%]->", "-[%LABEL%]%REPEAT%->", "=[%LABEL%]=>", "=[%LABEL%]%REPEAT%=>"],
    "LABEL": ["nsubj", "obj", "conj", "amod", "*", "*", "nsubj:*", "obl:for", "%REGEX%", "%LABEL%|%LABEL%"],
    "REPEAT": ["+", "*", "{2}", "{0,1}", "{0,}", "{2,999}", "{999}"],
    "ORDER": ["<", "<<", "<2<", "<2..<", "<0..3<", "<9999<"],
    "RULES": ["%RULE%", "%RULE%\n%RULES%", "repeat {\n%RULE%\n}", "$own = %VALUE%\n?a[form=$own]; %RULE%"],
    "RULE": ["?a %LINK% ?b => %CONCLUSION%", "?a %LINK% ?b; %STATEMENT% => %CONCLUSION%, %CONCLUSION%"],
    "LINK": ["%EDGE%", "%ORDER%", "~[subject]~>", "~[obj|nsubj]%REPEAT%~>"],
    "CONCLUSION": ["?a ~[%ROLE%]~> ?b", "?b ~[%ROLE%]~> ?a", "?a ~[%ROLE%]~> ?a", "?a[verb=%VALUE%]", "?b[via=passive]", "?a[is=negated]", "?a", "?a ~[particle]~> ?b"],
}  # fmt: skip


def generated(rng, symbol="BLOCK"):
    return re.sub(r"%([A-Z]+)%", lambda found: generated(rng, found[1]), rng.choice(_GRAMMAR[symbol]))


def mutated(rng, text):
    tokens = _TOKEN.findall(text)
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(tokens))
        others = _TOKEN.findall(rng.choice(_PATTERNS))
        new = rng.choice([[], [rng.choice(_ODD)], [rng.choice(others)], others, tokens[start : start + 3] * 2])
        tokens[start : start + rng.choice([0, 1, 1, 3])] = new
    return "".join(tokens)


def random_pattern(rng):
    if rng.random() < 0.5:
        return generated(rng)
    return mutated(rng, rng.choice([generated(rng), rng.choice(_PATTERNS), rng.choice(_PATTERNS)]))


def random_file(rng):
    """Of rules, or of stored patterns."""
    return rng.choice(
        [generated(rng, "RULES"), mutated(rng, rng.choice([generated(rng, "RULES"), *rng.sample(_PARAGRAPHS, 2)]))]
    )


def check_pattern(pattern, **options):
    """Whether it compiled."""
    try:
        matches = udq.Corpus(SAMPLE, jobs=1, **options).match(pattern)
    except udq.UdqError as error:
        assert str(error)
        if isinstance(error, udq.PatternError):
            assert 0 <= error.offset <= len(error.pattern)
        return False
    with suppress(udq.LimitError):
        count = matches.count()
        assert len(matches.to_polars()) == count
        assert "steps" in matches.explain()
    return True


def check_file(text, path):
    path.write_bytes(text.encode(errors="surrogateescape"))
    return check_pattern("?s nsubj V (obj ?o)?", rules=path) | check_pattern(path)
