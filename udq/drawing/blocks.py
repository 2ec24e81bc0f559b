"""The HTML around a drawing, in a report or a notebook."""

from udq.printing import escaped

STYLE = """
.udq table { border-collapse: collapse; }
.udq table :is(th, td) { padding: .35rem .7rem; text-align: start; vertical-align: top; }
.udq table tr { border-bottom: 1px solid #8884; }
.udq table .number { text-align: end; font-variant-numeric: tabular-nums; }
.udq small { display: block; opacity: .65; overflow-wrap: anywhere; }
.udq mark { color: inherit; background: hsl(var(--hue) 85% 55% / .3); border-radius: .2em; padding: 0 .1em; }
.udq summary { cursor: pointer; }
.udq .drawing { overflow-x: auto; contain: inline-size; }
.udq .drawing svg { max-width: none; }
.udq tr:not(:has(details[open])) + tr:has(> .drawn) { display: none; }
"""


def drawn(heading: str, where: str, drawing: str) -> str:
    return block(escaped(heading), place(where), scrolling(drawing))


def place(where: str) -> str:
    return f"<small>{escaped(where)}</small>"


def scrolling(drawing: str) -> str:
    return f'<div class="drawing" dir="ltr">{drawing}</div>'


def block(*parts: str) -> str:
    """Without the last two classes, a notebook would take the text between two dollar signs for a formula."""
    inner = "".join(f"<div>{part}</div>" for part in parts)
    return f'<div class="udq tex2jax_ignore mathjax_ignore"><style>{STYLE}</style>{inner}</div>'
