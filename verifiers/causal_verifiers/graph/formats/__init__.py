"""Graphs in and out: edge lists, tables, dagitty, DOT, Mermaid, GML, BIF and networkx."""

from causal_verifiers.graph.formats.detection import embedded_graphs, load_graph, read_graph, write_graph
from causal_verifiers.graph.formats.graph_file import GraphFile
from causal_verifiers.graph.formats.networkx import from_networkx, to_networkx

__all__ = [
    "GraphFile",
    "embedded_graphs",
    "from_networkx",
    "load_graph",
    "read_graph",
    "to_networkx",
    "write_graph",
]
