"""Writers and networkx, by round trip."""

import random

import networkx as nx
import pytest

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.formats import GraphFile, from_networkx, read_graph, to_networkx, write_graph
from tests.support.brute_force import separated
from tests.support.random_graphs import random_graph

NAMES = [
    "k",
    "K",
    "heart rate",
    "a -> b",
    'say "hi"',
    "x, y; z",
    "#1",
    "IL-6",
    "年齢",
    "end",
    "graph",
    "node",
]
NAMES += ["R&D", "a\\b", "p < 0.05", "[x]", "{y}", "3", "salt and fat", "dag", "Dr. No."]


@pytest.mark.parametrize("format", ["edges", "dagitty", "dot", "mermaid", "gml"])
def test_what_is_written_reads_back(format):
    rng = random.Random(0)
    for _ in range(150):
        shape = random_graph(rng, rng.randint(2, 6), latent=0.2)
        name = dict(zip(shape.nodes, rng.sample(NAMES, len(shape.nodes)), strict=True))
        graph = CausalGraph(
            [(name[a], name[b]) for a, b in shape.edges],
            nodes=name.values(),
            bidirected=[(name[a], name[b]) for a, b in shape.bidirected],
            latent=[name[it] for it in shape.latent],
        )
        marks = (name["A"],), (name["B"],), graph.nodes[2:3]
        file = read_graph(write_graph(GraphFile(graph, *marks), format))
        assert (file.graph, file.exposures, file.outcomes, file.adjusted) == (graph, *marks)


def test_networkx_keeps_the_graph_and_its_separations():
    rng = random.Random(1)
    for _ in range(100):
        graph = random_graph(rng, 5, latent=0.2)
        exported = to_networkx(graph)
        assert from_networkx(exported).graph == graph
        assert nx.is_d_separator(exported, "A", "B", "C") == separated(graph, "A", "B", "C")


def test_networkx_graphs_from_elsewhere():
    mixed = nx.MultiDiGraph([(1, 2), (1, 2, {"bidirected": True})])
    assert from_networkx(mixed).graph == CausalGraph([("1", "2")], bidirected=[("1", "2")])
    with pytest.raises(Unreadable, match="undirected"):
        from_networkx(nx.path_graph(3))
