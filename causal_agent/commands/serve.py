"""`causal-agent serve`: run the HTTP server and, if asked, a vLLM behind it."""

from __future__ import annotations

import os
import secrets
import signal
import socket
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from causal_agent.commands.kg_options import Kg, served_graph
from causal_agent.commands.options import BaseUrl, MaxTokens, Timeout
from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.models.endpoint import DEFAULT_TIMEOUT, OTHER_KEY, ModelError
from causal_agent.server.settings import TOKEN_VARIABLE, Settings

if TYPE_CHECKING:
    from causal_agent import CausalAgent

GRACE_SECONDS = 5  # for the requests in progress, when the server is told to stop


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on; 0 for any free one.")
    ] = 8765,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help=f"Any but loopback needs a token in {TOKEN_VARIABLE}.")
    ] = Settings.host,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name that clients call this server by.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="A site whose pages may call this server.")
    ] = None,
    max_body_mb: Annotated[
        int, typer.Option(min=1, metavar="N", help="The largest request, in MiB.")
    ] = Settings.max_body_bytes >> 20,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The model behind the chat endpoint.")
    ] = None,
    base_url: BaseUrl = None,
    max_tokens: MaxTokens = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    kg: Kg = None,
    vllm: Annotated[
        bool, typer.Option("--vllm", help="Start `vllm serve` for the model, and stop it.")
    ] = False,
    vllm_python: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Like --vllm, with the vLLM that this Python has.")
    ] = None,
    vllm_timeout: Annotated[
        int, typer.Option(min=1, metavar="SECONDS", help="The wait for vLLM to download and start.")
    ] = 1800,
    vllm_options: Annotated[list[str] | None, typer.Argument(metavar="[-- VLLM_OPTIONS]")] = None,
) -> None:
    """Serve the page, the tools (OpenAPI and MCP), rewards and the checked chat.

    Exit status: 0 stopped, 2 bad usage, 3 the model could not be set up.
    """
    starts_vllm = vllm or vllm_python is not None
    if not model and (starts_vllm or base_url):
        fail("Name the model, with --model NAME.")
    if starts_vllm and base_url:
        fail("Either start a vLLM or give the --base-url of a running server, not both.")
    if vllm_options and not starts_vllm:
        fail("Arguments are passed on to vLLM, which needs --vllm.")
    try:
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        settings = Settings(
            host, token, tuple(allow_host or ()), tuple(allow_origin or ()), max_body_mb << 20
        )
    except ValueError as error:
        fail(str(error))

    with ExitStack() as running:
        listener = running.enter_context(_bind(host, port))  # first, since vLLM takes minutes
        _unwind_on_signals(running)
        knowledge = served_graph(kg)
        try:
            if model and starts_vllm:
                from causal_agent.server.vllm import running_vllm, vllm_command

                command = vllm_command(model, vllm_python) + (vllm_options or [])
                show(f"Starting vLLM for {model} ...", error=True)
                key = os.environ[OTHER_KEY] = secrets.token_hex(24)
                base_url = running.enter_context(running_vllm(command, key, vllm_timeout))
            from causal_agent import CausalAgent

            agent = CausalAgent(model, base_url, max_tokens=max_tokens, timeout=timeout, knowledge=knowledge)
        except ModelError as error:
            fail(str(error), ExitStatus.MODEL_FAILED)
        _run(settings, agent, listener)


def _run(settings: Settings, agent: CausalAgent, listener: socket.socket) -> None:
    import uvicorn

    from causal_agent.server.app import create_app

    app = create_app(settings, agent)
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=GRACE_SECONDS)
    name = f"[{settings.host}]" if ":" in settings.host else settings.host
    show(f"Serving on http://{name}:{listener.getsockname()[1]} (Ctrl-C stops it)")
    uvicorn.Server(config).run([listener])


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        fail(f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port or --host.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms for an ACK
    return listener


def _unwind_on_signals(running: ExitStack) -> None:
    """Makes each request to stop run the clean-up. Uvicorn raises the signal again once it has stopped."""
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN:
            running.callback(signal.signal, number, signal.signal(number, lambda *_: sys.exit(0)))
