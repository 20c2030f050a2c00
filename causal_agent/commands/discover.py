"""`causal-agent discover`: a graph from a model's knowledge, and a graph tested against data."""

from __future__ import annotations

import json
from pathlib import Path
from textwrap import indent
from typing import Annotated, Any

import typer

from causal_agent.commands.options import AsJson, BaseUrl, Encoding, MaxTokens, Overwrite, Timeout
from causal_agent.commands.outputs import check_output
from causal_agent.commands.progress import row_progress
from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.discovery.graph_text import proposal_text
from causal_agent.discovery.report import check_json, check_lines, proposal_json
from causal_agent.discovery.variables import read_variables
from causal_agent.models.endpoint import DEFAULT_TIMEOUT, ModelError, find_endpoint
from causal_verifiers import CausalGraph
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.formats import load_graph


def _file(help: str, *names: str) -> Any:
    return typer.Option(*names, exists=True, dir_okay=False, metavar="FILE", help=help)


def discover(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[VARIABLE]...", help='A name, or "name: what it means".'),
    ] = None,
    listed: Annotated[Path | None, _file("Read the variables from here, one a line.", "--variables")] = None,
    context: Annotated[str, typer.Option(metavar="TEXT", help="The field, population or study.")] = "",
    model: Annotated[str | None, typer.Option(metavar="NAME", help="The model that proposes edges.")] = None,
    base_url: BaseUrl = None,
    graph: Annotated[Path | None, _file("Test this graph against --data, with no model.")] = None,
    data: Annotated[Path | None, _file("Test the graph against this table.")] = None,
    encoding: Encoding = "utf-8-sig",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", dir_okay=False, help="Save the proposed edge list."),
    ] = None,
    overwrite: Overwrite = False,
    max_tokens: MaxTokens = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: AsJson = False,
) -> None:
    """Have a model propose a causal graph, or test a graph against data. Neither is a proof.

    Exit status: 0 done, 1 the input was refused, 2 bad usage, 3 the model call failed.
    """
    if graph and (not data or names or listed or model or base_url or output):
        fail("--graph tests a graph that you have. Give it --data, and no variables, --model or -o.")
    if not graph and not model:
        fail("Name the model to ask, with --model NAME, or test your own graph with --graph and --data.")
    if output:
        check_output(output, [listed, data], overwrite=overwrite)
    report: dict[str, object] = {}
    lines: list[str] = []
    try:
        drawn = load_graph(graph).graph if graph else None
        variables = {} if drawn else read_variables([*(names or ()), *_lines_of(listed)])
        if data:  # read first, so that a fault in it wastes no calls to the model
            from causal_agent.discovery.checking import check_graph, require_testable
            from causal_agent.estimation.dataset import Table, read_dataset

            dataset = read_dataset(Table(data, encoding), drawn.nodes if drawn else list(variables))
            if variables:
                require_testable(CausalGraph(nodes=variables), dataset)
        if drawn is None:
            from causal_agent.discovery.proposal import propose_graph
            from causal_agent.models.chat import ChatModel

            chat = ChatModel(str(model), find_endpoint(base_url), timeout=timeout, max_tokens=max_tokens)
            show(f"Asking {model} at {chat.endpoint.origin} about {len(variables)} variables ...", error=True)
            with row_progress("Asking", "replies") as progress:
                proposal = propose_graph(chat, variables, context, progress)
            drawn, report, lines = proposal.graph, proposal_json(proposal), [proposal_text(proposal)]
            if output:
                output.write_text(f"{lines[0]}\n", encoding="utf-8")
        if data:
            check = check_graph(drawn, dataset)
            report = report | {"check": check_json(check)} if model else check_json(check)
            # After a proposal they are comments, so that the output is still a graph file.
            lines.append(indent("\n".join(check_lines(check)), "# " if model else ""))
    except Refusal as refusal:
        fail(str(refusal), ExitStatus.REFUSED)
    except ModelError as error:
        fail(str(error), ExitStatus.MODEL_FAILED)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}.")
    show(json.dumps(report) if as_json else "\n".join(lines))


def _lines_of(path: Path | None) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").splitlines() if path else []
    except UnicodeError:
        fail(f"{path} is not UTF-8 text. Save it as UTF-8.")
