"""The tools for LangChain."""

from __future__ import annotations

from typing import TYPE_CHECKING

from langchain_core.tools import BaseTool, StructuredTool, ToolException

from causal_agent.tools.definitions import tools_with
from causal_agent.tools.tool import Tool, ToolCallError

if TYPE_CHECKING:
    from causal_agent.knowledge.graph import GraphSource


def causal_tools(*more: Tool, knowledge: GraphSource | None = None) -> list[BaseTool]:
    """The tools. A tool message holds the report as JSON; its artifact has the problem and certificate.

    Each of `more` is added, or replaces the tool of its name. `knowledge`, a knowledge graph or its file,
    adds the tools that question it.
    """
    tools = {**tools_with(knowledge), **{tool.name: tool for tool in more}}
    return list(map(_for_langchain, tools.values()))


def _for_langchain(tool: Tool) -> BaseTool:
    def run(**arguments: object) -> tuple[str, dict[str, object]]:
        try:
            report = tool.call(arguments)
        except ToolCallError as error:
            raise ToolException(str(error)) from None
        return report.model_dump_json(), report.evidence()

    return StructuredTool(
        name=tool.name,
        description=tool.description,
        args_schema=tool.parameters,
        func=run,
        response_format="content_and_artifact",
        handle_tool_error=True,
    )
