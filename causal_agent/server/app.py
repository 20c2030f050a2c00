"""The application that `causal-agent serve` runs."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from starlette.exceptions import HTTPException

from causal_agent.agent.causal_agent import CausalAgent
from causal_agent.server.batches import batch_routes
from causal_agent.server.chat import chat_routes
from causal_agent.server.guards import guards
from causal_agent.server.messages import error_response
from causal_agent.server.rewards import reward_routes
from causal_agent.server.settings import Settings
from causal_agent.server.tools import tool_routes
from causal_agent.server.workbench import page_routes
from causal_agent.tools import tools_with
from causal_agent.tools.for_mcp import mcp_server
from causal_agent.tools.tool import faults_in_words

_ROUTES = (
    "This server has GET /, /openapi.json, /v1/models and /health, and POST /v1/chat/completions, "
    "/tools/NAME, /mcp, /verify and /reward. An OpenAI client's base URL ends in /v1."
)


def create_app(settings: Settings | None = None, agent: CausalAgent | None = None) -> FastAPI:
    """By default for this machine only, with a chat that answers from the proof alone."""
    settings, agent = settings or Settings(), agent or CausalAgent()
    tools = tools_with(agent.knowledge)
    # Without security settings, MCP leaves Host and Origin to the guards, which cover every route.
    mcp = StreamableHTTPSessionManager(
        mcp_server(tools), stateless=True, json_response=True, max_request_body_size=settings.max_body_bytes
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with mcp.run():
            yield

    app = FastAPI(
        title="Causal verifiers",
        description="Answers causal questions with a proof, and checks answers to them.",
        version=version("causal-verifiers"),
        docs_url=None,  # the interactive documentation pages load their scripts from another host
        redoc_url=None,
        middleware=guards(settings),
        lifespan=lifespan,
    )

    @app.exception_handler(HTTPException)
    async def explain(_: Request, error: HTTPException) -> Response:
        message = f"{error.detail}. {_ROUTES}" if error.status_code in (404, 405) else error.detail
        return error_response(error.status_code, message, error.headers)

    @app.exception_handler(RequestValidationError)
    async def explain_fields(_: Request, error: RequestValidationError) -> Response:
        return error_response(422, faults_in_words(error.errors()))

    @app.exception_handler(Exception)
    async def apologise(_: Request, __: Exception) -> Response:
        return error_response(500, "The verifier failed, which is a bug. The server's log has the details.")

    @app.get("/health", include_in_schema=False)
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    app.include_router(tool_routes(tools.values()))
    for router in (page_routes(), reward_routes(), batch_routes(), chat_routes(agent)):
        # Chat interfaces make a tool of every operation in the schema.
        app.include_router(router, include_in_schema=False)
    app.router.add_route("/mcp", StreamableHTTPASGIApp(mcp), methods=["POST"])  # type: ignore[arg-type]
    return app
