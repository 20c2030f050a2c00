"""The taskset under a top-level name, since Prime's verifiers cannot load one by a dotted id."""

from causal_verifiers.rewards.prime import CausalTaskset, ChatHarness

__all__ = ["CausalTaskset", "ChatHarness"]
