"""Checks the reasoning of a completion, claim by claim."""
