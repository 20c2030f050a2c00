"""The tools. LangChain, OpenAI function calling, MCP and OpenAPI all serve this one table."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydantic import Field

from causal_agent.tools.commonsense import COMMONSENSE_TOOLS
from causal_agent.tools.data import data_tools
from causal_agent.tools.formal import FormalProblem
from causal_agent.tools.reports import Report, SolutionReport, VerdictReport
from causal_agent.tools.tool import Arguments, Tool, ToolCallError
from causal_verifiers import solve, verify

if TYPE_CHECKING:
    from causal_agent.knowledge.graph import GraphSource


class Question(Arguments):
    question: str = Field(
        description="Every premise, then one question, in English. Nothing is remembered between calls. "
        'Example: "Age causes exercise and health. Exercise causes health. What should I adjust for to '
        'estimate the effect of exercise on health?"'
    )


class AnsweredQuestion(Question):
    completion: str = Field(description="The reply to check, word for word, with its final answer.")


TOOLS = {
    tool.name: tool
    for tool in (
        Tool(
            "solve_causal_question",
            "Answer a causal question with a proof: what causes what, independence, confounders, what to "
            "adjust for, instruments, identification, effect sizes and counterfactuals. It reasons only "
            "from the premises that you state, and takes every edge not stated to be absent. Check that "
            "premises_as_read and question_as_read say what the user meant.",
            Question,
            SolutionReport,
            lambda it: SolutionReport.of(solve(it.question)),
        ),
        Tool(
            "verify_causal_answer",
            "Check an answer to a causal question against a proof. Use it on your own draft or on an "
            "answer that the user brings. The verdict is correct, incorrect, no_answer (the reply commits "
            "to nothing) or unverifiable (the question could not be solved).",
            AnsweredQuestion,
            VerdictReport,
            lambda it: VerdictReport.of(verify(it.question, it.completion)),
        ),
        Tool(
            "solve_causal_graph",
            "Answer a formal query on a causal graph, with a proof. Use it when you have read the graph "
            "out of free prose yourself, or when solve_causal_question could not read the question. State "
            "only what the user stated, and show them the edges that you used.",
            FormalProblem,
            SolutionReport,
            lambda it: SolutionReport.of(solve(it.problem())),
        ),
        *data_tools(),
        *COMMONSENSE_TOOLS,
    )
}


def tools_with(knowledge: GraphSource | None) -> Mapping[str, Tool]:
    """The tools, and if there is a knowledge graph, those that question it."""
    if knowledge is None:
        return TOOLS
    from causal_agent.knowledge.graph import as_graph
    from causal_agent.tools.knowledge import knowledge_tools

    return TOOLS | {tool.name: tool for tool in knowledge_tools(as_graph(knowledge))}


def call_tool(name: str, arguments: Mapping[str, object] | str, tools: Mapping[str, Tool] = TOOLS) -> Report:
    """Runs a model's tool call. Raises `ToolCallError`, whose message should go back to the model."""
    if name not in tools:
        raise ToolCallError(f"There is no tool {name!r:.80}. Choose from: {', '.join(tools)}.")
    return tools[name].call(arguments)


def openai_tools(tools: Mapping[str, Tool] = TOOLS) -> list[dict[str, Any]]:
    """The `tools` argument of a chat completion."""
    return [
        {
            "type": "function",
            "function": {"name": tool.name, "description": tool.description, "parameters": tool.parameters},
        }
        for tool in tools.values()
    ]
