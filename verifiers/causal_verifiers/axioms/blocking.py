"""The sets that block one path."""

from collections.abc import Iterator, Set

from causal_verifiers.axioms.paths import blocker
from causal_verifiers.axioms.set_family import NOTHING, SetFamily
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path


class BlockingSets(SetFamily):
    """The sets of observed variables, other than its ends, that block a path of the graph."""

    def __init__(self, graph: CausalGraph, path: Path) -> None:
        ends = {path.nodes[0], path.nodes[-1]}
        super().__init__(set(graph.observed) - ends, len(graph.nodes) + len(graph.edges))
        self.graph, self.path = graph, path
        self.colliders = [path.nodes[i] for i in range(1, len(path.arrows)) if path.is_collider(i)]
        self.non_colliders = self.candidates.intersection(path.nodes).difference(self.colliders)

    def between(self, required: Set[str], permitted: Set[str]) -> Set[str] | None:
        if blocker(self.path, required, self.graph.ancestors(required)):
            return required
        usable = self.non_colliders & permitted
        return required | {min(usable)} if usable else None

    def all_minimal(self) -> Iterator[Set[str]]:
        return iter([NOTHING] if self.colliders else [{name} for name in sorted(self.non_colliders)])

    def maximal(self) -> Set[str] | None:
        return self.candidates if self.non_colliders else super().maximal()
