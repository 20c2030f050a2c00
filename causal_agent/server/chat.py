"""The checked agent as an OpenAI-compatible model.

A stream opens at once, but carries no text until the agent has checked its reply.
"""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable
from typing import TYPE_CHECKING, Literal
from uuid import uuid4

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse, Response, StreamingResponse
from pydantic import BaseModel, Field

from causal_agent.server.messages import ChatMessage, error_json, read_body

if TYPE_CHECKING:
    from causal_agent.agent.causal_agent import AgentReply, CausalAgent

MODEL_NAME = "causal-agent"
MAX_MESSAGES = 1000
# Chats wait on a model, in threads that the other routes do not share.
CONCURRENT_CHATS = 64
HEARTBEAT_SECONDS = 5.0


class ChatRequest(BaseModel):
    """Every other field is ignored, `model` among them: only the command line chooses what answers."""

    messages: list[ChatMessage] = Field(min_length=1, max_length=MAX_MESSAGES)
    stream: bool | None = False
    n: Literal[1] | None = 1


def chat_routes(agent: CausalAgent) -> APIRouter:
    router = APIRouter(prefix="/v1")
    model = {"id": MODEL_NAME, "object": "model", "created": int(time.time()), "owned_by": "causal-verifiers"}
    threads = CapacityLimiter(CONCURRENT_CHATS)

    async def respond(chat: ChatRequest) -> AgentReply:
        try:
            return await to_thread.run_sync(
                agent.respond, chat.messages, abandon_on_cancel=True, limiter=threads
            )
        except ValueError as error:
            raise HTTPException(400, str(error)) from None

    @router.get("/models")
    async def list_models() -> Response:
        return JSONResponse({"object": "list", "data": [model]})

    @router.get(f"/models/{MODEL_NAME}")
    async def get_model() -> Response:
        return JSONResponse(model)

    @router.post("/chat/completions")
    async def complete(request: Request) -> Response:
        chat = await read_body(request, ChatRequest)
        head = {"id": f"chatcmpl-{uuid4().hex}", "created": int(time.time()), "model": MODEL_NAME}
        if chat.stream:
            events = _events(head | {"object": "chat.completion.chunk"}, respond(chat))
            return StreamingResponse(events, media_type="text/event-stream")
        reply = await respond(chat)
        choice = {
            "index": 0,
            "message": {"role": "assistant", "content": reply.text},
            "finish_reason": "stop",
        }
        return JSONResponse(head | {"object": "chat.completion", "choices": [choice]} | _check(reply))

    return router


async def _events(head: dict[str, object], answering: Awaitable[AgentReply]) -> AsyncIterator[str]:
    def chunk(delta: dict[str, str], finish_reason: str | None = None) -> dict[str, object]:
        return head | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}

    pending = asyncio.ensure_future(answering)
    try:
        yield _event(chunk({"role": "assistant", "content": ""}))
        while not (await asyncio.wait([pending], timeout=HEARTBEAT_SECONDS))[0]:
            yield ": checking\n\n"  # a comment, so that proxies and clients keep waiting
        reply = pending.result()
    except HTTPException as error:
        yield _event(error_json(error.detail))
        return
    finally:
        pending.cancel()
    yield _event(chunk({"content": reply.text}))
    yield _event(chunk({}, "stop") | _check(reply))
    yield "data: [DONE]\n\n"


def _event(data: dict[str, object]) -> str:
    return f"data: {json.dumps(data)}\n\n"


def _check(reply: AgentReply) -> dict[str, object]:
    """What was checked, for programs."""
    return {
        "causal_check": {
            "checked": reply.checked,
            "status": reply.solution.status,
            "answer": reply.solution.answer,
            "model_verdict": reply.result and reply.result.verdict,
            "model_error": reply.error,
        }
    }
