"""The graph for networkx and Cytoscape."""

import json
import re
from collections.abc import Callable
from typing import TypeAlias

import networkx as nx

from causal_agent.knowledge.graph import KnowledgeGraph
from causal_agent.knowledge.questions.answers import REPORTED
from causal_agent.knowledge.views.neighbourhood import Neighbourhood

VERSION = 1
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Network: TypeAlias = "nx.MultiDiGraph[str]"


def to_networkx(graph: KnowledgeGraph, part: Neighbourhood | None = None) -> Network:
    """By default all the edges. Two topics can have several: one that causes, and one that prevents."""
    topics = {topic.name: topic for topic in graph.tables.topics}
    network: Network = nx.MultiDiGraph(name="Reported causes", notice=REPORTED, version=VERSION)
    for number, link in enumerate(graph.edges(part.claims) if part else graph.edges()):
        for name in (link.cause, link.effect):
            network.add_node(
                name, name=name, variable=topics[name].variable, change=topics[name].change.value
            )
        dates = sorted(it.date.isoformat() for it in link.evidence if it.date) or [""]
        fields = link.model_dump(mode="json", exclude={"cause", "effect"})
        # Cytoscape labels an edge with its "interaction".
        network.add_edge(
            link.cause,
            link.effect,
            f"e{number}",
            interaction=link.relation,
            first_date=dates[0],
            last_date=dates[-1],
            **fields,
        )
    return network


def _flattened(network: Network) -> Network:
    """A cell cannot hold a list of records, so the evidence is JSON text, beside its best sentence."""
    flat = network.copy()
    for _, _, fields in flat.edges(data=True):
        fields["sentence"] = fields["evidence"][0]["sentence"]
        for name in ("evidence", "denied_by"):
            fields[name] = json.dumps(fields[name], ensure_ascii=False)
    return flat


def _graphml(network: Network) -> str:
    return _NOT_IN_XML.sub(" ", "\n".join(nx.generate_graphml(_flattened(network))))


def _cytoscape(network: Network) -> str:
    document = nx.cytoscape_data(_flattened(network))
    return json.dumps(document | {"data": dict(document["data"])})


def _node_link(network: Network) -> str:
    return json.dumps(nx.node_link_data(network, edges="edges"))


WRITERS: dict[str, Callable[[Network], str]] = {
    ".graphml": _graphml,
    ".cyjs": _cytoscape,
    ".json": _node_link,
}
