"""Causal judgement by common sense, for events that come with no graph. Its answers are never proofs."""

from causal_agent.commonsense.events import CannotJudge, ChoiceQuestion, Pair
from causal_agent.commonsense.methods import load_judge
from causal_agent.commonsense.probabilities import Chances

__all__ = ["CannotJudge", "Chances", "ChoiceQuestion", "Pair", "load_judge"]
