"""Finds the cheapest parses of a sentence. Each category is matched once at each position."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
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


# Most of what the chart holds leads nowhere, so an entry is a plain tuple that points to the entries that it
# was made from, and trees are built only for the one that wins. It has its cost, and then one of:
#   part of a rule: the entry before it, a slot ("" for none), and the phrase that fills it
#   a phrase:       the last part of its rule, the rule, and its span
#   a tie:          one entry, None, and another
_Entry = tuple[int, Any, "str | Rule | None", Any]
_FRESH: _Entry = (0, None, "", None)


def parse(grammar: Grammar, category: str, shape: Shape) -> tuple[int, list[Tree]]:
    """The least cost of reading the whole sentence as `category`, and the parses at that cost."""
    whole = _Chart(grammar, shape).matches(category, 0, 0).get(len(shape.words))
    return (whole[0], list(_readings(whole).values())) if whole else (0, [])


class _Chart:
    def __init__(self, grammar: Grammar, shape: Shape) -> None:
        self._categories = grammar.categories
        self._shape = shape
        self._scanned = Scanned(shape)
        # What the grammar looks at to choose its next move: the word, and whether a known name starts there.
        self._ahead = [*shape.words, END]
        for index in self._scanned.known_ends:
            self._ahead[index] += KNOWN
        self._memo: list[dict[str, dict[int, _Entry]]] = [{} for _ in self._ahead]
        self._steps_left = min(STEPS_PER_WORD * (len(shape.words) + 100), MAX_STEPS)

    def matches(self, name: str, start: int, depth: int) -> dict[int, _Entry]:
        """The cheapest phrase of this category for each place at which one can end."""
        if depth > MAX_DEPTH or self._steps_left < 0:
            raise Unreadable("It is too involved. Split it into shorter sentences.")
        found: dict[int, _Entry] = {}
        memo, category, ahead = self._memo[start], self._categories[name], self._ahead
        memo[name] = found
        for rule, scanner in category.scanners:
            for end, cost in scanner(self._scanned, start):
                new: _Entry = (cost, _FRESH, rule, (start, end))
                found[end] = _cheaper(found[end], new) if end in found else new
        agenda: dict[int, dict[State, _Entry]] = {}
        position, states = start, {category.start: _FRESH}
        while True:
            word = ahead[position]
            for state, entry in states.items():
                if completed := state.completes:
                    own = completed.cost
                    extra = own if isinstance(own, int) else own(self._shape, start, position)
                    if extra is not None:
                        new = (entry[0] + extra, entry, completed, (start, position))
                        found[position] = _cheaper(found[position], new) if position in found else new
                moves = state[word]
                if not moves:
                    continue
                for after in moves[0]:
                    if after.completes or after[ahead[position + 1]]:
                        waiting = agenda.setdefault(position + 1, {})
                        waiting[after] = _cheaper(waiting[after], entry) if after in waiting else entry
                for inner, slot, after in moves[1]:
                    inside = memo[inner] if inner in memo else self.matches(inner, position, depth + 1)
                    if not inside:
                        continue
                    self._steps_left -= len(inside)
                    for end in inside:
                        if after.completes or after[ahead[end]]:
                            new = (entry[0] + inside[end][0], entry, slot, inside[end])
                            waiting = agenda.setdefault(end, {})
                            waiting[after] = _cheaper(waiting[after], new) if after in waiting else new
            if not agenda:
                return found
            position = min(agenda)
            states, memo = agenda.pop(position), self._memo[position]


def _cheaper(held: _Entry, new: _Entry) -> _Entry:
    return held if held[0] < new[0] else new if new[0] < held[0] else (held[0], held, None, new)


# The distinct readings of an entry, by a fingerprint that is the same for patterns of one meaning.
# That of a phrase is a Tree. That of part of a rule is its last slot, the filler, and the reading before.
_Readings = dict[int, Any]


def _readings(whole: _Entry) -> _Readings:
    """Without recursion, since a list of a thousand items is a chain of as many entries."""
    done: dict[int, _Readings] = {id(_FRESH): {0: None}}
    pending = [whole]
    while pending:
        entry = pending[-1]
        _, first, joint, second = entry
        if id(first) not in done:
            pending.append(first)
        elif isinstance(joint, Rule):
            done[id(pending.pop())] = _phrases(joint, second, done[id(first)])
        elif joint == "":
            done[id(pending.pop())] = done[id(first)]
        elif id(second) not in done:
            pending.append(second)
        else:
            done[id(pending.pop())] = _joined(done[id(first)], joint, done[id(second)])
    return done[id(whole)]


def _phrases(rule: Rule, span: tuple[int, int], parts: _Readings) -> _Readings:
    trees = {}
    for fingerprint, last in parts.items():
        slots = []
        while last:
            slots.append(last[:2])
            last = last[2]
        key = (id(rule), span) if rule.scanner else (id(rule.meaning), fingerprint)
        trees[hash(key)] = Tree(rule, *span, slots[::-1])
    return trees


def _joined(first: _Readings, slot: str | None, second: _Readings) -> _Readings:
    """The readings of either, if they tie; else each of the first with each of the second in the slot."""
    if slot is None:
        both = first | second
    else:
        both = {}
        for fingerprint, before in first.items():
            for other, filler in second.items():
                both[hash((fingerprint, slot, other))] = slot, filler, before
    return both if len(both) <= MAX_TIES else dict(islice(both.items(), MAX_TIES))
