"""Says what to do about a syntax error."""

import re
import unicodedata

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

_EDGE = "an edge is written ?a -[nsubj]-> ?b, ?a -> ?b for any label, or ?a =[nsubj]=> ?b for DEPS."

# What a word processor makes of the signs of the language, beside the dashes and arrows that the grammar takes.
_RETYPED = {"≠": "!=", "≤": "<=", "≥": ">=", "≪": "<<", "«": '<< or "', "»": '"', "…": "..", "\u2217": "*"}
_RETYPED |= dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")

# By the text at the error. The first that fits is taken.
_BY_TEXT = [
    (r'["“”]{2}', "the quotes are empty; put a word between them, or write _ for any word."),
    (r'["“”][^"“”\n]*(\n|$)', 'the quote is not closed; add a ".'),
    (r"['\u2018\u2019\u201a]|\w++['\u2019](?!\w)", 'quote words with double quotes, as in "Red Hat".'),
    (r"/[^/\n]*(\n|$)", "the regular expression is not closed; add a /."),
    (r"<-|←|-\w+->", _EDGE),
    (r">>?\s*[?_]", "put the earlier word first, as in ?a < ?b or ?a << ?b; an edge is written ?a -> ?b."),
    (r"@", "a stored pattern is used alone, as in @passives, and defined in a file, as in @name { … }."),
]

# By what the parser could have taken. The first that fits is taken.
_BY_EXPECTED = [
    ({"LABEL"}, "a label is expected, as in -[nsubj]-> or -[nsubj:*|obj]->."),
    ({"KEY"}, "a test is expected, as in [upos=NOUN, Number=Plur]."),
    ({"VALUE"}, 'a value is expected: a word, a "quoted text" or a /regular expression/.'),
    ({"OPERATOR"}, "= or != is expected, as in [upos=NOUN] or ?a.lemma = ?b.lemma."),
    ({"REPEAT"}, _EDGE),
    ({"RSQB", "COMMA"}, "close the tests with ], or put a comma before the next; quote a value with spaces."),
    ({"RSQB"}, "close the labels with ]; separate alternatives with |."),
    ({"QMARK"}, "an optional role ends in )?, as in (obl:from ?seller)?."),
    ({"RPAR"}, "close the optional role with )?, as in (obl:from ?seller)?."),
    ({"LBRACE", "NOT"}, "a statement is expected, such as: nsubj acquire dobj"),
    ({"LBRACE"}, "a block in braces is expected, as in not { ?v -[obj]-> _ }."),
]


def syntax_error(error: UnexpectedInput, text: str, *, in_rules: bool) -> tuple[str, int]:
    """The advice, and the offset that it is about."""
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    at = len(text.rstrip()) if at_end else error.pos_in_stream or 0
    assert isinstance(error, UnexpectedToken | UnexpectedCharacters)
    expected = set(error.interactive_parser.accepts())  # type: ignore[no-untyped-call]
    if re.fullmatch(r"\S+\.udq", text):
        return f"to use the patterns of a file, write @{text}.", 0
    if in_rules and at_end and "NOT" in expected:
        return "the rule is not finished; add => and its conclusion, as in => ?v ~[obj]~> ?o.", at
    return _advice(text[at:], expected), at


def _odd_character(character: str) -> str | None:
    named = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    plain = _RETYPED.get(character, unicodedata.normalize("NFKC", character))
    if plain != character and plain.isascii():
        return f"{character} ({named}) may have come from a word processor; write {plain}."
    return None if character.isprintable() or character.isspace() else f"{named} is invisible here; delete it."


def _advice(rest: str, expected: set[str]) -> str:
    if advice := rest and _odd_character(rest[0]):
        return advice
    for regex, advice in _BY_TEXT:
        if re.match(regex, rest):
            return advice
    if not rest.strip() and "RBRACE" in expected:
        return "a block is not closed; add a }."
    for terminals, advice in _BY_EXPECTED:
        if terminals <= expected:
            return advice
    if re.match(r"[-=~>]", rest):
        return f"{_EDGE} Put a ; between a clause and an edge."
    if re.match(r"\?(\W|$)", rest):
        return "a variable needs a name, as in ?s; write _ for any word."
    if "_SEP" not in expected:
        return 'a node is expected: ?name, _ or a "quoted word".' if "VARIABLE" in expected else "a word is expected."
    return f"{rest.split()[0] if rest.strip() else 'the end'} does not belong here; put a ; between statements."
