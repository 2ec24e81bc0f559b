"""An index's folder while it is being built."""

import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from udq.errors import OutputError
from udq.index import shard
from udq.index.manifest import FOLDER, Manifest, Unusable, read_manifest
from udq.places import LocalPlace, Place
from udq.places.local import DRAFT

_LOCK = "udq-lock"
_OURS = re.compile(f"{shard.NAME}|{DRAFT}")
# Who may read a file, who may enter a folder, and all the rights of that same class of users.
_CLASSES = ((stat.S_IRGRP, stat.S_IXGRP, stat.S_IRWXG), (stat.S_IROTH, stat.S_IXOTH, stat.S_IRWXO))


@contextmanager
def opened_for_building(folder: Place, files: Iterable[Place], on_note: Callable[[str], object]) -> Iterator[Manifest]:
    """A manifest of the builder's own, which is saved at the end, also after an error or Ctrl-C."""
    try:
        folder.make_folder()
        with _locked(folder, on_note):
            if isinstance(folder, LocalPlace):
                _keep_private(Path(folder.address), [Path(one.address) for one in files if isinstance(one, LocalPlace)])
            manifest = _copy_of_manifest(folder, on_note)
            commit(manifest)
            if folder.key.endswith(f"/{FOLDER}"):
                (folder / ".gitignore").write([b"*\n"])
            try:
                yield manifest
            finally:
                manifest.save()
            commit(manifest)
    except OSError as error:
        advice = "what was indexed so far is kept, and --index DIR names another place"
        raise OutputError(f"{folder}: {error.strerror or error}; {advice}") from error


def commit(manifest: Manifest) -> None:
    """Saves it and deletes the shards that it does not name. No worker may be writing one."""
    manifest.save()
    delete(manifest.folder, (name for name in manifest.folder.names() if name not in manifest.seals))


def delete(folder: Place, names: Iterable[str]) -> None:
    for name in filter(_OURS.fullmatch, names):
        # Windows keeps a file that a search has open. The next build tries again.
        with suppress(OSError):
            (folder / name).delete()


def _copy_of_manifest(folder: Place, on_note: Callable[[str], object]) -> Manifest:
    try:
        found = read_manifest(folder) or Manifest(folder)
    except Unusable as error:
        on_note(f"{error}, so it is made anew")
        return Manifest(folder)
    return Manifest(folder, dict(found.entries), dict(found.seals))


@contextmanager
def _locked(folder: Place, on_note: Callable[[str], object]) -> Iterator[None]:
    """A URL has no lock. Two builders there may delete each other's shards, which searches take as damage."""
    if not isinstance(folder, LocalPlace):
        yield
        return
    from filelock import FileLock, Timeout

    lock = FileLock((folder / _LOCK).address)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_note(f"{folder}: waiting for another udq index to finish")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _keep_private(folder: Path, files: list[Path]) -> None:
    """An index holds the text, so nobody may read it who may not read every file."""
    files, own = [file.resolve() for file in files], folder.stat()
    ways = {parent for nearest in {file.parent for file in files} for parent in (nearest, *nearest.parents)}
    of_files, of_ways = ([path.stat() for path in paths] for paths in (files, ways - set(folder.resolve().parents)))
    mode = stat.S_IMODE(own.st_mode)
    for read, enter, rights in _CLASSES:
        needs = [(status, read) for status in of_files] + [(status, enter) for status in of_ways]
        # Members of the index's group are mere others to a file of another group.
        if not all(
            status.st_mode & (right if status.st_gid == own.st_gid else right >> 3 or right) for status, right in needs
        ):
            mode &= ~rights
    if mode != stat.S_IMODE(own.st_mode):
        folder.chmod(mode)
