"""The reward for TRL: `GRPOTrainer(model, reward_funcs=causal_reward, ...)`, and likewise RLOO."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from causal_verifiers.rewards.prompt.turns import Prompt, turn_of
from causal_verifiers.rewards.scoring import Scorer

Completion = str | Sequence[Mapping[str, Any]]


@dataclass(kw_only=True, eq=False)
class CausalReward(Scorer):
    """A reward function with options: those of `Scorer`, and these.

    `question_column` names a column to read in place of the prompt. With `eos_token_id`, a completion that
    ends in any other token was cut off, and is no answer.
    """

    problem_column: str = "problem"
    answer_column: str = "answer"
    question_column: str | None = None
    eos_token_id: int | Sequence[int] | None = None

    __name__ = "causal_reward"  # TRL's name for it in the logs

    def __call__(
        self,
        prompts: Sequence[Prompt],
        completions: Sequence[Completion],
        completion_ids: Sequence[Sequence[int]] | None = None,
        log_metric: Callable[[str, float], None] | None = None,
        log_extra: Callable[[str, list[str]], None] | None = None,
        **columns: Any,
    ) -> list[float | None]:
        """One reward for each completion; None where the question is unverifiable."""
        for option in ("problem_column", "answer_column", "question_column"):
            name = getattr(self, option)
            if name != getattr(CausalReward, option) and name not in columns:
                raise ValueError(f"{option} is {name!r}, but the data set has no such column.")
        if len(prompts) != len(completions):
            raise ValueError(f"There are {len(prompts)} prompts but {len(completions)} completions.")
        blank = [None] * len(prompts)
        scores = [
            self.score(prompt, _text(completion), problem=problem, gold=gold, cut_off=self._is_cut_off(ids))
            for prompt, completion, problem, gold, ids in zip(
                columns[self.question_column] if self.question_column else prompts,
                completions,
                columns.get(self.problem_column, blank),
                columns.get(self.answer_column, blank),
                blank if completion_ids is None else completion_ids,
                strict=True,
            )
        ]
        if log_metric and scores:
            metrics = [score.metrics() for score in scores]
            for name in metrics[0]:
                log_metric(f"causal/{name}", fmean(sample[name] for sample in metrics))
        if log_extra:
            log_extra("verdict", [score.result.verdict for score in scores])
        return [score.reward for score in scores]

    def _is_cut_off(self, ids: Sequence[int] | None) -> bool:
        if self.eos_token_id is None or ids is None or len(ids) == 0:  # an array has no truth value
            return False
        ends = self.eos_token_id if isinstance(self.eos_token_id, Iterable) else [self.eos_token_id]
        return ids[-1] not in ends


def _text(completion: Completion) -> str:
    """The last thing that the assistant said, with any thinking that TRL moved to a field of its own."""
    if isinstance(completion, str):
        return completion
    for message in reversed(completion):
        text = turn_of(message).text
        if message["role"] == "assistant":
            thinking = message.get("reasoning_content", message.get("thinking"))
            return text if thinking is None else f"<think>{thinking}</think>{text}"
    return ""


causal_reward = CausalReward()
