"""Sentences and certificates about paths, which several kinds of question share."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from causal_verifiers.axioms.paths import blocker, few_paths
from causal_verifiers.axioms.separation import open_walks
from causal_verifiers.axioms.separators import Separators
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path
from causal_verifiers.queries.base import Proof
from causal_verifiers.queries.sets import MAX_SHOWN, braces, in_brief

Certificate = dict[str, object]


def path_data(path: Path) -> Certificate:
    return {"nodes": list(path.nodes), "arrows": list(path.arrows)}


def path_certificate(path: Path, which: str, given: Iterable[str] = ()) -> Certificate:
    return {"kind": "path", "which": which, "given": sorted(given), **path_data(path)}


def separation_certificate(
    graph: CausalGraph, x: Collection[str], y: Collection[str], given: Collection[str], backdoor: bool = False
) -> Certificate:
    """Everything that open walks from `x` reach. That no open step leaves it is checked edge by edge."""
    states = open_walks(graph, x, given, backdoor=backdoor)
    return {
        "kind": "separated",
        "x": sorted(x),
        "y": sorted(y),
        "given": sorted(given),
        "backdoor_only": backdoor,
        "entered_by_head": sorted(name for name, head in states if head),
        "entered_by_tail": sorted(name for name, head in states if not head),
    }


def unreachable_certificate(x: str, y: str, which: str, reached: Iterable[str]) -> Certificate:
    return {"kind": "unreachable", "x": x, "y": y, "which": which, "reached": sorted(reached)}


def shown(path: Path) -> str:
    """The path, without its middle if it is long."""
    if len(path.nodes) <= 2 * MAX_SHOWN:
        return str(path)
    start, end = Path(path.nodes[:4], path.arrows[:3]), Path(path.nodes[-4:], path.arrows[-3:])
    return f"{start} ... {end} ({len(path.arrows):,} edges)"


def given_phrase(given: Collection[str]) -> str:
    return f"given {braces(given)}" if given else "given nothing"


def why_blocked(graph: CausalGraph, path: Path, given: Collection[str]) -> str:
    """A clause on where a path is blocked, or on why it is open."""
    conditioned = set(given)
    index = blocker(path, conditioned, graph.ancestors(given))
    if index is not None and path.is_collider(index):
        return (
            f"{shown(path)} is blocked at the collider {path.nodes[index]}, "
            "since neither it nor a descendant of it is conditioned on"
        )
    if index is not None:
        return f"{shown(path)} is blocked at {path.nodes[index]}, a non-collider that is conditioned on"
    opened = [path.nodes[i] for i in range(1, len(path.arrows)) if path.is_collider(i)]
    if not opened:
        reason = "it has no collider, and nothing on it is conditioned on"
        return f"{shown(path)} is open: {reason if len(path.arrows) > 1 else 'nothing can block an edge'}"
    reasons = [
        f"conditioning on {name} opens that collider"
        if name in conditioned
        else f"conditioning on its descendant {min(graph.descendants((name,)) & conditioned)} "
        f"opens the collider {name}"
        for name in opened[:3]
    ]
    others = ", and its other colliders are open too" if opened[3:] else ""
    return f"{shown(path)} is open: {', '.join(reasons)}{others}"


def readable_paths(graph: CausalGraph, x: Collection[str], y: Collection[str]) -> list[Path] | None:
    return few_paths(graph, x, y, MAX_SHOWN)


def why_all_blocked(
    graph: CausalGraph, paths: Sequence[Path] | None, given: Collection[str], noun: str
) -> str:
    """A sentence on each of the paths; None stands for too many to go through."""
    if paths is None:
        return f"Every {noun} is blocked: a search along all that is open never reaches the other end."
    if not paths:
        return f"There is no {noun} to block."
    return " ".join(f"The path {why_blocked(graph, path, given)}." for path in paths)


def why_unblockable(graph: CausalGraph, path: Path, noun: str) -> str:
    """Why no permitted set both blocks this path and leaves the others blocked."""
    inner = range(1, len(path.arrows))
    passing = [path.nodes[i] for i in inner if not path.is_collider(i)]
    reasons = []
    if hidden := [name for name in passing if name in graph.latent]:
        reasons.append(f"{in_brief(hidden)} cannot be observed")
    if barred := [name for name in passing if name not in graph.latent]:
        reasons.append(f"{in_brief(barred)} may not be conditioned on")
    if len(passing) < len(inner):
        reasons.append(
            "each collider on it causes one of the ends, so leaving it closed leaves another path open"
        )
    return f"The {noun} {shown(path)} is in the way: {'; '.join(reasons) or 'nothing can block an edge'}."


def unblockable_proof(family: Separators, noun: str) -> Proof:
    """Why a family of separators is empty."""
    path = family.unblockable_path()
    assert path is not None
    ends = {"x": sorted(family.x), "y": sorted(family.y)}
    return Proof(
        why_unblockable(family.graph, path, noun), {"kind": "inseparable", **ends, **path_data(path)}
    )
