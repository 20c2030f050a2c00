import asyncio

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage

from causal_agent import CausalCheckMiddleware, causal_tools
from tests.support.scripted_models import ScriptedWithTools

QUESTION = "Rain causes mud. Mud causes delays. Do delays cause rain?"


@pytest.fixture(params=["sync", "async"])
def converse(request):
    def run(script, messages=(QUESTION,), retries=2):
        model = ScriptedWithTools(script=script)
        agent = create_agent(model, causal_tools(), middleware=[CausalCheckMiddleware(retries)])
        given = {"messages": list(messages)}
        state = agent.invoke(given) if request.param == "sync" else asyncio.run(agent.ainvoke(given))
        return state["messages"], state["messages"][-1].response_metadata["causal_check"], model

    return run


def test_a_wrong_answer_goes_back_with_the_proof_and_stays_out_of_the_history(converse):
    messages, check, model = converse(["Answer: yes", "Answer: no"])
    assert [message.text for message in messages] == [QUESTION, "Answer: no"]
    assert check == {
        "checked": True,
        "replaced": False,
        "verdicts": ["incorrect", "correct"],
        "expected": "no",
    }
    assert "No directed path" in model.requests[1][-1].text


def test_an_answer_that_stays_wrong_is_replaced(converse):
    messages, check, _ = converse(["Answer: yes"], retries=1)
    assert messages[-1].text.endswith("Answer: no")
    assert (check["replaced"], check["verdicts"]) == (True, ["incorrect"] * 2)


def test_the_check_is_of_the_users_question_not_of_the_one_put_to_a_tool(converse):
    arguments = {"question": "Delays cause rain. Do delays cause rain?"}
    call = AIMessage("", tool_calls=[{"name": "solve_causal_question", "args": arguments, "id": "1"}])
    messages, check, _ = converse([call, "Answer: yes"], retries=0)
    assert (messages[2].type, check["verdicts"], check["replaced"]) == ("tool", ["incorrect"], True)


def test_a_follow_up_is_checked_on_the_amended_graph(converse):
    history = [QUESTION, AIMessage("Answer: no"), "Actually, delays cause mud, and mud causes rain."]
    assert converse(["Answer: yes"], history)[1]["verdicts"] == ["correct"]


def test_other_talk_passes_and_is_marked_unchecked(converse):
    messages, check, model = converse(["Paris."], ["What is the capital of France?"])
    assert (messages[-1].text, check["checked"], len(model.requests)) == ("Paris.", False, 1)


def test_a_cut_off_reply_is_no_answer(converse):
    cut_off = AIMessage("Answer: no", response_metadata={"finish_reason": "length"})
    assert converse([cut_off], retries=0)[1]["verdicts"] == ["no_answer"]
