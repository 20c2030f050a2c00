"""Graphs large enough for their rare subjects to be gathered."""

from itertools import product

import pytest

from causal_agent import Article, KnowledgeGraph, add_articles, build_graph
from causal_agent.knowledge.topics import gathering
from causal_agent.knowledge.views.neighbourhood import neighbourhood
from causal_agent.knowledge.views.overview import overview
from causal_agent.knowledge.views.subgraph import subgraph_of
from tests.support.news import graph_of, weights, without_models

WORDS = ["".join(parts) for parts in product(["zor", "quil", "vam", "nup"], ["ba", "ko", "ti"], ["x", "k"])]
TEXTS = [
    *(f"The {a} caused the closure of the {b}." for a, b in zip(WORDS[:6], WORDS[6:12], strict=True)),
    f"The closure of the {WORDS[12]} led to the closure of the {WORDS[13]}.",
    f"The {WORDS[14]} led to a rise in {WORDS[15]} prices.",
    f"The {WORDS[16]} led to a fall in {WORDS[17]} prices.",
]


@pytest.fixture(autouse=True)
def gathering_early(monkeypatch):
    monkeypatch.setattr(gathering, "FEWEST_SUBJECTS", 10)


def test_rare_phrases_go_under_a_name_that_is_true_of_them_and_no_claim_is_lost(tmp_path):
    graph = graph_of(tmp_path / "g", TEXTS)
    edges = graph.edges()
    assert len(edges) == len(TEXTS)
    assert {edge.cause for edge in edges if edge.effect == "closure"} >= set(WORDS[:6])
    assert overview(graph).edges_in_largest_component == 7  # rising prices and falling prices stay apart


def test_a_broad_topic_adds_nothing_to_an_answer_or_a_chain(tmp_path):
    graph = graph_of(tmp_path / "g", TEXTS)
    assert [link.cause for link in graph.causes(f"closure of the {WORDS[6]}").causes] == [WORDS[0]]
    assert all(len(chain.steps) == 1 for chain in graph.follow(WORDS[0]).chains)


def test_a_graph_that_grew_is_the_graph_built_at_once(tmp_path):
    graph_of(tmp_path / "grown", TEXTS[:1])
    for text in TEXTS[1:]:
        add_articles(tmp_path / "grown", [Article(text)])
    assert weights(KnowledgeGraph.load(tmp_path / "grown")) == weights(graph_of(tmp_path / "once", TEXTS))


def test_gathering_can_be_turned_off_for_good(tmp_path):
    build_graph(tmp_path / "g", [], gather=False, **without_models())
    add_articles(tmp_path / "g", map(Article, TEXTS))
    assert overview(KnowledgeGraph.load(tmp_path / "g")).edges_in_largest_component == 1


def test_a_loose_topic_says_so_and_stays_out_of_answers_and_proofs(tmp_path):
    apart = f"The {WORDS[21]} caused the odd {WORDS[22]} of the {WORDS[23]} at Oslo."
    near = f"The green {WORDS[20]} of the blue {WORDS[12]} near Oslo caused the closure of the {WORDS[19]}."
    graph = graph_of(tmp_path / "g", [*TEXTS, near, apart])
    assert (WORDS[21], "causes", "something about Oslo") in weights(graph)
    (link,) = graph.effects(WORDS[21]).effects
    assert link.effect == link.evidence[0].effect
    assert not graph.chains(WORDS[21], "closure").chains
    assert not any("about" in it for it in subgraph_of(graph, neighbourhood(graph, [WORDS[21]])).graph.nodes)
