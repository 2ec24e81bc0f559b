"""Which files a path stands for."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

from udq.errors import InputError

STANDARD_INPUT = "-"
_CORPUS_FILE = re.compile(r"\.conll[ux]?(\.gz)?$", re.IGNORECASE)


def find_files(path: str) -> list[str]:
    """The files of a folder or a glob, in the order of their names. Any other path is one file."""
    if path == STANDARD_INPUT:
        return [path]
    expanded = os.path.expanduser(path)  # noqa: PTH111 - a Path would respell what the user typed
    found = [expanded] if os.path.lexists(expanded) else sorted(glob.glob(expanded, recursive=True))  # noqa: PTH207
    if not found:
        raise InputError(path, "no such file or folder")
    try:
        # A glob with ** names both a folder and the files in it.
        files = list(dict.fromkeys(file for entry in found for file in _files_under(entry, frozenset())))
    except OSError as error:
        raise InputError(error.filename, str(error.strerror)) from error
    if not files:
        raise InputError(path, "no .conllu, .conll or .conllu.gz files here; name other files one by one")
    return files


def _files_under(path: str, ancestors: frozenset[Path]) -> Iterator[str]:
    if not Path(path).is_dir():
        yield path
    elif (folder := Path(path).resolve()) not in ancestors:
        for entry in sorted(os.scandir(path), key=lambda entry: entry.name):
            if not entry.name.startswith(".") and (_CORPUS_FILE.search(entry.name) or Path(entry).is_dir()):
                yield from _files_under(entry.path, ancestors | {folder})
