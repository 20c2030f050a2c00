"""The tools for the Model Context Protocol."""

from collections.abc import Mapping
from functools import partial
from importlib.metadata import version
from typing import Any

from anyio import to_thread
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from causal_agent.tools.definitions import TOOLS, call_tool
from causal_agent.tools.tool import Tool, ToolCallError


def mcp_server(tools: Mapping[str, Tool] = TOOLS) -> Server[Any]:
    return Server(
        "causal-verifiers",
        version=version("causal-verifiers"),
        on_list_tools=partial(_list, tools),
        on_call_tool=partial(_call, tools),
    )


async def serve_standard_streams(tools: Mapping[str, Tool]) -> None:
    server = mcp_server(tools)
    async with stdio_server() as (requests, responses):
        await server.run(requests, responses, server.create_initialization_options())


async def _list(tools: Mapping[str, Tool], _context: object, _page: object) -> types.ListToolsResult:
    return types.ListToolsResult(
        tools=[
            types.Tool(
                name=tool.name,
                description=tool.description,
                input_schema=tool.parameters,
                output_schema=tool.returns.model_json_schema(),
                annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
            )
            for tool in tools.values()
        ]
    )


async def _call(
    tools: Mapping[str, Tool], _context: object, call: types.CallToolRequestParams
) -> types.CallToolResult:
    try:
        report = await to_thread.run_sync(call_tool, call.name, call.arguments or {}, tools)
    except ToolCallError as error:
        return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
    return types.CallToolResult(
        content=[types.TextContent(text=report.model_dump_json())],
        structured_content=report.model_dump(mode="json"),
    )
