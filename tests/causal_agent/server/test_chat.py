"""The real openai and LangChain clients. The scripted model behind the server tests control flow only."""

import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import openai
import pytest
from langchain_openai import ChatOpenAI

from causal_agent import CausalAgent
from causal_agent.server import chat
from causal_agent.server.settings import Settings
from tests.support.chat_server import ChatServer, Response, fails, says
from tests.support.serving import serving
from tests.support.tool_calls import QUESTION

ASKED = {"model": "causal-agent", "messages": [{"role": "user", "content": QUESTION}]}


def client_of(url, key="none"):
    return openai.OpenAI(base_url=f"{url}/v1", api_key=key, max_retries=0)


@pytest.fixture
def with_model(server):
    with serving(agent=CausalAgent("scripted", server.url)) as url:
        yield url


def test_the_openai_client(url):
    client = client_of(url)
    assert list(client.models.list()) == [client.models.retrieve("causal-agent")]
    whole = client.chat.completions.create(**ASKED)
    assert "Answer: yes" in whole.choices[0].message.content
    assert (whole.causal_check["checked"], whole.causal_check["answer"]) == (True, "yes")
    with client.chat.completions.stream(**ASKED) as stream:
        [streamed] = stream.get_final_completion().choices
    assert (streamed.message.content, streamed.finish_reason) == (whole.choices[0].message.content, "stop")


def test_the_langchain_client_over_two_turns(url):
    model = ChatOpenAI(model="causal-agent", base_url=f"{url}/v1", api_key="none")
    first = model.invoke(QUESTION)
    history = [("user", QUESTION), first, ("user", [{"type": "text", "text": "Does cancer cause tar?"}])]
    assert "Answer: yes" in first.text
    assert "Answer: no" in "".join(chunk.text for chunk in model.stream(history))


@pytest.mark.parametrize("stream", [False, True])
def test_a_conversation_without_a_question_is_an_error(url, stream):
    messages = [{"role": "system", "content": "Be brief."}]
    with pytest.raises(openai.APIError, match="no message from the user"):
        list(client_of(url).chat.completions.create(model="causal-agent", messages=messages, stream=stream))


def test_the_token_is_the_api_key():
    with serving(Settings(token="a-token-for-tests-only")) as url:
        assert client_of(url, "a-token-for-tests-only").chat.completions.create(**ASKED).choices
        with pytest.raises(openai.AuthenticationError):
            client_of(url).models.list()


def test_a_wrong_reply_is_never_streamed(server, with_model):
    server.script = [says("Zebras. Answer: no")]
    stream = httpx2.post(f"{with_model}/v1/chat/completions", json=ASKED | {"stream": True}).text
    assert "Zebras" not in stream
    assert "Answer: yes" in stream
    assert '"model_verdict": "incorrect"' in stream


def test_an_unproved_reply_says_so_before_the_models_words(server, with_model):
    server.script = [says("Zebras.")]
    messages = [{"role": "user", "content": "Name an animal."}]
    reply = client_of(with_model).chat.completions.create(model="causal-agent", messages=messages)
    text = reply.choices[0].message.content
    assert text.index("Not checked") < text.index("Zebras")
    assert reply.causal_check["checked"] is False


def test_the_proof_answers_when_the_model_fails(server, with_model):
    server.script = [fails(404, "no such model")]
    reply = client_of(with_model).chat.completions.create(**ASKED)
    assert "Answer: yes" in reply.choices[0].message.content
    assert "404" in reply.causal_check["model_error"]


def test_a_request_chooses_no_upstream_and_its_key_stays_here(server, with_model):
    with ChatServer() as other:
        picture = {"type": "image_url", "image_url": {"url": other.url}}
        messages = [{"role": "user", "content": [{"type": "text", "text": QUESTION}, picture]}]
        client_of(with_model, "the-clients-key").chat.completions.create(
            model=other.url, messages=messages, extra_body={"base_url": other.url}
        )
    assert not other.requests
    assert server.requests
    for request in server.requests:
        assert other.url.encode() not in request.body
        assert "the-clients-key" not in request.authorization


def test_chats_that_wait_on_the_model_block_nothing(server, with_model, monkeypatch):
    monkeypatch.setattr(chat, "HEARTBEAT_SECONDS", 0.2)
    server.script = [Response(None, hang=True)]
    server.socket.listen(64)
    waiting = 45  # more than the threads that the other routes share

    def stream(_):
        return client.post("/v1/chat/completions", json=ASKED | {"stream": True}).text

    with httpx2.Client(base_url=with_model, timeout=60) as client, ThreadPoolExecutor(waiting) as pool:
        streams = pool.map(stream, range(waiting))
        try:
            deadline = time.monotonic() + 30
            while len(server.requests) < waiting:
                assert time.monotonic() < deadline
                time.sleep(0.3)
            solved = client.post("/tools/solve_causal_question", json={"question": QUESTION}, timeout=10)
        finally:
            server.script = [says("Answer: yes")]
            server.closing.set()
        texts = list(streams)
    assert solved.json()["answer"] == "yes"
    assert ": checking\n\n" in texts[0]
    assert all(text.endswith("data: [DONE]\n\n") for text in texts)
