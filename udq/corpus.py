"""The Python interface."""

import logging
import os
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from udq.adapting import Adapted, adapt
from udq.enrich.splice import enrich
from udq.errors import CorpusWarning, InputError, Problem, UdqError
from udq.evaluation.gold import read_gold
from udq.evaluation.guesses import with_guesses
from udq.evaluation.scores import Evaluation, evaluations
from udq.extras import require_extra
from udq.frames.analysis import Setup
from udq.frames.user_rules import read_rules
from udq.index.build import Builder, Indexed
from udq.index.catalogue import Catalogue
from udq.index.manifest import FOLDER
from udq.index.settings import Settings
from udq.info import Info, corpus_info
from udq.labelers.choice import BY_SIMILARITY, LABELERS, Choice
from udq.labelers.references import References
from udq.lexicon.user import read_lexicon
from udq.matches import Frames, Matches, Paraphrases, Triples
from udq.nominal.interface import Labeler
from udq.nominalizing.results import Nominalization, Nominalizer
from udq.output.files import Target
from udq.output.treebank import write_treebank
from udq.paraphrasing import results as paraphrasing
from udq.paraphrasing.search import DEFAULT_MIN_EVENT, ParaphraseSearch
from udq.places import Place, place_of
from udq.reading.formats import FORMATS
from udq.reading.inputs import Input
from udq.reading.paths import Listing
from udq.reading.rewriting import lines_in_ud2
from udq.reading.stream import Demand
from udq.results.objects import Sentence
from udq.search.patterns import Patterns, compile_patterns
from udq.search.scanner import Scanner, once
from udq.search.search import Search
from udq.search.selection import Selection
from udq.search.sentences import each_sentence, sentences_around
from udq.sources import PathName, Source, Sources
from udq.text.parser import SpacyParser
from udq.triples.search import STYLES, triple_search
from udq.workers.base import Workers
from udq.workers.cluster import Cluster
from udq.workers.cores import Cores
lazy from udq.search.example import pattern_for, read_example

GRAPHS = ("deps", "bart")


class Size(NamedTuple):
    sentences: int
    words: int


