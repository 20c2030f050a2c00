"""The value phrases of one reading of a text, and what its sentences show about them."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.language.question.choices import Choices
from causal_verifiers.premises import BINARY, Assignment


@dataclass(eq=False)
class Phrase:
    """A variable's name alone, its name with a value, or loose words that name no variable.

    `variable` and `value` are filled in by binding. A name alone has the variable's positive value.
    """

    phrases: Phrases
    named: str | None
    words: str
    variable: str = ""
    value: str = ""

    def with_value(self, value: str) -> Event:
        return self.phrases.event(self.named, value)

    def __str__(self) -> str:
        return " ".join(filter(None, (self.named, self.words)))


class Event(NamedTuple):
    """A phrase, or its negation."""

    phrase: Phrase
    flipped: bool = False

    def negated(self) -> Event:
        return Event(self.phrase, not self.flipped)

    @property
    def variable(self) -> str:
        return self.phrase.variable

    @property
    def value(self) -> str:
        phrase = self.phrase
        if self.flipped and not phrase.words and phrase.variable in phrase.phrases.graded:
            raise Unreadable(f'It is not clear which value is meant by "no {phrase.variable}".')
        value = phrase.value or phrase.phrases.positive_value(phrase.variable)
        return phrase.phrases.other_value(phrase.variable, value) if self.flipped else value

    @property
    def other(self) -> str:
        return self.phrase.phrases.other_value(self.variable, self.value)


Events = tuple[Event, ...]


@dataclass
class Phrases:
    choices: Choices
    found: dict[tuple[str | None, str], Phrase] = field(default_factory=dict)
    apart: list[tuple[Phrase, Phrase]] = field(default_factory=list)  # about different variables
    opposed: list[tuple[Event, Event]] = field(default_factory=list)  # the two values of one variable
    unlike: list[tuple[Event, Event]] = field(default_factory=list)  # not one value; probably opposed
    ordered: list[tuple[Phrase, Phrase]] = field(default_factory=list)  # probably cause and effect
    direct: list[tuple[Phrase, Phrase]] = field(default_factory=list)  # joined by an edge
    said_without: list[tuple[Phrase, Phrase]] = field(default_factory=list)  # "the chance of A without B"
    reported: set[Phrase] = field(default_factory=set)  # those whose probability is stated
    has_chances: bool = False
    values: dict[str, tuple[str, ...]] = field(default_factory=dict)
    unoriented: set[str] = field(default_factory=set)  # neither value is plainly the positive one
    usually_positive: dict[str, str] = field(default_factory=dict)  # for some of those
    graded: set[str] = field(default_factory=set)  # with values such as low and high, of which none is "no"
    notes: list[str] = field(default_factory=list)

    def event(self, named: str | None, words: str) -> Event:
        key = (named, words.lower())
        phrase = self.found.get(key)
        if phrase is None:
            phrase = self.found[key] = Phrase(self, named, words, variable=named or "")
        return Event(phrase)

    def positive(self, variable: str) -> Event:
        return self.event(variable, "")

    def upward(self, variable: str) -> Event:
        """For "does X positively affect Y": where no value is plainly the positive one, the usual one."""
        if variable in self.unoriented and variable in self.usually_positive:
            return Event(Phrase(self, variable, "", variable, self.usually_positive[variable]))
        return self.positive(variable)

    def positive_value(self, variable: str) -> str:
        self.other_value(variable, "")
        low, high = self.values.get(variable, BINARY)
        if variable in self.unoriented:
            self.unoriented.remove(variable)
            reason = f"it is not clear which value of {variable} is the positive one"
            self.positive(variable).phrase.value = self.choices.pick((high, low), reason, "peer")
        return self.positive(variable).phrase.value or high

    def other_value(self, variable: str, value: str) -> str:
        values = self.values.get(variable, BINARY)
        if len(values) != 2:
            raise Unreadable(f"{variable} has the values {', '.join(values)}. Say which are meant.")
        return values[value == values[0]]


def together(*events: Event) -> Events:
    """Events of one statement, which are therefore about different variables."""
    if len(events) > 1 and any(event.phrase.named is None for event in events):
        events[0].phrase.phrases.apart += combinations([event.phrase for event in events], 2)
    return events


def contrast(first: Event, second: Event, *, certain: bool = True) -> None:
    """Notes that two events are the two values of one variable."""
    phrases = first.phrase.phrases
    (phrases.opposed if certain else phrases.unlike).append((first, second))


def assignment(events: Events) -> Assignment:
    values: Assignment = {}
    for event in events:
        if values.setdefault(event.variable, event.value) != event.value:
            raise Invalid(f"{event.variable} is given two values at once.")
    return values
