"""Which files a path stands for."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from udq.errors import InputError
from udq.places import LocalPlace, Place, RemotePlace, Stamp, is_url
from udq.reading.archives import OPENERS
from udq.reading.formats import BY_SUFFIX, holds_results
from udq.reading.inputs import STANDARD_INPUT, Input

_PACKED = f"({'|'.join(map(re.escape, OPENERS))})?$"
_TREEBANK = re.compile(rf"\.(conll(x|up?)?|cupt){_PACKED}", re.IGNORECASE)
_CORPUS_FILE = re.compile(
    rf"{_TREEBANK.pattern}|(?<!^readme)(?<!^licen[cs]e)(?<!^changelog)({'|'.join(map(re.escape, BY_SUFFIX))}){_PACKED}",
    re.IGNORECASE,
)
_NOTHING_THERE = "no such file or folder"
_NO_CORPUS = "no .conllu, .conll, .txt, .jsonl, .csv or .tsv files here, plain or compressed; name others one by one"


class Listing(NamedTuple):
    inputs: list[Input]
    folder: Place | None
    """The folder that was named, else the deepest that holds all the files."""
    searched: Sequence[tuple[Place, Stamp]] | None = ()
    """The folders that were looked through, or None where they are not known."""
    left_out: Sequence[Input] = ()
    """The raw files of a folder that also has CoNLL-U."""

    def is_current(self) -> bool:
        """A folder's stamp changes when a file is added to it or removed."""
        try:
            return self.searched is not None and all(
                old.is_settled and one.stamp() == old for one, old in self.searched
            )
        except OSError:
            return False


def find_inputs(path: str, here: str, encoding: str | None) -> Listing:
    """The files of a folder or a glob, in the order of their names. Any other path is one file.

    `here` is the folder that a relative path starts from.
    """
    if path == STANDARD_INPUT:
        return Listing([Input.of_file(path, here, encoding)], None)
    try:
        return _find_at_url(RemotePlace.at(path), encoding) if is_url(path) else _find_on_disk(path, here, encoding)
    except OSError as error:
        name = str(RemotePlace.at(path)) if is_url(path) else error.filename
        cause = _NOTHING_THERE if isinstance(error, FileNotFoundError) else str(error.strerror)
        raise InputError(name, cause) from error


def _find_on_disk(path: str, here: str, encoding: str | None) -> Listing:
    expanded, searched = os.path.expanduser(path), list[tuple[Place, Stamp]]()
    is_glob = not (path and os.path.lexists(os.path.join(here, expanded)))
    if not (found := sorted(glob.glob(expanded, root_dir=here, recursive=True)) if is_glob else [expanded]):
        raise InputError(path, _NOTHING_THERE)
    # A glob with ** names both a folder and the files in it.
    files = dict.fromkeys(file for entry in found for file in _files_under(entry, here, frozenset(), searched))
    named = set(found)
    inputs, left_out = _sorted_out([(Input.of_file(file, here, encoding), file in named) for file in files])
    if not inputs:
        raise InputError(path, _NO_CORPUS)
    top = LocalPlace(os.path.commonpath([LocalPlace.at(entry, here).key for entry in found]))
    return Listing(inputs, top if os.path.isdir(top.address) else top.parent, None if is_glob else searched, left_out)


def _sorted_out(files: list[tuple[Input, bool]]) -> tuple[list[Input], list[Input]]:
    """What to read and what to leave out, of files that were named or only found in a folder."""
    has_treebank = any(_TREEBANK.search(one.base_name) for one, _ in files)
    inputs, left_out = list[Input](), list[Input]()
    for one, is_named in files:
        if is_named or _TREEBANK.search(one.base_name):
            inputs.append(one)
        elif one.suffix == ".txt" or not holds_results(one.head()):
            (left_out if has_treebank and one.is_raw else inputs).append(one)
    return inputs, left_out


def _find_at_url(place: RemotePlace, encoding: str | None) -> Listing:
    if wildcard := re.search(r"(?<=/)[^/]*\*.*", place.address):
        folder = replace(place, address=place.address[: wildcard.start()])
        sizes = folder.below(wildcard[0])
    elif not _CORPUS_FILE.search(place.name) and place.is_folder():
        folder, below = place, place.below("**").items()
        sizes = {name: size for name, size in below if _is_found(name)}
    else:
        return Listing([Input.of_url(place, place.stamp().size, encoding)], place.parent)
    if not sizes:
        raise InputError(str(place), _NOTHING_THERE if wildcard else _NO_CORPUS)
    names = sorted(sizes, key=lambda name: name.split("/"))
    files = [(Input.of_url(folder / name, sizes[name], encoding), bool(wildcard)) for name in names]
    inputs, left_out = _sorted_out(files)
    return Listing(inputs, folder, (), left_out)


def _is_found(name: str) -> bool:
    return bool(_CORPUS_FILE.search(name.rpartition("/")[2])) and "/." not in f"/{name}"


def _files_under(path: str, here: str, ancestors: frozenset[str], searched: list[tuple[Place, Stamp]]) -> Iterator[str]:
    place = LocalPlace.at(path, here)
    if not os.path.isdir(place.address):
        yield path
    elif (folder := os.path.realpath(place.address)) not in ancestors:
        searched.append((place, place.stamp()))
        for entry in sorted(os.scandir(place.address), key=lambda entry: entry.name):
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False) or (entry.is_symlink() and os.path.isdir(entry)):
                yield from _files_under(os.path.join(path, entry.name), here, ancestors | {folder}, searched)
            elif _CORPUS_FILE.search(entry.name):
                yield os.path.join(path, entry.name)