class Corpus:
    """CoNLL-U or raw text: files, folders, globs, URLs, `-` for standard input, or strings given as `text`.

    It also takes token lists of `conllu`, spaCy Docs and Stanza Documents. Raw text is parsed by the spaCy pipeline
    `parser`; `text_column` is where JSON Lines and tables have it, and `input_format` overrules the files' names.
    `encoding` is that of the corpus's files and the references, if not UTF-8.
    `labeler` gives nouns their roles: a name such as `clause` or `none`, a file of `adapt`, or a function of your own.
    `min_score` is the least score of a noun's argument. `model` is that of a neural labeler, and `references` is where
    `knn` and `average` find uses of verbs, if not in the corpus itself.
    `rules` and `lexicon` are files of your own. `graph="bart"` runs enhanced edges on BART's graph.
    An index beside the files is used by itself; `index` names another folder for it, or is False for none.
    Work is done on `jobs` cores, by default all, or on the dask scheduler at the address `cluster`.
    A search goes on past what it cannot read, and calls `on_problem`; without that it warns.
    `on_progress` is called with the bytes read so far and in all, which is None for a pipe.
    `on_note` is told what does not change the results, such as an index that is out of date; without it that is logged.
    """

    def __init__(
        self,
        sources: Source | Iterable[Source] = (),
        *,
        text: str | Iterable[str] = (),
        parser: PathName | None = None,
        text_column: str | None = None,
        input_format: str | None = None,
        encoding: str | None = None,
        labeler: PathName | Labeler = LABELERS[0],
        min_score: float | None = None,
        model: PathName | None = None,
        references: PathName | Iterable[PathName] = (),
        rules: PathName | Iterable[PathName] = (),
        lexicon: PathName | Iterable[PathName] = (),
        graph: str = GRAPHS[0],
        index: PathName | bool = True,
        jobs: int | None = None,
        cluster: str | None = None,
        on_problem: Callable[[Problem], object] | None = None,
        on_progress: Callable[[int, int | None], object] | None = None,
        on_note: Callable[[str], object] | None = None,
    ) -> None:
        _require_choice("graph", graph, GRAPHS)
        _require_choice("input format", input_format or None, FORMATS)
        self._on_bart = graph == "bart"
        if self._on_bart:
            require_extra("bart", 'the graph "bart"')
        rule_files, lexicon_files, reference_paths = _paths(rules), _paths(lexicon), _paths(references)
        chosen = Choice(labeler, min_score, _path(model), bool(reference_paths), jobs)
        if cluster and labeler in BY_SIMILARITY:
            raise UdqError("the labelers knn and average run on this machine, where their references are")
        on_note, self._jobs, self._workers = once(on_note or _log), jobs, _workers(jobs, cluster)
        lexicons = list(map(read_lexicon, lexicon_files))
        setup = Setup(None, read_rules(rule_files), {noun: own[noun] for own, _ in lexicons for noun in own})
        nomlex = [entry for _, entries in lexicons for entry in entries]
        self._references = References(self._reference_scanner, setup, on_note)
        self._setup = chosen.added_to(setup, nomlex, self._references)
        spacy_parser = SpacyParser(_path(parser), text_column)
        self._elsewhere = Sources(reference_paths, [], None, encoding, spacy_parser, None) if reference_paths else None
        settings = [Input.of_file(path) for path in [*rule_files, *lexicon_files, *filter(None, [chosen.file])]]
        settings += _inputs(self._elsewhere) if self._elsewhere else []
        self._sources = Sources(sources, text, input_format, encoding, spacy_parser, on_problem)
        self._without_inputs = Scanner(
            [],
            Cores(1) if chosen.needs_one_process and not cluster else self._workers,
            Catalogue(Settings(self._setup), None if index is True else place_of(index)) if index else None,
            on_problem or _warn,
            on_note,
            on_progress,
            settings,
        )
        if labeler in BY_SIMILARITY and any(one.size is None for one in _inputs(self._elsewhere or self._sources)):
            raise UdqError("references cannot come from a pipe; name files with --references")

    @property
    def _scanner(self) -> Scanner:
        return replace(self._without_inputs, inputs=[one for found in self._listings() for one in found.inputs])

    def _reference_scanner(self) -> Scanner:
        """What is wrong with the corpus itself is reported when it is searched."""
        own = self._without_inputs
        on_problem = own.on_problem if self._elsewhere else _ignore
        return Scanner(_inputs(self._elsewhere or self._sources), self._workers, own.catalogue, on_problem, _ignore)

    def _listings(self) -> list[Listing]:
        self._references.look_again()
        listings = self._sources.listings()
        for note in self._sources.notes():
            self._without_inputs.on_note(note)
        return listings

    def _selection(self, search: Search, *, is_neural: bool = False) -> Selection:
        """The first file of each path tells whether results have offsets, since a table's columns come first."""
        scanner = self._scanner
        if is_neural and not self._workers.is_cluster:  # A model uses all cores by itself.
            scanner = replace(scanner, workers=Cores(1))
        has_offsets = any(one.has_offsets for found in self._sources.listings() for one in found.inputs[:1])
        return Selection(scanner, replace(search, has_offsets=has_offsets))

    @property
    def files(self) -> list[str]:
        return [input_.name for input_ in self._scanner.inputs]

    @property
    def has_pipe(self) -> bool:
        """Such a corpus can be searched only once."""
        return any(input_.size is None for input_ in self._scanner.inputs)

    def match(self, pattern: Patterns) -> Matches:
        """The matches of a pattern or `@name`, or in one pass, of several in a list or a dict by name.

        A mistake raises `PatternError` at once.
        """
        search = Search(compile_patterns(pattern, self._setup), self._setup, self._on_bart)
        return Matches(self._selection(search))

    def pattern_like(self, example: str) -> str:
        """The smallest pattern that links the words marked as in "[buyer IBM] acquired [target Lotus]"."""
        marked = read_example(example)
        return pattern_for(marked, self.with_text(marked.text).sentences())

    def sentences(self) -> Iterator[Sentence]:
        """Every sentence, without a search."""
        return each_sentence(self._scanner, self._setup)

    def around(
        self, file: str, line: int, sent_id: str, count: int = 2
    ) -> tuple[list[Sentence], Sentence, list[Sentence]]:
        """The sentence at this place, between up to `count` before and after it in its document."""
        return sentences_around(self._scanner, self._setup, file, line, sent_id, count)

    def with_text(self, text: str | Iterable[str]) -> Corpus:
        """Other raw text, with the same parser, rules and labeler."""
        other = copy(self)
        other._sources = self._sources.with_text(text)
        other._without_inputs = replace(self._without_inputs, catalogue=None, on_progress=None)
        return other

    def reporting_to(self, on_problem: Callable[[Problem], object]) -> Corpus:
        """The same corpus with another `on_problem`, and without progress."""
        other = copy(self)
        other._without_inputs = replace(self._without_inputs, on_problem=on_problem, on_progress=None)
        return other

    def frames(self) -> Frames:
        """Every frame."""
        search = Search(compile_patterns("V", self._setup), self._setup, shown_keys=frozenset(["verb"]))
        return Frames(self._selection(search))

    def triples(
        self, pattern: Patterns | None = None, *, style: str | None = None, min_confidence: float | None = None
    ) -> Triples:
        """OpenIE tuples in the style `full` or `compact`, or one for each match of a pattern."""
        _require_choice("style", style, STYLES)
        if style and pattern is not None:
            raise UdqError("a style does not go with a pattern")
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise UdqError(f"the least confidence must be from 0 to 1, not {min_confidence}")
        return Triples(self._selection(triple_search(pattern, self._setup, style, min_confidence)))

    def paraphrases(
        self,
        *,
        method: str = paraphrasing.METHODS[0],
        top: int = 1,
        min_event: float = DEFAULT_MIN_EVENT,
        model: PathName | None = None,
        entailment_model: PathName | None = None,
        gap_model: PathName | None = None,
    ) -> Paraphrases:
        """A clause for each event noun, by the method `frame`, `best` or `entailment`, with `top` - 1 alternatives."""
        models = paraphrasing.Models(*map(_path, (model, entailment_model, gap_model)))
        paraphraser = paraphrasing.Paraphraser.named(method, models, top, self._jobs)
        search = ParaphraseSearch.of(self._setup, min_event)
        return Paraphrases(self._selection(search, is_neural=paraphraser.is_neural), paraphraser)

    def _nominalized(
        self, method: str | None, top: int, *models: PathName | None
    ) -> Iterator[tuple[str | None, Nominalization]]:
        model, language_model = map(_path, models)
        nominalizer = Nominalizer.named(method, top, model, language_model, self._jobs)
        search = Search(compile_patterns("?root[deprel=root]", self._setup), self._setup)
        selection = self._selection(search, is_neural=nominalizer.masked is not None)
        return (one for _, part in selection.with_whole_sentences().rendered(nominalizer) for one in part)

    def parse(self, target: Target) -> int:
        """Writes the corpus as CoNLL-U in UD v2 to a file, a folder or a binary stream, and counts its sentences."""
        scanner = self._without_inputs
        inputs, treebanks = self._sources.for_parsing(scanner.on_note)
        scanner = replace(scanner, inputs=inputs, settings=[*scanner.settings, *treebanks])
        return write_treebank(scanner, target, lines_in_ud2, Demand(with_documents=True, describes_many=True))

    def enrich(self, target: Target, *, ud: int = 2) -> None:
        """Writes the corpus with the frames' arcs in DEPS to a file, a folder or a binary stream."""
        if ud not in (1, 2):
            raise UdqError(f"the UD version is 1 or 2, not {ud!r}")
        enrich(self._scanner, self._setup, target, ud=ud, with_bart=self._on_bart)

    def adapt(self, target: Target) -> Adapted:
        """Learns from the corpus's verbs what its nouns take, and writes a file to be given as `labeler`."""
        return adapt(self._scanner, self._setup, target)

    def evaluate(self, gold: PathName) -> dict[str, Evaluation]:
        """Scores the frames against a gold file, for each kind of predicate in it: `noun`, `verb` and `all`."""
        [path] = _paths(gold)
        return evaluations(with_guesses(read_gold(path), path, self._scanner, self._setup))

    def check(self) -> Size:
        """Reads everything, reports each problem, and counts what is sound."""
        text, demand = replace(self._scanner, catalogue=None), Demand(checks_deps=True)
        sizes = list(text.map(lambda batch: (batch.sentence_count, batch.is_word.sum()), demand))
        return Size(sum(sentences for sentences, _ in sizes), sum(int(words) for _, words in sizes))

    def index(self) -> list[Indexed]:
        """Builds the index of each path, or redoes what has changed since. Later searches use it."""
        scanner, by_folder = self._without_inputs, dict[Place, list[Input]]()
        if not scanner.catalogue:
            raise UdqError("this corpus was opened to be searched without an index")
        for inputs, folder, *_ in self._listings():
            if other := next((one for one in inputs if not one.place or not folder), None):
                raise InputError(other.name, "only files can be indexed, since an index must notice their changes")
            if folder:
                by_folder.setdefault(scanner.catalogue.folder or folder / FOLDER, []).extend(inputs)
        progress = scanner.on_progress or (lambda *_: None)
        builder = Builder(scanner.catalogue.settings, scanner.workers, scanner.on_problem, progress, scanner.on_note)
        return [builder.build(folder, inputs) for folder, inputs in by_folder.items()]

    def info(self) -> Info:
        """The size and labels of the corpus, and the state of its index."""
        return corpus_info(self._scanner)


def _require_choice(what: str, choice: str | None, choices: Collection[str]) -> None:
    if choice is not None and choice not in choices:
        raise UdqError(f"there is no {what} {choice!r}; choose from {', '.join(choices)}")


def _workers(jobs: int | None, cluster: str | None) -> Workers:
    if jobs is not None and (jobs < 1 or cluster):
        raise UdqError("the number of jobs is at least 1, and does not go with a cluster")
    return Cluster(cluster) if cluster else Cores() if jobs is None else Cores(jobs)


def _paths(paths: PathName | Iterable[PathName]) -> list[str]:
    return [os.path.expanduser(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]  # noqa: PTH111


def _path(path: PathName | None) -> str | None:
    return _paths(path)[0] if path else None


def _inputs(sources: Sources) -> list[Input]:
    return [one for found in sources.listings() for one in found.inputs]


def _ignore(_: object) -> None:
    pass


def _log(note: str) -> None:
    logging.getLogger("udq").warning("%s", note)


def _warn(problem: Problem) -> None:
    warnings.warn(str(problem), CorpusWarning, stacklevel=2)
