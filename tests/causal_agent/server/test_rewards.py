import json

import pytest
from fastapi.testclient import TestClient

from causal_agent.server.app import create_app

PROMPT = "<|im_start|>user\nA causes B. B causes C. Does A cause C?<|im_end|>\n<|im_start|>assistant\n"


@pytest.fixture
def client():
    return TestClient(create_app(), base_url="http://127.0.0.1")


def request(reply, prompt=PROMPT):
    return {"query": [prompt + reply], "prompts": [prompt], "labels": [""]}


@pytest.mark.parametrize(("reply", "reward"), [("Yes.<|im_end|>", 1), ("No.<|im_end|>", 0), ("", 0)])
def test_a_reply_is_scored(client, reply, reward):
    body = client.post("/reward", json=request(reply)).json()
    assert (body["rewards"], body["scores"], body["extra_logs"]["unverifiable"]) == (reward, reward, 0)


def test_options_go_in_the_url(client):
    assert client.post("/reward?thinking_open=true", json=request("Yes.")).json()["rewards"] == 0


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"prompts": [PROMPT]}, "query"),
        ({"query": ["a", "b"], "prompts": ["a"]}, "2 queries"),
        ({"query": ["a"], "prompts": ["a"], "labels": "yes"}, "labels"),
    ],
)
def test_a_bad_request_is_told_why(client, body, cause):
    response = client.post("/reward", json=body)
    assert response.status_code == 422
    assert cause in response.text


def test_a_hopeless_run_is_refused_and_the_next_one_is_served(client):
    responses = [client.post("/reward", json=request("Yes.", f"Name a poet of {n}. ")) for n in range(32)]
    assert [response.status_code for response in responses] == [200] * 31 + [422]
    assert "all unverifiable" in responses[-1].text
    assert client.post("/reward", json=request("Yes.")).json()["rewards"] == 1


def test_the_body_needs_no_content_type(client):
    assert client.post("/reward", content=json.dumps(request("Yes."))).json()["rewards"] == 1
    assert "not JSON" in client.post("/reward", content="{").json()["error"]["message"]


@pytest.mark.parametrize(("path", "status"), [("/models", 404), ("/reward", 405)])
def test_a_wrong_address_is_answered_with_the_routes(client, path, status):
    response = client.get(path)
    assert (response.status_code, "/v1/models" in response.json()["error"]["message"]) == (status, True)
