import socket
import traceback
from base64 import b64encode

import pytest
from langchain_core.messages import HumanMessage
from langchain_core.tracers.langchain import wait_for_all_tracers
from langsmith.utils import get_env_var, tracing_is_enabled

from causal_agent.models import chat
from causal_agent.models.chat import ChatModel, Reply
from causal_agent.models.endpoint import ModelError, find_endpoint
from tests.support.chat_server import Response, fails, says

KEY = "sk-test-0123456789abcdef"


def reply_from(url, **settings):
    return ChatModel("small", find_endpoint(url), **settings).reply([HumanMessage("Hello")])


def failure_from(url, **settings):
    """All that a traceback would show."""
    with pytest.raises(ModelError) as raised:
        reply_from(url, **settings)
    return "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    ("response", "reply"),
    [
        (says("Yes."), Reply("Yes.")),
        (says(None), Reply("")),
        (says("It is", "length"), Reply("It is", cut_off=True)),
        (says(None, "length", reasoning="Answer: yes"), Reply("", cut_off=True)),
        (says(None, refusal="I decline."), Reply("I decline.")),
    ],
)
def test_replies(server, response, reply):
    server.script = [response]
    assert reply_from(server.url) == reply


@pytest.mark.parametrize(
    ("response", "advice"),
    [
        (fails(401, f"Incorrect key {KEY[:12]}***"), "rejected the key in CAUSAL_AGENT_API_KEY"),
        (fails(403, KEY), "does not let the key"),
        (fails(404, f"No such model for {KEY}"), "has no model small"),
        (fails(429, f"Slow down, {KEY}"), "rate limit"),
        (fails(400, f"The context is 10 tokens. {KEY}"), "The context is 10 tokens"),
        (fails(500, "x " * 140 + KEY), "HTTP 500"),
        (Response(f"<html>{KEY}</html>", 502), "HTTP 502"),
        (Response(f"<html>{'x ' * 90}{KEY}</html>"), "did not send a chat completion"),
        (fails(200, f"Overloaded {KEY}"), "Overloaded"),
        (Response({"choices": []}), "did not send a chat completion"),
        (Response({"choices": [{"message": None}]}), "did not send a chat completion"),
        (Response({}), "did not send a chat completion"),
        (Response([1]), "did not send a chat completion"),
    ],
)
def test_each_failure_is_explained_without_the_key(server, monkeypatch, response, advice):
    monkeypatch.setenv("CAUSAL_AGENT_API_KEY", KEY)
    server.script = [response]
    message = failure_from(server.url)
    assert advice in message
    assert KEY[:10] not in message
    assert server.requests[0].authorization == f"Bearer {KEY}"


def test_a_server_that_wants_a_key_is_not_given_openais(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.script = [fails(401, "Unauthorized")]
    assert "needs a key (HTTP 401). Set CAUSAL_AGENT_API_KEY" in failure_from(server.url)
    assert KEY not in server.requests[0].authorization


def test_credentials_in_the_url_are_sent_but_not_shown(server):
    basic = b64encode(b"me:p@ssword").decode()
    server.script = [fails(400, f"p@ssword p%40ssword {basic} t0ken")]
    message = failure_from(server.url.replace("//", "//me:p%40ssword@") + "?key=t0ken")
    assert "([hidden] [hidden] [hidden] [hidden])" in message
    assert server.requests[0].path == "/v1/chat/completions?key=t0ken"
    assert server.requests[0].authorization == f"Basic {basic}"


@pytest.mark.parametrize(("key", "text"), [(KEY, "none [hidden]"), ("none", f"none {KEY}")])
def test_a_key_is_hidden_in_a_reply_but_a_placeholder_is_not(server, monkeypatch, key, text):
    monkeypatch.setenv("CAUSAL_AGENT_API_KEY", key)
    server.script = [says(f"none {KEY}")]
    assert reply_from(server.url).text == text


def test_a_passing_rate_limit_is_waited_out(server):
    server.script = [fails(429, "Slow down"), says("Yes.")]
    assert reply_from(server.url).text == "Yes."


def test_a_dead_server(monkeypatch):
    monkeypatch.setattr(chat, "REQUEST_RETRIES", 0)
    with socket.socket() as bound_but_deaf:
        bound_but_deaf.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{bound_but_deaf.getsockname()[1]}"
        assert f"{origin} could not be reached" in failure_from(f"{origin}/v1")


def test_a_silent_server(server, monkeypatch):
    monkeypatch.setattr(chat, "REQUEST_RETRIES", 0)
    server.script = [Response({}, hang=True)]
    assert "did not answer within 0.1 s" in failure_from(server.url, timeout=0.1)


def test_tracing_stays_off_whatever_the_environment_says(server, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    monkeypatch.setenv("LANGSMITH_API_KEY", "tracing-key")
    monkeypatch.setenv("LANGSMITH_ENDPOINT", f"{server.origin}/tracing")
    get_env_var.cache_clear()
    try:
        assert tracing_is_enabled()
        reply_from(server.url)
        wait_for_all_tracers()
    finally:
        get_env_var.cache_clear()
    assert [request.path for request in server.requests] == ["/v1/chat/completions"]


@pytest.mark.parametrize("is_paired", [False, True])
def test_openais_headers_go_only_where_its_key_does(server, monkeypatch, is_paired):
    secrets = {"OPENAI_ORG_ID": "org-secret", "OPENAI_PROJECT_ID": "proj-secret"}
    secrets["OPENAI_CUSTOM_HEADERS"] = "api-key: gateway-secret\nauthorization: Bearer other-secret"
    for name, value in (secrets | ({"OPENAI_BASE_URL": server.url} if is_paired else {})).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("CAUSAL_AGENT_API_KEY", KEY)
    reply_from(server.url)
    [request] = server.requests
    assert str(request.headers).count("-secret") == (4 if is_paired else 0)
    assert is_paired or request.authorization == f"Bearer {KEY}"
