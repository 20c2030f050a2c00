"""How often a model answers the axiom questions rightly, before and after the verifier corrects it.

    python evals/model_answers.py DATA_FOLDER --model NAME --base-url URL

DATA_FOLDER holds axioms_transitivity.jsonl and axioms_dsep.jsonl, with rows {id, question, answer, doubt}.
"""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.models.chat import ChatModel
from causal_agent.models.checking import Attempt, checked_attempts
from causal_agent.models.endpoint import ModelError, find_endpoint
from causal_verifiers import solve

Row = dict[str, Any]

DATA_SETS = ("axioms_transitivity", "axioms_dsep")
LABELS = ("yes", "no")
COLUMNS = {"correct": "right", "incorrect": "wrong", "no_answer": "no answer", "unverifiable": "refused"}


@dataclass(frozen=True)
class Trial:
    data_set: str
    row: Row
    attempts: list[Attempt]


def balanced_sample(folder: Path, size: int, seed: int) -> list[tuple[str, Row]]:
    """Equally many rows of each data set and label. Rows whose label is in doubt are left out."""
    generator = random.Random(seed)
    each = size // (len(DATA_SETS) * len(LABELS))
    sample = []
    for data_set in DATA_SETS:
        with (folder / f"{data_set}.jsonl").open("rb") as file:
            rows = [row for row in map(json.loads, file) if not row.get("doubt")]
        for label in LABELS:
            labelled = [row for row in rows if row.get("answer") == label]
            sample += [(data_set, row) for row in generator.sample(labelled, each)]
    return sample


def table(trials: list[Trial]) -> list[str]:
    lines = [
        f"| Questions | Reply | {' | '.join(COLUMNS.values())} | accuracy | majority rate |",
        "|---" * (len(COLUMNS) + 4) + "|",
    ]
    for name in (*DATA_SETS, "all"):
        group = [trial for trial in trials if name in (trial.data_set, "all")]
        majority = max(Counter(trial.row.get("answer") for trial in group).values())
        for stage, index in (("before checking", 0), ("after the retries", -1)):
            verdicts = Counter[str](trial.attempts[index].result.verdict for trial in group)
            counts = " | ".join(str(verdicts[verdict]) for verdict in COLUMNS)
            rates = f"{verdicts['correct'] / len(group):.0%} | {majority / len(group):.0%}"
            lines.append(f"| {name} ({len(group)}) | {stage} | {counts} | {rates} |")
    return lines


def main(
    data_folder: Annotated[Path, typer.Argument(exists=True, file_okay=False)],
    model: Annotated[str, typer.Option()],
    base_url: str | None = None,
    size: Annotated[int, typer.Option(min=4, help="Rounded down to a multiple of 4.")] = 100,
    seed: int = 0,
    retries: Annotated[int, typer.Option(min=0)] = 2,
    max_tokens: int = 1024,
    temperature: float | None = None,
    concurrency: Annotated[int, typer.Option(min=1)] = 16,
    timeout: int = 600,
    replies: Annotated[Path | None, typer.Option(help="Save every attempt here, as JSON Lines.")] = None,
) -> None:
    """Measure a model on the axiom questions."""

    def run(item: tuple[str, Row]) -> Trial:
        question = str(item[1].get("question"))
        return Trial(*item, list(checked_attempts(chat, question, solve(question), retries)))

    started = monotonic()
    try:
        sample = balanced_sample(data_folder, size, seed)
        endpoint = find_endpoint(base_url)
        chat = ChatModel(model, endpoint, timeout=timeout, max_tokens=max_tokens, temperature=temperature)
        with ThreadPoolExecutor(concurrency) as pool:
            trials = list(track(pool.map(run, sample), "Asking", len(sample), console=Console(stderr=True)))
    except OSError as error:
        fail(str(error))
    except ModelError as error:
        fail(str(error), ExitStatus.MODEL_FAILED)

    first = [trial.attempts[0] for trial in trials]
    agreeing = sum(trial.attempts[0].result.expected == trial.row.get("answer") for trial in trials)
    show(
        f"{model}: {sum(len(trial.attempts) for trial in trials)} replies in {monotonic() - started:.0f} s\n"
    )
    show("\n".join(table(trials)))
    show(f"\nFirst answers: {dict(Counter(str(attempt.result.given) for attempt in first))}")
    show(f"First replies cut off at {max_tokens} tokens: {sum(attempt.reply.cut_off for attempt in first)}")
    show(f"Proofs that agree with the published label: {agreeing} of {len(trials)}")
    show("After a wrong answer the model is shown the proof, which states the right one.")
    if replies:
        rows = ({**t.row, "attempts": [attempt.to_json() for attempt in t.attempts]} for t in trials)
        replies.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


if __name__ == "__main__":
    typer.run(main)
