"""The scorer for Inspect: `Task(..., scorer=causal())`, or `--scorer causal_verifiers/causal`."""

from inspect_ai.scorer import CORRECT, INCORRECT, NOANSWER, Score, Target, accuracy, scorer, stderr
from inspect_ai.scorer import Scorer as InspectScorer
from inspect_ai.solver import TaskState

from causal_verifiers.answers import spoken
from causal_verifiers.rewards.scoring import STOP_AFTER, Scorer

_VALUES = {"correct": CORRECT, "incorrect": INCORRECT, "no_answer": NOANSWER}
_CUT_OFF = ("max_tokens", "model_length")


@scorer(metrics=[accuracy(), stderr()])
def causal(steps: bool = False, thinking_open: bool = False, stop_after: int = STOP_AFTER) -> InspectScorer:
    """Judge the reply by the sample's `metadata["problem"]`, else by the prompt, else by its target.

    The options are those of `Scorer`. An unverifiable sample is left unscored, and Inspect counts it.
    """
    shared = Scorer(steps=steps, thinking_open=thinking_open, stop_after=stop_after)

    async def score(state: TaskState, target: Target) -> Score:
        prompt = [{"role": message.role, "content": message.text} for message in state.messages]
        while prompt and prompt[-1]["role"] in ("assistant", "tool"):
            prompt.pop()
        scored = shared.score(
            prompt,
            state.output.completion,
            problem=state.metadata.get("problem"),
            gold=list(target) if len(target) > 1 else target.text,
            cut_off=bool(state.output.choices) and state.output.stop_reason in _CUT_OFF,
        )
        result, metrics = scored.result, scored.metrics()
        if scored.reward is None:
            return Score.unscored(reason="scoring_failed", explanation=result.explanation, metadata=metrics)
        failure = "invalid_response_format" if state.output.completion.strip() else "no_response"
        return Score(
            value=scored.reward if steps else _VALUES[result.verdict],
            answer=None if result.given_answer is None else spoken(result.given_answer),
            explanation=result.explanation,
            reason=failure if result.verdict == "no_answer" else None,
            metadata=metrics,
        )

    return score
