import random
from itertools import permutations

import networkx as nx

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.queries.structure import Acyclic, Causes, Joined, Relatives, Triples
from tests.support import brute_force
from tests.support.asking import accepts, answer, graph_of, holds
from tests.support.random_graphs import random_questions


def test_reachability_matches_networkx_on_graphs_with_cycles():
    rng = random.Random(10)
    for _ in range(300):
        graph = CausalGraph(
            [pair for pair in permutations("ABCDE", 2) if rng.random() < 0.25], nodes=[*"ABCDE"]
        )
        peer = nx.DiGraph(graph.children)
        lengths = {len(path) - 1 for path in nx.all_simple_paths(peer, "A", "B")}
        direct, indirect = 1 in lengths, bool(lengths - {1})
        assert holds(graph, Causes("A", "B")) == bool(lengths)
        assert holds(graph, Causes("A", "B", "direct")) == direct
        assert holds(graph, Causes("A", "B", "indirect")) == indirect
        assert holds(graph, Causes("A", "B", "only_indirect")) == (indirect and not direct)
        assert holds(graph, Causes("A", "A")) == any("A" in cycle for cycle in nx.simple_cycles(peer))
        assert holds(graph, Joined("A", "B")) == peer.to_undirected().has_edge("A", "B")
        assert holds(graph, Joined("A", "B", "path")) == nx.has_path(peer.to_undirected(), "A", "B")
        assert holds(graph, Acyclic()) == nx.is_directed_acyclic_graph(peer)
        assert set(answer(graph, Relatives("A", "ancestors"))) - {"A"} == nx.ancestors(peer, "A")
        assert set(answer(graph, Relatives("A", "descendants"))) - {"A"} == nx.descendants(peer, "A")


def test_a_markov_blanket_is_all_that_the_other_variables_cannot_separate():
    for graph, *_ in random_questions(11, 200):
        rest = set(graph.nodes) - {"A"}
        expected = {name for name in rest if not brute_force.separated(graph, ["A"], [name], rest - {name})}
        assert set(answer(graph, Relatives("A", "markov_blanket"))) == expected


def test_a_bidirected_edge_joins_but_does_not_cause():
    graph = graph_of("A<->B B->C")
    assert holds(graph, Joined("B", "A", "bidirected"))
    assert not holds(graph, Joined("B", "C", "bidirected"))
    assert not holds(graph, Causes("A", "C"))
    assert answer(graph, Relatives("B", "neighbours")) == ["A", "C"]
    assert accepts(graph, Relatives("B", "parents"), "none")


def test_triples_are_unshielded_and_unordered():
    graph = graph_of("A->B A->C B->C D->C C->E A<->D")
    assert answer(graph, Triples("v_structure")) == [["A", "C", "D"], ["B", "C", "D"]]
    assert answer(graph, Triples("chain")) == [["A", "C", "E"], ["B", "C", "E"], ["C", "D", "E"]]
    assert answer(graph, Triples("fork")) == []
    assert accepts(graph, Triples("v_structure"), [["D", "C", "B"], ["D", "C", "A"]])
    assert not accepts(graph, Triples("v_structure"), [["D", "C", "B"]])
