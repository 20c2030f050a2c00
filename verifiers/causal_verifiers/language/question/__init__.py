"""Reads a causal question in English into a Problem, or refuses and names the sentence.

layout.py cuts the text into sentences. constructions/ says what each can mean, in the terms of
statements.py. discourse.py adds the statements up, and reader.py compares the readings.
"""

from causal_verifiers.language.question.reader import read_and_find
from causal_verifiers.language.question.templates import read_by_template

__all__ = ["read_and_find", "read_by_template"]
