"""Read a causal question, solve it with a proof, and check an answer to it."""

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from causal_verifiers.result import Result
from causal_verifiers.solution import Solution
from causal_verifiers.solving import solve
from causal_verifiers.verifying import Judge, verify

__all__ = ["CausalGraph", "Judge", "Problem", "Result", "Solution", "solve", "verify"]
