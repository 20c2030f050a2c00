"""Finds the cheapest parses of a sentence. Each category is matched once at each position."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import (
    END,
    Grammar,
    Moves,
    Rule,
    Scanned,
    Shape,
    State,
    only_slot,
)

MAX_DEPTH = 150  # phrases inside phrases: about 40 relative clauses in a row
MAX_TIES = 6  # equally cheap parses that are kept for one span
STEPS_PER_WORD = 400
MAX_STEPS = 400_000


class Tree(NamedTuple):
    rule: Rule
    start: int
    end: int
    filled: _Filled
    fingerprint: int

    @property
    def slots(self) -> list[tuple[str, Tree]]:
        slots, last = [], self.filled
        while last.tree and last.before:
            slots.append((last.slot, last.tree))
            last = last.before
        return slots[::-1]

    def compile(self) -> Callable[[Any], Any]:
        """A function from a context, which scanners' meanings consult, to the meaning of this tree."""
        meaning, start, end = self.rule.meaning, self.start, self.end
        if self.rule.scanner:
            return lambda context: meaning(context, start, end)
        parts = [(name, tree.compile()) for name, tree in self.slots]
        lists = self.rule.lists
        if meaning is only_slot:
            return parts[0][1]
        if not lists:
            return lambda context: meaning(**{name: part(context) for name, part in parts})

        def with_lists(context: Any) -> Any:
            arguments: dict[str, Any] = {name: [] for name in lists}
            for name, part in parts:
                if name in lists:
                    arguments[name].append(part(context))
                else:
                    arguments[name] = part(context)
            return meaning(**arguments)

        return with_lists

    def leaves(self) -> Iterator[Tree]:
        """The scanned spans, from left to right."""
        if self.rule.scanner:
            yield self
        for _, tree in self.slots:
            yield from tree.leaves()


class _Filled(NamedTuple):
    """The slots filled so far, as a linked list."""

    fingerprint: int
    slot: str = ""
    tree: Tree | None = None
    before: _Filled | None = None


Matches = dict[int, tuple[int, list[Tree]]]  # end: cost, and the trees that tie at that cost
_NOTHING_FILLED = _Filled(0)
_NO_MOVES: Moves = ([], [])


def parse(grammar: Grammar, category: str, shape: Shape) -> tuple[int, list[Tree]]:
    """The least cost of reading the whole sentence as `category`, and the parses at that cost."""
    return _Chart(grammar, shape).matches(category, 0, 0).get(len(shape.words), (0, []))


def _offer(table: dict[Any, tuple[int, list[Any]]], key: object, cost: int, items: list[Any]) -> None:
    """Keeps the cheapest items under a key."""
    held = table.get(key)
    if held is None or cost < held[0]:
        table[key] = (cost, items)
    elif cost == held[0]:
        distinct = {item.fingerprint: item for item in held[1] + items}
        table[key] = (cost, list(distinct.values())[:MAX_TIES])


class _Chart:
    def __init__(self, grammar: Grammar, shape: Shape) -> None:
        self._categories = grammar.categories
        self._shape = shape
        self._scanned = Scanned(shape)
        # What the grammar looks at to choose its next move: the word, and whether a known name starts there.
        known = self._scanned.known_ends
        self._ahead = [*((word, index in known) for index, word in enumerate(shape.words)), END]
        self._memo: list[dict[str, Matches]] = [{} for _ in self._ahead]
        self._steps_left = min(STEPS_PER_WORD * (len(shape.words) + 100), MAX_STEPS)

    def matches(self, name: str, start: int, depth: int) -> Matches:
        if depth > MAX_DEPTH or self._steps_left < 0:
            raise Unreadable("It is too involved. Split it into shorter sentences.")
        found: Matches = {}
        self._memo[start][name] = found
        category, ahead = self._categories[name], self._ahead
        for rule, scanner in category.scanners:
            for end, cost in scanner(self._scanned, start):
                leaf = Tree(rule, start, end, _NOTHING_FILLED, hash((id(rule), start, end)))
                _offer(found, end, cost, [leaf])
        agenda: dict[int, dict[State, tuple[int, list[_Filled]]]] = {
            start: {category.start: (0, [_NOTHING_FILLED])}
        }
        while agenda:
            position = min(agenda)
            memo = self._memo[position]
            for state, (cost, filled) in agenda.pop(position).items():
                if state.completes:
                    self._complete(found, state.completes, start, position, cost, filled)
                by_word, by_category = state[ahead[position]] or _NO_MOVES
                for after in by_word:
                    if after.completes or after[ahead[position + 1]]:
                        _offer(agenda.setdefault(position + 1, {}), after, cost, filled)
                for inner, slot, after in by_category:
                    inside = memo[inner] if inner in memo else self.matches(inner, position, depth + 1)
                    self._steps_left -= len(inside)
                    for end, (extra, trees) in inside.items():
                        if after.completes or after[ahead[end]]:
                            more = _fill(filled, slot, trees) if slot else filled
                            _offer(agenda.setdefault(end, {}), after, cost + extra, more)
        return found

    def _complete(
        self, found: Matches, rule: Rule, start: int, end: int, cost: int, filled: list[_Filled]
    ) -> None:
        own = rule.cost if isinstance(rule.cost, int) else rule.cost(self._shape, start, end)
        if own is None:
            return
        trees = [Tree(rule, start, end, last, hash((id(rule.meaning), last[0]))) for last in filled]
        _offer(found, end, cost + own, trees)


def _fill(filled: list[_Filled], slot: str, trees: list[Tree]) -> list[_Filled]:
    return [
        _Filled(hash((before.fingerprint, slot, tree.fingerprint)), slot, tree, before)
        for before in filled
        for tree in trees
    ][:MAX_TIES]
