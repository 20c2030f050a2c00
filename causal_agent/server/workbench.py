"""The page at `/`, and the one call that it makes."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from typing import TYPE_CHECKING

from anyio import to_thread
from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel

from causal_agent.display.answers import abridged, answer_line
from causal_agent.display.premises import premise_sections, probability_line
from causal_agent.pictures import graph_svg
from causal_agent.server.messages import read_body
from causal_verifiers import Judge, Problem, Solution, solve
from causal_verifiers.errors import Invalid, Refusal
from causal_verifiers.graph.formats import GraphFile, read_graph, write_graph
from causal_verifiers.schema import problem_to_json
from causal_verifiers.solving import is_json

if TYPE_CHECKING:
    from causal_verifiers.steps.step import Step

_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Reading(BaseModel):
    """A problem as a person can edit it. `question` is English, or a problem's JSON without its graph."""

    graph: str
    question: str


class CheckRequest(BaseModel):
    question: str
    completion: str = ""
    reading: Reading | None = None


def page_routes() -> APIRouter:
    router = APIRouter()
    for path, (name, media_type) in _FILES.items():
        _add_file(router, path, (files(__package__) / "page" / name).read_bytes(), media_type)

    @router.post("/check")
    async def check(request: Request) -> Response:
        return JSONResponse(await to_thread.run_sync(_view, await read_body(request, CheckRequest)))

    return router


def _add_file(router: APIRouter, path: str, content: bytes, media_type: str) -> None:
    @router.get(path)
    async def file() -> Response:
        return Response(content, headers=_HEADERS, media_type=media_type)


def _view(asked: CheckRequest) -> dict[str, object]:
    solution = _solve_reading(asked.reading) if asked.reading else solve(asked.question)
    view: dict[str, object] = {
        "status": solution.status,
        "answer": answer_line(solution),
        "explanation": solution.explanation,
        "assumptions": solution.assumptions,
    }
    if problem := solution.problem:
        premises = premise_sections(problem)
        view |= {
            "svg": graph_svg(solution),
            "question": problem.query.describe(),
            "premises": [
                line for name, lines in premises.items() if name != "Graph" for line in abridged(lines)
            ],
            "reading": _editable(problem).model_dump(),
        }
    if asked.completion.strip():
        result = Judge(solution, text=asked.question).verify(asked.completion, steps=True)
        view |= {
            "verdict": result.verdict,
            # The proof is on the page already.
            "why": result.explanation.replace(solution.explanation, "").strip(),
            "pieces": _pieces(asked.completion, result.steps),
        }
    return view


def _pieces(completion: str, steps: Sequence[Step]) -> list[dict[str, object]]:
    """The whole completion, cut into the checked steps and the text between them."""
    pieces: list[dict[str, object]] = []
    rest = completion
    for step in steps:
        before, found, after = rest.partition(step.text)
        if found:
            pieces += [{"text": before}, {"text": found, "holds": step.holds, "why": step.explanation}]
            rest = after
    return [*pieces, {"text": rest}]


def _editable(problem: Problem) -> Reading:
    """The question is in English only if that reads back to this very problem."""
    graph = write_graph(GraphFile(problem.graph), "edges")
    numbers = (f"{probability_line(it)}.\n" for it in problem.probabilities)
    in_english = Reading(graph=graph, question="".join(numbers) + problem.query.describe())
    reread = _solve_reading(in_english).problem
    if reread and replace(reread, assumptions=problem.assumptions) == problem:
        return in_english
    rest = {key: value for key, value in problem_to_json(problem).items() if key not in ("version", "graph")}
    lines = (f' "{key}": {_an_item_a_line(value)}' for key, value in rest.items())
    return Reading(graph=graph, question="{\n" + ",\n".join(lines) + "\n}")


def _an_item_a_line(value: object) -> str:
    if not isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    return "[\n" + ",\n".join(f"  {json.dumps(item, ensure_ascii=False)}" for item in value) + "\n ]"


def _solve_reading(reading: Reading) -> Solution:
    try:
        file = read_graph(reading.graph)
    except Refusal as refusal:
        return Solution(None, refusal)
    if not is_json(reading.question):
        return solve(reading.question, file)
    try:
        rest = json.loads(reading.question)
    except (ValueError, RecursionError) as error:
        return Solution(None, Invalid(f"The corrected question is not valid JSON: {error}."))
    return solve(rest | {"graph": file.graph.to_json()})
