"""A fingerprint of all that a file's frames depend on, beside its text."""

from dataclasses import dataclass
from functools import cached_property

from xxhash import xxh3_64_hexdigest

from udq import resources
from udq.frames.analysis import Setup
from udq.reading.inputs import Input


@dataclass(frozen=True)
class Settings:
    setup: Setup

    def fingerprint(self, input_: Input) -> str:
        """A rule can test the file's name as it was typed."""
        shared = xxh3_64_hexdigest(ascii((self._fixed, self.setup.labeler)).encode())
        return f"{shared} {input_.name}" if self._depend_on_names else shared

    @cached_property
    def _fixed(self) -> str:
        """Not the labeler, whose references may change while a corpus is open."""
        own = (self.setup.rules.texts, sorted(self.setup.lexicon.items()))
        code = resources.digest("clauses", "frames", "labelers", "lexicon", "neural", "nominal", "reading/convert")
        return xxh3_64_hexdigest(ascii((code, own)).encode())

    @cached_property
    def _depend_on_names(self) -> bool:
        return "meta.file" in self.setup.rules.keys
