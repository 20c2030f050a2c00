"""The three rules of do-calculus, each a separation in a cut graph (Pearl 1995).

1. P(y | do(x), z, w) = P(y | do(x), w)
2. P(y | do(x), do(z), w) = P(y | do(x), z, w)
3. P(y | do(x), do(z), w) = P(y | do(x), w)
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from causal_verifiers.axioms.separation import open_path
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path

Rule = Literal[1, 2, 3]


@dataclass(frozen=True)
class RuleCheck:
    """A rule holds if `given` separates `outcome` from `changed` once these arrows are cut."""

    rule: Rule
    outcome: list[str]
    changed: list[str]
    given: list[str]
    cut_into: list[str]
    cut_out_of: list[str]
    open_path: Path | None

    @property
    def holds(self) -> bool:
        return self.open_path is None


def check_rule(
    graph: CausalGraph,
    rule: Rule,
    y: Collection[str],
    z: Collection[str],
    x: Collection[str] = (),
    w: Collection[str] = (),
) -> RuleCheck:
    """Test one rule, with the letters as above. The four sets are disjoint."""
    into = set(x)
    if rule == 3:
        into |= set(z) - graph.ancestors(w, avoiding=into)
    out_of = sorted(z) if rule == 2 else []
    given = sorted([*x, *w])
    path = open_path(graph.cut(into=into, out_of=out_of), sorted(z), y, given)
    return RuleCheck(rule, sorted(y), sorted(z), given, sorted(into), out_of, path)
