import os

import pytest
from typer.testing import CliRunner

from causal_agent.commands import app
from tests.support.chat_server import ChatServer


@pytest.fixture(autouse=True)
def no_ambient_accounts(monkeypatch):
    """A developer's own keys and servers play no part in the tests."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "CAUSAL_AGENT_", "LANGSMITH_", "LANGCHAIN_")):
            monkeypatch.delenv(name)


@pytest.fixture
def server():
    with ChatServer() as running:
        yield running


@pytest.fixture
def run():
    """Runs the command line in this process."""

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)

    return invoke
