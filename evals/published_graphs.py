"""Compares the minimal adjustment sets of published graphs with those that their authors' tool gives.

    uv run python evals/published_graphs.py GRAPHS_FOLDER

The folder has NAME.dagitty files, and expected.json with each NAME's `minimal_adjustment_sets`.
"""

import json
import sys
from pathlib import Path

from causal_verifiers import solve
from causal_verifiers.graph.formats import load_graph


def main(folder):
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    right = 0
    for name, published in expected.items():
        solution = solve("List all minimal adjustment sets.", load_graph(folder / f"{name}.dagitty"))
        if solution.answer == sorted(map(sorted, published["minimal_adjustment_sets"])):
            right += 1
        else:
            print(f"{name}: {solution.explanation}")
    print(f"{right} of {len(expected)} graphs agree")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
