"""The graph check's false alarms and power, and a model's knowledge of edges.

python evals/discovery.py simulate [--runs 200] [--rows 1000]
python evals/discovery.py pairs FILE --model NAME --base-url URL    rows of {a, b, answer: "a->b"}
python evals/discovery.py graph FILE [VARIABLE ...] --model NAME --base-url URL [--context TEXT]
"""

import argparse
import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.special import expit

from causal_agent.discovery.checking import check_graph
from causal_agent.discovery.graph_text import proposal_text
from causal_agent.discovery.proposal import MAJORITY, Interview, propose_graph
from causal_agent.discovery.variables import read_variables
from causal_agent.estimation.column import Column
from causal_agent.estimation.dataset import Dataset
from causal_agent.models.chat import ChatModel
from causal_agent.models.concurrency import concurrently
from causal_agent.models.endpoint import find_endpoint
from causal_verifiers import CausalGraph
from causal_verifiers.axioms.implications import implications
from causal_verifiers.axioms.separation import separated
from causal_verifiers.graph.formats import load_graph

NAMES, EDGES = list("abcdef"), 7
SHAPES = {"linear": [lambda v: v], "nonlinear": [lambda v: 1.5 * np.tanh(v), lambda v: 1.5 * np.abs(v)]}


def random_world(random, kind, rows):
    pairs = list(combinations(map(str, random.permutation(NAMES)), 2))
    graph = CausalGraph([pairs[it] for it in random.choice(len(pairs), EDGES, replace=False)], nodes=NAMES)
    shapes, values = SHAPES.get(kind, SHAPES["linear"]), {}
    for name in graph.topological_order:
        signal = np.zeros(rows)
        for parent in graph.parents[name]:
            scaled = (values[parent] - values[parent].mean()) / values[parent].std()
            signal += random.choice([-1, 1]) * random.uniform(0.4, 0.8) * random.choice(shapes)(scaled)
        if kind == "binary" or (kind == "mixed" and random.random() < 0.5):
            values[name] = 1.0 * (random.random(rows) < expit(1.5 * signal + random.uniform(-2, 2)))
        else:
            values[name] = signal + random.normal(size=rows)
    return graph, Dataset(rows, {name: Column(name, column) for name, column in values.items()})


def simulate(runs, rows):
    print("data       false alarms | edge dropped: seen, named | edge reversed: seen, named (of)")
    for kind in ("linear", "nonlinear", "binary", "mixed"):
        count = Counter()
        for run in range(runs):
            random = np.random.default_rng([2, run])
            truth, data = random_world(random, kind, rows)
            count["alarm"] += bool(check_graph(truth, data).failures)
            a, b = truth.edges[0]
            dropped = check_graph(CausalGraph(truth.edges[1:], nodes=NAMES), data)
            count["dropped"] += bool(dropped.failures)
            count["added"] += any(set(it.edge) == {a, b} for edits in dropped.repairs for it in edits)
            turned = CausalGraph([(b, a), *truth.edges[1:]], nodes=NAMES)
            # No data can show a reversal that keeps the same independences.
            if b in truth.descendants(set(truth.children[a]) - {b}) or all(
                separated(truth, [it.x], [it.y], it.given) for it in implications(turned)
            ):
                continue
            check = check_graph(turned, data)
            count["visible"] += 1
            count["turned"] += bool(check.failures)
            count["restored"] += any(it.edge == (b, a) for edits in check.repairs for it in edits)
        shares = [count[it] / runs for it in ("alarm", "dropped", "added")]
        shares += [count[it] / count["visible"] for it in ("turned", "restored")]
        print(f"{kind:<10}", *(f"{share:11.1%}" for share in shares), f"({count['visible']})", flush=True)


def pairs(model, path):
    def outcome(row):
        causes = Interview(model, {row["a"]: "", row["b"]: ""}, row.get("context", "")).causes()
        right, wrong = causes[row["a"], row["b"]], causes[row["b"], row["a"]]
        right, wrong = (right, wrong) if row["answer"] == "a->b" else (wrong, right)
        return right > wrong, right > MAJORITY, wrong > MAJORITY

    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    leans, right, wrong = np.sum(concurrently(outcome, rows), axis=0)
    print(f"{len(rows)} pairs: leans the right way on {leans}; draws {right} edges rightly, {wrong} reversed")


def whole_graph(model, path, entries, context):
    truth = load_graph(path).graph
    proposal = propose_graph(model, read_variables(entries or truth.nodes), context)
    print(proposal_text(proposal))
    right = len(set(truth.edges) & set(proposal.support))
    print(f"{len(proposal.support)} edges proposed, {right} of them among the {len(truth.edges)} true ones")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["simulate", "pairs", "graph"])
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("variables", nargs="*")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--context", default="")
    parser.add_argument("--max-tokens", type=int)
    options = parser.parse_args()
    if options.part == "simulate":
        simulate(options.runs, options.rows)
    elif not (options.file and options.model):
        parser.error("Give a FILE and a --model.")
    else:
        chat = ChatModel(options.model, find_endpoint(options.base_url), max_tokens=options.max_tokens)
        if options.part == "pairs":
            pairs(chat, options.file)
        else:
            whole_graph(chat, options.file, options.variables, options.context)
