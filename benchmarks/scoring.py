"""Scores frames against a gold file. Only the predicates that it lists count."""

from collections import Counter
from collections.abc import Iterable

import udq
from udq.lexicon.spelling import american


def score(gold: Iterable[dict], frames: Iterable[udq.Frame]) -> dict[str, float]:
    found = {(frame.sentence.sent_id, frame.id): frame for frame in frames}
    total = Counter()
    for answer in gold:
        total.update(_tally(answer, found.get((answer["sent_id"], answer["id"]))))
    return {
        "precision": _percent(total["right"], total["right"] + total["wrong"]),
        "recall": _percent(total["right"], total["arguments"]),
        "F1": _percent(2 * total["right"], total["right"] + total["wrong"] + total["arguments"]),
        "verb right": _percent(total["same verb"], total["frames"]),
        "event F1": _percent(2 * total["events found"], total["frames"] + total["events"]),
    }


def _tally(answer: dict, frame: udq.Frame | None) -> dict[str, int]:
    guesses = {(argument.role, argument.id) for argument in frame.args} if frame else set()
    accepted = [{(argument["role"], id_) for id_ in argument["ids"]} for argument in answer["args"]]
    misses = guesses.difference(*accepted)
    is_event = answer.get("eventive", False)
    return {
        "arguments": len(accepted),
        "right": sum(bool(guesses & pairs) for pairs in accepted),
        "wrong": sum(_is_scored(role, answer) and id_ not in answer.get("ignore", ()) for role, id_ in misses),
        "frames": frame is not None,
        "same verb": frame is not None and frame.verb == american(answer["verb"]).partition("_")[0],
        "events": is_event,
        "events found": is_event and frame is not None,
    }


def _is_scored(role: str, answer: dict) -> bool:
    return role in answer["roles"] if "roles" in answer else role.startswith(("nsubj", "obj", "obl:"))


def _percent(part: int, whole: int) -> float:
    return 100 * part / max(whole, 1)
