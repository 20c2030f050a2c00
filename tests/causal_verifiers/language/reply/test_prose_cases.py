"""Model-labelled replies in prose, with no box or label around the answer in most."""

import json
from functools import cache
from pathlib import Path

import pytest

from causal_verifiers import Judge

CASES = Path(__file__).parents[3] / "cases" / "prose_replies.jsonl"
judge_of = cache(Judge)


@pytest.mark.parametrize(
    "row", [*map(json.loads, CASES.read_text("utf-8").splitlines())], ids=lambda row: row["id"]
)
def test_prose_reply(row):
    result = judge_of(row["question"]).verify(row["completion"])
    if row.get("gap") and result.verdict == "no_answer":
        pytest.xfail("a known gap")
    assert result.verdict != "unverifiable"
    if "verdict" in row:
        assert result.verdict == row["verdict"]
    else:
        assert result.given == row["reads"]
