"""A graph from what a model knows of its variables.

Asked about a pair, a model says whether one causes the other by any route. That gives an order, once the
cycles are broken. A second question then asks of each link whether it runs only through other variables.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations, permutations

from causal_agent.discovery.asking import Chooser
from causal_agent.models.chat import ChatModel
from causal_agent.models.concurrency import concurrently
from causal_agent.models.endpoint import ModelError
from causal_agent.prompts import render_prompt
from causal_verifiers import CausalGraph
from causal_verifiers.graph.causal_graph import Edge

MAJORITY = 0.5

Progress = Callable[[int, float], None]  # the replies so far, and their share of the most that may be needed


def _unseen(replies: int, share: float) -> None:
    pass


@dataclass(frozen=True)
class Proposal:
    """`support` is the model's confidence in each edge. `left_out` says why other links are not edges."""

    model: str
    variables: tuple[str, ...]
    support: dict[Edge, float]
    left_out: dict[Edge, str]
    replies: int
    unreadable_replies: int

    @property
    def graph(self) -> CausalGraph:
        return CausalGraph(self.support, nodes=self.variables)


def propose_graph(
    model: ChatModel, variables: Mapping[str, str], context: str = "", progress: Progress = _unseen
) -> Proposal:
    """`variables` maps each name to its meaning, which may be empty. Raises `ModelError`."""
    interview = Interview(model, variables, context, progress)
    causes, left_out = interview.causes(), dict[Edge, str]()
    if 2 * sum(interview.chooser.readable) < len(interview.chooser.readable):
        raise ModelError(
            f"Most replies of {model.name} chose no option. Raise --max-tokens, or change the model."
        )
    for a, b in combinations(variables, 2):
        if max(causes[a, b], causes[b, a]) <= MAJORITY < causes[a, b] + causes[b, a]:
            left_out[a, b] = f"no clear direction ({causes[a, b]:.2f} this way, {causes[b, a]:.2f} the other)"

    order = CausalGraph(nodes=variables)
    for a, b in sorted((it for it in causes if causes[it] > MAJORITY), key=lambda it: -causes[it]):
        if a in order.descendants([b]):
            left_out[a, b] = f"would close a cycle of surer edges (support {causes[a, b]:.2f})"
        else:
            order = CausalGraph([*order.edges, (a, b)], nodes=variables)

    def between(edge: Edge) -> list[str]:
        return sorted(order.descendants(edge[:1]) & order.ancestors(edge[1:]) - set(edge))

    support = {}
    direct = concurrently(lambda edge: interview.directness(edge, between(edge)), order.edges)
    for edge, directness in zip(order.edges, direct, strict=True):
        # A doubtful edge stays: to leave one out is the stronger claim.
        if directness >= MAJORITY:
            support[edge] = min(causes[edge], directness)
        else:
            left_out[edge] = f"only through {', '.join(between(edge))} (direct: {directness:.2f})"
    readable = interview.chooser.readable
    return Proposal(model.name, tuple(variables), support, left_out, len(readable), readable.count(False))


class Interview:
    """Each question is put in both orders, which cancels a model's taste for the first option."""

    def __init__(
        self, model: ChatModel, variables: Mapping[str, str], context: str, progress: Progress = _unseen
    ) -> None:
        most_replies = 2 * len(variables) * (len(variables) - 1)
        self.chooser = Chooser(model, lambda count: progress(count, count / most_replies))
        self._variables = variables
        self._setting = {"variables": variables, "context": context}

    def causes(self) -> dict[Edge, float]:
        """For each ordered pair, the support for the first causing the second, by any route."""
        pairs = list(permutations(self._variables, 2))

        def ask(pair: Edge) -> list[float]:
            # The list of variables turns round with the pair, or its order would hint at an answer.
            names = list(self._variables)
            names = names if names.index(pair[0]) < names.index(pair[1]) else names[::-1]
            setting = self._setting | {"variables": {name: self._variables[name] for name in names}}
            return self.chooser.weights(render_prompt("discovery_pair", pair=pair, **setting), 3)

        weights = dict(zip(pairs, concurrently(ask, pairs), strict=True))
        return {(a, b): (weights[a, b][0] + weights[b, a][1]) / 2 for a, b in pairs}

    def directness(self, edge: Edge, between: list[str]) -> float:
        """The support for an effect that does not pass through the variables between."""
        if not between:
            return 1.0
        only_through = 0.0
        for place in (0, 1):
            prompt = render_prompt(
                "discovery_direct", pair=edge, between=between, direct_first=bool(place), **self._setting
            )
            only_through += self.chooser.weights(prompt, 2)[place] / 2
        return 1 - only_through
