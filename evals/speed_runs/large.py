"""Every kind of query on a graph of 100,000 variables.

The graph is I -> X <- Z -> Y and X -> M, with a random half of the variables above Z and the other half
between M and Y. A yes or a no does not depend on their number, so it has to match that for a few variables.
"""

import random
import sys
from dataclasses import replace
from statistics import median

from causal_verifiers import CausalGraph, solve, verify
from causal_verifiers.schema import problem_from_json, query_types
from speed_runs.timing import Row, check, timed

SIZE = 100_000

XY = {"x": "X", "y": "Y"}
PATH = {"path": {"nodes": ["X", "Z", "Y"], "arrows": ["<-", "->"]}}
CAUSES = {"kind": "causes", **XY}
EFFECT = {"kind": "effect", **XY}
ANCESTORS = {"kind": "relatives", "of": "Y", "relation": "ancestors"}
SEPARATED = {"kind": "d_separated", "x": "I", "y": "Y", "given": ["X", "Z"]}
FORMULAS = ["P(Y | do(X), Z)", "P(Y | X, Z)"]
QUERIES = {
    "acyclic": {},
    "all_of": {"queries": [CAUSES, SEPARATED]},
    "any_of": {"queries": [SEPARATED, CAUSES]},
    "better_adjustment": {**XY, "first": "Z", "second": "I"},
    "causes": XY,
    "causes_avoiding": {**XY, "avoiding": "Z"},
    "chance": {"event": {"Y": "1"}, "do": {"X": "1"}},
    "choice": {"options": [{"label": "A", "query": CAUSES}, {"label": "B", "query": CAUSES | {"y": "Z"}}]},
    "colliders": {},
    "compare": {"quantity": EFFECT, "relation": ">"},
    "conditional_instrument": {"instrument": "I", **XY},
    "confounded": XY,
    "count": {"query": ANCESTORS},
    "count_equivalent": {},
    "counterfactual_chance": {"worlds": [{"event": {"Y": "1"}, "do": {"X": "1"}}], "observed": {"X": "0"}},
    "d_separated": SEPARATED,
    "derivation": {"steps": FORMULAS},
    "difference": {"left": EFFECT, "right": EFFECT | {"effect": "ett"}},
    "do_calculus_step": {"before": FORMULAS[0], "after": FORMULAS[1], "rule": 2},
    "effect": XY,
    "estimand": XY,
    "exists": {"query": {"kind": "find_adjustment", **XY}},
    "find_adjustment": {**XY, "want": "minimal"},
    "find_blocking_set": PATH,
    "find_equivalence_class": {},
    "find_equivalent_graph": {},
    "find_front_door": XY,
    "find_instruments": XY,
    "find_path": {**XY, "which": "directed", "want": "longest"},
    "find_separator": {"x": "I", "y": "Y", "want": "minimal"},
    "formulas_equal": {"left": FORMULAS[0], "right": FORMULAS[1]},
    "front_door": {**XY, "mediators": "M"},
    "has_role": {"variable": "Z", "role": "confounder", **XY},
    "identifiable": XY,
    "implications": {},
    "in_every_fit": {"claim": CAUSES, "hypothesis": True},
    "includes": {"query": ANCESTORS, "members": "I"},
    "instrument": {"instrument": "I", **XY},
    "is_answer": {"query": {"kind": "find_adjustment", **XY, "want": "minimal"}, "answer": ["Z"]},
    "is_path": {**PATH, **XY, "which": "backdoor"},
    "joined": {"x": "I", "y": "Y", "by": "path"},
    "markov_equivalent": {"other": {}},
    "must_adjust": {"variable": "Z", **XY},
    "not": {"query": SEPARATED},
    "path_blocked": {**PATH, "given": "Z"},
    "paths": {**XY, "which": "backdoor"},
    "probability_of_causation": {**XY, "measure": "necessity", "bound": "lower"},
    "ratio": {"left": EFFECT, "right": EFFECT},
    "relatives": ANCESTORS,
    "role_on_path": {"variable": "Z", "role": "fork", **PATH},
    "triples": {"shape": "v_structure"},
    "valid_adjustment": {**XY, "adjust": "Z"},
    "with_role": {"role": "mediator", **XY},
    "would_hold": {"event": {"X": "1"}, "do": {"I": "1"}},
}
PROBABILITIES = [
    {"event": {"Z": "1"}, "value": 0.4},
    *({"event": {"X": "1"}, "given": {"Z": str(z)}, "value": 0.3 + 0.4 * z} for z in (0, 1)),
    *(
        {"event": {"Y": "1"}, "given": {"X": str(x), "Z": str(z)}, "value": 0.1 + 0.3 * x + 0.2 * z}
        for x in (0, 1)
        for z in (0, 1)
    ),
]
EQUATIONS = [{"variable": "X", "when": [{"I": "1"}, {"Z": "1"}]}]


