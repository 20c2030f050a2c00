"""Questions as people word them. Any may be refused if marked as a gap; none may be answered wrongly."""

import json
from pathlib import Path

import pytest

from causal_verifiers import Judge, solve

CASES = Path(__file__).parents[3] / "cases"


def rows(name):
    lines = (CASES / name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(row, id=row["id"]) for row in map(json.loads, lines)]


@pytest.mark.parametrize("row", rows("questions.jsonl") + rows("wordings.jsonl"))
def test_a_question_is_answered_rightly_or_refused(row):
    solution = solve(row["question"])
    if row["answer"] is None:
        assert solution.status != "solved"
    elif solution.status in ("unreadable", "invalid"):
        assert row.get("gap", row["id"][0] == "q" and row["level"] != "plain"), solution.explanation
    else:
        assert not Judge(solution, row["answer"], text=row["question"]).verify("").gold_disagrees
