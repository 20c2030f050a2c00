import asyncio

import pytest

from causal_verifiers.tasks import generate

pytestmark = pytest.mark.real_trainer


def score(tokenizer, rows, replies, *overrides):
    """What verl's reward manager gives, configured as from its command line."""
    import numpy as np
    import torch
    from hydra import compose, initialize_config_module
    from verl import DataProto
    from verl.trainer.ppo.reward import load_reward_manager

    with initialize_config_module("verl.trainer.config", version_base=None):
        path = "reward.custom_reward_function.path=pkg://causal_verifiers.rewards.verl"
        config = compose("ppo_trainer", overrides=[path, *overrides])

    def sample(row, reply):
        ids = torch.tensor([tokenizer.encode(reply + tokenizer.eos_token)])
        columns = {name: np.array([row[name]]) for name in ("data_source", "reward_model", "extra_info")}
        return DataProto.from_dict({"responses": ids, "attention_mask": torch.ones_like(ids)}, columns)

    async def run():
        manager = load_reward_manager(config, tokenizer)
        return await asyncio.gather(*map(manager.run_single, map(sample, rows, replies)))

    return asyncio.run(run())


def test_generated_rows_are_scored_from_parquet(tokenizer, tmp_path):
    from datasets import Dataset

    Dataset.from_list(list(generate("mix", 20, format="verl"))).to_parquet(tmp_path / "rows.parquet")
    rows = list(Dataset.from_parquet(str(tmp_path / "rows.parquet"), cache_dir=tmp_path))
    replies = [f"Answer: {row['reward_model']['ground_truth']}" for row in rows]
    rows.append(
        {"data_source": "x", "reward_model": {"ground_truth": ""}, "extra_info": {"question": "Why?"}}
    )
    results = score(tokenizer, rows, [*replies, "Yes."])
    assert [result["reward_score"] for result in results] == [1] * 20 + [0]
    assert [result["reward_extra_info"]["unverifiable"] for result in results] == [0] * 20 + [1]


def test_options_come_from_the_command_line(tokenizer):
    rows = list(generate("transitivity", 1, format="verl")) * 2
    answer = rows[0]["reward_model"]["ground_truth"]
    option = "+reward.custom_reward_function.reward_kwargs.thinking_open=true"
    results = score(tokenizer, rows, [answer, f"Well.</think>{answer}"], option)
    assert [result["reward_score"] for result in results] == [0, 1]
