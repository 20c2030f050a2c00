"""A causal question in formal terms."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import BINARY, Doubt, Equation, Independence, Probability

if TYPE_CHECKING:
    from causal_verifiers.queries.base import Query


@dataclass(frozen=True)
class Problem:
    """Premises and a query.

    Where `independences` are stated, `graph` only lists the variables: the question is about every
    DAG that fits them. `all_independences` says that no other independence holds.
    `values` lists a variable's values, the reference level first; the default is "0" and "1".
    `assumptions` are the choices made in reading the text, which every solution repeats.
    """

    graph: CausalGraph
    query: Query
    doubts: tuple[Doubt, ...] = ()
    values: dict[str, tuple[str, ...]] = field(default_factory=dict)
    probabilities: tuple[Probability, ...] = ()
    equations: tuple[Equation, ...] = ()
    independences: tuple[Independence, ...] = ()
    all_independences: bool = False
    assumptions: tuple[str, ...] = ()

    def values_of(self, variable: str) -> tuple[str, ...]:
        return self.values.get(variable, BINARY)
