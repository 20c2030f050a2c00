"""The tools that work on a table or ask a model.

A call never chooses a file or a server. The table comes inline, or the program that makes the tool names
the file or the model.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from causal_agent.discovery.report import check_json, proposal_json
from causal_agent.discovery.variables import read_variables
from causal_agent.models.endpoint import ModelError
from causal_agent.tools.edges import read_edges
from causal_agent.tools.reports import Report
from causal_agent.tools.tool import Arguments, Tool, ToolCallError
from causal_verifiers import Solution
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.formats import GraphFile

if TYPE_CHECKING:
    from causal_agent.models.chat import ChatModel

MOST_VARIABLES = 20
_RELAY = "Tell the user that this is an estimate, not a proof, with its assumptions and warnings."

Csv = Annotated[
    str, Field(max_length=200_000, description="The user's table, with a header. Never invent rows.")
]


class Graph(Arguments):
    edges: list[str] = Field(description='Each "a -> b", or "a <-> b" for a hidden common cause.')

    def file(self) -> GraphFile:
        file = read_edges(self.edges)
        if len(file.graph.nodes) > MOST_VARIABLES:
            raise ToolCallError(f"This tool takes up to {MOST_VARIABLES} variables; the command line, more.")
        return file


class GraphQuestion(Graph):
    question: str = Field(description='Such as "What is the effect of a on b?"', max_length=2000)


class InlineGraph(Graph):
    csv: Csv


class InlineQuestion(GraphQuestion):
    csv: Csv


class Variables(Arguments):
    variables: list[str] = Field(description='Each "name" or "name: meaning".', max_length=MOST_VARIABLES)
    context: str = Field("", description="The field, population or study.")


class EstimateReport(Report):
    status: str = Field(description="estimated; solved, if the graph alone answers; or a kind of refusal.")
    answer: Any
    explanation: str
    assumptions: list[str]
    interval: list[float] | None = None
    formula: str | None = None
    crude: float | None = None
    rows: dict[str, int] | None = None
    warnings: list[str] = Field(default_factory=list)
    advice: str | None = None


class CheckReport(Report):
    status: str = Field(description="contradicted, not_contradicted or untestable.")
    explanation: str
    contradicted_edges: list[list[str]]
    missing_edges: list[list[str]]
    unsupported_edges: list[list[str]]


class ProposalReport(Report):
    status: str
    edges: list[dict[str, Any]]
    left_out: list[dict[str, Any]]
    advice: str = "These edges are a model's guesses. Have the user confirm them before you rely on them."


def _estimate(call: GraphQuestion, source: Path | str) -> EstimateReport:
    from causal_agent.estimation.dataset import Table
    from causal_agent.estimation.estimating import estimate

    found = estimate(call.question, Table(source), call.file())
    if isinstance(found, Solution):
        fields = ("status", "answer", "explanation", "assumptions")
        return EstimateReport.model_validate({name: getattr(found, name) for name in fields})
    return EstimateReport.model_validate(found.to_json() | {"advice": _RELAY})


def _check(call: Graph, source: Path | str) -> CheckReport:
    from causal_agent.discovery.checking import check_graph
    from causal_agent.estimation.dataset import Table, read_dataset

    graph = call.file().graph
    try:
        return CheckReport.model_validate(
            check_json(check_graph(graph, read_dataset(Table(source), graph.nodes)))
        )
    except Refusal as refusal:
        raise ToolCallError(str(refusal)) from None


def data_tools(file: Path | None = None) -> list[Tool]:
    """Tools on this file. Without one, each call brings its own table."""
    return [
        Tool(
            "estimate_effect_from_data",
            "Estimate a causal effect from a graph and the user's data, with a 95% interval. Not a proof.",
            GraphQuestion if file else InlineQuestion,
            EstimateReport,
            lambda it: _estimate(it, file or it.csv),
        ),
        Tool(
            "check_graph_against_data",
            "Test a causal graph on the user's data, and name edges that seem reversed or missing.",
            Graph if file else InlineGraph,
            CheckReport,
            lambda it: _check(it, file or it.csv),
        ),
    ]


def discovery_tool(model: ChatModel) -> Tool:
    """A tool that has this model propose a graph."""
    from causal_agent.discovery.proposal import propose_graph

    def run(call: Variables) -> ProposalReport:
        try:
            proposal = propose_graph(model, read_variables(call.variables), call.context)
        except (Refusal, ModelError) as error:
            raise ToolCallError(str(error)) from None
        return ProposalReport.model_validate(proposal_json(proposal))

    description = "Propose a causal graph from the names of its variables, with the support for each edge."
    return Tool("propose_causal_graph", description, Variables, ProposalReport, run)
