"""What the explorer can be asked, with answers that are ready for JSON."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

import polars as pl

from udq.corpus import Corpus
from udq.drawing.picture import Mark, hues
from udq.errors import PatternError, Problem, UdqError
from udq.language.vocabulary import did_you_mean
from udq.matches import Matches, Triples
from udq.output.files import Sink
from udq.output.formats import MATCH_FORMATS
from udq.output.triples import FACT_FORMATS, TRIPLE_FORMATS
from udq.results.found import Found
from udq.results.marked import marked_matches
from udq.results.objects import Sentence
from udq.results.words import WORD_KEYS
from udq.search.patterns import Patterns
from udq.search.stored import StoredPattern
from udq.triples import facts

type Json = dict[str, Any]

FORMATS = {"matches": MATCH_FORMATS, "triples": TRIPLE_FORMATS, "facts": FACT_FORMATS}
# Charts and facts come from the first so many, so that they never take more than a few seconds.
MATCHES_CHARTED, TUPLES_MERGED = 100_000, 10_000
_PROBLEMS_SHOWN, _FILLERS_SHOWN, _SOURCES_SHOWN = 5, 8, 20


class Question(NamedTuple):
    pattern: str
    filters: dict[str, str]
    min_score: float


@dataclass(frozen=True)
class Explorer:
    corpus: Corpus
    stored: Sequence[StoredPattern]
    about: Json

    @staticmethod
    def of(corpus: Corpus, stored: Sequence[StoredPattern]) -> Explorer:
        """The first reading also parses any raw text, which no query would have the time for."""
        if corpus.has_pipe:
            raise UdqError("a pipe can be read only once, so it cannot be explored; name files")
        if not (info := corpus.info()).sentences:
            raise UdqError("there is no sentence to explore")
        about = {
            "name": corpus.files[0] if info.files == 1 else _common_folder(corpus.files),
            **{key: getattr(info, key) for key in ("files", "sentences", "words")},
            "indexed": sum(index.files.get("current", 0) for index in info.indexes) == info.files,
            "patterns": [
                {key: getattr(one, key) for key in ("name", "description", "examples", "text")} for one in stored
            ],
            "formats": FORMATS,
        }
        return Explorer(corpus, stored, about)

    def match(self, question: Question, offset: int, limit: int, *, with_clauses: bool) -> Json:
        problems = dict[Problem, None]()
        matches = self._matches(question, problems)
        page = (matches.paraphrased() if with_clauses else matches).page(offset, limit)
        shown = [record for _, part in page.selection.rendered(_records) for record in part]
        total = offset + len(shown) if len(shown) < limit and (shown or not offset) else matches.count()
        shape = matches.selection.search.shape
        return {
            "total": total,
            "offset": offset,
            "matches": shown,
            "captures": [
                {"name": name, "hue": hue, "predicate": name in shape.predicates}
                for name, hue in hues(shape.captures).items()
            ],
            "hints": [] if total or question.filters or question.min_score else matches.hints(),
            "problems": len(problems),
            "first_problems": list(map(str, problems))[:_PROBLEMS_SHOWN],
        }

    def facets(self, question: Question) -> Json:
        matches = self._matches(question, {})
        shape = matches.selection.search.shape
        fields = [f"{name}.via" for name in shape.captures if name in shape.predicates]
        fields += [f"{name}.{'verb' if name in shape.predicates else 'name'}" for name in shape.captures]
        fields += ["pattern"] * (len(shape.queries) > 1)
        table = matches.limit(MATCHES_CHARTED).to_polars(fields or "line")
        return {"counted": len(table), "facets": [_facet(table[field]) for field in fields]}

    def sentence(self, file: str, line: int, sent_id: str, captures: Sequence[str], width: int) -> Json:
        before, found, after = self._quiet.around(file, line, sent_id)
        return {
            **_drawn(found, _marks(captures), width),
            "before": [one.text for one in before],
            "after": [one.text for one in after],
        }

    def facts(self, question: Question, limit: int) -> Json:
        tuples = self._triples(question)
        merged = (first := tuples.limit(TUPLES_MERGED)).merge()
        sources = pl.col("sources").list.head(_SOURCES_SHOWN)
        top = merged.head(limit).with_columns(facts.label(), sources, asserted=facts.is_asserted())
        is_whole = merged["count"].sum() < TUPLES_MERGED / 2 or first.count() < TUPLES_MERGED
        return {"total": len(merged), "tuples_merged": None if is_whole else TUPLES_MERGED, "facts": top.to_dicts()}

    def text(self, text: str, width: int) -> Json:
        corpus = self._quiet.with_text(text)
        sentences: dict[str, Json] = {
            one.sent_id: _drawn(one, (), width) | {"frames": [], "paraphrases": []} for one in corpus.sentences()
        }
        for frame in corpus.frames():
            described = {
                key: getattr(frame, key) for key in ("id", "form", "verb", "particle", "via", "negated", "score")
            }
            args = [{key: getattr(one, key) for key in ("role", "id", "text", "name", "score")} for one in frame.args]
            sentences[frame.sentence.sent_id]["frames"].append(described | {"args": args})
        for one in corpus.paraphrases():
            keys = "id", "phrase", "clause", "omitted"
            sentences[one.sentence.sent_id]["paraphrases"].append({key: getattr(one, key) for key in keys})
        return {"sentences": list(sentences.values())}

    def like(self, example: str) -> Json:
        return {"pattern": self._quiet.pattern_like(example)}

    def download(self, question: Question, what: str, format_: str, target: Sink) -> None:
        if what == "facts":
            self._triples(question).write_merged(target, format_)
        else:
            (self._matches(question, {}) if what == "matches" else self._triples(question)).write(target, format_)

    @property
    def _quiet(self) -> Corpus:
        """Broken sentences were reported at the start."""
        return self.corpus.reporting_to(lambda _: None)

    def _matches(self, question: Question, problems: dict[Problem, None]) -> Matches:
        matches = self.corpus.reporting_to(problems.setdefault).match(self._patterns(question.pattern))
        return matches.where(question.filters, min_score=question.min_score)

    def _triples(self, question: Question) -> Triples:
        if not question.pattern.strip():
            if question.filters:
                raise UdqError("a filter needs a pattern")
            return self._quiet.triples(min_confidence=question.min_score or None)
        return self._quiet.triples(self._patterns(question.pattern)).where(
            question.filters, min_score=question.min_score
        )

    def _patterns(self, text: str) -> Patterns:
        """Elsewhere `@` may name a file. Here it names only what was loaded at the start."""
        if not text.lstrip().startswith("@"):
            return text
        by_name, found = {one.name: one for one in reversed(self.stored)}, []
        for word in re.finditer(r"[^\s,]+", text):
            if (name := word[0].removeprefix("@")) not in by_name:
                advice = did_you_mean(name, by_name) or " A file of patterns is given to udq serve with --patterns."
                raise PatternError(f"there is no stored pattern @{name}.{advice}", word.start(), text)
            found.append(by_name[name])
        return found


def _common_folder(files: Sequence[str]) -> str:
    """`os.path.commonpath` would garble URLs, and refuse a mix of absolute and relative names."""
    levels = zip(*(re.split(r"[/\\]", file)[:-1] for file in files), strict=False)
    return "/".join(names[0] for names in takewhile(lambda names: len(set(names)) == 1, levels))


def _records(found: Found) -> list[Json]:
    """Those of the format `jsonl`, each with its sentence in pieces."""
    shape, records = found.shape, []
    # Stored frames cost nothing to look up again, and the text of only these sentences is then put together.
    found = found.narrowed() if found.analysis.is_stored else found
    for marked in marked_matches(found):
        match = marked.match
        record = {"pattern": match.pattern} if shape.is_named else {}
        record |= {key: getattr(match.sentence, key) for key in (*shape.place, "text")}
        captures = {
            name: word and {key: getattr(word, key) for key in (*WORD_KEYS, *shape.more_keys(name))}
            for name, word in match.items()
        }
        records.append({**record, "captures": captures, "pieces": list(marked.pieces())})
    return records


def _facet(values: pl.Series) -> Json:
    counts = values.drop_nulls().alias("value").value_counts().sort("count", "value", descending=[True, False])
    return {"field": values.name, "distinct": len(counts), "values": counts.head(_FILLERS_SHOWN).to_dicts()}


def _marks(captures: Sequence[str]) -> list[Mark]:
    """Each is `name id first last`, or its name alone where it is absent."""
    parts = [capture.split() for capture in captures]
    if not all(
        len(own) == 1 or (len(own) == 4 and re.fullmatch(r"\d{1,9} \d{1,9}", f"{own[2]} {own[3]}")) for own in parts
    ):
        raise UdqError("a capture is its name, or that with its id and the two ids of its span, between spaces")
    hue_of = hues(own[0] for own in parts)
    return [Mark(own[0], hue_of[own[0]], own[1], int(own[2]), int(own[3])) for own in parts if own[1:]]


def _drawn(sentence: Sentence, marks: Sequence[Mark], width: int) -> Json:
    return {"text": sentence.text, "svg": sentence.to_svg(marks, width=width)}
