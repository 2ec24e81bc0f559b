"""Reads PropBank's frame files."""

import tarfile
import xml.etree.ElementTree as ElementTree
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Example:
    words: list[str]
    predicate: int
    arguments: list[tuple[str, range]]


@dataclass(frozen=True)
class Roleset:
    name: str
    verbs: list[str]
    nouns: list[str]
    numbered_roles: list[str]
    examples: list[Example]


def read_rolesets(archive: Path) -> list[Roleset]:
    with tarfile.open(archive) as files:
        texts = {member.name: files.extractfile(member).read() for member in files if member.name.endswith(".xml")}
    return [_roleset(element) for name in sorted(texts) for element in _parse(texts[name]).iter("roleset")]


def _parse(text: bytes) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError:  # A few files of the release are not well-formed.
        return ElementTree.Element("frameset")


def _roleset(element: ElementTree.Element) -> Roleset:
    def aliases(part_of_speech: str) -> list[str]:
        found = element.iterfind(f"aliases/alias[@pos='{part_of_speech}']")
        return [alias.text.strip().lower().replace(" ", "_") for alias in found if alias.text]

    roles = [f"ARG{role.get('n')}" for role in element.iterfind("roles/role") if role.get("n", "").isdigit()]
    examples = [example for found in element.iter("example") if (example := _example(found))]
    return Roleset(element.get("id", ""), aliases("v"), aliases("n"), sorted(roles), examples)


def _example(element: ElementTree.Element) -> Example | None:
    """None unless the predicate and every argument have a place in the text."""
    words = (element.findtext("text") or "").split()
    try:
        predicate = int(element.find("propbank/rel").get("relloc").split()[0])
        arguments = [
            (argument.get("type"), range(int(argument.get("start")), int(argument.get("end")) + 1))
            for argument in element.iterfind("propbank/arg")
        ]
    except AttributeError, IndexError, TypeError, ValueError:
        return None
    is_inside = predicate < len(words) and all(span.stop <= len(words) for _, span in arguments)
    return Example(words, predicate, arguments) if is_inside else None
