"""The test of Saberi and Lee (2019), rebuilt from the Brown corpus: python -m benchmarks.noun_choice"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import spacy
from nltk import edit_distance
from nltk.corpus import brown, wordnet
from nltk.tokenize.treebank import TreebankWordDetokenizer
from wordfreq import word_frequency

from benchmarks.timing import print_header, print_row
from udq.lexicon.tables import rows_of
from udq.neural.masked import MaskedModel
from udq.nominalizing.nouns import Slot, weigh
from udq.nominalizing.results import Nominalizer

SENTENCES = 1000
# As the paper's set has few sentences for each of many words.
MOST_OF_A_WORD = 8
PAPERS_MODEL, PAPERS_PREDICTIONS = "google-bert/bert-base-uncased", 15_000


class Case(NamedTuple):
    word: str
    """The verb or adjective."""
    noun: str
    slot: Slot


def candidates() -> dict[tuple[str, str], dict[str, float]]:
    """Verbs and adjectives with two or more nouns, all of which Brown has at least twice with such a tag."""
    uses = Counter()
    for word, tag in brown.tagged_words():
        upos = {"VB": "VERB", "JJ": "ADJ", "NN": "NOUN"}.get(tag[:2])
        uses[wordnet.morphy(word.lower(), "v") if upos == "VERB" else word.lower(), upos] += 1
    nouns = defaultdict(dict)
    for word, upos, noun, frequency, _ in rows_of("nominals.tsv"):
        if min(uses[word, upos], uses[noun, "NOUN"]) >= 2:
            nouns[word, upos][noun] = float(frequency)
    return {key: own for key, own in nouns.items() if len(own) > 1}


def cases() -> list[Case]:
    """Shuffled. A noun stands for that of its words which has the most nouns."""
    source = {
        noun: (word, own)
        for (word, _), own in sorted(candidates().items(), key=lambda both: len(both[1]))
        for noun in own
    }
    found, text = [], TreebankWordDetokenizer().detokenize
    for sentence in brown.tagged_sents():
        words = [word for word, _ in sentence]
        for place in _nominalized_places(sentence):
            if words[place] in source:
                before, after = text(words[:place]), text(["X", *words[place + 1 :]])[1:]
                found.append(Case(source[words[place]][0], words[place], Slot(before, source[words[place]][1], after)))
    random.Random(0).shuffle(found)
    seen, kept = Counter(), []
    for case in found:
        seen[case.word] += 1
        if seen[case.word] <= MOST_OF_A_WORD:
            kept.append(case)
    return kept


def _nominalized_places(sentence: Sequence[tuple[str, str]]) -> Iterator[int]:
    """Those of "the NOUN of", "X's NOUN" and "his NOUN"."""
    for place in range(1, len(sentence) - 1):
        (before, before_tag), (_, tag), (after, after_tag) = sentence[place - 1 : place + 2]
        is_head = tag == "NN" and not after_tag.startswith("NN")
        if is_head and ((before.lower(), after) == ("the", "of") or before_tag.endswith("$")):
            yield place


def by_score(score: Callable[[Case, str], float]) -> Callable[[Sequence[Case]], list[str]]:
    return lambda cases: [max(sorted(case.slot.words), key=lambda noun: score(case, noun)) for case in cases]


def by_udq(method: str) -> Callable[[Sequence[Case]], list[str]]:
    chosen = Nominalizer.named(method, 1, None, None, None)
    models = chosen.masked, chosen.fluent
    return lambda cases: [max(own, key=own.get) for own in weigh([case.slot for case in cases], *models)]


def by_bert(cases: Sequence[Case]) -> Iterator[str]:
    """The first noun among BERT's predictions for one mask. Without one, the likeliest with all its pieces."""
    bert = MaskedModel(PAPERS_MODEL)
    tokenizer, model = bert.loaded()
    for _, _, (before, nouns, after, _) in cases:
        pieces = tokenizer(f"{before} [MASK]{after}", return_tensors="pt").to(model.device)
        [logits] = model(**pieces).logits[pieces.input_ids == tokenizer.mask_token_id]
        ranked = tokenizer.convert_ids_to_tokens(logits.topk(PAPERS_PREDICTIONS).indices.tolist())
        if not (noun := next((word for word in ranked if word in nouns), None)):
            [shares] = weigh([Slot(before, dict.fromkeys(nouns, 1), after)], bert)
            noun = max(shares, key=shares.get)
        yield noun


def main() -> None:
    test, vocabulary = cases()[:SENTENCES], spacy.load("en_core_web_lg").vocab
    words, nouns = len({case.word for case in test}), sum(len(case.slot.words) for case in test) / len(test)
    print(f"{len(test)} sentences for {words} verbs and adjectives, with {nouns:.2f} nouns to choose from\n")
    methods = {
        "Spelling": by_score(lambda case, noun: -edit_distance(case.word, noun)),
        "Frequency": by_score(lambda _, noun: word_frequency(noun, "en")),
        "Word vectors": by_score(lambda case, noun: vocabulary[case.word].similarity(vocabulary[noun])),
        "BERT": by_bert,
        "udq, `frequency`": by_udq("frequency"),
        "udq, `masked`": by_udq("masked"),
    }
    print_header("Method", "Accuracy", "Errors", "With three or more nouns")
    for name, method in methods.items():
        is_right = np.array([noun == case.noun for noun, case in zip(method(test), test, strict=True)])
        hard = is_right[[len(case.slot.words) > 2 for case in test]]
        print_row(name, f"{100 * is_right.mean():.1f}", (~is_right).sum(), f"{100 * hard.mean():.1f} of {len(hard)}")


if __name__ == "__main__":
    main()
