"""Where each box and curve goes. A point is a complex number, x + yj, with y growing downwards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from causal_agent.pictures.layers import Slot, arrange, spread
from causal_agent.pictures.scene import Link

BETWEEN_LAYERS = 58
BETWEEN_BOXES = 28
BETWEEN_LANES = 16
BOW = 22  # how far a bidirected edge leaves the straight line
FRAME = 720 + 560j  # the layers run in whichever direction fits this better

Curve = tuple[complex, complex, complex, complex]  # cubic Bézier


@dataclass(frozen=True)
class Box:
    centre: complex
    size: complex


@dataclass(frozen=True)
class Layout:
    """`curves[i]` draws the i-th link, from its source to its target."""

    boxes: dict[str, Box]
    curves: list[list[Curve]]
    corner: complex
    size: complex


def lay_out(sizes: Mapping[str, complex], links: Sequence[Link]) -> Layout:
    layers, routes = arrange(list(sizes), links)
    rightwards, downwards = (
        _Placing(layers, sizes, turned).layout(routes, links) for turned in (True, False)
    )
    return min(
        rightwards, downwards, key=lambda it: max(1, it.size.real / FRAME.real, it.size.imag / FRAME.imag)
    )


class _Placing:
    """Works with the layers running downwards. If `turned`, x and y change places on the way in and out."""

    def __init__(self, layers: list[list[Slot]], sizes: Mapping[str, complex], turned: bool) -> None:
        self._turned = turned
        self._size = {it: self._turn(sizes[it.name]) for row in layers for it in row if it.name is not None}
        room = dict.fromkeys((slot for layer in layers for slot in layer), float(BETWEEN_LANES))
        spread(layers, room | {slot: size.real + BETWEEN_BOXES for slot, size in self._size.items()})
        self._top: list[float] = []
        self._bottom: list[float] = []
        gap = BETWEEN_LAYERS + min(60, 2 * max((len(layer) for layer in layers), default=0))
        for layer in layers:
            self._top.append(self._bottom[-1] + gap if self._bottom else 0)
            self._bottom.append(self._top[-1] + max(self._size.get(slot, 0j).imag for slot in layer))

    def layout(self, routes: list[list[Slot]], links: Sequence[Link]) -> Layout:
        boxes = {}
        for slot, size in self._size.items():
            top, bottom = self._top[slot.layer], self._bottom[slot.layer]
            centre, filled = complex(slot.place, (top + bottom) / 2), complex(size.real, bottom - top)
            boxes[str(slot.name)] = Box(self._turn(centre), self._turn(filled))
        ports = self._ports(routes)
        curves: list[list[Curve]] = []
        for index, (route, link) in enumerate(zip(routes, links, strict=True)):
            pieces = self._curves(route, ports[index, 0], ports[index, -1], link.bidirected)
            curves.append(
                [(self._turn(a), self._turn(b), self._turn(c), self._turn(d)) for a, b, c, d in pieces]
            )
        points = [box.centre + side * box.size / 2 for box in boxes.values() for side in (-1, 1)]
        points += [point for pieces in curves for curve in pieces for point in curve]
        xs, ys = [it.real for it in points] or [0], [it.imag for it in points] or [0]
        corner = complex(min(xs), min(ys))
        return Layout(boxes, curves, corner, complex(max(xs), max(ys)) - corner)

    def _turn(self, point: complex) -> complex:
        return complex(point.imag, point.real) if self._turned else point

    def _ports(self, routes: list[list[Slot]]) -> dict[tuple[int, int], complex]:
        """Where the first (0) and last (-1) end of each route meets its box. Ends share a side evenly."""
        sides: dict[tuple[Slot, bool], list[tuple[float, int, int]]] = defaultdict(list)
        for index, route in enumerate(routes):
            for end, neighbour in ((0, route[1]), (-1, route[-2])):
                sides[route[end], neighbour.layer > route[end].layer].append((neighbour.place, index, end))
        ports = {}
        for (slot, below), ends in sides.items():
            step = min(18, (self._size[slot].real - 10) / len(ends))
            y = (self._bottom if below else self._top)[slot.layer]
            for rank, (_, index, end) in enumerate(sorted(ends)):
                ports[index, end] = complex(slot.place + step * (rank - (len(ends) - 1) / 2), y)
        return ports

    def _curves(self, route: list[Slot], start: complex, end: complex, bowed: bool) -> list[Curve]:
        if route[0].layer == route[-1].layer:
            rise = 1j * min(BETWEEN_LAYERS, 40 + abs(end - start) / 8)
            splay = 14 if route[0] is route[-1] else 0
            return [(start, start - rise + splay, end - rise - splay, end)]
        if len(route) == 2:
            third = (end - start) / 3
            bow = BOW * bowed * (1 if start.real + end.real >= route[0].place + route[1].place else -1)
            return [(start, start + third + bow, end - third + bow, end)]
        entries, exits = (self._top, self._bottom) if end.imag > start.imag else (self._bottom, self._top)
        lanes = [complex(it.place, side[it.layer]) for it in route[1:-1] for side in (entries, exits)]
        curves = []
        for a, b in pairwise([start, *lanes, end]):
            third, along = (b - a) / 3, 0.45j * (b - a).imag
            curves.append((a, a + (third if a == start else along), b - (third if b == end else along), b))
        return curves
