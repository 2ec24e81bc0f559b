"""A picture as SVG. It takes the colour of the text around it, and so suits light and dark pages alike."""

from collections.abc import Iterator
from itertools import groupby

from udq.drawing.layout import LABEL_SIZE, TAG_SIZE, WORD_SIZE, Line, Route, lines, routes, text_width, token_width
from udq.drawing.picture import Picture, Token
from udq.printing import escaped

_LEVEL, _MARGIN, _RADIUS = 19, 10, 6
_FRAME_COLOUR = "#c9720d"
_UP, _DOWN = -1, 1


def svg(picture: Picture, width: float) -> str:
    """A sentence that is wider goes on in further lines."""
    parts, height, widest = [], 0, 0.0
    for line in lines(picture, width):
        above, below = routes(line.tree, line.centres), routes(line.frames, line.centres)
        top = height + _MARGIN + _LEVEL * max((one.level for one in above), default=0)
        bottom = top + (56 if any(token and token.note for token in line.tokens) else 42)
        if height:
            parts.append(f'<path d="M0 {height - _MARGIN}H{widest:.0f}" stroke="currentColor" opacity=".12"/>')
        parts += _boxes(line, top, bottom)
        parts += (_word(token, x, top) for token, x in zip(line.tokens, line.centres, strict=True) if token)
        parts += ['<g class="tree">', *(_arc(one, line, top, _UP) for one in above), "</g>"]
        parts += [
            f'<g class="frames" color="{_FRAME_COLOUR}">',
            *(_arc(one, line, bottom, _DOWN) for one in below),
            "</g>",
        ]
        height = bottom + 2 * _MARGIN + _LEVEL * max((one.level for one in below), default=0)
        widest = max(widest, line.width)
    size = f'width="{widest:.0f}" height="{height - _MARGIN}" viewBox="0 0 {widest:.0f} {height - _MARGIN}"'
    text = escaped(" ".join(token.form for token in picture.tokens))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" aria-label="{text}" fill="currentColor" '
        f'font-family="system-ui, sans-serif" font-size="{LABEL_SIZE}" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _boxes(line: Line, top: int, bottom: int) -> Iterator[str]:
    """A pale one for each capture's phrase, and a stronger one for its word."""
    edges = [
        (x - token_width(one) / 2 - 4, x + token_width(one) / 2 + 4)
        for one, x in zip(line.tokens, line.centres, strict=True)
    ]
    placed = list(zip(line.tokens, edges, strict=True))
    runs = [(hue, [edge for _, edge in own]) for hue, own in groupby(placed, lambda one: one[0] and one[0].hue)]
    boxes = [("phrase", hue, own[0][0], own[-1][1], 0.14) for hue, own in runs if hue is not None]
    boxes += [
        ("capture", token.hue, *edge, 0.3)
        for token, edge in placed
        if token and token.hue is not None and token.is_capture
    ]
    for kind, hue, left, right, opacity in boxes:
        place = f'x="{left:.0f}" y="{top + 3}" width="{right - left:.0f}" height="{bottom - top - 6}" rx="5"'
        yield f'<rect class="{kind}" {place} fill="hsl({hue} 85% 55%)" opacity="{opacity}"/>'


def _word(token: Token, x: float, top: int) -> str:
    style = ' font-style="italic" opacity=".6"' if token.is_empty else ""
    note = f'<text y="49" font-weight="600">{escaped(token.note)}</text>' if token.note else ""
    return (
        f'<g transform="translate({x:.0f} {top})"><title>{escaped(token.details)}</title>'
        f'<text class="word" y="21" font-size="{WORD_SIZE}"{style}>{escaped(token.form)}</text>'
        f'<text y="35" font-size="{TAG_SIZE}" opacity=".65">{escaped(token.tag)}</text>{note}</g>'
    )


def _arc(route: Route, line: Line, base: int, down: int) -> str:
    """Its label interrupts it near the dependent or, where that is in another line, near the head."""
    arc, level, start, end = route
    y, label = base + down * _LEVEL * level, text_width(arc.label, LABEL_SIZE) + 4
    has_head, has_dependent = line.tokens[arc.head] is not None, line.tokens[arc.dependent] is not None
    tip = f"V{base}m-3 {down * 5}l3 {-down * 5}l3 {down * 5}"
    if arc.head == arc.dependent:
        middle, path = end, f"M{end:.0f} {y - down * 8}{tip}"
    else:
        way = 1 if end > start else -1
        reach = way * min(abs(end - start) / 2, label / 2 + 24)
        middle, across, rise = end - reach if has_dependent else start + reach, way * _RADIUS, down * _RADIUS
        path = f"M{start:.0f} {base}V{y - rise}q0 {rise} {across} {rise}" if has_head else f"M{start:.0f} {y}"
        path += f"H{middle - way * label / 2:.0f}m{way * label:.0f} 0"
        path += f"H{end - across:.0f}q{across} 0 {across} {-rise}{tip}" if has_dependent else f"H{end:.0f}"
    stroke, weight = ('stroke-width="1.8"', ' font-weight="600"') if arc.is_matched else ('opacity=".65"', "")
    return (
        f'<path d="{path}" fill="none" stroke="currentColor" {stroke}/>'
        f'<text x="{middle:.0f}" y="{y + 4}"{weight}>{escaped(arc.label)}</text>'
    )
