"""The Python interface."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

from udq.enrich.splice import enrich
from udq.errors import CorpusWarning, InputError, Problem, UdqError
from udq.frames.analysis import Setup
from udq.frames.user_rules import read_rules
from udq.lexicon.user import read_lexicon
from udq.matches import Frames, Matches
from udq.nominal.labeler import DEFAULT_MIN_SCORE, EmbeddedLabeler
from udq.output.files import Target
from udq.reading.bart import require_bart
from udq.reading.inputs import Input
from udq.reading.paths import find_files
from udq.reading.stream import Demand
from udq.search.patterns import Patterns, compile_patterns
from udq.search.scanner import Scanner
from udq.search.search import Search
from udq.search.selection import Selection

if TYPE_CHECKING:
    from conllu import TokenList

PathName = str | os.PathLike[str]
Source: TypeAlias = "PathName | TokenList"

LABELERS = ("embedded", "none")
GRAPHS = ("deps", "bart")


class Size(NamedTuple):
    sentences: int
    words: int


class Corpus:
    """CoNLL-U to search: files, folders, globs, `-` for standard input, or token lists of the `conllu` library.

    `labeler="none"` turns nominal frames off, and `min_score` is the least score of a noun's argument.
    `rules` and `lexicon` are files of your own. `graph="bart"` runs enhanced edges on BART's graph.
    A search goes on past what it cannot read, and calls `on_problem`; without that it warns.
    `on_progress` is called with the bytes read so far and in all, which is None for a pipe.
    """

    def __init__(
        self,
        sources: "Source | Iterable[Source]",
        *,
        labeler: str = LABELERS[0],
        min_score: float = DEFAULT_MIN_SCORE,
        rules: PathName | Iterable[PathName] = (),
        lexicon: PathName | Iterable[PathName] = (),
        graph: str = GRAPHS[0],
        on_problem: Callable[[Problem], object] | None = None,
        on_progress: Callable[[int, int | None], object] | None = None,
    ) -> None:
        for what, choice, choices in (("labeler", labeler, LABELERS), ("graph", graph, GRAPHS)):
            if choice not in choices:
                raise UdqError(f"there is no {what} {choice!r}; choose from {', '.join(choices)}")
        if not 0 <= min_score <= 1:
            raise UdqError(f"the least score must be from 0 to 1, not {min_score}")
        self._on_bart = graph == "bart"
        if self._on_bart:
            require_bart()
        rule_files, lexicon_files = _paths(rules), _paths(lexicon)
        self._setup = Setup(
            None if labeler == "none" else EmbeddedLabeler(min_score),
            read_rules(rule_files),
            {noun: found for path in lexicon_files for noun, found in read_lexicon(path).items()},
        )
        settings = [Input.of_file(path) for path in rule_files + lexicon_files]
        self._scanner = Scanner(list(_inputs(sources, on_problem)), on_problem or _warn, on_progress, settings)

    @property
    def files(self) -> list[str]:
        return [input_.name for input_ in self._scanner.inputs]

    def match(self, pattern: Patterns) -> Matches:
        """The matches of a pattern or `@name`, or in one pass, of several in a list or a dict by name.

        A mistake raises `PatternError` at once.
        """
        search = Search(compile_patterns(pattern, self._setup), self._setup, self._on_bart)
        return Matches(Selection(self._scanner, search))

    def frames(self) -> Frames:
        """Every frame."""
        search = Search(compile_patterns("V", self._setup), self._setup, shown_keys=frozenset(["verb"]))
        return Frames(Selection(self._scanner, search))

    def enrich(self, target: Target, *, ud: int = 2) -> None:
        """Writes the corpus with the frames' arcs in DEPS to a file, a folder or a binary stream."""
        if ud not in (1, 2):
            raise UdqError(f"the UD version is 1 or 2, not {ud!r}")
        enrich(self._scanner, self._setup, target, ud=ud, with_bart=self._on_bart)

    def check(self) -> Size:
        """Reads everything, reports each problem, and counts what is sound."""
        demand = Demand(checks_deps=True)
        sizes = list(self._scanner.map(lambda batch: (batch.sentence_count, batch.is_word.sum()), demand))
        return Size(sum(sentences for sentences, _ in sizes), sum(int(words) for _, words in sizes))


def _paths(paths: PathName | Iterable[PathName]) -> list[str]:
    return [os.path.expanduser(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]  # noqa: PTH111


def _inputs(sources: "Source | Iterable[Source]", on_problem: Callable[[Problem], object] | None) -> Iterator[Input]:
    is_one = (
        isinstance(sources, str | os.PathLike) or not isinstance(sources, Iterable) or hasattr(sources, "serialize")
    )
    listed: Iterable[Any] = [sources] if is_one else cast(Iterable[Any], sources)
    for are_paths, run in groupby(listed, key=lambda source: isinstance(source, str | os.PathLike)):
        if not are_paths:
            yield Input.of_bytes("<token lists>", "".join(map(_serialized, run)).encode(errors="surrogatepass"))
            continue
        for path in run:
            try:
                yield from map(Input.of_file, find_files(os.fspath(path)))
            except InputError as error:
                if not on_problem:
                    raise
                on_problem(error.problem)


def _serialized(tokens: "TokenList") -> str:
    if not hasattr(tokens, "serialize"):
        raise UdqError(f"a corpus is made of paths or conllu token lists, not of {type(tokens).__name__}")
    return tokens.serialize()


def _warn(problem: Problem) -> None:
    warnings.warn(str(problem), CorpusWarning, stacklevel=2)
