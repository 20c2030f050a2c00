"""Solves every way of taking the model's replies, and answers only if the sensible ones agree."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from typing import Any

from causal_agent.reading import cues
from causal_agent.reading.kinds import FRONT_DOOR, INSTRUMENT, Kind
from causal_agent.reading.statements import Choice, Statement
from causal_agent.reading.words import as_name
from causal_verifiers import CausalGraph, Solution, solve
from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.causal_graph import reach
from causal_verifiers.graph.formats import GraphFile

MOST_READINGS = 512
MOST_FALLBACKS = 1  # in one reading


@dataclass(frozen=True)
class Reading:
    """Statements, the question last, and the variable that each of their phrases stands for."""

    statements: tuple[Statement, ...]
    names: Mapping[str, str]

    @property
    def text(self) -> str:
        return "\n".join(statement.worded(self.names) for statement in self.statements)

    def variables(self, statement: Statement) -> list[str]:
        return [as_name(self.names.get(phrase, phrase)) for phrase in statement.phrases]


def agreed(
    parts: Sequence[Choice[tuple[Statement, ...]]],
    names: Mapping[str, Choice[str]],
    kind: Kind,
    graph: GraphFile | None,
) -> tuple[Reading, Solution]:
    """The likeliest sensible reading, and its solution. Raises `Unreadable`."""
    choices: list[Choice[Any]] = [*parts, *names.values()]
    for count in range(MOST_FALLBACKS + 1):
        solved: dict[str, tuple[Reading, Solution]] = {}
        picks = list(islice(_picks(choices, count), MOST_READINGS + 1))
        if len(picks) > MOST_READINGS:
            raise Unreadable("The model's readings of the text differ in too many ways.")
        for picked in picks:
            statements = tuple(statement for part in picked[: len(parts)] for statement in part)
            reading = Reading(statements, dict(zip(names, picked[len(parts) :], strict=True)))
            if reading.text not in solved and _is_well_formed(reading):
                solved[reading.text] = reading, solve(reading.text, graph)
        sensible = [it for it in solved.values() if _makes_sense(*it, kind)]
        if not sensible:
            continue
        reading, solution = sensible[0]
        for other, its in sensible:
            if its.answer != solution.answer or its.status != "solved":
                raise Unreadable(_disagreement(reading, other, its))
        return reading, solution
    raise Unreadable("No reading by the model gives one connected graph that fits the question.")


def _picks(choices: Sequence[Choice[Any]], fallbacks: int) -> Iterator[tuple[Any, ...]]:
    may_fall_back = [index for index, choice in enumerate(choices) if choice.fallbacks]
    for fallen in combinations(may_fall_back, fallbacks):
        yield from product(
            *(it.fallbacks if index in fallen else it.rivals for index, it in enumerate(choices))
        )


def _is_well_formed(reading: Reading) -> bool:
    restated = (reading.variables(it) for it in reading.statements if it.read_by == "model")
    return all(len(set(variables)) == len(variables) for variables in restated)


def _makes_sense(reading: Reading, solution: Solution, kind: Kind) -> bool:
    """People describe one connected, acyclic graph, and ask about effects that it has."""
    if not solution.problem or solution.status == "invalid":
        return False
    graph, question = solution.problem.graph, reading.statements[-1]
    try:
        graph.require_acyclic()
    except Invalid:
        return False
    # An unmeasured cause of only one variable would not be worth a mention: a link has been missed.
    if any(sum(name in edge for edge in graph.edges + graph.bidirected) < 2 for name in graph.latent):
        return False
    if kind.about_an_effect and not _is_presupposed(graph, kind, *reading.variables(question)):
        return False
    neighbours = {it: graph.parents[it] + graph.children[it] + graph.siblings[it] for it in graph.nodes}
    joined = reach(neighbours, graph.edges[0] if graph.edges else ())
    said_apart = (it for it in reading.statements if cues.UNCONNECTED.search(it.source.text))
    apart = {name for it in said_apart if len(it.phrases) == 1 for name in reading.variables(it)}
    return joined | apart == set(graph.nodes)


def _is_presupposed(graph: CausalGraph, kind: Kind, x: str, y: str, *others: str) -> bool:
    """Whether x affects y, a would-be front door comes after x, and a would-be instrument is tied to x."""
    if y not in graph.descendants(x) or not graph.latent.isdisjoint((x, y)):
        return False
    if kind is INSTRUMENT:
        confounded = any(others[0] in edge for edge in graph.bidirected)
        return confounded or any({x, others[0]} <= {it, *graph.descendants(it)} for it in graph.nodes)
    return kind is not FRONT_DOOR or all(it in graph.descendants(x) for it in others)


def _disagreement(reading: Reading, other: Reading, its: Solution) -> str:
    if its.status != "solved":
        return f"As the model read it, the question has no definite answer. {its.explanation}"
    lines, other_lines = reading.text.splitlines(), other.text.splitlines()
    differing = [it for it in lines + other_lines if (it in lines) != (it in other_lines)]
    return f"The model's readings give different answers. They differ on: {' '.join(differing[:4])}"
