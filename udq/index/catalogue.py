"""Which parts of a corpus an index holds as they are now."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from udq.errors import InputError
from udq.index.manifest import FOLDER, Entry, Manifest, Stretch, Unusable, digest_of, read_manifest
from udq.index.settings import Settings
from udq.index.shard import ShardFile
from udq.places import Place, RemotePlace
from udq.reading.inputs import Input

State = Literal["current", "unreadable", "other settings", "unfinished", "changed", "new"]
_BEST_FIRST = get_args(State)
_REQUESTS_AT_ONCE = 32


class Stored(NamedTuple):
    """A stretch of an input, to be read from a shard."""

    input: Input
    stretch: Stretch
    stop_line: int | None
    file: ShardFile
    has_frames: bool
    lacks: Sequence[str]
    share: int
    """Of the input's bytes."""


class Lookup(NamedTuple):
    input: Input
    state: State
    manifest: Manifest | None = None
    """The index that has the input, or where it would be."""
    entry: Entry | None = None
    """Only if it is of the file as it is now."""


@dataclass(frozen=True)
class Catalogue:
    """Without a `folder`, a file's index is that of a folder above it: the nearest of those that serve it best."""

    settings: Settings
    folder: Place | None = None
    _digests: dict[tuple[Place, str], str] = field(default_factory=dict)

    def look_up(self, inputs: Sequence[Input], on_note: Callable[[str], object]) -> list[Lookup]:
        by_folder: dict[Place | None, list[Manifest]] = {None: []}

        def above(folder: Place | None) -> list[Manifest]:
            if folder is not None and folder not in by_folder:
                by_folder[folder] = _manifest_in(folder / FOLDER, on_note) + above(folder.parent)
            return by_folder[folder]

        def candidates(input_: Input) -> list[Manifest]:
            if not (input_.place and input_.is_file):
                return []
            return given if self.folder else above(input_.place.parent)

        given = _manifest_in(self.folder, on_note) if self.folder else []
        manifests = list(map(candidates, inputs))
        if not any(isinstance(one.place, RemotePlace) for one in inputs):
            return list(map(self._look_up, inputs, manifests, strict=True))
        with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as requests:
            return list(requests.map(self._look_up, inputs, manifests))

    def plan(self, inputs: Sequence[Input], on_note: Callable[[str], object]) -> list[Stored | Input]:
        """What to read from shards and what from text, in corpus order."""
        if self.folder and any(one.is_file for one in inputs) and not _exists(self.folder):
            raise InputError(str(self.folder), "there is no index here; udq index --index makes one")
        lookups = self.look_up(inputs, on_note)
        for note in _notes(lookups, is_given=self.folder is not None):
            on_note(note)
        return [part for lookup in lookups for part in _parts(lookup)]

    def _look_up(self, input_: Input, manifests: list[Manifest]) -> Lookup:
        found = [self._in_manifest(input_, manifest) for manifest in manifests] or [Lookup(input_, "new")]
        return min(found, key=lambda lookup: _BEST_FIRST.index(lookup.state)) if len(found) > 1 else found[0]

    def _in_manifest(self, input_: Input, manifest: Manifest) -> Lookup:
        input_ = manifest.adapted(input_)
        assert input_.place
        if not (entry := manifest.entries.get(manifest.key(input_.place))):
            return Lookup(input_, "new", manifest)
        if not (entry.suits(input_) and self._is_unchanged(input_.place, entry)):
            return Lookup(input_, "changed", manifest)
        return Lookup(input_, self._state(input_, entry), manifest, entry)

    def _state(self, input_: Input, entry: Entry) -> State:
        if entry.settings != self.settings.fingerprint(input_):
            return "other settings"
        return "current" if entry.next_line is None else "unreadable" if entry.is_stuck else "unfinished"

    def _is_unchanged(self, file: Place, entry: Entry) -> bool:
        """A file that was only copied or touched is known by its content."""
        try:
            stamp = file.stamp()
            if stamp.size != entry.size:
                return False
            if entry.version and stamp.version == entry.version:
                return True
            digest = self._digests.get((file, stamp.version)) or digest_of(file)
        except OSError:
            return False
        if stamp.is_settled:
            self._digests[file, stamp.version] = digest
        return digest == entry.digest


def _exists(folder: Place) -> bool:
    try:
        return read_manifest(folder) is not None
    except Unusable:
        return True


def _manifest_in(folder: Place, on_note: Callable[[str], object]) -> list[Manifest]:
    try:
        return [manifest] if (manifest := read_manifest(folder)) else []
    except Unusable as error:
        on_note(f"{error}, so the text is read; udq index makes it anew")
        return []


def _notes(lookups: list[Lookup], *, is_given: bool) -> Iterator[str]:
    """An index above them that knows none of the files belongs to another corpus."""
    folders = {one.manifest.folder for one in lookups if one.manifest and (is_given or one.state != "new")}
    for folder in sorted(folders, key=str):
        states = Counter(one.state for one in lookups if one.manifest and one.manifest.folder == folder)
        if behind := states["new"] + states["changed"] + states["unfinished"]:
            files = "1 file is" if behind == 1 else f"{behind:,} files are"
            yield f"{folder}: {files} not indexed or changed since, so the text is read; udq index catches up"
        if states["other settings"]:
            made = "its frames were made with other rules, lexicon, labeler or least score"
            yield f"{folder}: {made}, so only its words are used; udq index with these settings makes them anew"


def _parts(lookup: Lookup) -> Iterator[Stored | Input]:
    input_, state, manifest, entry = lookup
    if not (manifest and entry and entry.stretches) or entry.next_line == 1:
        yield input_
        return
    stops = [*(stretch.line for stretch in entry.stretches[1:]), entry.next_line]
    share = (input_.size or 0) // len(stops) if entry.next_line is None else 0
    for stretch, stop in zip(entry.stretches, stops, strict=True):
        yield Stored(
            input_, stretch, stop, manifest.shard_files[stretch.shard], state != "other settings", entry.lacks, share
        )
    if entry.next_line is not None:
        yield replace(input_, first_line=entry.next_line)
