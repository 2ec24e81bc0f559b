"""Parses patterns and rule files."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, cast

from lark import Lark, Token, Transformer, Tree, UnexpectedInput, lexer, v_args
from lark.exceptions import VisitError
lazy import polars as pl

from udq import resources
from udq.errors import PatternError
from udq.language import limits, syntax, vocabulary
from udq.language.clauses import Group, Term, as_node, bare_term, build_clause
from udq.language.mistakes import syntax_error
from udq.language.pasted import cleaned, original_offsets
from udq.language.syntax import Block, Chain, Edge, Layer, Named, Node, Range, Regex, Repeat, Rule, Test

Values = tuple[str | Regex, ...]
WordLists = dict[str, Values]

_IN_OTHER_QUOTES = re.compile(r"['\u2018\u2019\u201a«»]\w.*['\u2018\u2019«»]").fullmatch
_LAYERS: dict[str, Layer] = {"TREE": "tree", "ENHANCED": "enhanced", "LINK": "link"}


def parse_pattern(text: str) -> Block:
    return cast(Block, _parse(text, "pattern"))


def parse_stored(text: str) -> tuple[Named, ...]:
    return cast(tuple[Named, ...], _parse(text, "stored"))


def parse_rules(text: str, word_lists: WordLists) -> list[Rule | Repeat]:
    """The lists that the text defines are added to `word_lists`, for later files."""
    return cast(list[Rule | Repeat], _parse(text, "rules", word_lists))


@contextmanager
def errors_in(text: str, file: str | None = None) -> Iterator[None]:
    """Gives the errors raised inside the text that they point into."""
    try:
        yield
    except PatternError as error:
        error.pattern, error.file = text, file
        raise


@cache
def _parser() -> Lark:
    """Where interegular is installed, Lark would spend 0.2 s of every start on a check that a test makes."""
    checks, lexer.has_interegular = lexer.has_interegular, False
    try:
        return Lark(resources.GRAMMAR.read_text(encoding="utf-8"), parser="lalr", start=["pattern", "stored", "rules"])
    finally:
        lexer.has_interegular = checks


def _parse(text: str, start: str, word_lists: WordLists | None = None) -> object:
    with errors_in(text):
        limits.check_length(text, is_file=start != "pattern")
        limits.check_size(tree := _tree(text, start))
        try:
            return _Builder(word_lists).transform(tree)
        except VisitError as error:
            raise error.orig_exc from None


def _tree(text: str, start: str) -> Tree[Token]:
    """Its offsets are those of the text as it was given."""
    if undecoded := re.search(r"[\0\ud800-\udfff]", text):
        raise PatternError("the text is not UTF-8; it may be UTF-16 or a Windows code page.", undecoded.start())
    plain = cleaned(text)
    offsets = range(len(text) + 1) if len(plain) == len(text) else original_offsets(text)
    try:
        tree = _parser().parse(f"{plain}\n" if start == "rules" else plain, start)
    except UnexpectedInput as error:
        advice, at = syntax_error(error, plain, in_rules=start == "rules")
        raise PatternError(advice, offsets[at]) from None
    for token in limits.tokens_of(tree):
        token.start_pos = offsets[_at(token)]
    return tree


def _at(token: Token) -> int:
    return token.start_pos or 0


def _text(token: Token) -> str:
    text = re.sub(r"\\(.)", r"\1", token[1:-1]) if token.type == "QUOTED" else str(token)
    return unicodedata.normalize("NFC", text)


def _regex(token: Token) -> Regex:
    body, _, flags = unicodedata.normalize("NFC", token[1:]).rpartition("/")
    source = f"^(?{flags}:{body})$"
    try:
        pl.select(pl.lit("").str.contains(body), anchored=pl.lit("").str.contains(source))
    except pl.exceptions.PolarsError as error:
        reason = re.findall(r"error: (.*)", str(error))[-1:] or ["it is too large"]
        raise PatternError(f"the regular expression is not valid: {reason[0].rstrip('.')}.", _at(token)) from None
    return Regex(source, str(token))


def _steps(token: Token | None) -> Range:
    if token is None or token in ("+", "*"):
        return syntax.ONE if token is None else Range(int(token == "+"), None)
    least, comma, most = token[1:-1].replace(" ", "").partition(",")
    return _range(least, most if comma else least, token)


def _distance(token: Token) -> Range:
    if token in ("<", "<<"):
        return syntax.ONE if token == "<" else syntax.ONE_OR_MORE
    least, _, most = token[1:-1].rpartition("..")
    return _range(str(max(int(least or 1), 1)), most, token)


def _range(least: str, most: str, token: Token) -> Range:
    if most and int(most) < max(int(least), 1):
        raise PatternError(f"{token} allows nothing; the upper limit comes last and is at least 1.", _at(token))
    return Range(int(least), int(most) if most else None)


def _label(token: Token, layer: Layer) -> str | Regex:
    if token.type == "REGEX" and layer != "link":
        return _regex(token)
    return _text(token) if layer == "link" else vocabulary.ud2_label(_text(token), _at(token))


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """One method for each rule of the grammar. `word_lists` is None outside rule files."""

    def __init__(self, word_lists: WordLists | None) -> None:
        super().__init__(visit_tokens=False)
        self._word_lists = word_lists

    def _as_tuple(self, *children: object) -> tuple[object, ...]:
        return children

    pattern = stored = block = labels = words = tests = _as_tuple

    def unnamed(self, *body: syntax.Statement) -> Named:
        return Named(None, body)

    def named(self, name: Token, *parts: Any) -> Named:
        return Named(name[1:], parts[:-1], _at(name), _at(parts[-1]) + 1)

    def absent(self, body: Block) -> syntax.Not:
        return syntax.Not(body)

    def optional(self, body: Block) -> syntax.Optional:
        return syntax.Optional(body)

    def either(self, *branches: Block) -> syntax.Or:
        return syntax.Or(branches)

    def clause(self, *items: Term | Group) -> syntax.Clause | Chain:
        return build_clause(list(items))

    def forbidden(self, term: Term) -> Term:
        if term.kind != "role":
            raise PatternError("! goes before a role, as in !dobj; see also V[negated=yes].", term.node.at - 1)
        return replace(term, is_forbidden=True)

    def group(self, *terms: Term) -> Group:
        return Group(list(terms))

    def chain(self, *parts: Any) -> Chain:
        return Chain(tuple(map(as_node, parts[::2])), tuple(map(self._connector, parts[1::2])))

    def edge(self, opening: Token, labels: tuple[Token, ...], repeat: Token | None) -> Edge:
        layer = _LAYERS[opening.type]
        if layer == "link":
            self._only_in_rules("links", _at(opening))
        return Edge(layer, tuple(_label(label, layer) for label in labels), _steps(repeat), _at(labels[0]))

    def any_edge(self) -> Edge:
        return Edge("tree", ("*",))

    def metadata(self, key: Token, operator: Token, values: Values) -> syntax.Metadata:
        return syntax.Metadata(vocabulary.checked_test(Test(_text(key), str(operator), values, _at(key))))

    def comparison(self, left: Token, operator: Token, right: Token | Values) -> syntax.Comparison | syntax.FieldTest:
        field = self._field(left)
        if isinstance(right, tuple):
            test = vocabulary.checked_test(Test(field.key, str(operator), right, field.at))
            return syntax.FieldTest(field.variable, test)
        if operator not in ("=", "!=") or "score" in (field.key, self._field(right).key):
            raise PatternError("words are compared with = or !=; for their order write ?a << ?b.", _at(operator))
        return syntax.Comparison(field, operator == "=", self._field(right))

    def term(self, word: Token | tuple[Token, ...], tests: tuple[Test, ...] | None) -> Term:
        tests = tests or ()
        if isinstance(word, tuple):
            return bare_term([_text(token) for token in word], tests, _at(word[0]))
        if word.type == "VARIABLE":
            return Term("node", Node(word[1:], tests, _at(word)), str(word))
        quoted = Test(vocabulary.QUOTED_WORD, "=", (" ".join(_text(word).lower().split()),), _at(word))
        return Term("node", Node(None, (quoted, *tests), _at(word)), str(word))

    def test(self, key: Token, operator: Token, values: Values) -> Test:
        return vocabulary.checked_test(Test(self._key(key, _at(key)), str(operator), values, _at(key)))

    def values(self, *tokens: Token) -> Values:
        # Each counts once, or lists of lists could double at every line.
        return tuple(dict.fromkeys(value for token in dict.fromkeys(tokens) for value in self._values(token)))

    def rules(self, *entries: Rule | Repeat | None) -> list[Rule | Repeat]:
        return [entry for entry in entries if entry]

    def word_list(self, name: Token, _: Token, values: Values) -> None:
        self._only_in_rules("word lists", _at(name))[str(name)] = values

    def rule(self, *parts: Any) -> Rule:
        return Rule(parts[:-1], parts[-1])

    def conclusions(self, *parts: Chain | Term) -> tuple[Chain, ...]:
        return tuple(Chain((as_node(part),), ()) if isinstance(part, Term) else part for part in parts)

    def repeat(self, *rules: Rule) -> Repeat:
        return Repeat(rules)

    def _connector(self, part: Edge | Token) -> Edge | syntax.Order:
        return part if isinstance(part, Edge) else syntax.Order(_distance(part))

    def _field(self, token: Token) -> syntax.Field:
        variable, _, key = token.removeprefix("?").partition(".")
        return syntax.Field(variable, vocabulary.checked_key(self._key(key, _at(token)), _at(token)), _at(token))

    def _key(self, key: str, at: int) -> str:
        if key == "is":
            self._only_in_rules("marks", at)
        return str(key)

    def _values(self, token: Token) -> Values:
        if token.type == "VALUE" and _IN_OTHER_QUOTES(token):
            advice = f'quote values with double quotes: "{token[1:-1]}". If the marks belong to it, write "{token}".'
            raise PatternError(advice, _at(token))
        if token.type != "LIST":
            return (_regex(token) if token.type == "REGEX" else _text(token),)
        word_lists = self._only_in_rules("word lists", _at(token))
        if token not in word_lists:
            raise PatternError(f"{token} is not defined.{vocabulary.did_you_mean(token, word_lists)}", _at(token))
        return word_lists[token]

    def _only_in_rules(self, what: str, at: int) -> WordLists:
        if self._word_lists is None:
            raise PatternError(f"{what} exist only in rule files; search frames with a clause.", at)
        return self._word_lists
