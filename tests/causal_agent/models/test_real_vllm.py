"""The protocol, against a real vLLM. The model is too small for its answers to mean anything."""

import json
import os

import pytest

from causal_agent import CausalAgent
from causal_agent.discovery.asking import Chooser
from causal_agent.models.chat import ChatModel
from causal_agent.models.endpoint import find_endpoint
from causal_agent.reading.asking import Asker, list_of, one_of
from causal_verifiers import verify
from tests.support.vllm_server import KEY, MODEL, running_vllm

pytestmark = pytest.mark.real_model

QUESTION = "Rain causes mud. Mud causes delays. Does mud cause rain?"


@pytest.fixture(scope="module")
def vllm_url():
    python = os.environ.get("VLLM_PYTHON")
    if not python:
        pytest.fail("Set VLLM_PYTHON to the Python of an environment with vLLM. .ci/run builds one.")
    with running_vllm(python) as url:
        yield url


@pytest.fixture
def ask(run, vllm_url, monkeypatch):
    def report(question=QUESTION, model=MODEL, key=KEY, max_tokens=40):
        monkeypatch.setenv("CAUSAL_AGENT_API_KEY", key)
        result = run(
            "ask", question, "--json", "--model", model, "--base-url", vllm_url, "--max-tokens", max_tokens
        )
        assert KEY not in result.output
        return result.exit_code, json.loads(result.stdout)

    return report


def test_every_reply_is_judged_until_one_is_right(ask):
    status, report = ask()
    attempts = report["model"]["attempts"]
    assert (status, report["answer"], report["model"]["error"]) == (0, "no", None)
    assert any(attempt["reply"].strip() for attempt in attempts)
    verdicts = [attempt["verdict"] for attempt in attempts]
    assert verdicts == [verify(QUESTION, each["reply"], cut_off=each["cut_off"]).verdict for each in attempts]
    assert "correct" not in verdicts[:-1]
    assert verdicts[-1] == "correct" or len(verdicts) == 3


def test_a_cut_off_reply_is_noticed_and_the_server_accepts_the_retry(ask):
    status, report = ask(max_tokens=1)
    cut_off = [attempt for attempt in report["model"]["attempts"] if attempt["cut_off"]]
    assert (status, len(report["model"]["attempts"])) == (0, 3)
    assert {attempt["verdict"] for attempt in cut_off} == {"no_answer"}


def test_an_unreadable_question_is_answered_once_and_unchecked(ask):
    status, report = ask("Is the moon made of cheese?")
    assert (status, report["model"]["checked"], len(report["model"]["attempts"])) == (1, False, 1)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"model": "absent"}, "has no model absent"),
        ({"key": ""}, "Set CAUSAL_AGENT_API_KEY"),
        ({"key": f"{KEY}-wrong"}, "rejected the key"),
        ({"max_tokens": 100_000}, "2048"),
    ],
)
def test_the_servers_refusals_are_explained(ask, settings, advice):
    status, report = ask(**settings)
    assert (status, report["answer"]) == (3, "no")
    assert advice in report["model"]["error"]


def test_the_agent_works_on_a_server_that_refuses_tools(vllm_url, monkeypatch):
    monkeypatch.setenv("CAUSAL_AGENT_API_KEY", KEY)
    agent = CausalAgent(MODEL, vllm_url, retries=0, max_tokens=16)
    replies = [agent.chat(QUESTION), agent.chat("Actually, mud causes rain.")]
    assert [(reply.error, reply.result.expected) for reply in replies] == [(None, "no"), (None, "yes")]


def test_the_server_holds_a_reading_to_the_known_variables(vllm_url, monkeypatch):
    monkeypatch.setenv("CAUSAL_AGENT_API_KEY", KEY)
    asker = Asker(ChatModel(MODEL, find_endpoint(vllm_url), max_tokens=60, temperature=0))
    links = ["zq -> vx", "vx -> zq"]
    reply = asker.ask("known_links", "Hail shreds the vines.", links=list_of(one_of(links), 2))
    assert set(reply["links"]) <= set(links)
    assert asker.ask("synonym", 'Which variable is "hail"?', variable=one_of(["zq"])) == {"variable": "zq"}


def test_discovery_reads_token_probabilities(vllm_url, monkeypatch):
    monkeypatch.setenv("CAUSAL_AGENT_API_KEY", KEY)
    chooser = Chooser(ChatModel(MODEL, find_endpoint(vllm_url), max_tokens=1, temperature=0))
    chooser.model.client.extra_body = {"structured_outputs": {"choice": ["A", "B"]}}
    weights = chooser.weights("Reply with the letter A or the letter B.", 2)
    assert sum(weights) == pytest.approx(1)
    assert 0 < weights[0] < 1
