"""Measures the knowledge graph: how fast it is built and questioned, how connected it is, and its edges.

python evals/knowledge.py build ARTICLES GRAPH      builds GRAPH anew, and gives its speed and components
python evals/knowledge.py sample GRAPH --seed N     prints 50 edges with their sentences, to be read
python evals/knowledge.py grow ARTICLES             compares a graph grown in steps with one built at once
python evals/knowledge.py questions GRAPH           times questions to a graph of 60,000 sentences
"""

import argparse
import datetime
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np

from causal_agent import Article, KnowledgeGraph, add_articles, build_graph, read_articles
from causal_agent.knowledge.claims import graph_extractor
from causal_agent.knowledge.extraction import Relation
from causal_agent.knowledge.topics.change import LOOSE
from causal_agent.knowledge.topics.embedding import DEFAULT_EMBEDDER, Vectors, load_embedder
from causal_agent.knowledge.views.overview import overview

JOINT = " | "


def largest_share(edges: Collection[tuple[object, object, object]]) -> str:
    network = nx.MultiGraph((cause, effect) for cause, _, effect in edges)
    largest = max(network.subgraph(it).number_of_edges() for it in nx.connected_components(network))
    return f"{largest:,} of {len(edges):,} edges ({largest / len(edges):.1%})"


def connectedness(path: Path) -> str:
    graph = KnowledgeGraph.load(path)
    edges, tables = [(it.cause, it.relation, it.effect) for it in graph.edges()], graph.tables
    loose = sum(cause.startswith(LOOSE) or effect.startswith(LOOSE) for cause, _, effect in edges)
    is_loose = np.array([it.name.startswith(LOOSE) for it in tables.topics])[tables.topic]
    causes, effects = np.where(is_loose, -1 - tables.label, tables.topic).T
    apart = np.stack([causes, tables.relation, effects], 1)[tables.links_topics & ~tables.negated]
    return (
        f"{len(tables.relation):,} claims. The largest component holds {largest_share(edges)}. "
        f"{loose:,} edges end in a loose topic; without those topics, "
        f"it holds {largest_share(set(map(tuple, apart.tolist())))}."
    )


class Timed:
    """An extractor or an embedder that adds up its CPU time."""

    def __init__(self, name: str, run: Callable[[Sequence[str]], Any]) -> None:
        self.name, self._run, self.seconds = name, run, 0.0

    def extract(self, texts: Sequence[str]) -> Any:
        start, found = time.process_time(), self._run(texts)
        self.seconds += time.process_time() - start
        return found

    embed = extract


def build(articles: Path, path: Path) -> None:
    start = time.perf_counter()
    finder, encoder = graph_extractor(), load_embedder(DEFAULT_EMBEDDER)
    extractor, embedder = Timed(finder.name, finder.extract), Timed(encoder.name, encoder.embed)
    loaded, cpu = time.perf_counter(), time.process_time()
    added = build_graph(
        path, read_articles(articles).articles, extractor=extractor, embedder=embedder, overwrite=True
    )
    seconds, cpu = time.perf_counter() - loaded, time.process_time() - cpu
    print(
        f"{added.articles:,} articles, {added.sentences:,} sentences; models loaded in {loaded - start:.1f} s"
    )
    print(f"{seconds:.1f} s, {added.sentences / seconds:.0f} sentences a second")
    print(
        f"CPU: {extractor.seconds:.1f} s to extract, {embedder.seconds:.1f} s to embed, "
        f"{cpu - extractor.seconds - embedder.seconds:.1f} s for the rest"
    )
    print(connectedness(path))


def sample(path: Path, seed: int) -> None:
    for number, edge in enumerate(random.Random(seed).sample(KnowledgeGraph.load(path).edges(), 50), 1):
        hedged = " (only possible)" * (edge.possible == edge.weight and edge.relation != "motivates")
        print(f"{number}. [{edge.cause}] {edge.relation} [{edge.effect}]{hedged}")
        for citation in edge.evidence[:3]:
            print(f"   {citation.sentence}")


