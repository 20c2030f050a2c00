"""What a glance at a problem shows, with no causal reasoning."""

from collections.abc import Hashable

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.tasks.dials import Dials
from causal_verifiers.tasks.drafts import Draft, Task
from causal_verifiers.tasks.graphs import POSITION

_HIGH_DEGREE = 3  # degrees from here up count as the same


class Glance:
    """The cues of the drafts about one graph."""

    def __init__(self, graph: CausalGraph, task: Task, dials: Dials) -> None:
        self._graph, self._task = graph, task
        self._in_order = dials.order != "shuffled"
        self._in_words = dials.names in ("plausible", "anti-commonsense")
        self._size = len(graph.nodes), len(graph.edges), len(graph.bidirected)
        self._beside = {name: graph.parents[name] + graph.children[name] for name in graph.nodes}
        self._degrees: dict[str, Hashable] = {}
        self._distances: dict[str, dict[str, int]] = {}

    def cues(self, draft: Draft) -> Hashable:
        """The sizes, the kind of question, and how the variables that it names lie in the graph and text."""
        slots, graph, task = draft.slots, self._graph, self._task
        if "x" not in slots:
            return draft.ask, draft.cue, self._size
        x, y, z = slots["x"], slots["y"], slots.get("z")
        gap = POSITION[x] - POSITION[y] if self._in_order else 0
        lead = graph.topological_order.index(x) - graph.topological_order.index(y) if self._in_words else 0
        if task.skeleton_only and (self._in_order or self._in_words) and y in self._beside[x]:
            # In such small graphs no two edges agree in both order and degrees, and order gives more away.
            return draft.ask, self._size, gap, lead, len(draft.premises)
        apart: Hashable
        if task.edges_are_cues:
            if x not in self._distances:
                self._distances[x] = self._distances_from(x, self._beside[x])
            points = not task.skeleton_only and y in graph.children[x]
            apart = self._distances[x][y], points, y in graph.siblings[x], gap, lead
        else:
            detours = self._distances_from(x, [name for name in self._beside[x] if name != y])
            apart = detours.get(y), abs(gap), abs(lead)
        third: Hashable = None
        if isinstance(z, str):
            third = self._degree(z), z in self._beside[x], z in self._beside[y]
        elif z:
            members = set(z)
            third = len(z), members.isdisjoint(self._beside[x]), members.isdisjoint(self._beside[y])
        return draft.ask, draft.cue, self._size, self._degree(x), self._degree(y), apart, third

    def _degree(self, name: str) -> Hashable:
        if name not in self._degrees:
            into, out = len(self._graph.parents[name]), len(self._graph.children[name])
            directed = min(into, _HIGH_DEGREE), min(out, _HIGH_DEGREE), bool(self._graph.siblings[name])
            self._degrees[name] = into + out if self._task.skeleton_only else directed
        return self._degrees[name]

    def _distances_from(self, start: str, first_steps: list[str]) -> dict[str, int]:
        """In edges, whichever way they point."""
        distances = dict.fromkeys(first_steps, 1)
        distances[start] = 0
        pending = list(first_steps)
        for name in pending:
            for other in self._beside[name]:
                if other not in distances:
                    distances[other] = distances[name] + 1
                    pending.append(other)
        return distances
