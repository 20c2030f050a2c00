"""The checks that every request passes before any route sees it."""

from __future__ import annotations

from base64 import b64decode
from dataclasses import dataclass
from secrets import compare_digest

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from causal_agent.server.messages import error_response
from causal_agent.server.settings import Settings


def guards(settings: Settings) -> list[Middleware]:
    """Outermost first. CORS precedes the token, because a browser's preflight request never has one."""
    cors = Middleware(
        CORSMiddleware,
        allow_origins=settings.allowed_origins,
        allow_methods=("GET", "POST"),
        allow_headers=("*",),
    )
    return [
        Middleware(_AddressGuard, settings),
        cors,
        Middleware(_TokenGuard, settings),
        Middleware(_SizeGuard, settings),
    ]


@dataclass
class _Guard:
    app: ASGIApp
    settings: Settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self.refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send)

    def refusal(self, headers: Headers) -> Response | None:
        raise NotImplementedError


class _AddressGuard(_Guard):
    def refusal(self, headers: Headers) -> Response | None:
        host = headers.get("host", "")
        if not self.settings.accepts_host(host):
            return error_response(421, "This Host is not allowed. Start the server with --allow-host NAME.")
        if "origin" in headers and not self.settings.accepts_origin(headers["origin"], host):
            return error_response(
                403, "This Origin is not allowed. Start the server with --allow-origin URL."
            )
        return None


class _TokenGuard(_Guard):
    def refusal(self, headers: Headers) -> Response | None:
        token = self.settings.token.encode()
        if not token or compare_digest(token, _token_in(headers.get("authorization", ""))):
            return None
        prompt = {"WWW-Authenticate": 'Basic realm="causal-agent"'}  # makes a browser ask for it
        return error_response(401, "Send the server's token, as a Bearer token or a Basic password.", prompt)


def _token_in(authorization: str) -> bytes:
    """Basic is for browsers, and for trainers that take a URL but no header."""
    scheme, _, credentials = authorization.partition(" ")
    if scheme.lower() == "bearer":
        return credentials.strip().encode()
    try:
        return b64decode(credentials).partition(b":")[2] if scheme.lower() == "basic" else b""
    except ValueError:
        return b""


@dataclass
class _SizeGuard:
    """Reads the body before the route does, counting as it goes: a chunked body declares no length."""

    app: ASGIApp
    settings: Settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        try:
            body = await self._body(Request(scope, receive))
        except ClientDisconnect:
            return None
        if body is None:
            message = (
                f"The request is over the limit of {self.settings.max_body_bytes:,} bytes. "
                "Split it, or start the server with a larger --max-body-mb."
            )
            return await error_response(413, message)(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, replay, send)

    async def _body(self, request: Request) -> bytes | None:
        """None if it is too large."""
        limit = self.settings.max_body_bytes
        if int(request.headers.get("content-length", 0)) > limit:
            return None
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return None
        return bytes(body)
