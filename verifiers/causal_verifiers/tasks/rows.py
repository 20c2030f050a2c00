"""Generated problems as plain rows."""

import json
from collections.abc import Iterator
from itertools import count, pairwise
from random import Random
from string import ascii_uppercase

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from causal_verifiers.queries.structure import Causes
from causal_verifiers.schema import problem_to_json


def generate(
    task: str, n: int | None = None, seed: int = 0, *, nodes: int | tuple[int, int] = (3, 6)
) -> Iterator[dict[str, str]]:
    """`n` rows, or an endless stream, with `id`, `question`, `answer` and `problem` as JSON text."""
    if task != "transitivity":
        raise ValueError(f'There is no task "{task}". Choose from: transitivity.')
    low, high = (nodes, nodes) if isinstance(nodes, int) else nodes
    return (
        _row(f"{task}-{seed}-{index}", index, low, high) for index in (count() if n is None else range(n))
    )


def _row(row_id: str, index: int, low: int, high: int) -> dict[str, str]:
    rng, wanted = Random(row_id), ("yes", "no")[index % 2]
    while True:
        names = rng.sample(ascii_uppercase, rng.randint(low, high))
        edges = [pair if rng.random() < 0.75 else pair[::-1] for pair in pairwise(names)]
        rng.shuffle(edges)
        problem = Problem(CausalGraph((a, b) for a, b in edges), Causes(*rng.sample(names, 2)))
        if problem.query.solve(problem).answer == wanted:
            premises = " ".join(f"{a} causes {b}." for a, b in edges)
            return {
                "id": row_id,
                "question": f"{premises} {problem.query.describe()}",
                "answer": wanted,
                "problem": json.dumps(problem_to_json(problem)),
            }
