"""Five short articles, and graphs built without any model."""

from datetime import date

from causal_agent import Article, KnowledgeGraph, build_graph
from causal_agent.knowledge.extraction import load_extractor
from causal_agent.knowledge.topics.embedding import WordEmbedder

ARTICLES = [
    Article(
        "A prolonged drought caused widespread crop failures across northern Kenya. Officials met on "
        "Tuesday. The crop failures led to higher food prices.",
        date(2024, 1, 3),
        "Drought in the north",
        "The Herald",
    ),
    Article(
        "Rising food prices sparked protests in Nairobi. The demonstrations resulted in road closures.",
        date(2024, 1, 20),
        "Unrest",
        "Daily Star",
    ),
    Article(
        "Heavy rain caused flooding in the valley. The new dam prevented flooding. The floods did not cause "
        "the power cuts. Flooding may lead to a cholera outbreak.",
        date(2024, 3, 2),
        "A wet week",
        "The Herald",
    ),
    Article(
        "Torrential rainfall triggered floods across Peru. The floods caused crop failure.",
        date(2024, 4, 9),
        "Floods in Peru",
        "Andes Post",
    ),
    Article(
        "Cheaper fertiliser led to a fall in food prices. Lower food prices led to optimism. Oil prices rose "
        "because of the war.",
        None,
        "Markets",
        "Trade Weekly",
    ),
]
EDGES = {
    ("drought", "causes", "crop failures"): 1,
    ("crop failures", "causes", "rising food prices"): 1,
    ("rising food prices", "causes", "protests"): 1,
    ("protests", "causes", "road closures"): 1,
    ("rain", "causes", "flooding"): 2,
    ("dam", "prevents", "flooding"): 1,
    ("flooding", "causes", "cholera outbreak"): 1,
    ("flooding", "causes", "crop failures"): 1,
    ("Cheaper fertiliser", "causes", "falling food prices"): 1,
    ("falling food prices", "causes", "optimism"): 1,
    ("war", "causes", "rising oil prices"): 1,
}


def without_models():
    return {"extractor": load_extractor("patterns"), "embedder": WordEmbedder()}


def graph_of(path, articles=ARTICLES):
    """Articles may be bare texts."""
    articles = [Article(it) if isinstance(it, str) else it for it in articles]
    build_graph(path, articles, **without_models())
    return KnowledgeGraph.load(path)


def weights(graph):
    return {(edge.cause, edge.relation, edge.effect): edge.weight for edge in graph.edges()}


def route_of(chain):
    return [chain.start, *(step.effect for step in chain.steps)]
