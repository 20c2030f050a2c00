"""The default extractor and embedder, on a few short articles."""

import pytest

from causal_agent import Article, KnowledgeGraph, add_articles, build_graph
from causal_agent.knowledge.claims import graph_extractor
from causal_agent.knowledge.topics.embedding import DEFAULT_EMBEDDER, load_embedder
from tests.support.news import ARTICLES, route_of, weights

pytestmark = pytest.mark.real_hub

MORE = Article(
    "A rise in the price of crude oil led to higher gas prices. Higher petrol prices caused anger. "
    "Rising fuel prices caused unemployment. Tourism led to employment. Landslides caused school closures."
)


@pytest.fixture(scope="module")
def models():
    return {"extractor": graph_extractor(), "embedder": load_embedder(DEFAULT_EMBEDDER)}


@pytest.fixture(scope="module")
def graph(tmp_path_factory, models):
    path = tmp_path_factory.mktemp("graph") / "news.db"
    build_graph(path, [*ARTICLES, MORE], **models)
    return KnowledgeGraph.load(path, models["embedder"])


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


CARS = [
    "A fire at a Renesas factory in Japan caused a shortage of semiconductors. Analysts met in Tokyo.",
    "Used car prices rose by 18% because of the semiconductor shortage. Higher used car prices have pushed "
    "up insurance premiums. Rising insurance premiums led to more uninsured drivers.",
    "A glut of lithium caused a fall in battery prices. Cheaper batteries boosted sales of electric cars. "
    "Government subsidies also increased electric vehicle sales in Norway.",
    "New tariffs on graphite led to higher battery prices. A software bug caused the recall of 400 trucks.",
    "A strike in Antwerp caused shipping delays. Delays in shipping resulted in a shortage of tyres. "
    "Stockpiling prevented a shortage of steel.",
]


def test_a_graph_on_another_subject_grows_article_by_article(tmp_path, models):
    build_graph(tmp_path / "g", [], **models)
    for text in [*CARS, *CARS]:
        add_articles(tmp_path / "g", [Article(text)], **models)
    graph = KnowledgeGraph.load(tmp_path / "g", models["embedder"])
    edges = weights(graph)
    assert set(edges.values()) == {1}
    assert ("stockpiling", "prevents", "shortage of steel") in edges
    assert {effect for _, _, effect in edges} >= {"rising battery prices", "falling battery prices"}
    assert len({effect for _, _, effect in edges if "electric" in effect}) == 1
    assert [len(it.steps) for it in graph.chains("factory fire", "uninsured drivers").chains] == [4]
    assert [len(it.steps) for it in graph.chains("strike", "tyre shortage").chains] == [2]
    assert not graph.chains("strike", "steel shortage").chains
    assert not graph.chains("tariffs", "electric car sales").chains
