"""Worked examples of the numeric queries, and their refusals."""

import ast
import itertools
import json
import operator
import random
import subprocess
import sys
from fractions import Fraction

import pytest

from causal_verifiers.answers import WrittenNumber
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import Equation, Probability
from causal_verifiers.problem import Problem
from causal_verifiers.queries.quantities import (
    Chance,
    Compare,
    CounterfactualChance,
    Difference,
    Effect,
    ProbabilityOfCausation,
    World,
    WouldHold,
)
from tests.support.structural_model import StructuralModel

CONFOUNDED = "ZX ZY XY"
STRATA = {"Y|XZ": 0.8, "Y|xZ": 0.6, "Y|Xz": 0.5, "Y|xz": 0.2}
ATE = Effect("X", "Y")


def at(letters):
    """A capital is the value 1, and a small letter 0."""
    return {letter.upper(): str(int(letter.isupper())) for letter in letters}


def pose(edges, numbers, query, **more):
    """Numbers are keyed "event|given|do"; the variable U is unobserved."""
    graph = CausalGraph(map(tuple, edges.split()), latent=["U"] if "U" in edges else [])
    rows = []
    for key, value in numbers.items():
        event, given, do = [*key.split("|"), "", ""][:3]
        rows.append(Probability(at(event), value, at(given), at(do)))
    return Problem(graph, query, probabilities=tuple(rows), **more)


def find(edges, numbers, query, **more):
    return query.solve(pose(edges, numbers, query, **more))


@pytest.mark.parametrize(
    ("edges", "numbers", "query", "expected"),
    [
        (CONFOUNDED, STRATA | {"Z": 0.4}, ATE, 0.26),
        (CONFOUNDED, STRATA | {"Z|X": 0.5}, Effect("X", "Y", "ett"), 0.25),
        (CONFOUNDED, STRATA, Effect("X", "Y", given=at("Z")), 0.2),
        (CONFOUNDED, STRATA | {"Y|XZ": 0.9}, ATE, 0.3),  # the same in each stratum
        (CONFOUNDED, {"Y||X": 0.7, "Y||x": 0.4}, ATE, 0.3),
        (CONFOUNDED, {"Y|Z|X": 0.8, "Y|z|X": 0.5, "Z": 0.4}, Chance(at("Y"), do=at("X")), 0.62),
        (CONFOUNDED, {}, Effect("Y", "X"), 0),
        ("UX UY XY", {"Y|XU": 0.8, "Y|xU": 0.6, "Y|Xu": 0.5, "Y|xu": 0.2, "U": 0.4}, ATE, 0.26),
        ("UX UY XY", {"Y||x": 0.4, "X": 0.5, "Y|X": 0.9, "Y|x": 0.2}, Effect("X", "Y", "ett"), 0.3),
        ("XM MY", {"M|X": 0.9, "M|x": 0.3, "Y|M": 0.7, "Y|m": 0.2}, Effect("X", "Y", "nie"), 0.3),
        ("XM MY", {"M||X": 0.9, "M||x": 0.3, "Y||M": 0.7, "Y||m": 0.2}, ATE, 0.3),
        ("XM MY", {}, Effect("X", "Y", "cde"), 0),
        ("XY", {"X": 0.01, "Y|X": 0.9, "Y|x": 0.1}, Chance(at("X"), at("Y")), 1 / 12),
        ("XY", {"X": 0.5, "Y": 0.4, "Y|X": 0.7}, ATE, 0.6),
        ("XY", {"Y": 0.4, "Y|X": 0.7, "Y|x": 0.2}, Chance(at("X")), 0.4),
        ("XY", {"Y|X": 0.8, "Y|x": 0.2}, ProbabilityOfCausation("X", "Y", "necessity", bound="lower"), 0.75),
        ("XY", {"Y|X": 0.8, "Y|x": 0.2}, ProbabilityOfCausation("X", "Y", "both", monotonic=True), 0.6),
        ("XY", {"Y|X": 0.8, "Y|x": 0.0}, ProbabilityOfCausation("X", "Y", "necessity"), 1),
    ],
)
def test_worked_examples(edges, numbers, query, expected):
    finding = find(edges, numbers, query)
    assert finding.answer == pytest.approx(expected)
    assert finding.prove().explanation.endswith(".")


