"""Files that ship with udq."""

from functools import cache
from pathlib import Path

from xxhash import xxh3_64

_PACKAGE = Path(__file__).parent
# A wheel has grammar/ and patterns/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent

GRAMMAR = _ROOT / "grammar" / "udq.lark"
PATTERNS = _ROOT / "patterns"
DATA = _PACKAGE / "data"


@cache
def digest(*packages: str) -> str:
    """Of the rules, the data, and the code of these packages or else of all."""
    code = [file for package in packages or [""] for file in sorted((_PACKAGE / package).rglob("*.py"))]
    rules = sorted(set(PATTERNS.glob("*.udq")) - {PATTERNS / "library.udq"})
    found = xxh3_64()
    for file in (*rules, *sorted(DATA.glob("[!.]*.*")), *code):
        found.update(file.read_bytes())
    return found.hexdigest()
