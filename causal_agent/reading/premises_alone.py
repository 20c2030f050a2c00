"""Reads premises that come without a question."""

from causal_verifiers import Problem, solve

# The grammar reads premises only together with a question, and this one fits any graph.
ANY_QUESTION = "Is the graph acyclic?"


def premises_in(text: str) -> Problem | None:
    """The premises, with a query that means nothing; None if the grammar cannot read them."""
    return solve(f"{text}\n\n{ANY_QUESTION}").problem
