"""Probabilities, effects and counterfactuals."""
