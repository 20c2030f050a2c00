"""Everything with a model, a server or a terminal. The public names load LangChain on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from causal_agent.agent.causal_agent import AgentReply as AgentReply
    from causal_agent.agent.causal_agent import CausalAgent as CausalAgent
    from causal_agent.agent.middleware import CausalCheckMiddleware as CausalCheckMiddleware
    from causal_agent.reading.reader import read_with_model as read_with_model
    from causal_agent.tools.for_langchain import causal_tools as causal_tools

_MODULE_OF = {
    "AgentReply": "causal_agent.agent.causal_agent",
    "CausalAgent": "causal_agent.agent.causal_agent",
    "CausalCheckMiddleware": "causal_agent.agent.middleware",
    "read_with_model": "causal_agent.reading.reader",
    "causal_tools": "causal_agent.tools.for_langchain",
}


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)
