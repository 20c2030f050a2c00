"""Seeded, endless, label-balanced problems for training and testing."""

from causal_verifiers.tasks.rows import generate

__all__ = ["generate"]
