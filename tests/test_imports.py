"""Imports run one way, and a search loads nothing that it does not need."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import udq

PACKAGE = Path(udq.__file__).parent
ARCHITECTURE = Path(__file__).parent.parent / "docs/architecture.md"


def imported(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{one.name}" for one in node.names)
        elif isinstance(node, ast.Import):
            yield from (one.name for one in node.names)


def test_a_package_imports_only_those_before_it_in_the_docs():
    rows = re.findall(r"(?m)^\| (`[^|]*) \|", ARCHITECTURE.read_text(encoding="utf-8"))
    order = [name.removesuffix(".py") for row in rows for name in re.findall(r"`(.*?)`", row)]
    backwards = []
    for file in PACKAGE.rglob("*.py"):
        own = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        others = {name.split(".")[1] for name in imported(file) if name.startswith("udq.")}
        backwards += [(own, other) for other in others if own[0] != "_" and order.index(other) > order.index(own)]
    assert backwards == []


def test_a_search_loads_no_large_library_but_numpy_and_lark():
    code = "import sys, udq.cli.commands as c; c.udq(['match', '--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in loaded
    assert {"polars", "networkx", "conllu", "spacy", "torch", "fastapi", "pyrealb", "tqdm", "loky"}.isdisjoint(loaded)


def test_polars_may_be_imported_first():
    code = "import polars, udq; udq.Matches; from polars._dependencies import numpy; print('ndarray' in vars(numpy))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "True\n"
