"""Generated problems as rows, in the formats that trainers read.

Every column has one type in every row: `answer` is text, and `problem` is JSON text.
"""

import json
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any, Literal, get_args

from causal_verifiers.answers import Form
from causal_verifiers.schema import problem_to_json
from causal_verifiers.tasks.dials import Dials, require_one_of
from causal_verifiers.tasks.examples import Example, examples
from causal_verifiers.tasks.reasoning import steps_to_first_error, worked_steps, wrong_steps

Row = dict[str, Any]
Format = Literal["plain", "trl", "verl", "sft", "preference", "steps"]

DATA_SOURCE = "causal_verifiers"
# Without an example answer, which a model could copy.
_WANTED = {
    Form.YES_NO: "yes or no",
    Form.NUMBER: "a number",
    Form.SET: "a set or none",
    Form.PATH: "a path or none",
    Form.FORMULA: "a formula or none",
}
_json_text = json.JSONEncoder(check_circular=False).encode
_CAN_CHAT = ("trl", "sft", "preference")


def generate(
    task: str,
    n: int | None = None,
    seed: int = 0,
    *,
    format: Format = "plain",
    chat: bool = False,
    start: int = 0,
    **dials: Any,
) -> Iterator[Row]:
    """`n` rows of a task, of several joined by commas, or of "mix"; without `n`, an endless stream.

    The same arguments always give the same rows, and `start` skips that many of them.
    `chat` writes prompts and completions as messages. `dials` are the fields of `Dials`.
    Raises `ValueError` at once for a setting that does not exist or that allows no balanced problems.
    """
    require_one_of("format", format, get_args(Format))
    if chat and format not in _CAN_CHAT:
        raise ValueError(f"chat goes with the formats {', '.join(_CAN_CHAT)}, not with {format}.")
    for setting, value in (("n", n or 0), ("start", start)):
        if value < 0:
            raise ValueError(f"{setting} cannot be negative.")
    stream = islice(examples(task, seed, start, Dials(**dials)), n)
    if format == "verl":
        return (_verl(example, index) for index, example in enumerate(stream, start))
    rows = map(_WRITERS[format], stream)
    return map(_as_messages, rows) if chat else rows


def _plain(example: Example) -> Row:
    return {
        "id": example.id,
        "task": example.task,
        "question": example.question,
        "answer": example.answer,
        "problem": _json_text(problem_to_json(example.problem)),
    }


def _trl(example: Example) -> Row:
    instruction = f'End with "Answer:" and then {_WANTED[example.problem.query.form]}.'
    return _plain(example) | {"prompt": f"{example.question}\n{instruction}\n"}


def _verl(example: Example, index: int) -> Row:
    row = _as_messages(_trl(example))
    return {
        "data_source": DATA_SOURCE,
        "prompt": row.pop("prompt"),
        "reward_model": {"style": "rule", "ground_truth": row.pop("answer")},
        "extra_info": row | {"index": index},
    }


def _sft(example: Example) -> Row:
    return _trl(example) | {"completion": "\n".join(worked_steps(example.problem))}


def _preference(example: Example) -> Row:
    chosen = worked_steps(example.problem)
    rejected = wrong_steps(Random(f"{example.id} error"), example.problem)
    return _trl(example) | {"chosen": "\n".join(chosen), "rejected": "\n".join(rejected)}


def _steps(example: Example) -> Row:
    rng = Random(f"{example.id} error")
    sound = rng.random() < 0.5
    steps = worked_steps(example.problem) if sound else steps_to_first_error(rng, example.problem)
    return _trl(example) | {"completions": steps, "labels": [True] * (len(steps) - 1) + [sound]}


def _as_messages(row: Row) -> Row:
    roles = {"prompt": "user", "completion": "assistant", "chosen": "assistant", "rejected": "assistant"}
    return row | {
        key: [{"role": role, "content": row[key].strip()}] for key, role in roles.items() if key in row
    }


_WRITERS: dict[str, Callable[[Example], Row]] = {
    "plain": _plain,
    "trl": _trl,
    "sft": _sft,
    "preference": _preference,
    "steps": _steps,
}
