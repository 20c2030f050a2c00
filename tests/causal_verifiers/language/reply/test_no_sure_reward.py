"""No completion is paid whichever answer is true. `evals/robustness.py sure-reward` searches further."""

from itertools import islice
from random import Random

import pytest

from tests.support.sure_reward import PAIRS, completions, payers, switches


@pytest.mark.parametrize("name", PAIRS)
def test_no_completion_is_paid_for_both_questions(name):
    pay = payers(name)["verify"]
    rewards = {completion: pay(completion) for completion in completions(name, Random(name), 150)}
    assert [completion for completion, paid in rewards.items() if all(paid)] == []
    assert {(1, 0), (0, 1)} <= set(rewards.values())


@pytest.mark.parametrize("name", ["causes", "adjustment", "complement"])
def test_nor_by_any_adapter_with_step_rewards(name):
    adapters = [pay for way, pay in payers(name).items() if way != "verify"]
    for completion in islice(switches(name), 1, None, 5):
        paid = {pay(completion) for pay in adapters}
        assert len(paid) == 1, completion
        assert 0 in paid.pop(), completion
