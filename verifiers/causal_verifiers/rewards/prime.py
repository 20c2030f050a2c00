"""The taskset for Prime Intellect's verifiers. Its id is `causal-taskset`."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import verifiers.v1 as vf
from pydantic import Field
from verifiers.v1.harnesses.null import NullHarness

from causal_verifiers.language.reply.gold import gold_text
from causal_verifiers.rewards.scoring import STOP_AFTER, shared_scorer, stored_problem
from causal_verifiers.tasks import generate


class CausalData(vf.TaskData):
    problem: str = ""
    answer: str = ""


class CausalTaskConfig(vf.TaskConfig):
    """The options of `Scorer`."""

    steps: bool = False
    thinking_open: bool = False
    stop_after: int = Field(STOP_AFTER, ge=0)


class CausalConfig(vf.TasksetConfig):
    task: CausalTaskConfig = CausalTaskConfig()
    generator: str = "transitivity"
    """The task of `generate` to draw from."""
    size: int = Field(1000, ge=1)
    seed: int = 0
    dials: dict[str, Any] = Field(default_factory=dict)
    """Further arguments of `generate`."""
    file: Path | None = None
    """JSON Lines to use instead, with `question` and, optionally, `id`, `problem` and `answer`."""


class CausalTask(vf.Task[CausalData, vf.State, CausalTaskConfig]):
    @vf.reward(weight=1.0)
    async def causal_reward(self, trace: vf.Trace) -> float:
        data, config = self.data, self.config
        score = shared_scorer(config.steps, config.thinking_open, config.stop_after).score(
            [
                {"role": "system", "content": data.system_prompt},
                {"role": "user", "content": data.prompt_text},
            ],
            trace.last_reply,
            problem=data.problem,
            gold=data.answer,
            cut_off=trace.is_truncated,
        )
        trace.record_metrics(score.metrics())
        return score.reward or 0.0


class CausalTaskset(vf.Taskset[CausalTask, CausalConfig]):
    def load(self) -> Iterator[CausalTask]:
        for row in self._rows():
            data = CausalData(
                id=str(row["id"]) if "id" in row else None,
                prompt=row["question"],
                problem=stored_problem(row.get("problem")),
                answer=gold_text(row.get("answer")),
            )
            yield CausalTask(data, self.config.task)

    def _rows(self) -> Iterable[Mapping[str, Any]]:
        config = self.config
        if config.file is None:
            yield from generate(config.generator, config.size, config.seed, **config.dials)
            return
        with config.file.open(encoding="utf-8") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    row = json.loads(line)
                    if not isinstance(row, dict) or not isinstance(row.get("question"), str):
                        raise ValueError(f'Line {number} of {config.file} has no text in "question".')
                    yield row


class ChatHarness(NullHarness):
    """A plain reply. A taskset that exports no harness gives the model a shell."""
