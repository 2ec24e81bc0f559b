"""Files that ship with udq."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel has grammar/ and patterns/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent

GRAMMAR = _ROOT / "grammar" / "udq.lark"
PATTERNS = _ROOT / "patterns"
DATA = _PACKAGE / "data"
