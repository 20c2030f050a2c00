"""Events as text, and the questions that are asked about them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

MAX_EVENT_CHARACTERS = 1000
MAX_CHOICES = 26


class CannotJudge(ValueError):
    """The input or a model's files are not usable. The message says what to mend."""


class Pair(NamedTuple):
    cause: str
    effect: str

    def reversed(self) -> "Pair":
        return Pair(self.effect, self.cause)

    def given(self, circumstance: str) -> "Pair":
        """The pair with a supporter or a defeater after its cause."""
        return Pair(f"{as_sentence(self.cause)} {as_sentence(circumstance)}", self.effect)


@dataclass(frozen=True)
class ChoiceQuestion:
    """Which of the choices is the premise's cause, or its effect? Raises `CannotJudge` if malformed."""

    premise: str
    ask: str
    choices: tuple[str, ...]

    def __post_init__(self) -> None:
        check_event(self.premise, "The premise")
        if self.ask not in ("cause", "effect"):
            raise CannotJudge(f'ask must be "cause" or "effect", not {self.ask!r:.40}.')
        if not 2 <= len(self.choices) <= MAX_CHOICES:
            raise CannotJudge(f"Give 2 to {MAX_CHOICES} choices, not {len(self.choices)}.")
        for index, choice in enumerate(self.choices):
            check_event(choice, f"Choice {index}")

    @property
    def pairs(self) -> list[Pair]:
        pairs = [Pair(self.premise, choice) for choice in self.choices]
        return pairs if self.ask == "effect" else [pair.reversed() for pair in pairs]


def check_event(text: object, name: str) -> str:
    if not isinstance(text, str) or not words(text):
        raise CannotJudge(f"{name} must be a sentence or a phrase, not {text!r:.40}.")
    if len(text) > MAX_EVENT_CHARACTERS:
        raise CannotJudge(f"{name} has {len(text):,} characters. The limit is {MAX_EVENT_CHARACTERS:,}.")
    if re.search("[\ud800-\udfff]", text):
        raise CannotJudge(f"{name} is not UTF-8 text.")
    return text


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def as_sentence(text: str) -> str:
    text = " ".join(text.split())
    return text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")


def mid_sentence(text: str) -> str:
    """The sentence as it reads after a connective."""
    text = as_sentence(text)
    return text if re.match(r"I\b|[A-Z]{2}", text) else text[:1].lower() + text[1:]