def test_a_tie_is_a_tie():
    numbers = {"Z": 1 / 3, "Y|XZ": 0.3, "Y|xZ": 0.1, "Y|Xz": 0.6, "Y|xz": 0.7}
    answers = [find(CONFOUNDED, numbers, Compare(ATE, relation)).answer for relation in "<=>"]
    assert answers == ["no", "yes", "no"]


def test_a_missing_number_is_named_and_bounds_may_still_decide():
    with pytest.raises(Undetermined) as refusal:
        find(CONFOUNDED, STRATA, Compare(ATE, ">", 0.25))
    assert refusal.value.certificate == {
        "kind": "missing_numbers",
        "missing": ["P(Z=1)"],
        "bounds": [0.2, 0.3],
    }
    assert find(CONFOUNDED, STRATA, Compare(ATE, ">")).answer == "yes"
    # Both strata are said to occur, so a gain in one and no change in the other is a gain.
    assert find(CONFOUNDED, STRATA | {"Y|XZ": 0.6}, Compare(ATE, ">")).answer == "yes"
    gap = Difference(Chance(at("Y"), do=at("X")), Chance(at("Y"), do=at("x")))
    assert find(CONFOUNDED, STRATA, Compare(gap, "<=", 0.1)).answer == "no"
    assert find("XY", {"XY": 0.6}, Compare(Chance(at("Y")), ">", 0.5)).answer == "yes"


@pytest.mark.parametrize(
    ("edges", "query", "kind"),
    [
        ("UX UY XY", ATE, "hedge"),
        ("XW WM WY MY", Effect("X", "Y", "nde", mediators=("M",)), "across_worlds"),
        ("XM MY XY UM UY", Effect("X", "Y", "nie"), "across_worlds"),
        ("XY", CounterfactualChance((World(at("Y"), at("X")), World(at("y"), at("x")))), "across_worlds"),
        ("XY", ProbabilityOfCausation("X", "Y", "both"), "tian_pearl_bounds"),
    ],
)
def test_what_is_not_identified_says_why(edges, query, kind):
    with pytest.raises(Undetermined) as refusal:
        find(edges, {"X": 0.5, "Y|X": 0.8, "Y|x": 0.3}, query)
    assert refusal.value.certificate["kind"] == kind


def test_the_wald_ratio_names_its_assumption_and_must_be_a_possible_effect():
    edges, numbers = "ZX XY UX UY", {"Y|Z": 0.5, "Y|z": 0.4, "X|Z": 0.7, "X|z": 0.3}
    finding = find(edges, numbers, ATE)
    assert finding.answer == 0.25
    assert "linearity" in finding.assumptions[0]
    for graph, stated in ((edges, numbers | {"Y|Z": 0.9}), (f"{edges} ZY", numbers)):
        with pytest.raises(Undetermined):
            find(graph, stated, ATE)


@pytest.mark.parametrize(
    "numbers",
    [
        {"X": 1.2},
        {"X": float("nan")},
        {"X": 0.3, "X|": 0.31},
        {"Y|X": 0.8, "y|X": 0.6},
        {"X": 0.2, "XY": 0.3},
        {"Y": 0.9, "Y|X": 0.5, "Y|x": 0.4},
        {"Y|X": 0.9, "Y|XZ": 0.1, "Y|Xz": 0.2},
        {"Q": 0.5},
    ],
)
def test_impossible_numbers_are_invalid(numbers):
    with pytest.raises(Invalid):
        find(CONFOUNDED, numbers, Effect("Y", "X"))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("places", [2, 15])
