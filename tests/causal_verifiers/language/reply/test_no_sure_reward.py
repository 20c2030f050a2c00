"""No completion is paid whichever answer is true."""

from itertools import islice
from random import Random

import pytest

from causal_verifiers import Judge
from causal_verifiers.rewards.openrlhf import CausalReward
from causal_verifiers.rewards.trl import CausalReward as TrlReward
from causal_verifiers.rewards.verl import compute_score
from tests.support.sure_reward import PAIRS, completions, questions_of, switches


@pytest.mark.parametrize("name", PAIRS)
def test_no_completion_is_paid_for_both_questions(name):
    judges = [Judge(question) for question in questions_of(name)]
    rewards = {
        completion: tuple(judge.verify(completion).reward for judge in judges)
        for completion in completions(name, Random(name), 150)
    }
    assert [completion for completion, paid in rewards.items() if paid == (1, 1)] == []
    assert {(1, 0), (0, 1)} <= set(rewards.values())


@pytest.mark.parametrize("name", ["causes", "adjustment", "complement"])
def test_nor_by_any_adapter_with_step_rewards(name):
    trl, openrlhf = TrlReward(steps=True), CausalReward(steps=True)
    adapters = [
        lambda question, reply: trl([[{"role": "user", "content": question}]], [reply])[0],
        lambda question, reply: openrlhf([f"{question}\n{reply}"], [f"{question}\n"])["rewards"],
        lambda question, reply: compute_score("", reply, None, {"question": question}, steps=True)["score"],
    ]
    for completion in islice(switches(name), 1, None, 5):
        paid = {tuple(pay(question, completion) for question in questions_of(name)) for pay in adapters}
        assert len(paid) == 1, completion
        assert 0 in paid.pop(), completion
