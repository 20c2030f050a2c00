"""The tools for LangChain."""

from langchain_core.tools import BaseTool, StructuredTool, ToolException

from causal_agent.tools.definitions import TOOLS
from causal_agent.tools.tool import Tool, ToolCallError


def causal_tools(*more: Tool) -> list[BaseTool]:
    """The tools. A tool message holds the report as JSON; its artifact has the problem and certificate.

    Each of `more` is added, or replaces the tool of its name.
    """
    return [_for_langchain(tool) for tool in (TOOLS | {tool.name: tool for tool in more}).values()]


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
