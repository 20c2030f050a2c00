"""Everything with a model, a server or a terminal. The public names load LangChain on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from causal_agent.agent.causal_agent import AgentReply as AgentReply
    from causal_agent.agent.causal_agent import CausalAgent as CausalAgent
    from causal_agent.agent.middleware import CausalCheckMiddleware as CausalCheckMiddleware
    from causal_agent.knowledge.articles import Article as Article
    from causal_agent.knowledge.articles import read_articles as read_articles
    from causal_agent.knowledge.building import add_articles as add_articles
    from causal_agent.knowledge.building import build_graph as build_graph
    from causal_agent.knowledge.graph import KnowledgeGraph as KnowledgeGraph
    from causal_agent.reading.reader import read_with_model as read_with_model
    from causal_agent.tools.for_langchain import causal_tools as causal_tools

_MODULE_OF = {
    "AgentReply": "causal_agent.agent.causal_agent",
    "CausalAgent": "causal_agent.agent.causal_agent",
    "CausalCheckMiddleware": "causal_agent.agent.middleware",
    "Article": "causal_agent.knowledge.articles",
    "read_articles": "causal_agent.knowledge.articles",
    "add_articles": "causal_agent.knowledge.building",
    "build_graph": "causal_agent.knowledge.building",
    "KnowledgeGraph": "causal_agent.knowledge.graph",
    "read_with_model": "causal_agent.reading.reader",
    "causal_tools": "causal_agent.tools.for_langchain",
}


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)
