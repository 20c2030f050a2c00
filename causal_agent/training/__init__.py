"""Axiomatic training: a small decoder learns causal axioms from generated problems."""
