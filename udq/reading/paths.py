"""Which files a path stands for."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from udq.errors import InputError
from udq.places import LocalPlace, Place, RemotePlace, is_url
from udq.reading.archives import OPENERS
from udq.reading.inputs import STANDARD_INPUT, Input

_CORPUS_FILE = re.compile(rf"\.conll[ux]?({'|'.join(map(re.escape, OPENERS))})?$", re.IGNORECASE)
_NOTHING_THERE = "no such file or folder"
_NO_CORPUS = "no .conllu or .conll files here, plain or compressed; name other files one by one"


class Listing(NamedTuple):
    inputs: list[Input]
    folder: Place | None
    """The folder that was named, else the deepest that holds all the files."""


def find_inputs(path: str) -> Listing:
    """The files of a folder or a glob, in the order of their names. Any other path is one file."""
    if path == STANDARD_INPUT:
        return Listing([Input.of_file(path)], None)
    try:
        return _find_at_url(RemotePlace.at(path)) if is_url(path) else _find_here(path)
    except OSError as error:
        name = str(RemotePlace.at(path)) if is_url(path) else error.filename
        raise InputError(
            name, _NOTHING_THERE if isinstance(error, FileNotFoundError) else str(error.strerror)
        ) from error


def _find_here(path: str) -> Listing:
    expanded = os.path.expanduser(path)  # noqa: PTH111 - a Path would respell what the user typed
    found = [expanded] if os.path.lexists(expanded) else sorted(glob.glob(expanded, recursive=True))  # noqa: PTH207
    if not found:
        raise InputError(path, _NOTHING_THERE)
    # A glob with ** names both a folder and the files in it.
    if not (files := list(dict.fromkeys(file for entry in found for file in _files_under(entry, frozenset())))):
        raise InputError(path, _NO_CORPUS)
    top = LocalPlace(os.path.commonpath([LocalPlace.at(entry).key for entry in found]))
    return Listing(list(map(Input.of_file, files)), top if Path(top.address).is_dir() else top.parent)


def _find_at_url(place: RemotePlace) -> Listing:
    if wildcard := re.search(r"(?<=/)[^/]*\*.*", place.address):
        folder = replace(place, address=place.address[: wildcard.start()])
        sizes = folder.below(wildcard[0])
    elif not _CORPUS_FILE.search(place.key) and place.is_folder():
        folder, below = place, place.below("**").items()
        sizes = {name: size for name, size in below if _CORPUS_FILE.search(name) and "/." not in f"/{name}"}
    else:
        return Listing([Input.of_url(place, place.stamp().size)], place.parent)
    if not sizes:
        raise InputError(str(place), _NOTHING_THERE if wildcard else _NO_CORPUS)
    names = sorted(sizes, key=lambda name: name.split("/"))
    return Listing([Input.of_url(folder / name, sizes[name]) for name in names], folder)


def _files_under(path: str, ancestors: frozenset[Path]) -> Iterator[str]:
    if not Path(path).is_dir():
        yield path
    elif (folder := Path(path).resolve()) not in ancestors:
        for entry in sorted(os.scandir(path), key=lambda entry: entry.name):
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False) or (entry.is_symlink() and Path(entry).is_dir()):
                yield from _files_under(entry.path, ancestors | {folder})
            elif _CORPUS_FILE.search(entry.name):
                yield entry.path
