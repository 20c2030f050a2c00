"""A grammar: categories of phrase, each with rules that say how it is worded and what it means."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from causal_verifiers.language.parsing.notation import (
    Position,
    first_positions,
    literal_words,
    repeated_slots,
)

Meaning = Callable[..., Any]
AnyMeaning = TypeVar("AnyMeaning", bound=Meaning)


class Shape(NamedTuple):
    """All that the parser sees of a sentence, so that sentences of one shape share a parse.

    `words` has a placeholder for each word outside the vocabulary. `known` lists the spans that
    spell a name which the text has already introduced.
    """

    words: tuple[str, ...]
    known: tuple[tuple[int, int], ...] = ()


Cost = Callable[[Shape, int, int], int | None]  # None rules the phrase out
Scanner = Callable[["Scanned", int], Iterable[tuple[int, int]]]


class Scanned:
    """A shape, indexed for scanners."""

    def __init__(self, shape: Shape) -> None:
        self.words = shape.words
        self.known_ends: dict[int, list[int]] = {}
        for start, end in shape.known:
            self.known_ends.setdefault(start, []).append(end)


@dataclass(eq=False)
class Rule:
    """One way to word a category. Of several parses the cheapest wins.

    A rule has a pattern or, for open vocabulary such as names, a scanner that yields (end, cost).
    The meaning of a pattern takes its slots; that of a scanner takes (context, start, end).
    """

    category: str
    meaning: Meaning
    pattern: str = ""
    scanner: Scanner | None = None
    may_start: Callable[[str], bool] = bool  # rules out a scanner by its first word, to save time
    cost: int | Cost = 0
    kin: list[str] = field(default_factory=list)  # every pattern with this meaning

    @cached_property
    def lists(self) -> frozenset[str]:
        """The slots that some pattern of this meaning repeats. The meaning always gets them as lists."""
        repeating = (pattern for pattern in self.kin if "*" in pattern or "+" in pattern)
        return frozenset(slot for pattern in repeating for slot in repeated_slots(pattern))


Ahead = str  # the next word, followed by KNOWN if a known name starts with it
KNOWN = " known"
END: Ahead = ""
Moves = tuple[list["State"], list[tuple[str, str, "State"]]]  # over the word; over (category, slot)


class State(dict[Ahead, Moves | None]):
    """A point part-way through the rules of a category. It maps what is ahead to the possible moves."""

    __slots__ = ("_grammar", "_options", "completes")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(
        self, grammar: Grammar, options: list[tuple[Rule, Position]], completes: Rule | None
    ) -> None:
        super().__init__({END: None})
        self.completes = completes
        self._grammar = grammar
        self._options = options

    def __missing__(self, ahead: Ahead) -> Moves | None:
        after, categories = self._grammar.state_after, self._grammar.categories
        word = ahead.removesuffix(KNOWN)
        by_word = [after(rule, position) for rule, position in self._options if word in position.words]
        by_category = [
            (position.category, position.slot, after(rule, position))
            for rule, position in self._options
            if position.category and categories[position.category].can_start(ahead)
        ]
        moves = self[ahead] = (by_word, by_category) if by_word or by_category else None
        return moves


@dataclass(eq=False)
class Category:
    grammar: Grammar
    rules: list[Rule] = field(default_factory=list)
    _can_start: dict[Ahead, bool] = field(default_factory=dict)

    @cached_property
    def scanners(self) -> list[tuple[Rule, Scanner]]:
        return [(rule, rule.scanner) for rule in self.rules if rule.scanner]

    @cached_property
    def start(self) -> State:
        options = [(rule, position) for rule in self.rules for position in first_positions(rule.pattern)]
        return State(self.grammar, options, None)

    def can_start(self, ahead: Ahead) -> bool:
        if ahead not in self._can_start:
            scanned = any(ahead.endswith(KNOWN) or rule.may_start(ahead) for rule, _ in self.scanners)
            self._can_start[ahead] = scanned or bool(self.start[ahead])
        return self._can_start[ahead]


def only_slot(**slot: object) -> object:
    return slot.popitem()[1]


class Grammar:
    """Rules are added when their modules are imported, and compiled when first used."""

    def __init__(self) -> None:
        self.categories: dict[str, Category] = {}
        self._patterns: dict[Meaning, list[str]] = {}
        self._states: dict[Position, State] = {}
        self._scanned_words: set[str] = set()

    def rule(self, category: str, *patterns: str, cost: int | Cost = 0) -> Callable[[AnyMeaning], AnyMeaning]:
        """Decorates the function that gives the meaning of these patterns."""

        def add(meaning: AnyMeaning) -> AnyMeaning:
            kin = [] if meaning is only_slot else self._patterns.setdefault(meaning, [])
            for pattern in patterns:
                kin.append(pattern)
                self._add(Rule(category, meaning, pattern, cost=cost, kin=kin))
            return meaning

        return add

    def phrase(self, category: str, *patterns: str, means: object = None, cost: int | Cost = 0) -> None:
        """Adds patterns that have one fixed meaning, or none."""
        self.rule(category, *patterns, cost=cost)(lambda: means)

    def table(self, category: str, meanings: Mapping[Any, str]) -> None:
        """Adds a pattern for each meaning."""
        for means, pattern in meanings.items():
            self.phrase(category, pattern, means=means)

    def same(self, category: str, *patterns: str, cost: int | Cost = 0) -> None:
        """Adds patterns that mean what their one slot means."""
        self.rule(category, *patterns, cost=cost)(only_slot)

    def scanned(
        self, category: str, scanner: Scanner, may_start: Callable[[str], bool] = bool
    ) -> Callable[[AnyMeaning], AnyMeaning]:
        """Decorates the function that gives the meaning of what `scanner` finds."""

        def add(meaning: AnyMeaning) -> AnyMeaning:
            self._add(Rule(category, meaning, scanner=scanner, may_start=may_start))
            return meaning

        return add

    def keep_words(self, words: Iterable[str]) -> None:
        """Adds words that a scanner looks for to the vocabulary, so that shapes show them."""
        self._scanned_words.update(words)

    def vocabulary(self) -> set[str]:
        patterns = [rule.pattern for category in self.categories.values() for rule in category.rules]
        return literal_words(" ".join(patterns)) | self._scanned_words

    def state_after(self, rule: Rule, position: Position) -> State:
        if position not in self._states:
            following = [(rule, option) for option in position.following]
            self._states.setdefault(position, State(self, following, rule if position.final else None))
        return self._states[position]

    def _add(self, rule: Rule) -> None:
        self.categories.setdefault(rule.category, Category(self)).rules.append(rule)
