"""The tools as OpenAPI operations."""

from collections.abc import Iterable

from anyio import to_thread
from fastapi import APIRouter, HTTPException, Request

from causal_agent.tools import Tool, ToolCallError
from causal_agent.tools.reports import Report


def tool_routes(tools: Iterable[Tool]) -> APIRouter:
    router = APIRouter()
    for tool in tools:
        _add_operation(router, tool)
    return router


def _add_operation(router: APIRouter, tool: Tool) -> None:
    body = {"required": True, "content": {"application/json": {"schema": tool.parameters}}}

    @router.post(
        f"/tools/{tool.name}",
        name=tool.name,
        operation_id=tool.name,
        description=tool.description,
        response_model=tool.returns,
        responses={400: {"description": "A malformed call. error.message says how to mend it."}},
        openapi_extra={"requestBody": body},
    )
    async def operation(request: Request) -> Report:
        try:
            return await to_thread.run_sync(tool.call, await request.body())
        except ToolCallError as error:
            raise HTTPException(400, str(error)) from None
