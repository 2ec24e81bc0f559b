"""Derives the noun-to-verb lexicon from WordNet and PropBank."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from nltk.corpus import wordnet

from training.propbank import Roleset
from udq import resources
from udq.lexicon.nouns import guess_readings

CREDIT = "# Derived from WordNet 3.0 and the PropBank frame files; see NOTICE. Rebuilt by `python -m training`."
PARTICLES = "about|across|along|apart|around|aside|away|back|by|down|in|off|on|out|over|through|together|up"
ONE_WORD = re.compile(r"[a-z]{2,}(-[a-z]+)*")
VERB = re.compile(rf"{ONE_WORD.pattern}(_({PARTICLES}))?")
AGENT_ENDING = re.compile(r"(er|or|ar|ant|ent|ist)$")
EVENT_ENDING = re.compile(r"(ion|sis|al)$")
AGENT_CLASSES = {"person", "group", "artifact", "substance", "animal"}
THING_CLASSES = {"artifact", "object", "substance", "body", "food", "plant", "animal", "location"}
DEED_CLASSES = {"act", "event", "communication", "cognition", "feeling", "possession"}
# Neither source links these.
MORE_PAIRS = {"life": "live", "behavior": "behave", "applause": "applaud", "grief": "grieve", "gift": "give"}
# WordNet links these, but what has an effect on prices does not effect them.
FALSE_PAIRS = {("effect", "effect"), ("effect", "effectuate")}
BRITISH_TO_AMERICAN = [
    ("is(?=e$|ation$|er$|ing$)", "iz"),
    ("ys(?=e$|er$)", "yz"),
    ("our", "or"),
    ("re$", "er"),
    ("oeuvre", "euver"),
    ("ence$", "ense"),
    ("ogue$", "og"),
    ("ough", "ow"),
    ("oul", "ol"),
    ("[ao]e(?=[a-z]{2})", "e"),
    ("aesthetise", "esthetize"),
    ("(?<=[aio])l$", "ll"),
    ("(?<=[aio])l(?=ment$)", "ll"),
    ("ll(?=ing$|er$|or$)", "l"),
    ("mme$", "m"),
    ("^practise$", "practice"),
    ("^enquir", "inquir"),
]


def build_lexicon(rolesets: list[Roleset]) -> None:
    spellings = american_spellings("v")
    verbs = {verb for verb in wordnet.all_lemma_names("v") if ONE_WORD.fullmatch(verb)}
    verbs |= {verb for roleset in rolesets for verb in roleset.verbs if ONE_WORD.fullmatch(verb)}
    irregular = defaultdict(list)
    for line in wordnet.open("verb.exc"):
        form, *lemmas = line.split()
        if form not in verbs and not form.startswith(lemmas[0][:-1] + lemmas[0][-1] * 2):
            irregular[lemmas[0]].append(form)
    write_table("spellings.tsv", sorted(spellings.items()))
    write_table("verbs.tsv", ([verb, *irregular[verb]] for verb in sorted(verbs - spellings.keys())))
    rows = list(_noun_rows(rolesets, spellings))
    write_table("nouns.tsv", rows)
    unlisted = set(wordnet.all_lemma_names("n")) - {row[0] for row in rows}
    write_table("other_nouns.tsv", ([noun] for noun in sorted(unlisted) if _only_looks_derived(noun)))


def american_spellings(part_of_speech: str) -> dict[str, str]:
    """Words of one synset that differ by a regular alternation."""
    return {
        british: american
        for synset in wordnet.all_synsets(part_of_speech)
        for british in filter(ONE_WORD.fullmatch, synset.lemma_names())
        for pattern, replacement in BRITISH_TO_AMERICAN
        if (american := re.sub(pattern, replacement, british)) != british and american in synset.lemma_names()
    }


def _noun_rows(rolesets: list[Roleset], spellings: dict[str, str]) -> Iterator[tuple[str, str, str, str]]:
    noun_spellings = american_spellings("n")
    evidence = defaultdict(lambda: defaultdict(set))
    for noun, verb, source in [
        *_propbank_pairs(rolesets),
        *_wordnet_pairs(),
        *((*pair, "W") for pair in MORE_PAIRS.items()),
    ]:
        # WordNet has the verb "chairman", which nobody would search for.
        is_false = verb.endswith("rman") or (noun, verb) in FALSE_PAIRS
        if ONE_WORD.fullmatch(noun) and VERB.fullmatch(verb) and not is_false:
            stem, joiner, particle = verb.partition("_")
            evidence[noun_spellings.get(noun, noun)][spellings.get(stem, stem) + joiner + particle].add(source)
    evidence |= {british: evidence[american] for british, american in noun_spellings.items() if american in evidence}
    for noun, sources in sorted(evidence.items()):
        for verb in sorted(sources, key=lambda verb: _rank(noun, verb, sources[verb])):
            in_wordnet = [letter for letter in "Wwh" if letter in sources[verb]][:1]
            letters = "".join([*in_wordnet, *sources[verb] & {"p"}])
            kind = "agent" if _is_agent(noun, verb) else "thing" if _is_thing(noun) else "event"
            yield noun, verb, kind, letters


def _rank(noun: str, verb: str, sources: set[str]) -> tuple[bool, bool, bool, int, str]:
    frequency = sum(lemma.count() for lemma in wordnet.lemmas(verb, "v"))
    return "p" not in sources, "W" not in sources, sources == {"h"}, -frequency, verb


def _propbank_pairs(rolesets: list[Roleset]) -> Iterator[tuple[str, str, str]]:
    for roleset in rolesets:
        for noun in roleset.nouns if roleset.verbs else ():
            # A roleset may gather several verbs, of which the noun belongs to those that resemble it.
            likeness = {verb: SequenceMatcher(None, noun, verb).ratio() for verb in roleset.verbs}
            for verb in roleset.verbs:
                is_alike = likeness[verb] == max(likeness.values()) or (verb[:2] == noun[:2] and "_" not in verb)
                if is_alike and not _is_made_from_noun(noun, verb):
                    yield from ((spelling, verb, "p") for spelling in _noun_spellings(noun))


def _noun_spellings(noun: str) -> set[str]:
    """A phrasal verb's noun is written both as takeover and as take-over."""
    if parts := re.fullmatch(rf"([a-z]{{3,}})[-_]({PARTICLES})", noun):
        return {parts[1] + parts[2], f"{parts[1]}-{parts[2]}"}
    return {noun}