def test_true_figures_never_contradict_each_other_however_rounded(seed, places):
    model = StructuralModel(random.Random(seed), 3, wide=0.5)
    rows = model.table("A", "B") + model.table("A", "BC") + model.table("BC") + model.table("C", "A")
    rounded = tuple(Probability(row.event, round(row.value, places), row.given) for row in rows)
    query = Chance(rounded[0].event, rounded[0].given)
    problem = Problem(model.graph, query, values=model.values, probabilities=rounded)
    assert query.solve(problem).answer == pytest.approx(rounded[0].value)


def test_the_certificate_adds_up():
    operations = {
        ast.Add: operator.add,
        ast.Sub: operator.sub,
        ast.Mult: operator.mul,
        ast.Div: operator.truediv,
    }

    def value(node):
        if isinstance(node, ast.Constant):
            return Fraction(str(node.value))
        return operations[type(node.op)](value(node.left), value(node.right))

    finding = find(CONFOUNDED, STRATA | {"Z": 1 / 3, "X|Z": 0.75, "X|z": 0.25}, Effect("X", "Y", "ett"))
    steps = json.loads(json.dumps(finding.prove().certificate))["steps"]
    assert float(Fraction(steps[-1]["value"])) == finding.answer == 0.24
    for step in steps:
        assert value(ast.parse(step["arithmetic"], mode="eval").body) == Fraction(step["value"])


def test_a_question_about_an_effect_takes_its_value():
    problem = pose(CONFOUNDED, STRATA | {"Z": 0.4}, Compare(ATE, ">"))
    replies = ["yes", WrittenNumber(Fraction("0.26"), 2), "no", WrittenNumber(Fraction("0.3"), 1)]
    assert [problem.query.accepts(problem, "yes", reply) for reply in replies] == [True, True, False, False]


def test_a_long_chain_of_equations_is_solved_and_a_hard_search_refused():
    names = [f"V{index}" for index in range(3000)]
    chain = tuple(Equation(b, ({a: "0"},)) for a, b in itertools.pairwise(names))
    query = WouldHold({names[-1]: "1"}, {names[1]: "1"}, {names[-1]: "0"})
    assert (
        query.solve(Problem(CausalGraph(itertools.pairwise(names)), query, equations=chain)).answer == "yes"
    )

    # Two copies of the parity of forty inputs always agree, which no short search can show.
    parities = tuple(
        Equation(
            f"{copy}{n + 1}", tuple({f"{copy}{n}" if n else "I": a, f"I{n}": b} for a, b in ("01", "10"))
        )
        for copy in "AB"
        for n in range(40)
    )
    query = WouldHold({"A40": "1"}, observed={"B40": "1"})
    with pytest.raises(PastLimit, match="steps"):
        query.solve(Problem(CausalGraph(), query, equations=parities))


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_a_large_network_agrees_with_the_product_along_its_chain():
    names = "XABCDEFGHIJKLY"
    edges = " ".join([*map("".join, itertools.pairwise(names)), "XY"])
    numbers = {"X": 0.5, "Y|LX": 0.9, "Y|lX": 0.5, "Y|Lx": 0.6, "Y|lx": 0.1}
    for a, b in itertools.pairwise(names[:-1]):
        numbers |= {f"{b}|{a}": 0.95, f"{b}|{a.lower()}": 0.05}
    finding = find(edges, numbers, Effect("X", "Y", "nie"))
    assert finding.answer == pytest.approx(0.9**12 * 0.5)
    assert "variable elimination" in finding.prove().explanation
    high, low = (1 + 0.9**12) / 2, (1 - 0.9**12) / 2
    treated, control = 0.5 + 0.4 * high, 0.1 + 0.5 * low
    assert find(edges, numbers, Chance(at("X"), at("Y"))).answer == pytest.approx(
        treated / (treated + control)
    )


def test_a_small_problem_loads_no_heavy_library():
    script = (
        "import sys; from tests.causal_verifiers.queries.test_quantities import *;"
        "find(CONFOUNDED, STRATA | {'Z': 0.4}, ATE); print({'pgmpy', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
