"""Facts as N-Triples and GraphML."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

lazy import polars as pl
lazy from networkx import write_graphml_xml

from udq.triples.facts import flat_facts, graph, is_asserted

_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"
_TYPES = {bool: "boolean", int: "integer", float: "decimal"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def n_triples(facts: pl.DataFrame) -> Iterator[bytes]:
    """Each fact is an `rdf:Statement`, which asserts nothing. Only one without qualifiers is a plain triple, too."""
    labelled: set[str] = set()
    for number, fact in enumerate(facts.with_columns(asserted=is_asserted()).iter_rows(named=True)):
        statement, lines, terms = f"_:fact{number}", list[tuple[str, str, str]](), []
        for key, kind in (("subject", "entity"), ("verb", "relation"), ("object", "entity")):
            name = fact.pop(key)
            terms.append(f"_:{key}{number}" if name is None else f"<urn:udq:{kind}:{quote(name, safe='')}>")
            if name is not None and terms[-1] not in labelled:
                labelled.add(terms[-1])
                lines.append((terms[-1], _LABEL, _literal(name)))
        if fact.pop("asserted"):
            lines.append((terms[0], terms[1], terms[2]))
        lines.append((statement, f"<{_RDF}type>", f"<{_RDF}Statement>"))
        parts = zip(("subject", "predicate", "object"), terms, strict=True)
        lines += [(statement, f"<{_RDF}{part}>", term) for part, term in parts]
        values = [("source", f"{source['file']}:{source['line']}") for source in fact.pop("sources")]
        lines += [(statement, f"<urn:udq:{key}>", _literal(value)) for key, value in [*fact.items(), *values] if value]
        yield "".join(f"{' '.join(line)} .\n" for line in dict.fromkeys(lines)).encode()


def graphml(facts: pl.DataFrame) -> Iterator[bytes]:
    table = flat_facts(facts).with_columns(pl.col(pl.String).str.replace_all(_NOT_IN_XML.pattern, "\ufffd"))
    write_graphml_xml(graph(table), out := io.BytesIO(), named_key_ids=True)
    yield out.getvalue()


def _literal(value: Any) -> str:
    """JSON escapes a string as N-Triples does."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return f'"{json.dumps(value)}"^^<http://www.w3.org/2001/XMLSchema#{_TYPES[type(value)]}>'
