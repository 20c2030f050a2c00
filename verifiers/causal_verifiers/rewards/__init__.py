"""Rewards for RLHF trainers. `scoring` does the work, and each trainer has a small adapter."""

from causal_verifiers.rewards.scoring import NothingVerifiable, Score, Scorer

__all__ = ["NothingVerifiable", "Score", "Scorer"]
