"""The verdict on one row."""

import json
from dataclasses import dataclass
from functools import lru_cache

from causal_agent.batch.rows import BadRow, Row
from causal_verifiers import Judge, solve
from causal_verifiers.solving import is_json

# How many of the latest distinct questions keep their solutions, so that memory does not grow with a file.
REMEMBERED_QUESTIONS = 4096

_solve_once = lru_cache(REMEMBERED_QUESTIONS)(solve)


@dataclass(frozen=True)
class CheckedRow:
    """A row and the fields of its result. `names` says what each field is called in the output."""

    row: Row
    fields: dict[str, object]
    names: dict[str, str]

    def to_json(self) -> dict[str, object]:
        return {**self.row.columns, **{self.names[name]: value for name, value in self.fields.items()}}


def check_row(row: Row) -> CheckedRow:
    """Never raises: a row that cannot be checked gets an `error` field, and the run goes on."""
    try:
        fields = _result_fields(row)
    except BadRow as error:
        fields = _error_fields(row, str(error))
    except Exception as error:  # noqa: BLE001 - a fault in one solver must not cost the other rows
        fields = _error_fields(row, f"The verifier failed on this row, which is a bug: {error!r}")
    return CheckedRow(row, fields, row.free_names(fields))


def _result_fields(row: Row) -> dict[str, object]:
    if row.error:
        raise BadRow(row.error)
    question, problem = row.get("question"), row.get("problem")
    wording = question if isinstance(question, str) and not is_json(question) else ""
    solution = _solve_once(_question_text(question, problem))
    judge = Judge(solution, row.get("answer"), text=wording)
    return judge.verify(_completion(row), cut_off=row.get("finish_reason") == "length").to_json()


def _question_text(question: object, problem: object) -> str:
    """The formal problem if the row has one, since it needs no reading; otherwise the English."""
    texts = [
        json.dumps(value) if isinstance(value, dict) else value
        for value in (question, problem)
        if value and (isinstance(value, dict) or (isinstance(value, str) and value.strip()))
    ]
    if not texts:
        raise BadRow("The row needs text in 'question', or a problem as a JSON object in 'problem'.")
    return str(texts[-1] if is_json(str(texts[-1])) else texts[0])


def _completion(row: Row) -> str:
    if row.column_named("completion") is None:
        raise BadRow(f"The row has no 'completion'. Its columns are: {', '.join(row.columns)}.")
    completion = row.get("completion")
    if isinstance(completion, list | dict):
        raise BadRow("The 'completion' must be the text of the reply, not a list or an object.")
    if isinstance(completion, str):
        return completion
    # Servers give null for a reply with no text, and spreadsheets turn the reply "0.25" into a number.
    return "" if completion is None else json.dumps(completion)


def _error_fields(row: Row, message: str) -> dict[str, object]:
    return {"verdict": "unverifiable", "reward": None, "error": f"Line {row.line}: {message}"}