def _wordnet_pairs() -> Iterator[tuple[str, str, str]]:
    for noun in sorted(filter(ONE_WORD.fullmatch, wordnet.all_lemma_names("n"))):
        if wordnet.lemmas(noun, "v") and not _is_thing(noun):
            yield noun, noun, "h"
        for sense, lemma in enumerate(wordnet.lemmas(noun, "n")):
            for related in lemma.derivationally_related_forms():
                if related.synset().pos() == "v" and not _is_made_from_noun(noun, related.name()):
                    yield noun, related.name(), "w" if sense else "W"


def _is_made_from_noun(noun: str, verb: str) -> bool:
    """An apology is an apologizing, but a hospital is no hospitalizing."""
    if any(_class(synset) in DEED_CLASSES for synset in wordnet.synsets(noun, "n")[:1]):
        return False
    is_coined = re.search("(i[sz]e|ify)$", verb) and len(verb) > 6
    is_nominalized = re.search("(ation|ment|er|ing|sis|nition|icism|giarism|ptism|action)$", noun)
    return bool(is_coined and noun != verb and not is_nominalized) or (verb != noun and verb.endswith(noun))


def _is_agent(noun: str, verb: str) -> bool:
    """By its commonest senses, so that a merger is an event and an adviser is not."""
    classes = [_class(synset) for synset in wordnet.synsets(noun, "n") if not synset.instance_hypernyms()][:2]
    if noun != verb and EVENT_ENDING.search(noun):
        return False  # WordNet's first sense of "mutation" is the mutant.
    if noun == verb or "_" in verb or noun.endswith("ment") or not AGENT_ENDING.search(noun):
        return classes[:1] == ["person"] and not noun.endswith("ee")
    is_event = {"act", "event"} & set(classes) and "person" not in classes
    return not is_event and (not classes or bool(AGENT_CLASSES & set(classes)) or noun.endswith(("er", "or")))


def _is_thing(noun: str) -> bool:
    """By how often each sense was met, where WordNet has counted that."""
    senses = wordnet.lemmas(noun, "n")
    concrete = sum(lemma.count() for lemma in senses if _class(lemma.synset()) in THING_CLASSES)
    return concrete >= 3 and concrete >= 0.75 * sum(lemma.count() for lemma in senses)


def _only_looks_derived(noun: str) -> bool:
    """WordNet lacks many true links, so a guess stands where the noun has a sense that fits it."""
    if not ONE_WORD.fullmatch(noun) or not (guesses := guess_readings(noun)):
        return False
    classes = {_class(synset) for synset in wordnet.synsets(noun, "n")}
    if guesses[0].kind == "agent":
        return not _has_doer_sense(noun, guesses[0].verb)
    if wordnet.synsets(guesses[0].verb, "v"):
        return classes.isdisjoint({"act", "process", "state", "relation"})
    return "process" not in classes


def _has_doer_sense(noun: str, verb: str) -> bool:
    """Not as a surname. English forms few nouns in -or but those in -ator, so their gloss must have the verb."""
    people = [one for one in wordnet.synsets(noun, "n") if _class(one) == "person" and not one.instance_hypernyms()]
    if noun != verb and re.search("(?<!at)or$", noun):
        return any(verb.removesuffix("e") in one.definition().replace(noun, "") for one in people)
    return bool(people)


def _class(synset) -> str:
    return synset.lexname().partition(".")[2]


def write_table(name: str, rows: Iterable[Iterable[str]], credit: str = CREDIT) -> None:
    lines = [credit, *map("\t".join, rows)]
    (resources.DATA / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
