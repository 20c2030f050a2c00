"""What every kind of question has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from causal_verifiers.answers import Answer, Form
from causal_verifiers.graph.causal_graph import as_names

if TYPE_CHECKING:
    from causal_verifiers.problem import Problem

# Fields annotated with these two aliases hold variables, and are checked against the graph.
Name = str
Names = tuple[str, ...]

DEFINED: list[type[Query]] = []  # every subclass so far


@dataclass(frozen=True)
class Proof:
    """Why an answer is right: in English, and as JSON data that a program can re-check."""

    explanation: str
    certificate: dict[str, object]


@dataclass(frozen=True)
class Finding:
    """An answer. Its proof is built only when someone asks for it."""

    answer: Answer
    prove: Callable[[], Proof]
    assumptions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Query(ABC):
    """A kind of question. Subclasses are frozen dataclasses; `kind` names each in JSON."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        DEFINED.append(cls)

    def __post_init__(self) -> None:
        for name in _fields_annotated(type(self), "Names"):
            names = getattr(self, name)
            if type(names) is not tuple or (len(names) > 1 and len(set(names)) < len(names)):
                object.__setattr__(self, name, as_names(names))

    @property
    def form(self) -> Form:
        return Form.YES_NO

    @abstractmethod
    def describe(self) -> str:
        """The question, in English."""

    @abstractmethod
    def solve(self, problem: Problem) -> Finding:
        """The answer under the premises of `problem`. Raises `Undetermined` or `Invalid`."""

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        """Whether `given` is right. Questions with several right answers override this."""
        return given == expected

    def why_not(self, problem: Problem, given: Answer) -> Proof | None:
        """What is wrong with an answer that `accepts` refused, where there is more to say than the proof."""
        return None

    def variables(self) -> Iterator[str]:
        """Every variable that the question names."""
        for name in _fields_annotated(type(self), "Name"):
            yield getattr(self, name)
        for name in _fields_annotated(type(self), "Names"):
            yield from getattr(self, name)


@cache
def _fields_annotated(query_type: type[Query], alias: str) -> tuple[str, ...]:
    # Relies on `from __future__ import annotations`, which keeps each annotation as written.
    return tuple(field.name for field in fields(query_type) if field.type == alias)
