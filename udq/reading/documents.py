"""The comments that hold for a whole document: `# newdoc id = …` and `# meta::key = …`."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from udq.reading.lines import count_lines
from udq.table.batch import Document

_HEADER = re.compile(rb"(?m)(?:^|(?<=\xef\xbb\xbf))#[ \t]*(?:newdoc(?:[ _]id)?|meta::([^=\n]+?))[ \t]*(?:=(.*))?$")
_OTHER_LINE = re.compile(rb"\n(?!#)")


@dataclass(frozen=True)
class Documents:
    """The document that holds from each of these lines of a file on."""

    lines: list[int]
    documents: list[Document]

    def at(self, line: int) -> Document:
        return self.documents[bisect_right(self.lines, line) - 1]

    def continued(self, data: bytes, line: int) -> Documents:
        """Those of the file's next stretch, which starts at this line."""
        found = Documents([0], self.documents[-1:])
        in_block: dict[str, str] = {}
        counted = 0
        for header in filter(None, (_HEADER.match(data, start) for start in _possible_headers(data))):
            if len(found.lines) == 1 or _OTHER_LINE.search(data, counted, header.end()):
                in_block, inherited = {}, found.documents[-1]
                line += count_lines(memoryview(data)[counted : header.start()])
                found.lines.append(line)
                found.documents.append(inherited)
            else:
                line += data.count(b"\n", counted, header.start())
            counted = header.start()
            key, value = (_text(part or b"") for part in header.groups())
            in_block[key or Document.ID] = value
            is_new = Document.ID in in_block
            found.documents[-1] = Document(in_block if is_new else {**inherited.values, **in_block}, found.lines[-1])
        return found


NO_DOCUMENTS = Documents([0], [Document({})])


def is_document_comment(line: str) -> bool:
    return bool(_HEADER.match(line.encode()))


def _possible_headers(data: bytes) -> list[int]:
    """Most comments are ruled out by two letters, which is ten times as fast as a search for the expression."""
    letters = np.frombuffer(data, np.uint8)
    marks = np.flatnonzero(letters == ord("#"))
    start = marks + 1 + (letters[marks + 1] == ord(" "))
    is_newdoc = (letters[start] == ord("n")) & (letters[start + 3] == ord("d"))
    is_meta = (letters[start] == ord("m")) & (letters[start + 4] == ord(":"))
    found: list[int] = marks[is_newdoc | is_meta | (letters[start] <= ord(" "))].tolist()
    return found


def _text(data: bytes) -> str:
    return unicodedata.normalize("NFC", data.decode(errors="replace").strip())
