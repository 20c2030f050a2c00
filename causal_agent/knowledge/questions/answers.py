"""What a question returns. `model_dump(mode="json")` gives what `--json` prints."""

import datetime
from typing import Literal

from pydantic import BaseModel, Field

REPORTED = "These are claims that the articles report, found by a program. They are not established facts."

Kind = Literal["causes", "effects", "follow", "chains", "summary", "trend"]


class Citation(BaseModel):
    sentence: str
    cause: str
    effect: str
    title: str
    source: str
    date: datetime.date | None
    possible: bool = Field(description="The sentence hedges the claim, or states only an aim.")
    negated: bool


class Link(BaseModel):
    cause: str
    relation: str = Field(description="causes; prevents (or reduces); or motivates, if the cause is an aim.")
    effect: str
    sign: int = Field(description="-1 if the relation is prevents, and otherwise 1.")
    weight: int = Field(description="The number of sentences that state the link.")
    possible: int = Field(description="How many of those only hedge it.")
    denials: int = Field(description="The number of sentences that deny it. They are not in the weight.")
    evidence: list[Citation]
    denied_by: list[Citation]


class Chain(BaseModel):
    """No article need state the whole of it."""

    start: str
    end: str
    sign: int = Field(description="1 if the start promotes the end, and -1 if it works against it.")
    weight: int = Field(description="That of the weakest step.")
    steps: list[Link]


class Period(BaseModel):
    period: str
    sentences: int = Field(description="Those with a claim on the topic.")
    all_sentences: int
    per_thousand: float | None = Field(description="Null if the period has no articles.")
    rising: int
    falling: int
    links: list[Link]


class Answer(BaseModel):
    """Only the lists that belong to its kind are filled."""

    kind: Kind
    about: list[str]
    status: Literal["found", "nothing"]
    explanation: str
    notes: list[str] = []
    causes: list[Link] = []
    effects: list[Link] = []
    denied: list[Link] = Field([], description="Links that sentences deny, and none states.")
    chains: list[Chain] = []
    periods: list[Period] = []
    notice: str = REPORTED


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
