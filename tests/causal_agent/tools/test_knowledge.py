import asyncio
import json
import os
import sys
from pathlib import Path

import httpx
import pytest
from langchain_core.messages import AIMessage
from mcp import Client, StdioServerParameters, stdio_client

from causal_agent import CausalAgent, causal_tools
from causal_agent.tools import TOOLS, ToolCallError, call_tool, tools_with
from tests.support.news import ARTICLES, graph_of
from tests.support.scripted_models import ScriptedWithTools
from tests.support.serving import serving

CALLS = {
    "find_reported_causes": ({"topic": "floods", "since": "2024-04", "until": None}, "Torrential rainfall"),
    "find_reported_effects": ({"topic": "drought"}, "The Herald"),
    "find_what_may_follow": ({"topic": "drought"}, "sparked protests"),
    "find_reported_chains": ({"start": "dam", "end": "protests"}, '"sign":-1'),
    "summarise_reported_topic": ({"topic": "floods"}, "did not cause"),
    "find_reported_trend": ({"topic": "floods", "by": "month"}, '"period":"2024-04"'),
    "get_reported_subgraph": ({"topics": ["floods"]}, "rain -> flooding"),
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("graph") / "news.db"
    graph_of(path, [*ARTICLES, "Smog caused ![asthma](x.png) <b>attacks</b>."])
    return path


def test_the_tools_come_only_with_a_graph_and_say_what_their_answers_are(path):
    assert not CALLS.keys() & {tool.name for tool in causal_tools()}
    tools = {tool.name: tool for tool in causal_tools(knowledge=path)}
    assert list(tools) == [*TOOLS, *CALLS]
    for name, (arguments, expected) in CALLS.items():
        report = tools[name].invoke(arguments)
        assert expected in report
        assert "not established facts" in report


def test_a_subgraph_goes_to_the_formal_tool(path):
    edges = call_tool("get_reported_subgraph", {"topics": ["rain", "protests"]}, tools_with(path)).edges
    query = {"kind": "causes", "x": "rain", "y": "protests"}
    assert call_tool("solve_causal_graph", {"edges": edges, "query": query}).answer == "yes"


@pytest.mark.parametrize(
    "arguments", [{"topic": "rain", "path": "a.db"}, {"topic": "rain", "since": "then"}, {"topic": ""}]
)
def test_a_bad_call_is_told_so(path, arguments):
    with pytest.raises(ToolCallError):
        call_tool("find_reported_causes", arguments, tools_with(path))


async def check_mcp(server):
    async with Client(server) as client:
        for name, (arguments, expected) in CALLS.items():
            result = await client.call_tool(name, arguments)
            assert expected in result.content[0].text
            assert json.loads(result.content[0].text) == result.structured_content


def test_mcp_on_standard_input(path):
    program = str(Path(sys.executable).with_name("causal-agent"))
    command = StdioServerParameters(command=program, args=["mcp", "--kg", str(path)], env=dict(os.environ))
    asyncio.run(check_mcp(stdio_client(command, errlog=sys.__stderr__)))


def test_the_server_s_tools_and_chat(path):
    with serving(agent=CausalAgent(knowledge=path)) as url:
        assert (
            httpx.post(f"{url}/tools/find_reported_causes", json={"topic": "floods"}).json()["status"]
            == "found"
        )
        chat = {"messages": [{"role": "user", "content": "What causes floods?"}]}
        assert "Andes Post" in httpx.post(f"{url}/v1/chat/completions", json=chat).text


def test_the_agent_answers_from_the_articles_unless_the_user_gave_premises(path):
    agent = CausalAgent(knowledge=path)
    reply = agent.chat("Does drought cause protests?")
    assert (reply.reported.kind, reply.checked) == ("chains", False)
    assert reply.text.startswith("**Reported, not proved.**")
    assert r"![asthma]\(x.png) \<b>" in agent.chat("What does smog cause?").text
    reply = agent.chat("Protests cause drought. Does drought cause protests?")
    assert (reply.reported, reply.solution.answer) == (None, "no")


def test_a_model_gets_the_tools_and_cannot_replace_the_citations(path):
    call = {"name": "find_reported_causes", "args": {"topic": "floods"}, "id": "1"}
    model = ScriptedWithTools(script=[AIMessage("", tool_calls=[call]), "Gremlins."], requests=[])
    text = CausalAgent(model, knowledge=path).chat("What causes floods?").text
    assert "Andes Post" in model.requests[-1][-1].text
    assert text.index("Andes Post") < text.index("not checked") < text.index("> Gremlins.")
