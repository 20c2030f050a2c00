"""Seeded, endless, label-balanced problems for training and testing."""

from causal_verifiers.tasks.dials import Dials
from causal_verifiers.tasks.families import TASKS
from causal_verifiers.tasks.rows import generate

__all__ = ["TASKS", "Dials", "generate"]
