"""The verifiers as tools for a chat model, defined once for every protocol."""

from causal_agent.tools.definitions import TOOLS, call_tool, openai_tools, tools_with
from causal_agent.tools.tool import Tool, ToolCallError

__all__ = ["TOOLS", "Tool", "ToolCallError", "call_tool", "openai_tools", "tools_with"]