class Remembering:
    """An extractor or an embedder that sees each text once."""

    def __init__(self, name: str, run: Callable[[list[str]], Any]) -> None:
        self.name, self._run = name, run
        self._found: dict[str, Any] = {}

    def extract(self, texts: Sequence[str]) -> list[Any]:
        if new := [it for it in texts if it not in self._found]:
            self._found.update(zip(new, self._run(new), strict=True))
        return [self._found[it] for it in texts]

    def embed(self, texts: Sequence[str]) -> Vectors:
        return np.array(self.extract(texts))


def grow(path: Path, folder: Path) -> None:
    articles = read_articles(path).articles
    extractor, embedder = graph_extractor(), load_embedder(DEFAULT_EMBEDDER)
    models = {
        "extractor": Remembering(extractor.name, extractor.extract),
        "embedder": Remembering(embedder.name, embedder.embed),
    }
    build_graph(folder / "once", articles, **models)
    build_graph(folder / "ungathered", articles, gather=False, **models)
    build_graph(folder / "grown", articles[:3], **models)
    for start in range(3, len(articles), 5):
        add_articles(folder / "grown", articles[start : start + 5], **models)
    once, grown = (
        {(it.cause, it.relation, it.effect) for it in KnowledgeGraph.load(folder / name).edges()}
        for name in ("once", "grown")
    )
    for name in ("ungathered", "once", "grown"):
        print(f"{name}: {connectedness(folder / name)}")
    print(f"{len(once & grown) / len(once):.1%} of the edges are the same, names included")


class Joints:
    """Reads the made-up sentences "cause | effect"."""

    name = "joints"

    def extract(self, sentences: Sequence[str]) -> list[list[Relation]]:
        places = [(it.find(JOINT), len(it)) for it in sentences]
        return [[Relation((0, at), (at + len(JOINT), end))] * (at > 0) for at, end in places]


def questions(path: Path, folder: Path, sentences: int = 60_000) -> None:
    """Every sentence has a claim, unlike those of news: it pairs two of GRAPH's spans at random."""
    real, draw = KnowledgeGraph.load(path), random.Random(0)
    spans = [span for edge in real.edges() for it in edge.evidence for span in (it.cause, it.effect)]
    spans = [span[0].upper() + span[1:] for span in spans if not set(span) & set(".?!|")]
    articles = [
        Article(
            "\n\n".join(JOINT.join(draw.sample(spans, 2)) for _ in range(20)),
            datetime.date(2020, 1, 1) + datetime.timedelta(draw.randrange(1000)),
        )
        for _ in range(sentences // 20)
    ]
    build_graph(
        folder / "large",
        articles,
        extractor=Joints(),
        embedder=Remembering(DEFAULT_EMBEDDER, real.embedder().embed),
    )
    start = time.process_time()
    graph = KnowledgeGraph.load(folder / "large", real.embedder())
    print(
        f"{len(graph.tables.sentences):,} sentences with claims; {time.process_time() - start:.1f} s to load"
    )
    start = time.process_time()
    add_articles(
        folder / "large", [Article(JOINT.join(spans[:2]))], extractor=Joints(), embedder=real.embedder()
    )
    print(f"{time.process_time() - start:.1f} s to add one article")
    topics = [*overview(graph).main_topics, *(span[:100] for span in draw.sample(spans, 15))]
    for kind in ("causes", "effects", "follow", "chains", "summary", "trend"):
        wall, cpu = [], []
        for topic in topics:
            about = [topic, draw.choice(topics)] if kind == "chains" else [topic]
            starts = time.perf_counter(), time.process_time()
            getattr(graph, kind)(*about)
            wall.append(1000 * (time.perf_counter() - starts[0]))
            cpu.append(1000 * (time.process_time() - starts[1]))
        print(
            f"{kind}: median {statistics.median(wall):.0f} ms, slowest {max(wall):.0f} ms "
            f"(of CPU: {statistics.median(cpu):.0f} and {max(cpu):.0f} ms)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["build", "sample", "grow", "questions"])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        match arguments.job, arguments.paths:
            case "build", [articles, graph]:
                build(articles, graph)
            case "sample", [graph]:
                sample(graph, arguments.seed)
            case "grow", [articles]:
                grow(articles, Path(folder))
            case "questions", [graph]:
                questions(graph, Path(folder))
            case _:
                parser.error("That job takes other paths; see --help.")


if __name__ == "__main__":
    main()
