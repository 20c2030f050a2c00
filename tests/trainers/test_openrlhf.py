import asyncio
from types import SimpleNamespace

import pytest

from tests.support.serving import announced_url, serve_command

pytestmark = pytest.mark.real_trainer

MESSAGES = [
    {"role": "user", "content": "Café causes naïveté. Does café cause naïveté?"},
    {"role": "assistant", "content": "Answer: yes"},
    {"role": "user", "content": "A causes B. B causes C. Does A cause C?"},
]


@pytest.fixture
def function_file(tmp_path):
    path = tmp_path / "reward.py"
    path.write_text("from causal_verifiers.rewards.openrlhf import reward_func\n")
    return str(path)


@pytest.fixture
def served_url():
    with serve_command() as process:
        yield f"{announced_url(process).rstrip('/')}/reward"


def roll_out(target, tokenizer, prompt, reply, max_length):
    """OpenRLHF's executor, with a scripted reply in place of vLLM's."""
    from openrlhf.utils.agent import SingleTurnAgentExecutor

    async def generate(*_, **__):
        output = SimpleNamespace(token_ids=tokenizer.encode(f"{reply}<|im_end|>"), finish_reason="stop")
        return SimpleNamespace(outputs=[output])

    sampling, engine = SimpleNamespace(max_tokens=10, logprobs=None), SimpleNamespace(generate=generate)
    return asyncio.run(
        SingleTurnAgentExecutor(target).execute(prompt, "", sampling, max_length, tokenizer, engine)
    )


@pytest.mark.parametrize("way", ["function_file", "served_url"])
def test_only_the_reply_is_scored_however_the_prompt_is_truncated(way, request, tokenizer):
    import torch

    target = request.getfixturevalue(way)
    prompt = tokenizer.apply_chat_template(MESSAGES, add_generation_prompt=True, tokenize=False)
    for max_length in range(15, 100):
        for reply, reward in (("Yes.", 1), ("", 0)):
            output = roll_out(target, tokenizer, prompt, reply, max_length)
            assert (output["reward"], output["extra_logs"]["unverifiable"]) == (reward, 0)
    values = [output["reward"], output["scores"], *output["extra_logs"].values()]
    assert {torch.tensor([value]).shape for value in values} == {(1,)}
    assert roll_out(target, tokenizer, "Recite a poem.", "Yes.", 100)["extra_logs"]["unverifiable"] == 1
