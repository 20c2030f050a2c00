"""Reads a reply to a question that is given both as text and as a query, without solving it."""

from causal_verifiers import CausalGraph, Problem
from causal_verifiers.answers import plain
from causal_verifiers.language.reply import AnswerReading

VARIABLES = ("A", "B", "C", "D", "M", "W", "X", "Y", "Z", "V1", "smoking", "tar", "lung cancer", "age")


def read(completion, query, text="", graph=None):
    problem = Problem(graph or CausalGraph(nodes=VARIABLES), query)
    return plain(AnswerReading(text, problem).read(completion))


def rows(table):
    """Turns {expected: [completion, ...]} or its items into (completion, expected) pairs."""
    items = table.items() if isinstance(table, dict) else table
    return [(completion, expected) for expected, completions in items for completion in completions]
