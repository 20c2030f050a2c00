import json
import random

import pytest

from causal_verifiers import Problem, solve
from causal_verifiers.quantities.formula import probability
from causal_verifiers.quantities.formula_text import write_formula
from causal_verifiers.queries.do_calculus import Derivation, DoCalculusStep, FormulasEqual
from tests.support.enumerated_model import EnumeratedModel, graph_of
from tests.support.random_graphs import random_graph

FRONT = graph_of("XM MY", "XY")
STEPS = (
    "P(y|do(x))",
    "sum_m P(y|do(x),m) P(m|do(x))",
    "sum_m P(m|x) P(y|do(x),m)",
    "sum_m P(m|x) P(y|do(x),do(m))",
    "sum_m P(m|x) P(y|do(m))",
    "sum_m P(m|x) sum_{x'} P(y|do(m),x') P(x'|do(m))",
    "sum_m P(m|x) sum_{x'} P(y|m,x') P(x')",
)


def test_a_rule_holds_exactly_when_its_sides_are_equal_in_a_random_model():
    rng, answers = random.Random(0), []
    for _ in range(400):
        graph = random_graph(rng, 5)
        y, z, *rest = rng.sample(graph.nodes, 5)
        x, w, rule = rest[: rng.randint(0, 1)], rest[1 : rng.randint(1, 3)], rng.randint(1, 3)
        seen, done, neither = probability(y, [*w, z], x), probability(y, w, [*x, z]), probability(y, w, x)
        sides = rng.sample({1: [seen, neither], 2: [done, seen], 3: [done, neither]}[rule], 2)
        solution = solve(Problem(graph, DoCalculusStep(*map(write_formula, sides), rule)))
        equal = EnumeratedModel.random(graph, 0).gap(*sides, [y, z, *x, *w]) < 1e-12
        assert solution.answer == ("yes" if equal else "no"), (graph, sides)
        assert json.dumps(solution.certificate)
        answers.append(equal)
    assert 80 < sum(answers) < 320


@pytest.mark.parametrize(("rule", "answer"), [(1, "no"), (2, "no"), (3, "yes"), (None, "yes")])
def test_a_step_inside_a_larger_expression(rule, answer):
    solution = solve(Problem(FRONT, DoCalculusStep(STEPS[3], STEPS[4], rule)))
    assert solution.answer == answer
    assert "Rule 3 applies" in solution.explanation


def test_the_front_door_derivation():
    solution = solve(Problem(FRONT, Derivation(STEPS)))
    reasons = [
        sorted(rule["rule"] for rule in step.get("rules", ())) for step in solution.certificate["steps"]
    ]
    assert (solution.answer, reasons) == ("yes", [[], [2], [2], [3], [], [2, 3]])
    assert solution.certificate["steps"][0]["kind"] == "probability_step"


def test_the_first_bad_step_is_named_with_its_open_path():
    solution = solve(Problem(graph_of("XM MY XY", "XY"), Derivation(STEPS)))
    assert (solution.answer, solution.certificate["first_bad_step"]) == ("no", 4)
    assert "X -> Y is open" in solution.explanation


def test_a_true_leap_is_valid_but_is_not_called_a_law_of_probability():
    solution = solve(Problem(FRONT, Derivation((STEPS[0], STEPS[-1]))))
    assert (solution.answer, solution.certificate["steps"]) == ("yes", [{"kind": "equal_in_models"}])


def test_equalities():
    assert solve(Problem(FRONT, FormulasEqual("P(y|x)", "P(x|y) P(y) / P(x)"))).answer == "yes"
    assert solve(Problem(FRONT, FormulasEqual("P(y|do(x))", "P(y|x)"))).answer == "no"
    assert solve(Problem(FRONT, FormulasEqual("P(y|q)", "P(y)"))).status == "unreadable"
    assert solve(Problem(FRONT, Derivation(STEPS[:1]))).status == "invalid"
