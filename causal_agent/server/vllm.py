"""Starts vLLM for a local model, waits for it, and stops it with all its workers."""

from __future__ import annotations

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from causal_agent.models.endpoint import ModelError

LOOPBACK = "127.0.0.1"
STOP_SECONDS = 20
# Unless the user's environment says otherwise, vLLM reports no usage, and its workers talk on loopback.
_DEFAULT_ENVIRONMENT = {"VLLM_NO_USAGE_STATS": "1", "VLLM_HOST_IP": LOOPBACK}


def vllm_command(model: str, python: Path | None = None) -> list[str]:
    """`python` is that of an environment with vLLM. Without it, `vllm` must be on the PATH."""
    if python:
        return [str(python.absolute()), "-m", "vllm.entrypoints.openai.api_server", "--model", model]
    if program := shutil.which("vllm"):
        return [program, "serve", model]
    raise ModelError(
        "There is no vllm on the PATH. Install it in an environment of its own (https://docs.vllm.ai), "
        "and name that environment's Python with --vllm-python."
    )


@contextmanager
def running_vllm(command: Sequence[str], key: str, start_seconds: float) -> Iterator[str]:
    """Yields vLLM's base URL. It listens on loopback, needs `key`, and logs to standard error."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    try:
        process = subprocess.Popen(
            [*command, "--host", LOOPBACK, "--port", str(port)],
            env=_DEFAULT_ENVIRONMENT | dict(os.environ) | {"VLLM_API_KEY": key},
            stdin=subprocess.DEVNULL,
            stdout=sys.__stderr__,
            start_new_session=True,  # a group of its own, which can be stopped as one
        )
    except OSError as error:
        raise ModelError(f"Cannot run {command[0]}: {error.strerror}.") from None
    try:
        deadline = time.monotonic() + start_seconds
        while not _is_healthy(port):
            if (status := process.poll()) is not None:
                raise ModelError(f"vLLM ended with status {status} before it was ready. Its log is above.")
            if time.monotonic() > deadline:
                raise ModelError(f"vLLM was not ready within {start_seconds:g} s. Raise --vllm-timeout.")
            time.sleep(0.2)
        yield f"http://{LOOPBACK}:{port}/v1"
    finally:
        _stop(process)


def _is_healthy(port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(LOOPBACK, port, timeout=5)) as connection:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


def _stop(process: subprocess.Popen[bytes]) -> None:
    try:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(STOP_SECONDS)
    finally:  # a second Ctrl-C only cuts the wait short
        with suppress(ProcessLookupError, PermissionError):  # how Linux and macOS say that none is left
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
