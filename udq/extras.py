"""The optional libraries, and how to get them."""

import shlex
import sys
from importlib.util import find_spec

from udq.errors import UdqError

PYTHON = shlex.quote(sys.executable)
"""A bare `pip` may belong to another environment."""

_MODULES = {
    "bart": ("pybart", "spacy"),
    "cluster": ("distributed", "fsspec"),
    "neural": ("torch", "transformers"),
    "pandas": ("pandas", "pyarrow"),
    "text": ("spacy",),
    "web": ("fastapi", "uvicorn"),
}


def has_extra(extra: str) -> bool:
    return all(map(find_spec, _MODULES[extra]))


def install_command(extra: str) -> str:
    # pybart-nlp declares only older Pythons, and runs on this one.
    option = "--ignore-requires-python " if extra == "bart" else ""
    return f'{PYTHON} -m pip install {option}"udq[{extra}]"'


def require_extra(extra: str, needed_by: str) -> None:
    if not has_extra(extra):
        raise UdqError(f"{needed_by} needs the extra {extra}; to install it, run: {install_command(extra)}")
