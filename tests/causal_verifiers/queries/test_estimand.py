import json
import random
from itertools import pairwise

import numpy as np
import pytest

from causal_verifiers import CausalGraph, Problem, solve
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.quantities.formula import Symbol, probability
from causal_verifiers.quantities.formula_reading import read_formula
from causal_verifiers.quantities.formula_text import write_formula
from causal_verifiers.quantities.identification import adjustment_formula, front_door_formula
from causal_verifiers.queries.identification import Estimand, Identifiable
from tests.support.enumerated_model import EnumeratedModel, graph_of
from tests.support.random_graphs import chain, random_graph

CONFOUNDED = graph_of("ZX ZY XY")
FRONT = graph_of("XM MY UX UY", latent="U")
NAPKIN = graph_of("WZ ZX XY", "WX WY")
BOW = graph_of("ZX XY", "XY")


def accepts(graph, text, x="X", y="Y", **premises):
    problem = Problem(graph, Estimand(x, y), **premises)
    accepted = problem.query.accepts(problem, solve(problem).answer, text)
    fault = problem.query.why_not(problem, text)
    assert accepted == (fault is None)
    assert fault is None or json.dumps(fault.certificate)
    return accepted


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (CONFOUNDED, r"\sum_z \frac{P(x,y,z)}{P(x|z)}"),
        (CONFOUNDED, "sum_k P(Y=y | X=a, Z=k) P(Z=k)"),
        (CONFOUNDED, "P(Y=1 | do(X=1)) = sum_z P(Y=1 | X=1, z) P(z)"),
        (CONFOUNDED, "P(y | do(x^*)) = sum_{z,x} P(y | x^*, z) P(z | x) P(x)"),
        (CONFOUNDED, "P(x, y) + sum_z P(y|x,z) (P(z) - P(x, z))"),
        (FRONT, "Σ_m P(m|x) Σ_x P(y|x,m) P(x)"),
        (FRONT, "sum_{x', m} P(x') P(y | m, x') P(m | x)"),
        (FRONT, r"\int p(m|x) \int p(y|m,\tilde x) p(\tilde{x}) d\tilde{x} dm"),
        (NAPKIN, "sum_w P(x,y|z,w) P(w) / sum_w P(x|z,w) P(w)"),
        (graph_of("ZX ZW WY XY"), "sum_z sum_w P(y|x,z,w) P(z) P(w)"),
        (BOW, "none"),
    ],
)
def test_right_answers(graph, text):
    assert accepts(graph, text)


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (CONFOUNDED, "P(y | do(x))"),
        (CONFOUNDED, "P(y | x, z)"),
        (CONFOUNDED, "sum_z P(y|x,z) P(z|x)"),
        (CONFOUNDED, "sum_z P(y|x,z) P(z) + 0.000000000000001"),
        (CONFOUNDED, "sum_z P(y|x,z) P(z) + 2147483647"),
        (CONFOUNDED, "sum_z P(y|x,z) P(z) / (1 - sum_x P(x))"),
        (CONFOUNDED, "P(Y=1 | do(X=1)) = sum_z P(Y=1 | X=0, z) P(z)"),
        (CONFOUNDED, "none"),
        (CONFOUNDED, "adjust for Z"),
        (CONFOUNDED, ["Z"]),
        (FRONT, "sum_u P(y|x,u) P(u)"),
        (FRONT, "sum_{m,x} P(m|x) P(y|x,m) P(x)"),
        (FRONT, "P(y|do(x)) = sum_m P(m|x') sum_x P(y|x,m) P(x)"),
        (NAPKIN, "P(y|x)"),
        (BOW, "sum_z P(y|x,z) P(z)"),
    ],
)
def test_wrong_answers(graph, text):
    assert not accepts(graph, text)


def test_a_formula_for_two_values_needs_them_stated():
    text = "P(y|x,Z=0) P(Z=0) + P(y|x,Z=1) P(Z=1)"
    assert not accepts(CONFOUNDED, text)
    assert accepts(CONFOUNDED, text, values={"Z": ("0", "1")})


def test_judgements_match_enumeration_and_counter_models_check_out():
    rng, verdicts = random.Random(5), []
    for _ in range(150):
        graph = random_graph(rng, 5, 0.5, 0.1)
        x, y, *rest = rng.sample(graph.nodes, rng.randint(3, 4))
        formula = rng.choice([adjustment_formula, front_door_formula])([x], [y], rest)
        text, effect = f"1 * {write_formula(formula)}", probability([y], do=[x])
        problem = Problem(graph, Estimand(x, y))
        fault = problem.query.why_not(problem, text)
        verdicts.append(fault is None)
        assert verdicts[-1] == (EnumeratedModel.random(graph, 1).gap(formula, effect, [x, y]) < 1e-12)
        if fault and fault.certificate["kind"] == "counter_model":
            tables = fault.certificate["model"]
            parents = {name: table["parents"] for name, table in tables.items()}
            model = EnumeratedModel(parents, {name: np.array(t["table"]) for name, t in tables.items()})
            at = {Symbol(name): int(value) for name, value in fault.certificate["at"].items()}
            at = {Symbol(x): 0, Symbol(y): 0} | at
            assert model.value(read_formula(text, graph.nodes), at) == pytest.approx(
                fault.certificate["left"]
            )
            assert model.value(effect, at) == pytest.approx(fault.certificate["right"])
            assert fault.certificate["left"] != fault.certificate["right"]
    assert 20 < sum(verdicts) < 130


def test_a_difference_too_small_for_floating_point_is_seen():
    line = chain(40)
    assert not accepts(line, "P(v39)", "v0", "v39")
    assert accepts(line, "sum_{v20} P(v39 | v20) P(v20 | v0)", "v0", "v39")
    summed = ", ".join(line.nodes[1:-1])
    steps = " ".join(f"P({b} | {a})" for a, b in pairwise(line.nodes))
    assert accepts(line, f"sum_{{{summed}}} {steps}", "v0", "v39")


def test_past_the_limit_a_formula_is_refused_unless_it_is_an_adjustment():
    names = [f"Z{index}" for index in range(30)]
    graph = CausalGraph([("X", "Y"), *((name, end) for name in names for end in "XY")])
    listed = ",".join(names)
    assert accepts(graph, f"sum_{{{listed}}} P({listed}) P(y | {listed}, x)")
    with pytest.raises(PastLimit):
        accepts(graph, "P(y | x)")


def test_identifiable_gives_a_formula_or_a_hedge():
    assert solve(Problem(NAPKIN, Identifiable("X", "Y"))).certificate["kind"] == "estimand"
    solution = solve(Problem(BOW, Identifiable("X", "Y")))
    assert (solution.answer, solution.certificate["outer"]) == ("no", ["X", "Y"])
    assert solve(Problem(BOW, Identifiable("X", "Y", "X"))).status == "invalid"
    assert solve(Problem(graph_of("XY YX"), Identifiable("X", "Y"))).status == "invalid"
