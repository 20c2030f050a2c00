"""Counterfactuals in a deterministic model: abduction, action, prediction."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from causal_verifiers.answers import yes_no
from causal_verifiers.errors import Undetermined
from causal_verifiers.premises import Assignment
from causal_verifiers.problem import Problem
from causal_verifiers.quantities.counterfactuals import settle, values_under
from causal_verifiers.quantities.knowledge import Knowledge
from causal_verifiers.quantities.terms import setting, write_setting
from causal_verifiers.quantities.worlds import Case, World
from causal_verifiers.queries.base import Finding, Proof, Query


@dataclass(frozen=True)
class WouldHold(Query):
    """Whether an event would hold under an intervention, given equations and what was observed."""

    kind: ClassVar[str] = "would_hold"
    event: Assignment
    do: Assignment = field(default_factory=dict)
    observed: Assignment = field(default_factory=dict)

    def describe(self) -> str:
        seen = f"Having seen {write_setting(setting(self.observed))}, would" if self.observed else "Would"
        return f"{seen} {write_setting(setting(self.event))} hold{self._supposing()}?"

    def variables(self) -> Iterator[str]:
        return iter([*self.event, *self.do, *self.observed])

    def solve(self, problem: Problem) -> Finding:
        knowledge = Knowledge(problem)
        for assignment in (self.event, self.do, self.observed):
            knowledge.stated.checked(assignment)
        world = World(self.event, self.do)
        holds, fails = settle(knowledge, world, self.observed)
        event = write_setting(setting(self.event))
        if holds is not None and fails is not None:
            raise Undetermined(
                f"It depends on what was not observed: {event} would hold if "
                f"{', '.join(_inputs(holds, fails))}, but not if {', '.join(_inputs(fails, holds))}.",
                {"kind": "two_models", "holds": _inputs(holds), "fails": _inputs(fails)},
            )
        case = holds if holds is not None else fails or {}

        def prove() -> Proof:
            values = values_under(knowledge, world, case)
            shown = [f"{name}={value}" for name, value in values.items() if name not in self.do]
            inputs = _inputs(case)
            fitting = f"Take {', '.join(inputs)}{', which fits what was observed' if self.observed else ''}. "
            chain = ", ".join(shown if len(shown) <= 12 else [*shown[:6], "...", *shown[-5:]])
            return Proof(
                (fitting if inputs else "")
                + (f"The equations give {chain}{self._supposing()}. " if shown else "")
                + f"So {event} would {'' if fails is None else 'not '}hold"
                + (", and no other inputs that fit change that." if inputs else "."),
                {"kind": "evaluation", "inputs": inputs, "do": dict(self.do), "values": values},
            )

        return Finding(yes_no(fails is None), prove)

    def _supposing(self) -> str:
        return f" under do({write_setting(setting(self.do))})" if self.do else ""


def _inputs(case: Case, unlike: Case | None = None) -> list[str]:
    """The case in words, without what it shares with another."""
    return [
        f"{name}={value}" + (f" when {write_setting(parents)}" if parents else "")
        for (name, parents), value in case.items()
        if not unlike or unlike.get((name, parents)) != value
    ]
