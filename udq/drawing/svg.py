"""A picture as SVG. It takes the colour of the text around it, and so suits light and dark pages alike."""

from collections.abc import Iterator, Sequence

from udq.drawing.layout import Route, centres, routes, text_width
from udq.drawing.picture import Picture
from udq.printing import escaped

MAX_WORDS = 1000

_WORD, _LABEL, _TAG = 15, 11, 10
_LEVEL, _MARGIN, _RADIUS = 19, 10, 6
_FRAME_COLOUR = "#c9720d"


def svg(picture: Picture) -> str:
    tokens, marks = picture.tokens[:MAX_WORDS], picture.marks
    tree, frames = ([arc for arc in arcs if max(arc[:2]) < len(tokens)] for arcs in (picture.tree, picture.frames))
    place_of = {token.id: place for place, token in enumerate(tokens)}
    marked = {place_of[str(mark.id)]: mark for mark in marks if str(mark.id) in place_of}
    notes = [_note(token.verb, marked[place].name if place in marked else "") for place, token in enumerate(tokens)]
    widths = [
        max(text_width(token.form, _WORD), text_width(token.tag, _TAG), text_width(note, _LABEL))
        for token, note in zip(tokens, notes, strict=True)
    ]
    x = centres(widths, tree + frames, _LABEL)
    above, below = routes(tree, x), routes(frames, x)
    top = _MARGIN + _LEVEL * max((one.level for one in above), default=0)
    bottom = top + (56 if any(notes) else 42)
    width = x[-1] + widths[-1] / 2 + _MARGIN
    height = bottom + _MARGIN + _LEVEL * max((one.level for one in below), default=0)

    parts = list[str]()
    for place, mark in sorted(marked.items(), key=lambda both: both[1].first - both[1].last):
        ends = [place, *(place_of[str(id_)] for id_ in (mark.first, mark.last) if str(id_) in place_of)]
        for first, last, strength in ((min(ends), max(ends), 0.14), (place, place, 0.3)):
            left, right = x[first] - widths[first] / 2 - 4, x[last] + widths[last] / 2 + 4
            box = f'x="{left:.0f}" y="{top + 3}" width="{right - left:.0f}" height="{bottom - top - 6}" rx="5"'
            parts.append(f'<rect class="capture" {box} fill="hsl({mark.hue} 85% 55%)" opacity="{strength}"/>')
    for token, note, centre in zip(tokens, notes, x, strict=True):
        parts.append(f'<g transform="translate({centre:.0f} {top})"><title>{escaped(token.details)}</title>')
        parts.append(f'<text class="word" y="21" font-size="{_WORD}">{escaped(token.form)}</text>')
        parts.append(f'<text y="35" font-size="{_TAG}" opacity=".65">{escaped(token.tag)}</text>')
        parts.append(f'<text y="49" font-weight="600">{escaped(note)}</text></g>' if note else "</g>")
    parts += ['<g class="tree">', *_arcs(above, top, -1, set(marked)), "</g>"]
    parts += [f'<g class="frames" color="{_FRAME_COLOUR}">', *_arcs(below, bottom, 1, set(marked)), "</g>"]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" '
        f'viewBox="0 0 {width:.0f} {height}" '
        f'role="img" aria-label="{escaped(" ".join(token.form for token in tokens))}" fill="currentColor" '
        f'font-family="system-ui, sans-serif" font-size="{_LABEL}" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _note(verb: str, capture: str) -> str:
    return f"{capture}: {verb}" if verb and capture else capture or verb


def _arcs(own: Sequence[Route], base: float, down: int, marked: set[int]) -> Iterator[str]:
    """A label interrupts its arc near the dependent, so that it is in sight however long the arc is."""
    for arc, level, start, end in own:
        y, label = base + down * _LEVEL * level, text_width(arc.label, _LABEL) + 4
        is_strong = arc.head != arc.dependent and {arc.head, arc.dependent} <= marked
        if arc.head == arc.dependent:
            middle, path = end, f"M{end:.0f} {y - down * 8}V{base}"
        else:
            way = 1 if end > start else -1
            middle = end - way * min(abs(end - start) / 2, label / 2 + 24)
            path = (
                f"M{start:.0f} {base}V{y - down * _RADIUS}q0 {down * _RADIUS} {way * _RADIUS} {down * _RADIUS}"
                f"H{middle - way * label / 2:.0f}m{way * label:.0f} 0H{end - way * _RADIUS:.0f}"
                f"q{way * _RADIUS} 0 {way * _RADIUS} {-down * _RADIUS}V{base}"
            )
        stroke = 'stroke-width="1.8"' if is_strong else 'opacity=".65"'
        yield f'<path d="{path}m-3 {down * 5}l3 {-down * 5}l3 {down * 5}" fill="none" stroke="currentColor" {stroke}/>'
        weight = ' font-weight="600"' * is_strong
        yield f'<text x="{middle:.0f}" y="{y + 4}"{weight}>{escaped(arc.label)}</text>'
