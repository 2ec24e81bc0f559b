"""An index's folder while it is being built."""

import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

lazy from filelock import FileLock, Timeout

from udq.errors import OutputError
from udq.index import shard
from udq.index.manifest import FOLDER, MANIFEST, Manifest, Unusable, read_manifest
from udq.places import LocalPlace, Place
from udq.places.local import DRAFT

_LOCK, _IGNORE = "udq-lock", ".gitignore"
_OURS = re.compile(f"{shard.NAME}|{DRAFT}")
_TO_GROUP = 3
"""How many bits above each right of others that of the group is."""


@contextmanager
def opened_for_building(folder: Place, files: Iterable[Place], on_note: Callable[[str], object]) -> Iterator[Manifest]:
    """A manifest of the builder's own, which is saved at the end, also after an error or Ctrl-C."""
    try:
        folder.make_folder()
        if isinstance(folder, LocalPlace):
            on_disk = [Path(one.address) for one in files if isinstance(one, LocalPlace)]
            _keep_private(Path(folder.address), on_disk, on_note)
        with _locked(folder, on_note):
            manifest = _copy_of_manifest(folder, on_note)
            commit(manifest)
            if folder.key.endswith(f"/{FOLDER}"):
                (folder / _IGNORE).write([b"*\n"])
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


def _keep_private(folder: Path, files: list[Path], on_note: Callable[[str], object]) -> None:
    """An index holds the text, so nobody may read it who may not read every file."""
    files, own = [file.resolve() for file in files], folder.stat()
    ways = {parent for nearest in {file.parent for file in files} for parent in (nearest, *nearest.parents)}
    needs = [(file.stat(), stat.S_IROTH) for file in files]
    needs += [(way.stat(), stat.S_IXOTH) for way in ways - set(folder.resolve().parents)]
    mode = stat.S_IMODE(own.st_mode)
    if not all(status.st_mode & right for status, right in needs):
        mode &= ~stat.S_IRWXO
    # To a file of another group, the members of the folder's group are just others.
    if not all(status.st_mode & right << (_TO_GROUP if status.st_gid == own.st_gid else 0) for status, right in needs):
        mode &= ~stat.S_IRWXG
    if mode == stat.S_IMODE(own.st_mode):
        return
    if any(not _OURS.fullmatch(path.name) and path.name not in (MANIFEST, _LOCK, _IGNORE) for path in folder.iterdir()):
        advice = "others could read private text there; name a new folder for the index"
        raise OutputError(f"{folder} holds other files and is open to more users than the corpus is, so {advice}")
    folder.chmod(mode)
    on_note(f"{folder} is now closed to the users who may not read every file of the corpus")
