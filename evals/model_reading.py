"""How much a model adds to the grammar on free prose, beside the grammar alone and the model alone.

    python evals/model_reading.py tests/cases/questions.jsonl --model NAME --base-url URL

The rows are {level, question, answer}; a null answer means that no answer is right. Every other "prose"
row was kept out of sight while the reading was developed, and is reported apart.
"""

import json
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import typer
from langchain_core.messages import HumanMessage, SystemMessage

from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.models.chat import ChatModel
from causal_agent.models.endpoint import ModelError, find_endpoint
from causal_agent.prompts import render_prompt
from causal_agent.reading.asking import one_of
from causal_agent.reading.reader import read_with_model
from causal_verifiers import solve

OUTCOMES = ("right", "wrong", "refused")
CANNOT_TELL = "it cannot be determined"


def answer_alone(model: ChatModel, question: str) -> object:
    """The model's own choice of yes, no or neither, with no reasoning."""
    choice = {"answer": one_of(["yes", "no", CANNOT_TELL])}
    schema = {"type": "object", "properties": choice, "required": ["answer"], "additionalProperties": False}
    messages = [SystemMessage(render_prompt("system", form="yes or no")), HumanMessage(question)]
    reply = model.reply(messages, schema)
    answer = CANNOT_TELL if reply.cut_off else json.loads(reply.text)["answer"]
    return None if answer == CANNOT_TELL else answer


def outcome(given: object, right: object) -> str:
    return "right" if given == right else "refused" if given is None else "wrong"


def main(
    cases: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    model: Annotated[str, typer.Option()],
    base_url: str | None = None,
    concurrency: Annotated[int, typer.Option(min=1)] = 16,
    timeout: int = 1800,
) -> None:
    """Print a table of right, wrong and refused answers."""
    rows = [json.loads(line) for line in cases.read_text(encoding="utf-8").splitlines()]
    prose = [row for row in rows if row["level"] == "prose"]
    groups = {
        "prose, seen": prose[::2],
        "prose, set aside": prose[1::2],
        "trap, seen": [row for row in rows if row["level"] == "trap"],
    }
    groups["all"] = [row for group in groups.values() for row in group]
    questions = [row["question"] for row in groups["all"]]
    readers: dict[str, Callable[[str], object]] = {
        "grammar alone": lambda question: solve(question).answer,
        "grammar and model": lambda question: read_with_model(question, chat).answer,
        "model alone": lambda question: answer_alone(chat, question),
    }
    show(f"| Reader | Rows | {' | '.join(OUTCOMES)} |\n|---|---|---|---|---|")
    try:
        chat = ChatModel(model, find_endpoint(base_url), timeout=timeout, max_tokens=60, temperature=0)
        for reader, answer in readers.items():
            with ThreadPoolExecutor(concurrency) as pool:
                given = dict(zip(questions, pool.map(answer, questions), strict=True))
            for name, group in groups.items():
                counts = Counter(outcome(given[row["question"]], row["answer"]) for row in group)
                cells = (f"{counts[key]} ({counts[key] / len(group):.1%})" for key in OUTCOMES)
                show(f"| {reader} | {name} ({len(group)}) | {' | '.join(cells)} |")
    except ModelError as error:
        fail(str(error), ExitStatus.MODEL_FAILED)


if __name__ == "__main__":
    typer.run(main)
