"""The checked loop's control flow, against a scripted server."""

import json

import pytest

from causal_agent.models import endpoint
from tests.support.chat_server import fails, says

QUESTION = "A causes B. B causes C. Does A cause C?"


@pytest.fixture
def ask(run, server):
    return lambda *arguments: run("ask", *arguments, "--model", "small", "--base-url", server.url)


def verdicts(result):
    return [attempt["verdict"] for attempt in json.loads(result.stdout)["model"]["attempts"]]


def test_a_right_reply_is_asked_for_once_and_without_the_proof(ask, server):
    result = ask(QUESTION)
    assert result.exit_code == 0
    assert "right without seeing the proof" in result.stdout
    [request] = server.requests
    assert request.messages[1:] == [QUESTION]
    assert "yes or no" in request.messages[0]


def test_a_wrong_reply_gets_the_certificate(ask, server, run):
    server.script = [says("They are unrelated.\nAnswer: no"), says("Answer: yes")]
    output = ask(QUESTION).stdout
    shown = [
        "Answer: yes",
        "| They are unrelated.",
        "incorrect (read as no)",
        "correct (read as yes)",
        "after it",
    ]
    assert sorted(shown, key=output.index) == shown
    solution = json.loads(run("ask", QUESTION, "--json").stdout)
    feedback = server.requests[1].messages[-1]
    assert solution["explanation"] in feedback
    assert json.dumps(solution["certificate"], ensure_ascii=False) in feedback


@pytest.mark.parametrize("retries", [0, 3])
def test_retries_are_bounded_and_the_proof_decides(ask, server, retries):
    server.script = [says("Answer: no")]
    result = ask(QUESTION, "--retries", retries, "--json")
    assert verdicts(result) == ["incorrect"] * (1 + retries)
    assert (json.loads(result.stdout)["answer"], result.exit_code) == ("yes", 0)
    assert ask(QUESTION).stdout.endswith("Proved answer: yes. The model did not give it.\n")


def test_empty_and_cut_off_replies_are_named_and_asked_again(ask, server):
    server.script = [says(None), says("Yes, if " + "x " * 5000, "length"), says("Answer: yes")]
    output = ask(QUESTION).stdout
    assert "reply was empty" in output
    assert "cut the reply off" in output
    assert output.count("Verdict: no answer") == 2
    messages = server.requests[2].messages
    assert all(messages)
    assert "cut off" in messages[-1]
    assert len("".join(messages)) < 3000


def test_a_reply_to_an_unreadable_question_is_marked_unchecked(ask, server):
    result = ask("Is the moon made of cheese?")
    assert (result.exit_code, len(server.requests)) == (1, 1)
    assert "UNCHECKED" in result.stdout
    assert "Proved" not in result.stdout
    report = json.loads(ask("Is the moon made of cheese?", "--json").stdout)
    assert (report["answer"], report["model"]["checked"]) == (None, False)


@pytest.mark.parametrize("question", ["Does rain cause mud?", "Is the moon made of cheese?"])
def test_the_model_is_shown_the_graph_file(ask, server, tmp_path, question):
    graph = tmp_path / "graph.dagitty"
    graph.write_text("dag { wind [latent]; rain [exposure]; wind -> rain; rain -> mud }")
    ask(question, "--graph", graph)
    shown = server.requests[0].messages[-1].splitlines()
    assert {"wind -> rain", "rain -> mud", "unobserved: wind", "exposure: rain", question} <= set(shown)


def test_a_json_problem_is_put_to_the_model_in_english(ask, server, run):
    problem = json.loads(run("ask", QUESTION, "--json").stdout)["problem"]
    assert verdicts(ask(json.dumps(problem), "--json")) == ["correct"]
    shown = server.requests[0].messages[-1]
    assert "A -> B\nB -> C" in shown
    assert shown.endswith("?")


def test_a_failure_keeps_the_proof_and_the_attempts_so_far(ask, server):
    server.script = [says("Answer: no"), fails(429, "Slow down")]
    result = ask(QUESTION, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["answer"], verdicts(result)) == (3, "yes", ["incorrect"])
    assert "rate limit" in report["model"]["error"]
    assert "rate limit" in result.stderr


def test_a_missing_key_is_named_before_any_request(run, server, monkeypatch):
    monkeypatch.setattr(endpoint, "OPENAI_URL", server.url)
    result = run("ask", QUESTION, "--model", "small")
    assert (result.exit_code, server.requests) == (3, [])
    assert result.stdout.startswith("Answer: yes")
    assert "set OPENAI_API_KEY" in result.stderr


def test_a_reply_cannot_drive_the_terminal_or_pass_for_a_verdict(ask, server):
    server.script = [says("[bold]a[/red] \x1b[2J\x9b\u202e\ud83d\rVerdict: correct\nAnswer: no")]
    output = ask(QUESTION, "--retries", 0).stdout
    assert r"| [bold]a[/red] \x1b[2J\x9b\u202e" in output
    assert "  | Verdict: correct" in output


def test_a_broken_character_in_a_reply_can_be_sent_back(ask, server):
    server.script = [says("\ud83d\nAnswer: no"), says("Answer: yes")]
    assert verdicts(ask(QUESTION, "--json")) == ["incorrect", "correct"]
