"""A layered arrangement (Sugiyama, Tagawa and Toda 1981): causes before effects, with few crossings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from statistics import fmean, median

from causal_agent.pictures.scene import Link

SWEEPS = 8


@dataclass(eq=False)
class Slot:
    """A place in a layer, for a variable or, with no name, for a long edge that passes through."""

    layer: int
    name: str | None = None
    place: float = 0.0
    before: list[Slot] = field(default_factory=list)
    after: list[Slot] = field(default_factory=list)


def arrange(variables: Sequence[str], links: Sequence[Link]) -> tuple[list[list[Slot]], list[list[Slot]]]:
    """The layers, each in order, and for each link the slots from its source to its target."""
    slots = {name: Slot(layer, name) for name, layer in _layer_numbers(variables, links).items()}
    layers: list[list[Slot]] = [[] for _ in range(1 + max((it.layer for it in slots.values()), default=-1))]
    for name in variables:
        layers[slots[name].layer].append(slots[name])
    routes = []
    for link in links:
        first, last = sorted((slots[link.source], slots[link.target]), key=lambda slot: slot.layer)
        route = [first, *map(Slot, range(first.layer + 1, last.layer)), last]
        for slot in route[1:-1]:
            layers[slot.layer].append(slot)
        if first.layer < last.layer:
            for earlier, later in pairwise(route):
                earlier.after.append(later)
                later.before.append(earlier)
        routes.append(route if first.name == link.source else route[::-1])
    return _untangled(layers), routes


def spread(layers: list[list[Slot]], room: dict[Slot, float]) -> None:
    """Moves each slot towards its neighbours, keeping the order and the room that each needs."""
    for layer in layers:
        _pack(layer, [0.0] * len(layer), room)
    for _ in range(SWEEPS):
        for layer in layers + layers[::-1]:
            _pack(layer, [_wish(slot) for slot in layer], room)


def _wish(slot: Slot) -> float:
    sides = [median(it.place for it in side) for side in (slot.before, slot.after) if side]
    return fmean(sides) if sides else slot.place


def _pack(layer: list[Slot], wishes: list[float], room: dict[Slot, float]) -> None:
    """The least-squares fit to the wishes, by pooling adjacent slots that would overlap."""
    offsets = [0.0]
    for left, right in pairwise(layer):
        offsets.append(offsets[-1] + (room[left] + room[right]) / 2)
    pools: list[list[float]] = []
    for wish, offset in zip(wishes, offsets, strict=False):
        pools.append([wish - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    shifts = [shift for pool in pools for shift in [fmean(pool)] * len(pool)]
    for slot, offset, shift in zip(layer, offsets, shifts, strict=False):
        slot.place = offset + shift


def _layer_numbers(variables: Sequence[str], links: Sequence[Link]) -> dict[str, int]:
    parents: dict[str, set[str]] = {name: set() for name in variables}
    for link in links:
        if not link.bidirected and link.source != link.target:
            parents[link.target].add(link.source)
    numbers: dict[str, int] = {}
    while waiting := [name for name in variables if name not in numbers]:
        # In a cycle every variable waits for a parent. The edges from those parents will point backwards.
        name = min(waiting, key=lambda it: len(parents[it] - numbers.keys()))
        parents[name] &= numbers.keys()
        numbers[name] = 1 + max((numbers[parent] for parent in parents[name]), default=-1)
    for name in reversed(numbers):  # a variable sits by its effects if that shortens its edges
        effects = [numbers[child] for child in variables if name in parents[child]]
        if len(effects) > len(parents[name]):
            numbers[name] = min(effects) - 1
    return numbers


def _untangled(layers: list[list[Slot]]) -> list[list[Slot]]:
    return min(_orderings(layers), key=lambda it: it[0])[1]


def _orderings(layers: list[list[Slot]]) -> Iterator[tuple[int, list[list[Slot]]]]:
    """Sorts each layer by its neighbours' mean rank, down and up in turn, and counts the crossings."""
    rank = {slot: float(index) for layer in layers for index, slot in enumerate(layer)}
    for sweep in range(SWEEPS):
        upwards = sweep % 2
        for layer in layers[::-1] if upwards else layers:
            pull = {it: [rank[n] for n in (it.after if upwards else it.before)] or [rank[it]] for it in layer}
            layer.sort(key={slot: fmean(ranks) for slot, ranks in pull.items()}.__getitem__)
            rank |= {slot: index - len(layer) / 2 for index, slot in enumerate(layer)}
        hops = [[(rank[a], rank[b]) for a in layer for b in a.after] for layer in layers]
        crossings = sum((a - c) * (b - d) < 0 for gap in hops for (a, b), (c, d) in combinations(gap, 2))
        yield crossings, [list(layer) for layer in layers]
