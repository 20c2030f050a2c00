"""The pieces of a reading: what a sentence may say, in forms that the grammar reads."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from causal_agent.reading.words import as_name

Option = TypeVar("Option")
Link = tuple[str, str]


class Span(NamedTuple):
    """A sentence of the user's text, and where it is."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Statement:
    """`template` has a numbered field for each of `phrases`, which are the text's words for variables."""

    template: str
    phrases: tuple[str, ...]
    source: Span
    read_by: Literal["grammar", "model"] = "model"

    def worded(self, names: Mapping[str, str]) -> str:
        return self.template.format(*(f'"{as_name(names.get(phrase, phrase))}"' for phrase in self.phrases))


@dataclass(frozen=True)
class Choice(Generic[Option]):
    """All of `rivals` have to give one answer. `fallbacks` count only if the rivals make no sense."""

    rivals: tuple[Option, ...]
    fallbacks: tuple[Option, ...] = ()


Statements = tuple[Statement, ...]

LINK = "{0} -> {1}."
HIDDEN = "{0} is unobserved."
SHARED_CAUSE = "{0} <-> {1}."
APART = "{0} has no edges."
