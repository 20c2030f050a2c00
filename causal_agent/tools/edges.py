"""The graph in a tool call."""

from collections.abc import Iterable

from causal_agent.tools.tool import ToolCallError
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.graph.formats.edge_list import read_edge_list


def read_edges(edges: Iterable[str]) -> GraphFile:
    """Raises `ToolCallError`."""
    try:
        return read_edge_list("\n".join(edges))
    except Refusal as refusal:
        raise ToolCallError(f"edges, read one to a line: {refusal}") from None
