"""Draws a scene. Only attributes style it, so it looks the same in a file and in any page."""

from __future__ import annotations

from html import escape
from textwrap import wrap
from unicodedata import east_asian_width

from causal_agent.pictures.geometry import Box, Curve, lay_out
from causal_agent.pictures.scene import Link, Role, Scene, scene_of
from causal_verifiers import Solution

INK, EDGE, FAINT, LIT = "#1c2430", "#5d6878", "#8b95a3", "#d9480f"
FILLS: dict[Role | None, str] = {
    None: "#ffffff",
    "treatment": "#c5eed2",
    "outcome": "#c9defc",
    "asked about": "#fdeeb8",
}
MARGIN = 16
LINE_HEIGHT = 17
LABEL_COLUMNS, LABEL_LINES = 18, 3
NARROWEST = 340
ARROWHEAD = 9


def graph_svg(solution: Solution) -> str:
    """The graph as it was read, with the question's variables marked and the deciding path lit."""
    scene = scene_of(solution)
    labels = {name: _label(name) for name in scene.variables}
    sizes = {
        name: complex(max(42, 22 + max(map(_width, lines))), 19 + LINE_HEIGHT * len(lines))
        for name, lines in labels.items()
    }
    layout = lay_out(sizes, scene.links)
    width = max(layout.size.real, NARROWEST, *(0.86 * _width(note) for note in scene.notes))
    drawn = sorted(zip(scene.links, layout.curves, strict=True), key=lambda it: it[0] in scene.lit)
    shapes = [_edge(link, curves, link in scene.lit) for link, curves in drawn]
    shapes += [_variable(scene, name, labels[name], layout.boxes[name]) for name in scene.variables]
    shift = complex((width - layout.size.real) / 2, 0) - layout.corner
    legend, bottom = _legend(scene, width, layout.size.imag)
    across, down = round(width + 2 * MARGIN), round(bottom + 2 * MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{across}" height="{down}" '
        f'viewBox="{-MARGIN} {-MARGIN} {across} {down}" font-family="system-ui, Arial, sans-serif" '
        f'font-size="14" fill="{INK}"><title>The causal graph as it was read</title>'
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{across}" height="{down}" rx="8" fill="#ffffff"/>'
        f'<g transform="translate({_point(shift)})">{"".join(shapes)}</g>{legend}</svg>'
    )


def _variable(scene: Scene, name: str, lines: list[str], box: Box) -> str:
    shape = _box(box, scene.roles.get(name), name in scene.conditioned, name in scene.hidden)
    first = box.centre + 5j - LINE_HEIGHT * (len(lines) - 1) * 0.5j
    text = "".join(_text(line, first + LINE_HEIGHT * row * 1j) for row, line in enumerate(lines))
    return f'<g class="variable" text-anchor="middle"><title>{_escaped(name)}</title>{shape}{text}</g>'


def _box(box: Box, role: Role | None = None, conditioned: bool = False, hidden: bool = False) -> str:
    corner = box.centre - box.size / 2
    fill = "#e4e7ec" if conditioned and not role else FILLS[role]
    outline = (
        'stroke-width="2.6"' if conditioned else f'stroke-width="1.2" rx="{min(14, box.size.imag / 2):g}"'
    )
    dashes = ' stroke-dasharray="4 3"' if hidden else ""
    return (
        f'<rect x="{corner.real:.1f}" y="{corner.imag:.1f}" width="{box.size.real:.1f}" '
        f'height="{box.size.imag:.1f}" fill="{fill}" stroke="{INK if conditioned else EDGE}" '
        f"{outline}{dashes}/>"
    )


def _edge(link: Link, curves: list[Curve], lit: bool) -> str:
    name = f"{link.source} {'<->' if link.bidirected else '->'} {link.target}"
    shape = _arrow(curves, lit, link.bidirected, link.doubtful)
    return f'<g class="edge{" lit" * lit}"><title>{_escaped(name)}</title>{shape}</g>'


def _arrow(curves: list[Curve], lit: bool = False, bidirected: bool = False, doubtful: bool = False) -> str:
    colour = LIT if lit else FAINT if doubtful else EDGE
    points = [curves[0][0], *(point for curve in curves for point in curve[1:])]
    heads = ""
    for tip, behind in [(-1, -2), (0, 1)][: 1 + bidirected]:
        back = (points[behind] - points[tip]) / abs(points[behind] - points[tip]) * (ARROWHEAD + 2 * lit)
        corners = (points[tip] + back * corner for corner in (0, 1 + 0.42j, 1 - 0.42j))
        heads += f'<polygon points="{" ".join(map(_point, corners))}" fill="{colour}"/>'
        points[tip] += 0.8 * back  # the line ends inside its head, which keeps the tip sharp
    dashes = ' stroke-dasharray="2 4"' if doubtful else ' stroke-dasharray="7 4"' if bidirected else ""
    return (
        f'<path d="M{_point(points[0])}C{" ".join(map(_point, points[1:]))}" fill="none" '
        f'stroke="{colour}" stroke-width="{2.8 if lit else 1.3}"{dashes}/>{heads}'
    )


def _legend(scene: Scene, width: float, top: float) -> tuple[str, float]:
    """A key to the marks that the picture uses, then the notes; and where they end."""
    box, line = Box(13 - 4j, 24 + 14j), [(-4j, 9 - 4j, 19 - 4j, 28 - 4j)]
    roles = {scene.roles.get(name) for name in scene.variables}
    entries: list[tuple[bool, str, str]] = [(role in roles, role, _box(box, role)) for role in FILLS if role]
    entries += [
        (not scene.conditioned.isdisjoint(scene.variables), "conditioned on", _box(box, conditioned=True)),
        (not scene.hidden.isdisjoint(scene.variables), "unobserved", _box(box, hidden=True)),
        (bool(scene.lit), "deciding path", _arrow(line, lit=True)),
        (any(it.bidirected for it in scene.links), "hidden common cause", _arrow(line, bidirected=True)),
        (any(it.doubtful for it in scene.links), "in doubt", _arrow(line, doubtful=True)),
    ]
    parts = []
    cursor = complex(width, top + 12)
    for used, meaning, sample in entries:
        if used:
            length = 48 + 0.8 * _width(meaning)
            cursor = cursor if cursor.real + length <= width else (cursor.imag + 22) * 1j
            parts.append(f'<g transform="translate({_point(cursor)})">{sample}{_text(meaning, 33)}</g>')
            cursor += length
    parts += [_text(note, (cursor.imag + 20 * row) * 1j) for row, note in enumerate(scene.notes, 1)]
    return f'<g font-size="12" fill="{EDGE}">{"".join(parts)}</g>', cursor.imag + 20 * len(scene.notes)


def _label(name: str) -> list[str]:
    return wrap(name, LABEL_COLUMNS, max_lines=LABEL_LINES, placeholder="…") or [""]


def _width(text: str) -> float:
    """A generous guess, since the viewer picks the font."""
    return sum(14 if east_asian_width(c) in "WF" or c in "mwMW" else 10.5 if c.isupper() else 8 for c in text)


def _text(text: str, at: complex) -> str:
    return f'<text x="{at.real:.1f}" y="{at.imag:.1f}">{_escaped(text)}</text>'


def _escaped(text: str) -> str:
    """XML cannot hold control characters even as references."""
    return escape("".join(c if c.isprintable() else " " for c in text))


def _point(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
