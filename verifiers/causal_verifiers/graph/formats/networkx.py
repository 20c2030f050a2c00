"""networkx graphs, in and out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.formats.graph_file import GraphBuilder, GraphFile, is_bidirected, undirected

if TYPE_CHECKING:
    import networkx as nx


def to_networkx(graph: CausalGraph) -> nx.DiGraph[str]:
    """A DiGraph on which networkx's own algorithms, such as d-separation, give the right answers.

    Unobserved variables have `latent=True`. A bidirected edge becomes a latent parent of its two ends,
    with `bidirected=True`.
    """
    import networkx as nx

    result: nx.DiGraph[str] = nx.DiGraph()
    result.add_nodes_from((name, {"latent": True} if name in graph.latent else {}) for name in graph.nodes)
    result.add_edges_from(graph.edges)
    for a, b in graph.bidirected:
        cause = f"{a} <-> {b}"
        while cause in result:
            cause += "'"
        result.add_node(cause, latent=True, bidirected=True)
        result.add_edges_from([(cause, a), (cause, b)])
    return result


def from_networkx(graph: nx.Graph[Any]) -> GraphFile:
    """The causal graph in a DiGraph or MultiDiGraph. A node is named by its `label`, or else by `str`."""
    if not graph.is_directed():
        raise undirected('An undirected graph (in GML, one without "directed 1")')
    if len(set(map(str, graph))) < len(graph):
        raise Invalid('Two nodes have the same name as text, as 1 and "1" do. Rename one.')
    builder = GraphBuilder()
    stand_ins = {node for node, attributes in graph.nodes.items() if is_bidirected(attributes)}
    for node, attributes in graph.nodes.items():
        if node not in stand_ins:
            builder.mark_from(str(node), {str(key): str(value) for key, value in attributes.items()})
        elif len(ends := [str(end) for end in graph[node]]) == 2 == graph.degree(node):
            builder.add_edges(ends[:1], "<->", ends[1:])
        else:
            raise Invalid(f"{node} stands for a bidirected edge, so it needs two children and no parent.")
    for a, b, attributes in graph.edges(data=True):
        if a not in stand_ins:
            builder.note_unused(map(str, attributes))
            both = is_bidirected(attributes)
            builder.add_edges([str(a)], "<->" if both else "->", [str(b)], str(attributes.get("label", "")))
    for node in getattr(graph, "latents", ()):  # pgmpy's graphs
        builder.mark(str(node), "latent")
    return builder.build()
