"""Tests the independences that a graph implies, and looks for the edges at fault."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from causal_agent.discovery.independence import IndependenceTests
from causal_agent.estimation.dataset import Dataset
from causal_verifiers import CausalGraph
from causal_verifiers.axioms.implications import implications
from causal_verifiers.axioms.separation import separated
from causal_verifiers.axioms.separators import Separators
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import Edge
from causal_verifiers.premises import Independence

LEVEL = 0.05  # the chance of any false alarm on a right graph
MOST_REPAIRS = 5
EDITS_RETESTED = 12

Failures = dict[Independence, float]  # with p-values, adjusted for the number of tests


@dataclass(frozen=True)
class Edit:
    """An edge to add, or one of the graph's to reverse."""

    change: Literal["add", "reverse"]
    edge: Edge

    def applied_to(self, graph: CausalGraph) -> CausalGraph:
        edge = self.edge if self.change == "add" else (self.edge[1], self.edge[0])
        return _with_edges(graph, [*(it for it in graph.edges if it != self.edge), edge])


@dataclass(frozen=True)
class GraphCheck:
    """Each of `repairs` lists edits that fit equally well. `unsupported` edges show no trace in the data."""

    rows: int
    tested: int
    untested: int
    failures: Failures
    repairs: list[list[Edit]]
    unsupported: list[Edge]
    notes: list[str]

    @property
    def status(self) -> Literal["contradicted", "not_contradicted", "untestable"]:
        return "contradicted" if self.failures else "not_contradicted" if self.tested else "untestable"


def require_testable(graph: CausalGraph, data: Dataset) -> None:
    """Raises `Invalid` for a cycle, too few columns, or a column that cannot be read."""
    graph.require_acyclic()
    graph, notes = data.observing(graph)
    if len(graph.observed) < 2:
        raise Invalid(" ".join(["A test needs columns for at least two variables.", *notes]))
    data.complete(graph.observed)


def check_graph(graph: CausalGraph, data: Dataset) -> GraphCheck:
    """Raises `Invalid`, as `require_testable` does."""
    require_testable(graph, data)
    graph, notes = data.observing(graph)
    if incomplete := data.size - int(data.complete(graph.observed).sum()):
        notes.append(f"Values are missing in {incomplete:,} rows. Each test uses the rows that it can.")
    tests = IndependenceTests(data)
    p_values = [tests.p_value(it) for it in implications(graph)]
    tested = len(p_values) - p_values.count(None)
    search = _Search(tests, tested)
    repairs, repaired = search.repairs(graph)
    unsupported = [it for it in graph.edges if it in repaired.edges and search.is_idle(repaired, it)]
    failures = search.failures(graph)
    return GraphCheck(
        data.size, tested, len(p_values) - tested, failures, repairs, unsupported, notes + data.notes
    )


@dataclass(frozen=True)
class _Search:
    """Bonferroni's correction, for the first graph's number of tests, holds every graph to one standard."""

    tests: IndependenceTests
    tested: int

    def failures(self, graph: CausalGraph) -> Failures:
        results = ((it, self.tests.p_value(it)) for it in implications(graph))
        failed = [(it, p * self.tested) for it, p in results if p is not None and p * self.tested < LEVEL]
        return dict(sorted(failed, key=lambda it: it[1]))

    def repairs(self, graph: CausalGraph) -> tuple[list[list[Edit]], CausalGraph]:
        """Greedily, the edits that leave the fewest failures; and the graph after the first of each."""
        repairs: list[list[Edit]] = []
        while len(repairs) < MOST_REPAIRS and (failures := self.failures(graph)):
            edits = dict.fromkeys(_edits(graph, failures))
            hopeful = sorted(edits, key=lambda it: _still_implied(it.applied_to(graph), failures))
            # A reversal wins a tie, since it explains as much with one edge fewer.
            scores = {
                it: (len(self.failures(it.applied_to(graph))), it.change == "add")
                for it in hopeful[:EDITS_RETESTED]
            }
            best = min(scores.values(), default=None)
            if best is None or best[0] >= len(failures):
                break
            repairs.append([it for it, score in scores.items() if score == best])
            graph = repairs[-1][0].applied_to(graph)
        return repairs, graph

    def is_idle(self, graph: CausalGraph, edge: Edge) -> bool:
        """Whether the edge's ends look independent once every other path is blocked."""
        if not graph.latent.isdisjoint(edge):
            return False
        without = _with_edges(graph, [it for it in graph.edges if it != edge])
        given = Separators(without, edge[1:], edge[:1]).minimal()
        p = None if given is None else self.tests.p_value(Independence(*edge, tuple(sorted(given))))
        return p is not None and p >= LEVEL


def _edits(graph: CausalGraph, failures: Failures) -> Iterator[Edit]:
    """The changes at a failure's two variables that close no cycle."""
    for failure in failures:
        ends = failure.x, failure.y
        for a, b in graph.edges:
            if (a in ends or b in ends) and b not in graph.descendants(set(graph.children[a]) - {b}):
                yield Edit("reverse", (a, b))
        yield from (Edit("add", (a, b)) for a, b in (ends, ends[::-1]) if a not in graph.descendants([b]))


def _still_implied(graph: CausalGraph, failures: Failures) -> int:
    return sum(separated(graph, [it.x], [it.y], it.given) for it in failures)


def _with_edges(graph: CausalGraph, edges: list[Edge]) -> CausalGraph:
    return CausalGraph(edges, nodes=graph.nodes, bidirected=graph.bidirected, latent=graph.latent)
