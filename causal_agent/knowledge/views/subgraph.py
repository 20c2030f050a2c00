"""A neighbourhood as a graph for the verifiers.

Their nodes are variables, so here a rise and a fall of one thing are one node again. An aim is no cause of
the act that pursues it, and a denial states no edge, so neither gives one.
"""

import re
from dataclasses import dataclass
from itertools import islice

import networkx as nx
import numpy as np

from causal_agent.discovery.graph_text import REPORTED_MARK
from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.graph import KnowledgeGraph
from causal_agent.knowledge.questions.answers import REPORTED, Link, counted
from causal_agent.knowledge.questions.links import grouped, key_of, link_of
from causal_agent.knowledge.tables import MOTIVATES, PREVENTS
from causal_agent.knowledge.views.neighbourhood import Neighbourhood
from causal_verifiers import CausalGraph
from causal_verifiers.graph.formats import write_graph

MOST_CYCLES = 20
_NOT_IN_A_NAME = re.compile(r"[^\w'%-]+")


@dataclass(frozen=True)
class Subgraph:
    """A link's sign is -1 where its variables move opposite ways. Two links may differ in nothing else."""

    links: list[Link]
    notes: list[str]

    @property
    def graph(self) -> CausalGraph:
        return CausalGraph((link.cause, link.effect) for link in self.links)

    @property
    def cycles(self) -> list[list[str]]:
        """Up to `MOST_CYCLES`. With any, the verifiers answer only what causes what."""
        names = self.graph.nodes  # networkx keeps nodes in sets, and only numbers have one order there
        numbered = nx.DiGraph(
            [(names.index(cause), names.index(effect)) for cause, effect in self.graph.edges]
        )
        cycles = sorted(islice(nx.simple_cycles(numbered), MOST_CYCLES), key=len)
        return [
            [names[n] for n in cycle[cycle.index(min(cycle)) :] + cycle[: cycle.index(min(cycle))]]
            for cycle in cycles
        ]

    @property
    def explanation(self) -> str:
        graph, cycles = self.graph, self.cycles
        size = f"{counted(len(graph.nodes), 'variable')}, {counted(len(graph.edges), 'edge')}"
        if not cycles:
            return f"{size} and no cycle."
        count = f"{counted(len(cycles), 'cycle')}{' or more' * (len(cycles) == MOST_CYCLES)}"
        return "\n".join(
            [
                f"{size} and {count}. With a cycle, the verifiers answer only what causes what.",
                *(f"Cycle: {' -> '.join([*cycle, cycle[0]])}" for cycle in cycles),
            ]
        )

    def to_json(self) -> dict[str, object]:
        return {
            "explanation": self.explanation,
            "edges": write_graph(self.graph).splitlines(),
            "cycles": self.cycles,
            "links": [link.model_dump(mode="json") for link in self.links],
            "notes": self.notes,
            "notice": REPORTED,
        }

    def text(self) -> str:
        """An edge list for `ask --graph`, with the evidence in comments."""
        lines = [REPORTED_MARK, *(f"# {line}" for line in [*self.explanation.splitlines(), *self.notes])]
        for link in self.links:
            edge = write_graph(CausalGraph([(link.cause, link.effect)])).strip()
            hedged = ", only possible" * (link.possible == link.weight)
            lines.append(f"{edge}  # sign {link.sign:+}, {counted(link.weight, 'sentence')}{hedged}")
            lines += (
                " ".join(f"# {it.sentence} [{it.date or 'undated'}; {it.source}]".split())
                for it in link.evidence
            )
        return "\n".join(lines) + "\n"


def subgraph_of(graph: KnowledgeGraph, part: Neighbourhood) -> Subgraph:
    tables = graph.tables
    names, numbers = np.unique(list(map(_plain, tables.variables)), return_inverse=True)
    ends = numbers[tables.state]
    signs = np.where(tables.direction == 0, 1, tables.direction).prod(1) * np.where(
        tables.relation == PREVENTS, -1, 1
    )
    claims = part.claims & (tables.relation != MOTIVATES) & (ends[:, 0] != ends[:, 1])
    found = grouped(tables, claims, key_of(*ends.T, signs), part.relevance)
    links = []
    for group in map(found.group, np.flatnonzero(found.weights).tolist()):
        (cause, effect), sign = names[ends[group[0]]].tolist(), int(signs[group[0]])
        relation = "causes" if sign > 0 else "prevents"
        changed = {"cause": cause, "relation": relation, "effect": effect, "sign": sign}
        links.append(link_of(tables, group, 1).model_copy(update=changed))
    if not links:
        raise KnowledgeError("The claims on that are all aims, which give the verifiers no edge.")
    return Subgraph(links, part.notes)


def _plain(name: str) -> str:
    return _NOT_IN_A_NAME.sub(" ", name.lower().replace("’", "'")).strip()
