"""No completion takes long to read. `evals/robustness.py` tries every flood on every form of answer."""

import time
from itertools import cycle

import pytest

from causal_verifiers import Judge
from tests.support.floods import QUESTIONS, flood

SLOWEST = [
    *["<answer>", "</think>", "\\boxed{", "{", "yes no ", "if @, it is. ", "@\n", "Answer: @ or\n", "so @, "],
    *["= 0.#\n", " ", "therefore ", "\n "],
]


@pytest.mark.parametrize(("stretch", "form"), [*zip(SLOWEST, cycle(QUESTIONS))])
def test_a_megabyte_of_one_thing(stretch, form):
    judge, completion = Judge(QUESTIONS[form]), flood(stretch, 1_000_000, line=1400)
    start = time.process_time()
    judge.verify(completion, steps=True)
    assert time.process_time() - start < 10  # under a second on one core; quadratic work takes minutes
