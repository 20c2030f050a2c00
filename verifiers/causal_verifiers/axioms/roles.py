"""The part that a third variable plays between two others."""

from collections.abc import Iterator
from typing import Literal

from causal_verifiers.axioms.budget import Budget
from causal_verifiers.axioms.flow import disjoint_routes
from causal_verifiers.axioms.paths import Step, directed_path, path_of, steps_from
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path

Role = Literal["confounder", "mediator", "collider", "common_effect", "common_parent", "common_child"]


def with_role(graph: CausalGraph, role: Role, x: str, y: str) -> set[str]:
    """Every variable with the role. Linear, but for colliders, which take a search each."""
    match role:
        case "confounder":
            found = graph.ancestors((x,), avoiding={y}) & graph.ancestors((y,), avoiding={x})
        case "common_effect":
            found = graph.descendants((x,), avoiding={y}) & graph.descendants((y,), avoiding={x})
        case "mediator":
            found = graph.descendants((x,)) & graph.ancestors((y,))
        case "common_parent":
            found = set(graph.parents[x]) & set(graph.parents[y])
        case "common_child":
            found = set(graph.children[x]) & set(graph.children[y])
        case "collider":
            budget = Budget()
            others = (name for name in colliders(graph) if name not in (x, y))
            found = {name for name in others if isinstance(collider_path(graph, name, x, y, budget), Path)}
    return found - {x, y}


def role_paths(graph: CausalGraph, name: str, role: Role, x: str, y: str) -> Iterator[Path]:
    """The two directed paths that give a variable a role other than collider."""
    if role == "mediator":
        legs = (x, name, y), (name, y, x)
    elif role in ("confounder", "common_parent"):
        legs = (name, x, y), (name, y, x)
    else:
        legs = (x, name, y), (y, name, x)
    return filter(None, (directed_path(graph, start, end, {avoided}) for start, end, avoided in legs))


def colliders(graph: CausalGraph) -> list[str]:
    """The variables where arrowheads from two other variables meet."""
    return [name for name in graph.nodes if len({*graph.parents[name], *graph.siblings[name]}) > 1]


def collider_path(graph: CausalGraph, name: str, x: str, y: str, budget: Budget) -> Path | set[str]:
    """A path from `x` to `y` on which `name` is a collider.

    If there is none: at most one variable, which lies on every way from `x` or `y` to an arrowhead at `name`.
    """
    budget.spend(len(graph.nodes) + len(graph.edges) + len(graph.bidirected))
    neighbours = {
        node: [other for _, other in steps_from(graph, node) if other != name] for node in graph.nodes
    }
    pointing = [*graph.parents[name], *graph.siblings[name]]
    for node in pointing:
        neighbours[node].append(name)
    flow, cut = disjoint_routes(neighbours, (x, y), {name}, set(graph.nodes) - {name}, budget)
    if len(cut) < 2:
        return cut
    onward = {start: end for end, arriving in flow.items() for start, units in arriving.items() if units}

    def leg(node: str) -> Path:
        start = node
        steps: list[Step] = []
        while node != name:
            edges = (step for step in steps_from(graph, node) if step[1] == onward[node])
            steps.append(next(step for step in edges if step != ("<-", name)))
            node = onward[node]
        return path_of(start, steps)

    left, right = leg(x), leg(y).reversed()
    return Path(left.nodes + right.nodes[1:], left.arrows + right.arrows)
