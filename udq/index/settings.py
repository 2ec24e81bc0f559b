"""A fingerprint of all that a file's frames depend on, beside its text."""

from dataclasses import dataclass

from xxhash import xxh3_64_hexdigest

from udq import resources
from udq.frames.analysis import Setup
from udq.lazy import lazy
from udq.reading.inputs import Input


@dataclass(frozen=True)
class Settings:
    setup: Setup

    def fingerprint(self, input_: Input) -> str:
        """A rule can test the file's name as it was typed."""
        return f"{self._shared} {input_.name}" if self._depend_on_names else self._shared

    @lazy
    def _shared(self) -> str:
        own = (self.setup.labeler, self.setup.rules.texts, sorted(self.setup.lexicon.items()))
        return xxh3_64_hexdigest(
            ascii((resources.digest("frames", "lexicon", "nominal", "reading/convert"), own)).encode()
        )

    @lazy
    def _depend_on_names(self) -> bool:
        return "meta.file" in self.setup.rules.keys
