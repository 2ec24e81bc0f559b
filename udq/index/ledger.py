"""Enters into a manifest what the workers have indexed, in corpus order."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from udq.errors import Problem
from udq.index.manifest import Manifest
from udq.index.pieces import Written
from udq.reading.inputs import Input

SECONDS_BETWEEN_SAVES = 1.0
# A manifest of many files takes long to write, and should take no more than this share of the time.
_SHARE_FOR_SAVING = 0.05


class Ledger:
    def __init__(self, manifest: Manifest, inputs: Mapping[str, Input], versions: Mapping[str, str]) -> None:
        """`versions` are those that the files had when their entries were made."""
        self._manifest, self._entries, self._versions = manifest, manifest.entries, versions
        self.unread = {
            key: replace(inputs[key], first_line=line) for key in versions if (line := self._entries[key].next_line)
        }
        self._waiting = iter(self.unread)
        self._current = next(self._waiting, None)
        self._next_save = 0.0

    def enter(self, written: Written) -> Iterator[Problem]:
        yield from written.broken + written.failures
        # Two files have the same name if theirs are not UTF-8. Then searches read the rest of both.
        if failed := {failure.file for failure in written.failures}:
            for key in (key for key, input_ in self.unread.items() if input_.name in failed):
                self._change(key, is_stuck=True)
        if written.seal:
            self._manifest.seals[written.seal.name] = written.seal
        for piece in written.pieces:
            self.finish_before(key := self._manifest.key(piece.file))
            if key in self._entries and piece.version != self._versions[key]:
                del self._entries[key]
                yield Problem(self.unread[key].name, None, "it changed while it was read, so it is left out")
            elif key in self._entries:
                stretches = (*self._entries[key].stretches, piece.stretch)
                self._change(key, stretches=stretches, next_line=piece.next_line, lacks=piece.lacks)
        self._save_now_and_then()

    def finish_before(self, key: str | None) -> None:
        """A file is known to have ended only when a later one begins, or with None, when all have."""
        while self._current not in (key, None):
            if self._current in self._entries and not self._entries[self._current].is_stuck:
                self._change(self._current, next_line=None)
            self._current = next(self._waiting, None)

    def _change(self, key: str, **fields: Any) -> None:
        if key in self._entries:
            self._entries[key] = self._entries[key]._replace(**fields)

    def _save_now_and_then(self) -> None:
        if (start := time.monotonic()) >= self._next_save:
            self._manifest.save()
            self._next_save = start + max(SECONDS_BETWEEN_SAVES, (time.monotonic() - start) / _SHARE_FOR_SAVING)
