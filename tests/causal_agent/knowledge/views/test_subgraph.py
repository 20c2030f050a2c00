import pytest

from causal_agent.discovery.graph_text import REPORTED_NOTE, load_marked_graph
from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.views.neighbourhood import neighbourhood
from causal_agent.knowledge.views.subgraph import subgraph_of
from causal_verifiers import solve
from tests.support.news import ARTICLES, graph_of


def around(graph, *topics, **options):
    return subgraph_of(graph, neighbourhood(graph, topics, **options))


def test_the_verifiers_read_it_back_and_say_where_it_is_from(tmp_path):
    odd = 'Protests caused the "a -> b" #tag, Müller\'s 5% co-op and old odd quaint signs.'
    found = around(graph_of(tmp_path / "g", [*ARTICLES, odd]), "food prices")
    (tmp_path / "graph.txt").write_text(found.text(), encoding="utf-8")
    file = load_marked_graph(tmp_path / "graph.txt")
    assert (file.graph, found.cycles) == (found.graph, [])
    solution = solve("Does drought cause protests?", file)
    assert (solution.answer, REPORTED_NOTE in solution.assumptions) == ("yes", True)


def test_a_rise_and_a_fall_are_one_variable_with_signed_edges(tmp_path):
    links = around(graph_of(tmp_path / "g"), "food prices", depth=1).links
    assert {(it.cause, it.effect): it.sign for it in links} == {
        ("crop failures", "food prices"): 1,
        ("price of fertiliser", "food prices"): 1,
        ("food prices", "protests"): 1,
        ("food prices", "optimism"): -1,
    }


def test_cycles_are_reported(tmp_path):
    found = around(
        graph_of(tmp_path / "g", [*ARTICLES, "Road closures led to higher food prices."]), "protests"
    )
    assert [sorted(cycle) for cycle in found.cycles] == [["food prices", "protests", "road closures"]]
    assert "1 cycle" in found.text()


def test_a_small_neighbourhood_keeps_the_chain_between_its_topics(tmp_path):
    graph = graph_of(tmp_path / "g")
    found = around(graph, "rain", "protests", size=5)
    assert set(found.graph.nodes) == {"rain", "flooding", "crop failures", "food prices", "protests"}
    assert "left out" in found.notes[0]
    with pytest.raises(KnowledgeError, match='no edge on "volcanoes"'):
        around(graph, "rain", "volcanoes")
