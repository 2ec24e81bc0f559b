"""Writes the tables from which clauses and noun phrases are worded. Alone: python -m training.build_wording DATA"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import spacy
from nltk.corpus import wordnet
from spacy.language import Language
from wordfreq import word_frequency

from training.build_lexicon import ONE_WORD, american_spellings, write_table
from training.gold import read_batches
from training.model_labels import FOLDER, lines_of, phrase_sentences
from training.parsing import parse_once
from training.plain_text import plain_sentences
from udq.frames.analysis import Analysis, Setup
from udq.lexicon import tables
from udq.lexicon.inflection import is_countable
from udq.nominal.labeler import NounFrames
from udq.table.batch import Batch

CREDIT = "# Derived from WordNet 3.0, wordfreq and the text in NOTICE. Rebuilt by `python -m training`."
# Brown is left out, because the choice of nouns is measured on it.
CORPORA = ("abc", "state-union", "rte", "europarl")
QUALITY_CLASSES = {"noun.attribute", "noun.state", "noun.feeling", "noun.cognition", "noun.relation", "noun.time"}
QUALITY_ENDINGS = ("ness", "ity", "ty", "ce", "cy", "th", "ht", "dom", "ion", "tude", "ism", "ry", "sy", "my")
# These adverbs do not mean what their adjectives do before a noun.
FALSE_ADVERBS = {"hardly", "lately", "newly", "highly", "largely", "shortly", "mainly", "nearly", "really", "lowly"}
FALSE_ADVERBS |= {"scarcely", "barely", "justly", "presently", "lastly", "firstly", "secondly", "thirdly", "majorly"}
MORE_ADVERBS = {"good": "well", "fast": "fast", "early": "early", "late": "late", "hard": "hard", "first": "first"}
MORE_ADVERBS |= {word: word for word in ("further", "daily", "weekly", "monthly", "yearly", "outright", "overall")}
MORE_ADVERBS |= {way + "ward": way + "ward" for way in ("north", "south", "east", "west", "up", "down", "in", "out")}
IRREGULAR_PLURALS = {"people", "police", "cattle", "men", "women", "media", "data", "bacteria", "Maori"}


class Usage:
    """What running text does with nouns."""

    def __init__(self) -> None:
        self.articles = defaultdict(Counter)
        self.events = Counter()
        self.prepositions = defaultdict(Counter)

    def count_articles(self, batch: Batch) -> None:
        base, word, deprel = (batch[key].to_list() for key in ("base", "word", "deprel"))
        marks = ("det", "nmod:poss", "nummod")
        determiner = {batch.head[row]: word[row] for row in range(len(batch)) if deprel[row] in marks}
        for row in batch["upos"].isin("NOUN").nonzero()[0].tolist():
            if deprel[row] != "compound":
                kind = "plural" if word[row] != base[row] else "the" if row in determiner else "bare"
                self.articles[base[row]][kind] += 1

    def count_events(self, batch: Batch) -> None:
        analysis = Analysis(batch, Setup(NounFrames()))
        arguments, base, preposition = analysis.arguments, batch["base"].to_list(), analysis.preposition.to_list()
        arguments = arguments[batch["upos"].isin("NOUN")[arguments.predicate]]
        arguments = arguments[(batch.head[arguments.row] == arguments.predicate)]
        verbs, roles = analysis.phrasal_verbs(arguments.predicate).to_list(), arguments.role.to_list()
        # A noun that is often a doubtful event, as "form" is, must not outweigh one that always is one.
        scores = (arguments.score * analysis.scores(arguments.predicate) ** 6).tolist()
        for noun, verb, role, row, score in zip(arguments.predicate, verbs, roles, arguments.row, scores, strict=True):
            self.events[verb, base[noun]] += score
            if role == "obj" and preposition[row]:
                self.prepositions[base[noun]][preposition[row]] += score


def build_wording(data: Path, work: Path, parser: Language) -> None:
    """It needs the embedded model, to tell which nouns are events."""
    text = [data / "frames/qanom-train.conllu.gz", data / "frames/ewt-train.conllu.gz"]
    text += [parse_once(plain_sentences(name), parser, work / f"{name}.conllu") for name in CORPORA]
    usage = Usage()
    for batch in (batch for path in text for batch in read_batches(path)):
        usage.count_articles(batch)
        usage.count_events(batch)
    for batch in read_batches(parse_once(phrase_sentences(), parser, work / "phrases.conllu")):
        usage.count_events(batch)
    write_table("articles.tsv", _articles(usage), CREDIT)
    write_table("adverbs.tsv", sorted(_adverbs().items()), CREDIT)
    write_table("adjectives.tsv", _adjectives(), CREDIT)
    write_table("nominals.tsv", sorted([*_of_verbs(usage), *_of_adjectives()]), CREDIT)


def _articles(usage: Usage) -> Iterator[tuple[str, str]]:
    """Only where the text overrules what countability would give."""
    for noun, kinds in sorted(usage.articles.items()):
        # A modifier mostly names a kind, so the singular with an article must be twice as common to win.
        kind = max(("plural", "bare", "the"), key=lambda one: kinds[one] / (2 if one == "the" else 1))
        if ONE_WORD.fullmatch(noun) and kinds.total() >= 3 and kind != ("plural" if is_countable(noun) else "bare"):
            yield noun, kind


def _adverbs() -> dict[str, str]:
    pairs = {
        (adjective.name(), adverb)
        for adverb in filter(ONE_WORD.fullmatch, wordnet.all_lemma_names("r"))
        for lemma in wordnet.lemmas(adverb, "r")
        for adjective in lemma.pertainyms()
        if adverb.endswith("ly") and adverb.startswith(adjective.name()[:-2]) and adverb not in FALSE_ADVERBS
    }
    return dict(sorted(pairs, key=lambda pair: (word_frequency(pair[1], "en"), pair))) | MORE_ADVERBS


def _adjectives() -> Iterator[tuple[str, str, str]]:
    for adjective, *options in (line.split("\t") for line in lines_of(FOLDER / "adjectives.txt")):
        for option in filter(None, map(str.strip, options)):
            kind = "nothing" if option == "-" else "adverb" if option[0] == "*" else _number(option, adjective)
            yield adjective.lower(), kind, option.lstrip("*-")


def _number(phrase: str, adjective: str) -> str:
    head = phrase.partition(" of ")[0].split()[-1]
    if head in IRREGULAR_PLURALS or (head.endswith("men") and head[0].isupper() and phrase.startswith("the ")):
        return "plural"
    if phrase == f"the {adjective}" and adjective[0].isupper() and adjective.endswith(("sh", "ese", "ch", "ss")):
        return "plural"
    is_listed = any(lemma.name() == head for lemma in wordnet.lemmas(head, "n"))
    is_inflected = bool({*wordnet._morphy(head.lower(), "n")} - {head.lower()})
    if head.endswith(("ics", "ss", "us", "is")) and head[0].islower():
        return "singular"
    if head[0].isupper() and not phrase.startswith("the ") and is_listed:
        return "singular"
    return "plural" if (is_inflected or (head.endswith("s") and not is_listed)) and head != "States" else "singular"


def _of_verbs(usage: Usage) -> Iterator[tuple[str, ...]]:
    british = american_spellings("n")
    for noun, readings in tables.readings_by_noun().items():
        is_wanted = noun not in british and not noun.endswith(("isation", "ee", "ings"))
        for verb in (one.verb for one in readings if one.kind != "agent" and is_wanted):
            # A list of word frequencies counts verb forms as well.
            is_plain = noun not in tables.verbs() and not noun.endswith("ing") and verb == readings[0].verb
            general = (1e6 * word_frequency(noun, "en")) ** 0.5 if is_plain else 0
            weight = usage.events[verb, noun] * (0.5 if noun.endswith("ing") else 1) + 0.2 * general + 0.05
            shares = usage.prepositions[noun] + Counter(of=1)
            common = [f"{word}:{n / shares.total():.2f}" for word, n in shares.most_common(3) if n >= 1]
            yield verb, "VERB", noun, f"{weight:.3g}", " ".join(common)


def _of_adjectives() -> Iterator[tuple[str, ...]]:
    for adjective in filter(ONE_WORD.fullmatch, wordnet.all_lemma_names("a")):
        lemmas = wordnet.lemmas(adjective, "a")
        derived = [one for lemma in lemmas for one in lemma.derivationally_related_forms() if one.synset().pos() == "n"]
        # WordNet links "precise" with "preciseness" alone, but has "precision" as a synonym of that.
        near = [*(one.synset() for one in derived), *(one for lemma in lemmas for one in lemma.synset().attributes())]
        alike = [noun for synset in near for noun in synset.lemmas() if _looks_derived(noun.name(), adjective)]
        alike += [noun for end in ("ty", "ity") for noun in wordnet.lemmas(adjective + end, "n")]
        nouns = {noun.name() for noun in derived + alike if _names_the_quality(noun, adjective)}
        for noun in filter(ONE_WORD.fullmatch, nouns):
            yield adjective, "ADJ", noun, f"{1e6 * word_frequency(noun, 'en') + 0.005:.3g}", "of:1"


def _looks_derived(noun: str, adjective: str) -> bool:
    is_old_form = noun.endswith(("th", "ht", "at", "de")) and _consonants(adjective)[:2] in _consonants(noun)
    return is_old_form or noun.startswith(adjective[: max(3, len(adjective) - 3)])


def _consonants(word: str) -> str:
    return "".join(letter for letter in word if letter not in "aeiou")


def _names_the_quality(noun, adjective: str) -> bool:
    """As wisdom does for wise, and anger for angry, but not nation for national."""
    name, kind = noun.name(), noun.synset().lexname()
    if name == adjective or (adjective.startswith(name[:-1]) and adjective.endswith(("al", "ic", "ary", "able"))):
        return False
    is_derived = name.endswith(QUALITY_ENDINGS) and kind not in ("noun.person", "noun.group", "noun.artifact")
    return name[0] == adjective[0] and (is_derived or kind in QUALITY_CLASSES)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    options.add_argument("--work", type=Path, default=Path("build"), help="where parses are kept")
    arguments = options.parse_args()
    arguments.work.mkdir(exist_ok=True)
    build_wording(arguments.data, arguments.work, spacy.load("en_core_web_md"))


if __name__ == "__main__":
    main()
