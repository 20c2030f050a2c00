"""The reward for verl: `reward.custom_reward_function.path=pkg://causal_verifiers.rewards.verl`."""

from collections.abc import Mapping
from typing import Any

from causal_verifiers.language.reply.gold import gold_text
from causal_verifiers.rewards.scoring import STOP_AFTER, shared_scorer, stored_problem


def compute_score(
    data_source: object,
    solution_str: str,
    ground_truth: object = None,
    extra_info: Mapping[str, Any] | None = None,
    *,
    steps: bool = False,
    thinking_open: bool = False,
    stop_after: int = STOP_AFTER,
    reward_router_address: object = None,
    reward_model_tokenizer: object = None,
) -> dict[str, float]:
    """Score one reply. verl passes no prompt, so `extra_info` holds the "problem" or the "question".

    The options are those of `Scorer`, given as `reward_kwargs`. verl adds the last two arguments when it
    also runs a reward model.
    """
    info = extra_info or {}
    if not isinstance(info, (dict, Mapping)):
        raise TypeError(f'extra_info must be a mapping with a "question" or a "problem", not {info!r:.80}.')
    question, problem = info.get("question"), info.get("problem")
    scorer = shared_scorer(steps, thinking_open, stop_after)
    if question is None and problem is None and not (stored_problem(ground_truth) or gold_text(ground_truth)):
        score = scorer.unverifiable(repr(info), 'extra_info has neither a "question" nor a "problem".')
    else:
        score = scorer.score(question, solution_str, problem=problem, gold=ground_truth)
    return {"score": score.reward or 0.0, **score.metrics()}
