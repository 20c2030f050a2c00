"""The default extractor and embedder, on five articles."""

import pytest

from causal_agent import Article, KnowledgeGraph, build_graph
from tests.support.news import ARTICLES, route_of, weights

pytestmark = pytest.mark.real_hub

MORE = Article(
    "A rise in the price of crude oil led to higher gas prices. Higher petrol prices caused anger. "
    "Rising fuel prices caused unemployment. Tourism led to employment. Landslides caused school closures."
)


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    path = tmp_path_factory.mktemp("graph") / "news.db"
    build_graph(path, [*ARTICLES, MORE])
    return KnowledgeGraph.load(path)


def test_paraphrases_merge_and_near_things_stay_apart(graph):
    edges = weights(graph)
    assert edges["rain", "causes", "flooding"] == 2
    assert ("dam", "prevents", "flooding") in edges
    topics = {name for cause, _, effect in edges for name in (cause, effect)}
    assert topics >= {"rising food prices", "falling food prices", "rising oil prices", "rising gas prices"}
    assert topics >= {"employment", "unemployment", "road closures", "school closures", "landslides"}
    assert len(topics & {"rising petrol prices", "rising fuel prices"}) == 1


def test_a_stated_chain_is_found(graph):
    (chain,) = graph.ask("How does drought lead to protests?").chains
    assert route_of(chain) == ["drought", "crop failures", "rising food prices", "protests"]


def test_search_is_by_meaning_and_says_when_it_stretches(graph):
    answer = graph.causes("more expensive groceries")
    assert [link.cause for link in answer.causes] == ["crop failures"]
    assert "nearest in meaning" in answer.notes[0]
    assert [link.cause for link in graph.causes("unemployment").causes] != ["tourism"]
    for topic in ("quantum computing", "football", "volcanoes"):
        assert graph.summary(topic).status == "nothing"
