"""The verdict on one row. Every way of running a batch calls `check_row`."""

from typing import NamedTuple

from causal_agent.batch.cases import Case, case_of, read_question
from causal_agent.batch.columns import Chosen, Layout, layout_of
from causal_agent.batch.model_reading import Reader, with_model_reading
from causal_agent.batch.rows import BadRow, Row
from causal_agent.models.endpoint import ModelError
from causal_verifiers import Judge, Result


class Checks(NamedTuple):
    """What to check in each row, and where to find it."""

    chosen: Chosen = Chosen()
    steps: bool = False
    explain: bool = True
    reader: Reader | None = None


class CheckedRow(NamedTuple):
    """A row and the fields to add to it. A bad row has neither a `case` nor a `result`."""

    row: Row
    fields: dict[str, object]
    layout: Layout | None = None
    case: Case | None = None
    result: Result | None = None


def check_row(row: Row, checks: Checks) -> CheckedRow:
    """Raises only `ModelError`: a row that cannot be checked gets an `error` field, and the run goes on."""
    try:
        if row.error:
            raise BadRow(row.error)
        layout = layout_of(tuple(row.columns), checks.chosen)
        case = case_of(row, layout, checks.chosen)
        if "completion" in layout.not_found and not row.reply:
            raise BadRow(
                f"The row has no column {checks.chosen.completion!r}, which --completion-column names. "
                f"Its columns are: {', '.join(row.columns)}."
            )
        if case.completion is None and case.gold is None and not layout.paths["gold"]:
            raise BadRow(
                "The row has no 'completion' or 'response'; --completion-column names another, and --model "
                f"writes one. Its columns are: {', '.join(row.columns)}."
            )
        case, restated = with_model_reading(case, checks.reader) if checks.reader else (case, None)
        result = judge_case(case, steps=checks.steps)
        fields = _fields(row, case, result, checks.explain)
        return CheckedRow(
            row, fields | {"model_reading": restated} if checks.reader else fields, layout, case, result
        )
    except ModelError:
        raise
    except BadRow as error:
        message = str(error)
    except Exception as error:  # noqa: BLE001 - a fault in one solver must not cost the other rows
        message = f"The verifier failed on this row, which is a bug: {error!r}"
    fields = {"verdict": "unverifiable", "reward": None, "error": f"{row.place}: {message}"}
    return CheckedRow(row, _reply_fields(row) | fields)


def judge_case(case: Case, *, steps: bool) -> Result:
    solution, wording, thinking_open = read_question(case.prompt, case.problem)
    judge = Judge(solution, case.gold, text=wording)
    return judge.verify(
        case.completion or "",
        thinking_open=thinking_open,
        cut_off=case.cut_off,
        steps=steps,
    )


def _fields(row: Row, case: Case, result: Result, explain: bool) -> dict[str, object]:
    if case.completion is not None:
        fields = result.to_json(explain=explain)
        return _reply_fields(row) | fields if row.reply else fields
    # Only the label is checked.
    fields = result.to_json(explain=False) | {"verdict": None, "reward": None}
    return fields | {"explanation": result.solution.explanation} if explain else fields


def _reply_fields(row: Row) -> dict[str, object]:
    if not row.reply:
        return {}
    model, text, cut_off = row.reply
    fields: dict[str, object] = {"answered_by": model, "finish_reason": "length" if cut_off else "stop"}
    return fields if row.holds_reply else {"completion": text} | fields
