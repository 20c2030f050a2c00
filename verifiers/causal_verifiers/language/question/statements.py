"""What a sentence can mean. Constructions produce these, and the discourse adds them up."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from causal_verifiers.premises import Independence
from causal_verifiers.queries.base import Names, Query

if TYPE_CHECKING:
    from causal_verifiers.language.question.setting import Setting
    from causal_verifiers.language.question.values.phrases import Event, Events

# Stand-ins for names that only the surrounding sentences can supply.
LAST_SUBJECT = "\0subject"
LAST_OBJECT = "\0object"
LAST_PAIR = "\0pair"
LAST_TWO = "\0two"  # the two variables that the sentence before listed together
THEY = "\0they"
IT = "\0it"
ANONYMOUS = "\0anonymous"  # "a hidden confounder": another variable each time


@dataclass
class Link:
    """Edges from each of `causes` to each of `effects`, which are there, absent or in doubt."""

    causes: Names
    effects: Names
    present: bool | None = True
    arrow: Literal["->", "<->"] = "->"
    direct: bool = True  # False for "A does not cause B", which may be meant to deny every path
    passive: bool = False  # the effects were the subject of the sentence


@dataclass
class Route:
    """A directed path. If the other premises give none, this adds an edge, doubts one, or is refused.

    With "explain", the path may be all that a stated edge between its ends was meant to say.
    """

    cause: str
    effect: str
    otherwise: Literal["add", "doubt", "refuse", "explain"]


@dataclass
class Visibility:
    names: Names
    hidden: bool
    may_condition: bool = False  # "B is observed" can also mean that we condition on it


@dataclass
class OthersVisibility:
    """Every variable but `names`. With None, every variable of which nothing else is said."""

    names: Names | None
    hidden: bool


@dataclass
class Declaration:
    names: Names
    count: int | None = None  # how many variables the text says there are


@dataclass
class Requirement:
    """A yes/no claim about the graph that adds nothing to it, but has to be true of it."""

    claim: Query


@dataclass
class AllIndependences:
    """The stated independences are the only ones."""


@dataclass
class Correction:
    """These statements replace any that they contradict."""

    statements: tuple[Statement, ...]
    replaces_something: bool = True  # False after "actually", which may only add


@dataclass
class Amendment:
    """Withdraws or reverses the last sentence, or the edge at `index` in the order of the text."""

    action: Literal["withdraw", "reverse"]
    index: int | None = None


@dataclass
class Detail:
    """Something that qualifies the question, such as what is conditioned on. See `Setting`."""

    aspect: str
    value: object


@dataclass
class StatedChance:
    """P(event | do(...), given) = value. With no event, it is that of the probability before."""

    event: Events
    value: float
    given: Events = ()
    do: Events = ()
    cases: int = 0  # how many were counted, where the text gives counts
    otherwise: bool = False  # under the opposite of the condition before


@dataclass
class Mechanism:
    """`effect` happens exactly when all the events of some member of `causes` do."""

    causes: tuple[Events, ...]
    effect: Event
    defines: bool = False  # written as an equation, beside which "A causes B" only states an edge


@dataclass
class Either:
    """Words that mean the first of `readings`, unless they mean another."""

    readings: tuple[Statements, ...]
    reason: str


@dataclass
class Ask:
    """The question. `build` makes the query once its details are known."""

    build: Callable[[Setting], Query]
    details: tuple[Detail, ...] = ()
    hypothesis: bool = False  # asks whether the premises entail it


@dataclass
class FollowUp:
    """A question that only points at a claim: "Is that right?"."""


@dataclass
class Hearsay:
    """Someone says so. That is no premise, unless the next sentence amends it into one."""


@dataclass
class OpeningRemark:
    """Words that are harmless only before any premise."""


@dataclass
class NewGraph:
    """A label such as "Graph 2:". The edges after a second label are no premises."""


Statement = (
    Link
    | Route
    | Visibility
    | OthersVisibility
    | Declaration
    | Requirement
    | Independence
    | AllIndependences
    | Correction
    | Amendment
    | Detail
    | StatedChance
    | Mechanism
    | Either
    | Ask
    | FollowUp
    | Hearsay
    | OpeningRemark
    | NewGraph
)
Statements = list[Statement]


def joined(parts: list[Statements]) -> Statements:
    return [statement for statements in parts for statement in statements]