def edges_of(size):
    """About two edges a variable."""
    rng, edges = random.Random(0), [("I", "X"), ("Z", "X"), ("Z", "Y"), ("X", "M"), ("M", "B0")]
    for letter, end in ("A", "Z"), ("B", "Y"):
        names = [*(f"{letter}{number}" for number in range(size // 2)), end]
        for index, name in enumerate(names[1:], 1):
            edges += ((names[parent], name) for parent in sorted({index - 1, rng.randrange(index)}))
    return edges


def _solved(small, edges):
    graph = CausalGraph(edges, nodes=[small.query.kind])  # a graph of its own, so that nothing is remembered
    query = replace(small.query, other=graph) if small.query.kind == "markov_equivalent" else small.query
    return solve(replace(small, graph=graph, query=query))


def seconds_by_kind(kinds=QUERIES):
    """Each kind, the seconds to build the graph and solve it, and whether it stopped at a stated limit."""
    few, many = edges_of(8), edges_of(SIZE)
    for kind in kinds:
        premises = {"equations": EQUATIONS} if kind == "would_hold" else {"probabilities": PROBABILITIES}
        small = problem_from_json({"graph": {}, "query": QUERIES[kind] | {"kind": kind}, **premises})
        expected, (seconds, found) = _solved(small, few), timed(_solved, small, many)
        stopped = found.status == "invalid" and any(it in found.explanation for it in ("limit", "up to"))
        same = found.answer == expected.answer or expected.answer not in ("yes", "no")
        check(stopped or (found.status == expected.status == "solved" and same), f"{kind}: {found.outcome}")
        del found  # or the next kind would pay for freeing it
        yield kind, seconds, stopped


def large():
    """Every kind of query on 100,000 variables, and two from English."""
    for kind in sorted(query_types().keys() - QUERIES.keys()):
        print(f"Skipped the kind {kind}: add it to QUERIES.", file=sys.stderr)
    results = sorted(seconds_by_kind(), key=lambda result: -result[1])
    answered = [(kind, seconds) for kind, seconds, stopped in results if not stopped]
    middle = median(seconds for _, seconds in answered)
    yield Row(f"Build and solve: the median of the {len(answered)} kinds that are answered", middle, under=1)
    for place, (kind, seconds) in enumerate(answered):
        if place < 3 or seconds >= 1:
            yield Row(f"The same, `{kind}`" + ("" if place else ", the slowest"), seconds, under=1)
    for kind, seconds, stopped in results:
        if stopped:
            yield Row(f"The same, `{kind}`, which stops at its limit", seconds, under=1)

    arrows = "".join(f"{a} -> {b}\n" for a, b in edges_of(SIZE))
    for work, question in (
        ("From text, an arrow a line", "Is {Z} a valid adjustment set for the effect of X on Y?"),
        ("The same, and a premise of another form", "A0 is unobserved. Does I cause Y?"),
    ):
        seconds, result = timed(verify, arrows + question, "Yes.")
        check(result.verdict == "correct", result.solution.outcome)
        yield Row(work, seconds, under=1)
        del result
