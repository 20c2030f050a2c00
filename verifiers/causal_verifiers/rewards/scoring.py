"""The scoring that every adapter shares."""

from __future__ import annotations

import json
import logging
import threading
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from typing import Any

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.reply.gold import gold_text
from causal_verifiers.problem import Problem
from causal_verifiers.result import Result
from causal_verifiers.rewards.prompt.conversation import last_question, read_conversation
from causal_verifiers.rewards.prompt.turns import Prompt, Turn, opens_thinking, turns_of
from causal_verifiers.schema import problem_to_json
from causal_verifiers.solution import Solution
from causal_verifiers.solving import is_json, solve
from causal_verifiers.verifying import Judge

REMEMBERED_QUESTIONS = 4096
STOP_AFTER = 32

_log = logging.getLogger("causal_verifiers.rewards")


class NothingVerifiable(RuntimeError):
    """None of a run's first questions can be checked, so it would learn nothing."""


@dataclass(frozen=True)
class Score:
    """A verdict and what it earns. `reward` is None for an unverifiable question."""

    result: Result
    reward: float | None

    def metrics(self) -> dict[str, float]:
        """Flags for a trainer's logs, as numbers. The keys are always the same."""
        result, verdict = self.result, self.result.verdict
        return {
            "acc": 1.0 if verdict == "correct" else 0.0,
            "answered": 1.0 if verdict in ("correct", "incorrect") else 0.0,
            "unverifiable": 1.0 if verdict == "unverifiable" else 0.0,
            "judged_by_gold": 1.0 if result.basis == "gold" else 0.0,
            "gold_disagrees": 1.0 if result.gold_disagrees else 0.0,
        }


@dataclass(kw_only=True, eq=False)
class Scorer:
    """Scores the completions of one run. Threads may share it; a pickled copy starts a run of its own.

    `steps` pays `Result.step_reward`. `thinking_open` says that the chat template opens a thinking block,
    where the prompt does not show it. The run stops if its first `stop_after` distinct questions are all
    unverifiable; 0 never stops it. `questions` counts them as "proof", "gold" and "unverifiable".
    """

    steps: bool = False
    thinking_open: bool = False
    stop_after: int = STOP_AFTER

    def __post_init__(self) -> None:
        if not isinstance(self.steps, bool) or not isinstance(self.thinking_open, bool):
            raise TypeError("The options steps and thinking_open take True or False.")
        if not isinstance(self.stop_after, int) or self.stop_after < 0:
            raise ValueError(f"stop_after is a number of questions, or 0 for never, not {self.stop_after!r}.")
        self.questions: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._judge = lru_cache(REMEMBERED_QUESTIONS)(self._new_judge)
        self._refusing_judge = lru_cache(REMEMBERED_QUESTIONS)(self._new_refusing_judge)

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __setstate__(self, options: dict[str, Any]) -> None:
        vars(self).update(options)
        self.__post_init__()

    def score(
        self,
        prompt: Prompt | None,
        completion: str,
        *,
        problem: object = None,
        gold: object = None,
        cut_off: bool = False,
    ) -> Score:
        """Judge a completion by the stored `problem`, else by the prompt, else by the `gold` label.

        `gold` may hold the stored problem instead. Raises `NothingVerifiable` when the run should stop.
        """
        stored = "" if problem is None else stored_problem(problem)
        # Many trainers have only one column for a label.
        if gold is not None and '"query"' in (label := stored_problem(gold)):
            stored, gold = stored or label, None
        turns = () if prompt is None else turns_of(prompt)
        if not stored and isinstance(problem, str) and not any(turn.text for turn in turns):
            turns = turns_of(problem)  # many data sets keep the English under this name
        with self._lock:  # so that a group that arrives on several threads is still solved once
            judge = self._judge(turns, stored, "" if gold is None else gold_text(gold))
        thinking_open = self.thinking_open or opens_thinking(turns)
        return self._scored(
            judge.verify(completion, steps=self.steps, thinking_open=thinking_open, cut_off=cut_off)
        )

    def unverifiable(self, question: str, reason: str) -> Score:
        """Count a sample that an adapter cannot pass on. `question` is any text that tells it from others."""
        with self._lock:
            judge = self._refusing_judge(question, reason)
        return self._scored(judge.verify(""))

    def _scored(self, result: Result) -> Score:
        if result.verdict == "unverifiable":
            self._stop_if_hopeless(result.solution.explanation)
            return Score(result, None)
        return Score(result, result.step_reward if self.steps else result.reward)

    def _new_judge(self, turns: tuple[Turn, ...], stored: str, gold: str) -> Judge:
        wording = last_question(turns)
        solution = solve(stored) if stored else read_conversation(turns)
        return self._counted(Judge(solution, gold, text=wording), wording or stored)

    def _new_refusing_judge(self, question: str, reason: str) -> Judge:
        return self._counted(Judge(Solution(None, Unreadable(reason))), question)

    def _counted(self, judge: Judge, question: str) -> Judge:
        basis = judge.basis or "unverifiable"
        self.questions[basis] += 1
        count = self.questions[basis]
        if basis != "proof" and count.bit_count() == 1:  # the 1st, 2nd, 4th, 8th and so on
            _log.warning(
                "%d of %d questions so far %s. The latest, %.200r: %s",
                count,
                self.questions.total(),
                "are judged by their gold label alone" if basis == "gold" else "are unverifiable",
                question,
                judge.solution.explanation,
            )
        return judge

    def _stop_if_hopeless(self, reason: str) -> None:
        with self._lock:
            unverifiable, total = self.questions["unverifiable"], self.questions.total()
        if 0 < self.stop_after <= unverifiable == total:
            message = (
                f"The first {total} questions are all unverifiable. The last one: {reason} "
                "Give each row a stored problem or a gold answer, or set stop_after=0 to go on."
            )
            _log.error(message)  # some trainers swallow the exception
            raise NothingVerifiable(message)


@cache
def shared_scorer(steps: bool, thinking_open: bool, stop_after: int) -> Scorer:
    """This process's scorer for these options, for trainers that pass them with every sample."""
    return Scorer(steps=steps, thinking_open=thinking_open, stop_after=stop_after)


def stored_problem(problem: object) -> str:
    """The problem as JSON text; empty if the value holds none."""
    if problem is None or isinstance(problem, str):
        return problem if problem and is_json(problem) else ""
    if isinstance(problem, Problem):
        return json.dumps(problem_to_json(problem))
    if isinstance(problem, Mapping):
        # Arrow gives each row the keys of all the others, filled with None, and pandas makes lists arrays.
        text = json.dumps(problem, default=_as_json)
        content = json.loads(text, object_hook=lambda it: {k: v for k, v in it.items() if v is not None})
        return json.dumps(content) if any(content.values()) else ""
    return ""


def _as_json(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"A stored problem holds only JSON data, not a {type(value).__name__}.")
