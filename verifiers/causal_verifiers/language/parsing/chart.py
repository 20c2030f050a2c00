"""Finds the cheapest parses of a sentence. Each category is matched once at each position."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import (
    END,
    KNOWN,
    Grammar,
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
    slots: list[tuple[str, Tree]]

    def compile(self) -> Callable[[Any], Any]:
        """A function from a context, which scanners' meanings consult, to the meaning of this tree."""
        meaning, start, end = self.rule.meaning, self.start, self.end
        if self.rule.scanner:
            return lambda context: meaning(context, start, end)
        parts = [(name, tree.compile()) for name, tree in self.slots]
        lists = self.rule.lists
        if meaning is only_slot:
            return parts[0][1]
        if not lists and not parts:
            return lambda context: meaning()
        if not lists and len(parts) == 1:
            ((name, part),) = parts
            return lambda context: meaning(**{name: part(context)})

        def with_slots(context: Any) -> Any:
            arguments: dict[str, Any] = {name: [] for name in lists} if lists else {}
            for name, part in parts:
                if name in lists:
                    arguments[name].append(part(context))
                else:
                    arguments[name] = part(context)
            return meaning(**arguments)

        return with_slots

    def leaves(self) -> list[Tree]:
        """The scanned spans, from left to right."""
        return [self] if self.rule.scanner else [leaf for _, tree in self.slots for leaf in tree.leaves()]


# Most of what the chart holds leads nowhere, so it is kept as plain tuples. Each begins with a fingerprint.
_Filled = tuple[int, str, "_Match | None", "_Filled | None"]  # the last slot, its filler, and those before
_Match = tuple[int, Rule, int, int, _Filled]  # with its start and end
_Matches = dict[int, tuple[int, list[_Match]]]  # end: cost, and the matches that tie at that cost
_NOTHING_FILLED: _Filled = (0, "", None, None)
_FRESH = (0, [_NOTHING_FILLED])


def parse(grammar: Grammar, category: str, shape: Shape) -> tuple[int, list[Tree]]:
    """The least cost of reading the whole sentence as `category`, and the parses at that cost."""
    cost, matches = _Chart(grammar, shape).matches(category, 0, 0).get(len(shape.words), (0, []))
    return cost, list(map(_tree, matches))


def _tree(match: _Match) -> Tree:
    _, rule, start, end, (_, slot, filler, before) = match
    slots = []
    while filler and before:
        slots.append((slot, _tree(filler)))
        _, slot, filler, before = before
    return Tree(rule, start, end, slots[::-1])


def _offer(table: dict[Any, tuple[int, list[Any]]], key: object, cost: int, items: list[Any]) -> None:
    """Keeps the cheapest items under a key."""
    held = table.get(key)
    if held is None or cost < held[0]:
        table[key] = (cost, items)
    elif cost == held[0]:
        distinct = {item[0]: item for item in held[1] + items}
        table[key] = (cost, list(distinct.values())[:MAX_TIES])


class _Chart:
    def __init__(self, grammar: Grammar, shape: Shape) -> None:
        self._categories = grammar.categories
        self._shape = shape
        self._scanned = Scanned(shape)
        # What the grammar looks at to choose its next move: the word, and whether a known name starts there.
        self._ahead = [*shape.words, END]
        for index in self._scanned.known_ends:
            self._ahead[index] += KNOWN
        self._memo: list[dict[str, _Matches]] = [{} for _ in self._ahead]
        self._steps_left = min(STEPS_PER_WORD * (len(shape.words) + 100), MAX_STEPS)

    def matches(self, name: str, start: int, depth: int) -> _Matches:
        if depth > MAX_DEPTH or self._steps_left < 0:
            raise Unreadable("It is too involved. Split it into shorter sentences.")
        found: _Matches = {}
        self._memo[start][name] = found
        category, ahead = self._categories[name], self._ahead
        for rule, scanner in category.scanners:
            for end, cost in scanner(self._scanned, start):
                _offer(found, end, cost, [(hash((id(rule), start, end)), rule, start, end, _NOTHING_FILLED)])
        agenda: dict[int, dict[State, tuple[int, list[_Filled]]]] = {start: {category.start: _FRESH}}
        while agenda:
            position = min(agenda)
            memo, word = self._memo[position], ahead[position]
            for state, (cost, filled) in agenda.pop(position).items():
                if state.completes:
                    self._complete(found, state.completes, start, position, cost, filled)
                moves = state[word]
                if not moves:
                    continue
                for after in moves[0]:
                    if after.completes or after[ahead[position + 1]]:
                        _offer(agenda.setdefault(position + 1, {}), after, cost, filled)
                for inner, slot, after in moves[1]:
                    inside = memo[inner] if inner in memo else self.matches(inner, position, depth + 1)
                    if not inside:
                        continue
                    self._steps_left -= len(inside)
                    for end in inside:
                        if after.completes or after[ahead[end]]:
                            extra, fillers = inside[end]
                            more = _fill(filled, slot, fillers) if slot else filled
                            _offer(agenda.setdefault(end, {}), after, cost + extra, more)
        return found

    def _complete(
        self, found: _Matches, rule: Rule, start: int, end: int, cost: int, filled: list[_Filled]
    ) -> None:
        own = rule.cost if isinstance(rule.cost, int) else rule.cost(self._shape, start, end)
        if own is None:
            return
        matches = []
        for last in filled:
            matches.append((hash((id(rule.meaning), last[0])), rule, start, end, last))
        _offer(found, end, cost + own, matches)


def _fill(filled: list[_Filled], slot: str, fillers: list[_Match]) -> list[_Filled]:
    more: list[_Filled] = []
    for before in filled:
        for filler in fillers:
            more.append((hash((before[0], slot, filler[0])), slot, filler, before))
    return more if len(more) <= MAX_TIES else more[:MAX_TIES]
