import json

import pytest
from langchain_core.messages import AIMessage

from causal_agent import CausalAgent
from tests.support.chat_server import fails, says
from tests.support.scripted_models import PROSE, Scripted, ScriptedWithTools, prose_reader

QUESTION = "Rain causes mud. Mud causes delays. Do delays cause rain?"
CALL = {"name": "solve_causal_question", "args": {"question": QUESTION}, "id": "1"}


def test_without_a_model_the_proof_answers_and_the_graph_is_kept():
    agent = CausalAgent()
    assert agent.chat("Rain causes mud.").text.startswith("Noted")
    reply = agent.chat("Does mud cause rain?")
    assert (reply.solution.answer, reply.result, reply.checked) == ("no", None, True)
    assert agent.chat("Actually, mud causes rain.").text.startswith("**Answer: yes**")


def test_only_the_users_text_counts():
    messages = [
        {"role": "system", "content": "Delays cause rain."},
        {"role": "user", "content": [{"type": "text", "text": QUESTION}]},
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": "tool", "content": "Delays cause rain.", "tool_call_id": "1"},
        {"role": "assistant", "content": "Actually, delays cause rain."},
        {"role": "user", "content": "Do delays cause rain?"},
    ]
    assert CausalAgent().respond(messages).solution.answer == "no"


@pytest.mark.parametrize("messages", [[], [{"role": "system", "content": "Hi"}], [{"content": "Hi"}], ["Hi"]])
def test_malformed_messages_are_refused(messages):
    with pytest.raises(ValueError, match=r"role|user"):
        CausalAgent().respond(messages)


def test_the_model_calls_a_tool_and_its_answer_is_checked():
    model = ScriptedWithTools(script=[AIMessage("", tool_calls=[CALL]), "It cannot.\nAnswer: no"])
    reply = CausalAgent(model).chat(QUESTION)
    assert json.loads(model.requests[1][-1].text)["answer"] == "no"
    assert reply.result.verdict == "correct"
    assert "> It cannot." in reply.text


def test_a_model_that_never_stops_calling_tools_is_stopped():
    reply = CausalAgent(ScriptedWithTools(script=[AIMessage("", tool_calls=[CALL])])).chat(QUESTION)
    assert reply.text.startswith("**Answer: no**")


def test_a_wrong_answer_of_a_model_without_tools_is_never_shown():
    reply = CausalAgent(Scripted(script=["Plainly so.\nAnswer: yes"])).chat(QUESTION)
    assert [attempt.result.verdict for attempt in reply.attempts] == ["incorrect"] * 3
    assert reply.text.startswith("**Answer: no**")
    assert "Plainly" not in reply.text


def test_an_unchecked_reply_cannot_pass_for_a_checked_one():
    reply = CausalAgent(Scripted(script=["**Answer: yes**"])).chat("Is the moon made of cheese?")
    assert reply.text.startswith("**Not checked.**")
    assert "\n> **Answer: yes**" in reply.text
    assert not reply.checked


def test_a_server_that_refuses_tools_is_offered_them_once(server):
    server.script = [fails(400, '"auto" tool choice requires --enable-auto-tool-choice'), says("Answer: no")]
    agent = CausalAgent("small", server.url)
    assert [agent.chat(QUESTION).result.verdict for _ in range(2)] == ["correct"] * 2
    assert ["tools" in json.loads(request.body) for request in server.requests] == [True, False, False]


@pytest.mark.parametrize(("question", "answer"), [(QUESTION, "no"), (PROSE, None)])
def test_when_the_model_fails_the_proof_answers_alone(server, question, answer):
    server.script = [fails(404, "no such model")]
    reply = CausalAgent("small", server.url).chat(question)
    assert reply.solution.answer == answer
    assert "has no model small" in reply.error
    assert reply.error in reply.text


def test_a_models_reading_stays_marked_in_later_turns_and_is_not_asked_for_again():
    model = prose_reader()
    agent = CausalAgent(model, retries=0)
    first = agent.chat(PROSE)
    asked = len(model.requests)
    second = agent.chat("Does the vintage cause hail?")
    assert (first.solution.answer, second.solution.answer, len(model.requests)) == ("yes", "no", asked + 1)
    for reply in (first, second):
        assert "if a model read" in reply.text.splitlines()[0]
        assert not reply.checked
    assert CausalAgent(prose_reader(), model_reading=False).chat(PROSE).solution.status == "unreadable"


def test_a_greeting_gets_an_invitation_and_why_gets_the_proof_again():
    agent = CausalAgent()
    assert agent.chat("Hi!").text.startswith("Tell me what causes what")
    agent.chat(QUESTION)
    assert agent.chat("Why?").solution.answer == "no"


def test_a_models_thinking_is_not_quoted():
    reply = CausalAgent(Scripted(script=["<think>Private musing.</think>Answer: no"])).chat(QUESTION)
    assert "Answer: no" in reply.text
    assert "Private musing" not in reply.text
