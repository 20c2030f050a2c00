"""This project's server on a free loopback port: in a thread, or as the command that users run."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import uvicorn

from causal_agent.server.app import create_app


@contextmanager
def serving(settings=None, agent=None):
    """Yields the server's URL."""
    config = uvicorn.Config(create_app(settings, agent), log_config=None, timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def serve_command(*options, environment=None, log=None):
    """Yields the process. Its first line of output says that it is ready."""
    command = [Path(sys.executable).with_name("causal-agent"), "serve", "--port", "0", *options]
    with subprocess.Popen(
        command, env=os.environ | (environment or {}), stdout=subprocess.PIPE, stderr=log, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def announced_url(process):
    line = process.stdout.readline()
    assert line.startswith("Serving on "), "the server ended before it was ready"
    return line.split()[2]
