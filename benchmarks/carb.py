"""CaRB's dev sentences and its metric (Bhardwaj et al., 2019): tuples are compared as bags of words in three slots."""

import gzip
import io
import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import udq

Slots = list[list[str]]
_BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
_SPEECH = re.compile("said|told|added|adds|says")


class Guess(NamedTuple):
    sentence: str
    confidence: float
    slots: Slots


def sentences(data: Path) -> dict[str, list[str]]:
    """As CoNLL-U. Every third one is held out from rules and calibration."""
    with gzip.open(data / "openie" / "carb-dev.conllu.gz", "rt", encoding="utf-8") as file:
        every = [f"{sentence}\n\n" for sentence in file.read().strip().split("\n\n")]
    return {"all": every, "read": [one for n, one in enumerate(every) if n % 3 != 2], "held out": every[2::3]}


def text_of(sentence: str) -> str:
    return re.search("# text = (.*)", sentence)[1]


def gold_tuples(data: Path, parsed: list[str]) -> dict[str, list[Slots]]:
    wanted, found = {_key(text_of(sentence)) for sentence in parsed}, defaultdict(list)
    for line in (data / "openie" / "carb-dev.gold.tsv").read_text(encoding="utf-8").splitlines():
        sentence, relation, *arguments = line.strip().split("\t")
        if _key(sentence) in wanted:
            found[_key(sentence)].append(_slots(relation, [one for one in arguments if "C: " not in one]))
    return found


def guesses(triples: udq.Triples, *, with_context: bool = True) -> list[Guess]:
    """The metric drops the context of gold tuples, and counts that of a guess as wrong words."""
    triples.write(out := io.BytesIO(), "carb")
    lines = out.getvalue().decode().splitlines()
    rows = ((line if with_context else line.partition("\tC: ")[0]).split("\t") for line in lines)
    return [Guess(_key(text), float(level), _slots(relation, rest)) for text, level, relation, *rest in rows]


def precisions(gold: dict[str, list[Slots]], found: list[Guess]) -> list[float]:
    """What each guess earns when all are kept."""
    earned, by_sentence = [0.0] * len(found), defaultdict(list)
    for number, guess in enumerate(found):
        by_sentence[guess.sentence].append(number)
    for sentence, numbers in by_sentence.items():
        shares, _ = _credit(gold.get(sentence, []), [found[number].slots for number in numbers])
        for number, share in zip(numbers, shares, strict=True):
            earned[number] = share
    return earned


def score(gold: dict[str, list[Slots]], found: list[Guess]) -> dict[str, float]:
    found = [guess for guess in found if guess.sentence in gold]
    total, kept, credits, curve = sum(map(len, gold.values())), defaultdict(list), {}, [(1.0, 0.0)]
    for level in sorted({guess.confidence for guess in found}, reverse=True):
        for guess in (guess for guess in found if guess.confidence == level):
            kept[guess.sentence].append(guess.slots)
            credits[guess.sentence] = _credit(gold[guess.sentence], kept[guess.sentence])
        shares = [share for own, _ in credits.values() for share in own]
        curve.append((sum(shares) / len(shares), sum(recall for _, recall in credits.values()) / total))
    f1 = [200 * precision * recall / (precision + recall) for precision, recall in curve]
    area = sum(50 * (p + q) * (s - r) for (p, r), (q, s) in pairwise(curve))
    return {
        "Precision": 100 * curve[-1][0],
        "Recall": 100 * curve[-1][1],
        "F1": f1[-1],
        "Best F1": max(f1),
        "AUC": area,
    }


def _credit(golds: list[Slots], own: list[Slots]) -> tuple[list[float], float]:
    """Precision pairs tuples off one to one, and recall takes the best guess for each gold tuple."""
    table = {(g, n): _match(gold, guess) for g, gold in enumerate(golds) for n, guess in enumerate(own)}
    shares, used, paired = [0.0] * len(own), set(), set()
    for (g, n), (share, _) in sorted(table.items(), key=lambda item: -item[1][0]):
        if g not in used and n not in paired:
            used.add(g)
            paired.add(n)
            shares[n] = share
    return shares, sum(max(table[g, n][1] for n in range(len(own))) for g in range(len(golds)))


def _match(gold: Slots, guess: Slots) -> tuple[float, float]:
    may_swap = len(guess) == 3 and _SPEECH.search(" ".join(gold[0]))
    return max(_overlap(gold, one) for one in [guess, *([[guess[0], guess[2], guess[1]]] if may_swap else [])])


def _overlap(gold: Slots, guess: Slots) -> tuple[float, float]:
    shared = [(Counter(one) & Counter(other)).total() for one, other in zip(gold, guess, strict=False)]
    shared[0] += guess[0].count("be") > gold[0].count("be") and not _BE.isdisjoint(gold[0])
    if not shared[0] or len(guess) < len(gold):
        return 0.0, 0.0
    return sum(shared) / sum(map(len, guess[: len(gold)])), sum(shared) / sum(map(len, gold))


def _slots(relation: str, arguments: list[str]) -> Slots:
    return [part.split() for part in (relation, *arguments[:1], *[" ".join(arguments[1:])][: len(arguments) - 1])]


def _key(sentence: str) -> str:
    return re.sub(r"\W|-[LR][RSC]B-", "", sentence)
