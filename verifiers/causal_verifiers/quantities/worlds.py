"""Hypothetical worlds side by side, sharing the same background, and the ways in which they can turn out."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import Assignment
from causal_verifiers.quantities.knowledge import Knowledge
from causal_verifiers.quantities.terms import Setting, setting, write_setting

MAX_EVALUATIONS = 500_000  # of one variable in one world


@dataclass(frozen=True)
class World:
    """`event` under do(`do`), with the `carried` variables at the values they take under do(`natural`)."""

    event: Assignment
    do: Assignment = field(default_factory=dict)
    natural: Assignment = field(default_factory=dict)
    carried: tuple[str, ...] = ()

    def __str__(self) -> str:
        actions = [write_setting(setting(self.do))] if self.do else []
        if self.carried:
            source = f"under {write_setting(setting(self.natural))}" if self.natural else "it actually is"
            actions.append(f"{', '.join(self.carried)} as {source}")
        return write_setting(setting(self.event)) + (f" had {' with '.join(actions)}" if actions else "")

    def variables(self) -> list[str]:
        return [*self.event, *self.do, *self.natural, *self.carried]


# What a variable without an equation does when its parents have these values.
Response = tuple[str, Setting]
Case = dict[Response, str]
Goal = tuple[int, str]  # a node, and the value that it must have


class ParallelWorlds:
    """One node for each variable in each world; copies with the same causes are the same node."""

    def __init__(self, knowledge: Knowledge, graph: CausalGraph) -> None:
        self._knowledge = knowledge
        self._graph = graph
        self._numbers: dict[tuple[str, str | tuple[int, ...]], int] = {}
        self._nodes: list[tuple[str, str | tuple[int, ...]]] = []  # a variable, and its value or its parents
        self._evaluations_left = MAX_EVALUATIONS

    def goals(self, world: World) -> list[Goal]:
        held = self._held(world.do)
        if world.carried:
            natural = self._build(world.carried, self._held(world.natural))
            held = {name: natural[name] for name in world.carried} | held
        nodes = self._build(world.event, held)
        return [(nodes[name], value) for name, value in world.event.items()]

    def cases(self, goals: Sequence[Goal]) -> Iterator[Case]:
        """Disjoint cases that cover every way of meeting the goals. Each fixes only responses that matter."""
        pending: list[Case] = [{}]
        while pending:
            case = pending.pop()
            values = self._evaluate(case, goals)
            if any(values[node] not in (None, value) for node, value in goals):
                continue
            undecided = next((node for node, _ in goals if values[node] is None), None)
            if undecided is None:
                yield case
                continue
            response = self._open_response(undecided, values)
            pending += ({**case, response: value} for value in self._knowledge.stated.values_of(response[0]))

    def combinations(self, goals: Sequence[Goal]) -> int:
        """The most cases that the goals can have."""
        stated, fixed = self._knowledge.stated, dict(goals)
        return math.prod(
            len(stated.values_of(name))
            for node, (name, source) in enumerate(self._nodes)
            if node not in fixed and not isinstance(source, str)
        )

    def decided(self, case: Case) -> Assignment:
        """The values that a case settles, when only one world has been added."""
        values = zip(self._nodes, self._evaluate(case, ()), strict=True)
        return {name: value for (name, _), value in values if value is not None}

    def _held(self, do: Assignment) -> dict[str, int]:
        return {name: self._node(name, value) for name, value in do.items()}

    def _build(self, names: Iterable[str], held: Mapping[str, int]) -> dict[str, int]:
        nodes = dict(held)
        needed = self._graph.ancestors([name for name in names if name not in held], avoiding=held)
        for name in self._knowledge.stated.ordered(needed):
            nodes[name] = self._node(name, tuple(nodes[parent] for parent in self._graph.parents[name]))
        return nodes

    def _node(self, name: str, source: str | tuple[int, ...]) -> int:
        number = self._numbers.setdefault((name, source), len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append((name, source))
        return number

    def _evaluate(self, case: Case, goals: Sequence[Goal]) -> list[str | None]:
        """Each node's value, or None while it depends on a response that the case leaves open.

        A goal on an open response leaves no choice, so it is added to the case without branching.
        """
        self._evaluations_left -= len(self._nodes)
        if self._evaluations_left < 0:
            raise PastLimit(f"This counterfactual needs over {MAX_EVALUATIONS:,} steps of search.")
        wanted = dict(goals)
        values: list[str | None] = []
        for node, (name, source) in enumerate(self._nodes):
            if isinstance(source, str):
                values.append(source)
                continue
            causes = {self._nodes[parent][0]: values[parent] for parent in source}
            if name in self._knowledge.equations:
                values.append(self._apply_equation(name, causes))
            elif None in causes.values():
                values.append(None)
            else:
                response = self._response(node, values)
                values.append(
                    case.setdefault(response, wanted[node]) if node in wanted else case.get(response)
                )
        return values

    def _apply_equation(self, name: str, causes: Mapping[str, str | None]) -> str | None:
        equation = self._knowledge.equations[name]
        possible = False
        for condition in equation.when:
            if all(causes[cause] in (None, value) for cause, value in condition.items()):
                if all(causes[cause] is not None for cause in condition):
                    return equation.value
                possible = True
        first, second = self._knowledge.stated.values_of(name)
        return None if possible else first if second == equation.value else second

    def _response(self, node: int, values: Sequence[str | None]) -> Response:
        name, source = self._nodes[node]
        parents = () if isinstance(source, str) else source
        return name, frozenset((self._nodes[parent][0], str(values[parent])) for parent in parents)

    def _open_response(self, node: int, values: Sequence[str | None]) -> Response:
        """Walks up from an undecided node to one whose parents are all decided."""
        while True:
            source = self._nodes[node][1]
            undecided = [] if isinstance(source, str) else [each for each in source if values[each] is None]
            if not undecided:
                return self._response(node, values)
            # An input is a quicker way to a decision than a long chain of equations.
            node = next((each for each in undecided if not self._nodes[each][1]), undecided[0])
