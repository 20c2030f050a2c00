"""GML, as networkx, igraph and DoWhy write it."""

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats.graph_file import GraphFile
from causal_verifiers.graph.formats.networkx import from_networkx, to_networkx
from causal_verifiers.graph.formats.tokens import Tokens


def read_gml(text: str, start: int) -> tuple[GraphFile, int]:
    """The graph that begins at `start`, and where it ends."""
    import networkx as nx

    tokens = Tokens(text, start)
    tokens.take_block("[", "]")
    try:
        graph = nx.parse_gml(text[start : tokens.end], label="id")
    # networkx lets the last four escape when a key holds the wrong kind of value, as in "node 5".
    except (nx.NetworkXError, AttributeError, IndexError, TypeError, ValueError) as error:
        raise Unreadable(f"The GML cannot be read: {str(error)[:200]}") from error
    for attributes in graph.nodes.values():
        if "name" in attributes:  # igraph's word for a label
            attributes.setdefault("label", attributes["name"])
    return from_networkx(graph), tokens.end


def write_gml(file: GraphFile) -> str:
    import networkx as nx

    graph = to_networkx(file.graph)
    for name in file.graph.nodes:
        graph.nodes[name].update(dict.fromkeys(file.marks_of(name), True))
    return "\n".join(nx.generate_gml(graph)) + "\n"
