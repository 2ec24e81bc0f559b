"""From a sentence with marked words to the smallest pattern that links them."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

import networkx as nx

from udq.errors import PatternError, UdqError
from udq.language.parser import errors_in
from udq.language.vocabulary import PREDICATE_NAME, ROLES
from udq.lexicon.suggestions import verb_meant
from udq.results.objects import Sentence
from udq.table.batch import item_value

MAX_CHARACTERS, MAX_MARKS = 2000, 12

_MARK = re.compile(r"\[([^\[\]]*)\]")
_NAMED = re.compile(r"\s*(?:\?(\w+)\s+|([^\W\d]\w*):\s*|([a-z]\w*)\s+)(?=\S)")
_LETTER_AS_NAME = re.compile(r"\[[b-z] ")
_NAMES_OF_ROLES = {"nsubj": "s", "obj": "o"}
# These start a phrase. So does "a" before a word in lower case, unless other names are letters too.
_NO_NAMES = {"the", "an", "this", "that", "these", "those", "my", "our", "your", "his", "her", "its", "their", "some"}
_HOW = 'mark words as in "[buyer IBM] acquired [target Lotus]"'
# A frame's arc is preferred to the tree's, since it also finds passives and nouns.
_COST = {"frame": 2, "tree": 3}


class Marked(NamedTuple):
    name: str | None
    start: int
    stop: int
    at: int
    """Its place in the example, brackets included."""


class Example(NamedTuple):
    written: str
    text: str
    marks: list[Marked]


def read_example(example: str) -> Example:
    if len(example) > MAX_CHARACTERS or example.count("[") > MAX_MARKS:
        raise UdqError(f"an example has at most {MAX_CHARACTERS:,} characters and {MAX_MARKS} marks")
    text, done, marks = "", 0, list[Marked]()
    with errors_in(example):
        if stray := re.search(r"[\[\]]", _MARK.sub(lambda found: " " * len(found[0]), example)):
            raise PatternError(f"this bracket has no partner; {_HOW}.", stray.start())
        for found in _MARK.finditer(example):
            name, words = _name_and_words(found[1], has_letters=bool(_LETTER_AS_NAME.search(example)))
            if not words or (name and name in (one.name for one in marks)):
                cause = f"two marks are called {name}; rename one" if words else f"these brackets are empty; {_HOW}"
                raise PatternError(f"{cause}.", found.start())
            text += example[done : found.start()]
            marks.append(Marked(name, len(text), len(text) + len(words), found.start()))
            text, done = text + words, found.end()
    return Example(example, text + example[done:], marks)


def _name_and_words(inside: str, *, has_letters: bool) -> tuple[str | None, str]:
    named = _NAMED.match(inside)
    if not named or named[3] in _NO_NAMES or (named[3] == "a" and inside[named.end()].islower() and not has_letters):
        return None, inside.strip()
    return named[1] or named[2] or named[3], inside[named.end() :].strip()


def pattern_for(example: Example, parsed: Iterable[Sentence]) -> str:
    sentences = list(parsed)
    if len(sentences) != 1:
        raise UdqError(f"an example is one sentence, and this was read as {len(sentences)}; {_HOW}")
    graph = sentences[0].to_networkx()
    names: dict[Any, str | None] = {}
    with errors_in(example.written):
        for mark in example.marks:
            if (head := _head(graph, mark)) in names:
                raise PatternError("this word is marked already.", mark.at)
            names[head] = mark.name
    return _Writer(graph, names or _main_arguments(graph)).pattern()


def _head(graph: nx.MultiDiGraph[Any], mark: Marked) -> Any:
    """The word of a mark that is nearest to the root."""
    inside = []
    for node, word in graph.nodes.items():
        start, stop = map(int, item_value(word["misc"], "TokenRange").split(":"))
        if start < mark.stop and stop > mark.start:
            inside.append(node)
    if not inside:
        raise PatternError("these brackets hold no word.", mark.at)
    tree = nx.subgraph_view(graph, filter_edge=lambda *arc: graph.edges[arc]["layer"] == "tree")
    return min(inside, key=lambda node: len(nx.ancestors(tree, node)))


def _main_arguments(graph: nx.MultiDiGraph[Any]) -> dict[Any, str | None]:
    """Where nothing is marked, those of the frame that has the most."""
    arguments = [
        [
            word
            for _, word, arc in graph.out_edges(node, data=True)
            if arc["layer"] == "frame" and "comp" not in arc["label"]
        ]
        for node in graph
    ]
    if not (most := max(arguments, key=len)):
        raise UdqError(f"the example has no verb with an argument; {_HOW}")
    return dict.fromkeys(most)


class _Arc(NamedTuple):
    head: Any
    word: Any
    label: str
    layer: str


def _linking_arcs(graph: nx.MultiDiGraph[Any], marked: list[Any]) -> list[_Arc]:
    """One word alone is linked with its predicate or head, unless it is a predicate or the root."""
    arcs = [_Arc(head, word, arc["label"], arc["layer"]) for head, word, arc in graph.edges(data=True)]
    arcs = sorted((arc for arc in arcs if arc.layer in _COST), key=lambda arc: -_COST[arc.layer])
    if len(marked) == 1:
        return [] if graph.nodes[marked[0]].get("via") else [arc for arc in arcs if arc.word == marked[0]][-1:]
    cheapest: nx.Graph[Any] = nx.Graph((arc.head, arc.word, {"weight": _COST[arc.layer], "arc": arc}) for arc in arcs)
    linked = nx.algorithms.approximation.steiner_tree(cheapest, marked, method="kou")
    return sorted(edge["arc"] for edge in linked.edges.values())


class _Writer:
    """A marked word may be any word. The words between them keep their lemmas."""

    def __init__(self, graph: nx.MultiDiGraph[Any], marked: dict[Any, str | None]) -> None:
        self._graph, self._marked = graph, marked
        self._arcs = _linking_arcs(graph, list(marked))
        alone = [node for node in marked if not self._arcs and graph.nodes[node].get("via")]
        predicates = alone or sorted({arc.head for arc in self._arcs if arc.layer == "frame"})
        self._predicates = {node: f"V{number}" if number > 1 else "V" for number, node in enumerate(predicates, 1)}
        self._names = self._predicates.copy()
        for node, name in marked.items():
            role = next((arc.label for arc in self._arcs if arc.word == node), "word")
            self._names.setdefault(node, f"?{name or self._unused(_NAMES_OF_ROLES.get(role, role))}")

    def pattern(self) -> str:
        clauses = [self._clause(node) for node in self._predicates]
        edges = [self._edge(arc) for arc in self._arcs if arc.layer == "tree"]
        return (
            "; ".join(clauses + edges)
            or f"{self._names[node := next(iter(self._marked))]}[upos={self._word(node)['upos']}]"
        )

    def _clause(self, node: Any) -> str:
        arcs = [arc for arc in self._arcs if arc.head == node and arc.layer == "frame"]
        subject = next((arc for arc in arcs if arc.label == "nsubj"), None)
        words = [f"{self._node(subject.word)} nsubj"] if subject else []
        words.append(self._predicate(node))
        for arc in sorted((arc for arc in arcs if arc is not subject), key=lambda arc: (arc.label != "obj", arc.word)):
            role = "dobj" if arc.label == "obj" else arc.label if re.fullmatch(r"\w+(:\w+)?", arc.label) else "obl"
            words.append(f"{role} {self._node(arc.word)}")
        return " ".join(words)

    def _predicate(self, node: Any) -> str:
        word, name = self._word(node), self._predicates[node]
        verb = "_".join(filter(None, (word["verb"], word["particle"])))
        tests = ["negated=yes"] * word["negated"]
        if node not in self._marked:
            if (
                re.fullmatch(r"[^\W\d_]+([-_][^\W\d_]+)*", verb)
                and verb not in (*ROLES, "not", "or")
                and not verb_meant(verb)
            ):
                name = f"{name}:{verb}" if len(self._predicates) > 1 else verb
            else:
                tests.insert(0, f"lemma={_value(word['lemma'])}")
        return f"{name}[{', '.join(tests)}]" if tests else name

    def _edge(self, arc: _Arc) -> str:
        """A phrase keeps its preposition, and a subject its copula."""
        edge = f"{self._node(arc.head)} -[{arc.label}]-> {self._node(arc.word)}"
        if arc.label == "nsubj" and self._unmarked_child(arc.head, "cop"):
            edge += f"; {self._node(arc.head)} -[cop]-> _"
        word = arc.word
        for label in ("case", "fixed"):
            if not (word := self._unmarked_child(word, label)) or word > arc.word:
                break
            edge += f" -[{label}]-> _[word={_value(self._word(word)['form'].lower())}]"
        return edge

    def _unmarked_child(self, node: Any, label: str) -> Any:
        children = (word for _, word, arc in self._graph.out_edges(node, data=True) if arc["label"] == label)
        return next((word for word in children if word not in self._marked), None)

    def _node(self, node: Any) -> str:
        if node in self._names:
            return self._names[node]
        lemma = self._word(node)["lemma"]
        self._names[node] = f"?{self._unused('_' + lemma)}"
        return f"{self._names[node]}[lemma={_value(lemma)}]"

    def _unused(self, wanted: str) -> str:
        name = re.sub(r"\W", "_", wanted)
        taken = {*self._marked.values(), *(one.removeprefix("?") for one in self._names.values())}
        return next(one for one in _numbered(name) if one not in taken and not PREDICATE_NAME.fullmatch(one))

    def _word(self, node: Any) -> dict[str, Any]:
        return self._graph.nodes[node]


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}{number}" for number in count(2))


def _value(text: str) -> str:
    return text if text.isalnum() else '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", text))
