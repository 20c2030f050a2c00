"""Rewrites that must keep an answer, and damage that must be noticed, on a sample of the wordings."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from causal_verifiers import solve
from evals.invariance import trials

CASES = Path(__file__).parents[3] / "cases" / "questions.jsonl"


def test_no_rewrite_changes_an_answer_and_no_damage_goes_unnoticed():
    questions = [json.loads(line)["question"] for line in CASES.read_text(encoding="utf-8").splitlines()]
    outcomes = list(trials(questions, seed=0))
    assert [trial for trial in outcomes if trial[1] in ("changed", "unnoticed")] == []
    assert min(Counter(name for name, *_ in outcomes).values()) >= 10


@pytest.mark.parametrize(
    "name", ["rainfall", "soil moisture", "congestion", "blood pressure", "crashes", "leaks"]
)
def test_any_slip_in_a_name_that_cuts_a_chain_is_refused(name):
    rng = random.Random(name)
    for place in range(len(name)):
        pair = name[place : place + 2]
        lost, swapped = name[:place] + name[place + 1 :], name[:place] + pair[::-1] + name[place + 2 :]
        for typed in {lost, swapped} - {name} if " " not in pair else ():
            first, second = rng.sample([name, typed], 2)
            solution = solve(f"Heat causes {first}. {second} causes delay. Does heat cause delay?")
            assert solution.answer != "no", typed
