"""A task proposes drafts: problems over placeholders, which get names and wording only if they are kept."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from causal_verifiers.answers import NO, YES, Answer
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path
from causal_verifiers.premises import Equation, Independence, Probability
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Query
from causal_verifiers.tasks.graphs import MAX_NODES

# What fills the gaps of a question: `x` and `y` are its two ends, and `z` a third variable or a set.
Slots = dict[str, Any]
Premise = Probability | Equation | Independence

# The labels of questions that do not take a yes or a no. A trivial answer is "none" or the empty set.
OPEN, TRIVIAL = "open", "trivial"


class Ask:
    """One query, built from slots, and its wordings, the plainest first."""

    def __init__(self, build: Callable[..., Query], *wordings: str) -> None:
        self.build = build
        self.wordings = wordings


class Draft(NamedTuple):
    """`cue` holds whatever might give the label away, beyond what the graph and the slots show."""

    graph: CausalGraph
    ask: Ask
    slots: Slots
    label: str = OPEN
    cue: Hashable = None
    premises: tuple[Premise, ...] = ()

    def problem(self) -> Problem:
        query = self.ask.build(**self.slots)
        if not self.premises:
            return Problem(self.graph, query)
        if stated := tuple(it for it in self.premises if isinstance(it, Independence)):
            return Problem(
                CausalGraph(nodes=self.graph.nodes), query, independences=stated, all_independences=True
            )
        return Problem(
            self.graph,
            query,
            probabilities=tuple(it for it in self.premises if isinstance(it, Probability)),
            equations=tuple(it for it in self.premises if isinstance(it, Equation)),
        )

    def answer(self) -> Answer | None:
        """The solver's answer, if the premises fix one."""
        problem = self.problem()
        try:
            return problem.query.solve(problem).answer
        except Refusal:
            return None


@dataclass(frozen=True)
class Task:
    """`propose` drafts questions about one graph. Each run of rows has the `labels`, in some order.

    `max_nodes` below the usual marks a task whose text grows so fast that it takes smaller graphs.
    With `skeleton_only`, the edges' directions are not part of what a question shows.
    Without `edges_are_cues`, the edge between x and y is what the task asks about, so it is not matched.
    """

    propose: Callable[[Random, CausalGraph], Iterable[Draft]]
    labels: tuple[str, ...] = (YES, NO)
    hidden_causes: bool = False
    max_nodes: int = MAX_NODES
    skeleton_only: bool = False
    edges_are_cues: bool = True

    @property
    def is_yes_no(self) -> bool:
        return YES in self.labels


def solved(drafts: Iterable[Draft]) -> Iterator[Draft]:
    """Those that have an answer, labelled by the solver."""
    for draft in drafts:
        answer = draft.answer()
        if answer in (YES, NO):
            yield draft._replace(label=str(answer))
        elif answer is not None:
            yield draft._replace(label=TRIVIAL if answer in ([], "none") else OPEN)


def renamed(value: Any, names: Mapping[str, str]) -> Any:
    """A slot's value or a premise, with names for its placeholders."""
    match value:
        case str():
            return names[value]
        case tuple():
            return tuple([names[name] for name in value])
        case dict():
            return {names[name]: level for name, level in value.items()}
        case Path():
            return Path(renamed(value.nodes, names), value.arrows)
        case CausalGraph():
            # In the order of the new names, which tells nothing about the first graph's.
            return CausalGraph(sorted(renamed(edge, names) for edge in value.edges))
        case Probability():
            return replace(value, event=renamed(value.event, names), given=renamed(value.given, names))
        case Equation():
            return Equation(names[value.variable], tuple(renamed(case, names) for case in value.when))
    return Independence(names[value.x], names[value.y], renamed(value.given, names))
