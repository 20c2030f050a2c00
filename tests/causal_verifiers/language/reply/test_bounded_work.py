"""A huge completion is checked only in part. `evals/robustness.py floods` times each flood on each form."""

from itertools import cycle

import pytest

from causal_verifiers import Judge
from causal_verifiers.language.claims.effort import MAX_EFFORT, Cost
from tests.support.floods import QUESTIONS, flood

SLOWEST = [
    *["<answer>", "</think>", "\\boxed{", "{", "yes no ", "if @, it is. ", "@\n", "Answer: @ or\n", "so @, "],
    *["= 0.#\n", " ", "therefore ", "\n "],
]


@pytest.mark.parametrize(("stretch", "form"), [*zip(SLOWEST, cycle(QUESTIONS))])
def test_a_megabyte_of_one_thing(stretch, form):
    judge, completion = Judge(QUESTIONS[form]), flood(stretch, 1_000_000, line=1400)
    result = judge.verify(completion, steps=True)
    assert result.step_reward <= 0.5
    assert len(result.steps) <= MAX_EFFORT // Cost.SENTENCE
