"""A proposed graph as an edge list that says whose estimate it is."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from causal_verifiers import CausalGraph
from causal_verifiers.graph.causal_graph import Edge
from causal_verifiers.graph.formats import GraphFile, load_graph, write_graph
from causal_verifiers.graph.formats.graph_file import tidy

if TYPE_CHECKING:
    from causal_agent.discovery.proposal import Proposal

MARK = "# A model's estimate, not established knowledge."
NOTE = "The graph is a model's estimate, so the answer is only as good as that guess."
REPORTED_MARK = "# Claims that articles report, not established knowledge."
REPORTED_NOTE = (
    "The graph is what some articles report, and a link that they do not mention is taken to be absent."
)
_NOTE_FOR = {MARK: NOTE, REPORTED_MARK: REPORTED_NOTE}


def proposal_text(proposal: Proposal) -> str:
    lines = [MARK, f"# Proposed by {tidy(proposal.model)}. Check each edge, and add any hidden common cause."]
    lines += (f"{_line(edge)}  # support {support:.2f}" for edge, support in proposal.support.items())
    joined = {name for edge in proposal.support for name in edge}
    lines += write_graph(
        CausalGraph(nodes=[it for it in proposal.variables if it not in joined])
    ).splitlines()
    lines += (f"# left out: {_line(edge)}: {reason}" for edge, reason in proposal.left_out.items())
    if proposal.unreadable_replies:
        lines.append(f"# {proposal.unreadable_replies} of {proposal.replies} replies chose no option.")
    return "\n".join(lines)


def load_marked_graph(path: Path) -> GraphFile:
    """`load_graph`, with a note for every answer if the graph comes from a model or from articles."""
    file = load_graph(path)
    text = path.read_text(encoding="utf-8-sig") if path.is_file() else ""
    return replace(file, notes=(*(note for mark, note in _NOTE_FOR.items() if mark in text), *file.notes))


def _line(edge: Edge) -> str:
    return write_graph(CausalGraph([edge])).strip()
