"""`causal-agent ask`: one question, answered by proof and, if a model is named, by that model too."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from causal_agent.commands.answer_display import attempt_text, conclusion_text, solution_text
from causal_agent.commands.estimate_display import estimate_text
from causal_agent.commands.kg_options import Kg
from causal_agent.commands.options import AsJson, BaseUrl, Encoding, MaxTokens, Timeout
from causal_agent.commands.outputs import check_output
from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.discovery.graph_text import load_marked_graph
from causal_agent.models.endpoint import DEFAULT_TIMEOUT, ModelError, find_endpoint
from causal_agent.reading.solution import ModelReadSolution
from causal_verifiers import Solution, solve
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.schema import problem_to_json
from causal_verifiers.solving import is_json

if TYPE_CHECKING:
    from causal_agent.models.checking import Attempt


def ask(
    text: Annotated[
        str,
        typer.Argument(
            metavar="TEXT", help="The question: English, a problem as JSON, or - for standard input."
        ),
    ],
    graph: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            metavar="FILE",
            help="Read the graph from an edge list, dagitty, DOT, Mermaid, GML or BIF.",
        ),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            metavar="FILE",
            help="Estimate the effect from this table: CSV, TSV, Excel, Parquet or JSON.",
        ),
    ] = None,
    kg: Kg = None,
    encoding: Encoding = "utf-8-sig",
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Have this model answer too, and help to read free prose."),
    ] = None,
    base_url: BaseUrl = None,
    retries: Annotated[
        int, typer.Option(min=0, max=10, metavar="N", help="Further attempts after a failed one.")
    ] = 2,
    max_tokens: MaxTokens = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    picture: Annotated[
        Path | None,
        typer.Option(dir_okay=False, metavar="FILE", help="Save the graph as it was read, as an .svg file."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Answer one causal question, with a proof, or with an estimate from --data.

    Exit status: 0 solved, estimated or undetermined, 1 invalid or unreadable, 2 bad usage, 3 the model
    call failed.
    """
    if not model and (model, base_url) != (None, None):
        fail("Name the model to ask, with --model NAME.")
    if model and base_url is None:
        _refuse_training_folder(model)
    question = _question_in(text)
    if kg and (graph or data or picture or model):
        fail("--kg takes none of --graph, --data, --picture and --model. For a model, use: serve --kg GRAPH")
    if kg:
        from causal_agent.commands.kg_questions import ask_articles

        if ask_articles(kg, question, as_json):
            return
    if graph and is_json(question):
        fail("A JSON problem holds its own graph. Leave out --graph.")
    if data and (model or picture or is_json(question)):
        fail("--data takes a question in English, and neither --model nor --picture.")
    if picture:
        if picture.suffix.lower() != ".svg":
            fail("The picture is SVG, so its file name must end in .svg.")
        check_output(picture, [graph], overwrite=True)
    graph_file: GraphFile | None = None
    try:
        graph_file = load_marked_graph(graph) if graph else None
        if data:
            from causal_agent.estimation.dataset import Table
            from causal_agent.estimation.estimating import estimate

            found = estimate(question, Table(data, encoding), graph_file)
            if not isinstance(found, Solution):
                show(json.dumps(found.to_json()) if as_json else estimate_text(found))
                return
            solution = found
        else:
            solution = solve(question, graph_file)
    except Refusal as refusal:
        solution = Solution(None, refusal)
        model = None  # it could not be shown the graph
    failure = None
    if model and solution.status == "unreadable":
        try:
            endpoint = find_endpoint(base_url)
            from causal_agent.models.chat import ChatModel
            from causal_agent.reading.reader import read_with_model

            if not as_json:
                show(f"Reading the question with {model} at {endpoint.origin} ...", error=True)
            reader = ChatModel(model, endpoint, timeout=timeout, max_tokens=max_tokens, temperature=0)
            solution = read_with_model(question, reader, graph=graph_file)
        except ModelError as error:
            failure = str(error)
    if picture:
        _save_picture(solution, picture)
    if not as_json:
        show(solution_text(solution))

    attempts: list[Attempt] = []
    if model and not failure:
        try:
            endpoint = find_endpoint(base_url)
            from causal_agent.models.chat import ChatModel
            from causal_agent.models.checking import checked_attempts
            from causal_agent.models.posing import pose_question

            chat = ChatModel(model, endpoint, timeout=timeout, max_tokens=max_tokens)
            if not as_json:
                show(f"\nAsking {model} at {endpoint.origin} ...", error=True)
            for attempt in checked_attempts(
                chat, pose_question(question, solution, graph_file), solution, retries
            ):
                attempts.append(attempt)
                if not as_json:
                    show(f"\n{attempt_text(model, len(attempts), attempt)}")
        except ModelError as error:
            failure = str(error)

    refused = solution.status in ("invalid", "unreadable")
    if as_json:
        report = _solution_json(solution)
        if model:
            report["model"] = {
                "name": model,
                "checked": not refused and not isinstance(solution, ModelReadSolution),
                "attempts": [attempt.to_json() for attempt in attempts],
                "error": failure,
            }
        show(json.dumps(report, ensure_ascii=True))
    elif attempts and not refused:
        show(f"\n{conclusion_text(attempts)}")
    if failure:
        fail(failure, ExitStatus.MODEL_FAILED)
    if refused:
        raise typer.Exit(ExitStatus.REFUSED)


def _refuse_training_folder(model: str) -> None:
    from causal_agent.training.folder import is_training_folder

    if is_training_folder(model):
        fail(f"{model} is a folder from train, and cannot chat. Use it with: verify IN -o OUT --model FOLDER")


def _question_in(text: str) -> str:
    try:
        # An argument that is not UTF-8 reaches Python with surrogates in it, which do not encode.
        question = (sys.stdin.buffer.read() if text == "-" else text.encode()).decode("utf-8-sig").strip()
    except UnicodeError:
        fail("The question is not UTF-8 text.")
    return question or fail("The question is empty.")


def _save_picture(solution: Solution, path: Path) -> None:
    from causal_agent.pictures import graph_svg

    try:
        path.write_text(graph_svg(solution), encoding="utf-8")
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")


def _solution_json(solution: Solution) -> dict[str, object]:
    return {
        "status": solution.status,
        "answer": solution.answer,
        "explanation": solution.explanation,
        "certificate": solution.certificate,
        "assumptions": solution.assumptions,
        "problem": problem_to_json(solution.problem) if solution.problem else None,
        **({"model_reading": solution.reading_json()} if isinstance(solution, ModelReadSolution) else {}),
    }
