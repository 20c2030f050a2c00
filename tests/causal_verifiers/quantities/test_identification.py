import random
from itertools import combinations

import networkx as nx
import pytest

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.projection import project
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.quantities.formula import all_symbols, in_standard_order, probability, variables_of
from causal_verifiers.quantities.formula_reading import read_formula
from causal_verifiers.quantities.formula_text import write_formula
from causal_verifiers.quantities.identification import Hedge, find_hedge, identify
from tests.support import brute_force
from tests.support.enumerated_model import EnumeratedModel, graph_of
from tests.support.random_graphs import chain, random_graph


def random_questions(count, seed, conditional=True):
    """Effects on a variable late in the causal order, which are seldom trivial."""
    rng = random.Random(seed)
    while count:
        graph = random_graph(rng, rng.randint(4, 7), 0.5, 0.22, latent=0.08)
        order = [name for name in graph.topological_order if name in graph.observed]
        if len(order) < 4 or len(graph.bidirected) > 6:
            continue
        last = order.pop()
        rng.shuffle(order)
        x = [order.pop() for _ in range(rng.choice([1, 1, 2]))]
        y = [last] + [order.pop() for _ in range(rng.choice([0, 0, 1]))]
        count -= 1
        yield graph, x, y, order[: rng.choice([0, 0, 1, 2]) * conditional]


def assert_is_hedge(graph, hedge):
    directed = nx.DiGraph(graph.edges)
    directed.add_nodes_from(graph.nodes)
    confounded = nx.Graph(graph.bidirected)
    confounded.add_nodes_from(graph.nodes)
    assert set(hedge.roots) <= set(hedge.inner) < set(hedge.outer)
    assert set(hedge.treatment) & set(hedge.outer)
    assert not set(hedge.treatment) & set(hedge.inner)
    for forest in hedge.outer, hedge.inner:
        assert nx.is_connected(confounded.subgraph(forest))
        for name in forest:
            assert any(nx.has_path(directed.subgraph(forest), name, root) for root in hedge.roots)
    directed.remove_nodes_from(hedge.treatment)
    for root in hedge.roots:
        assert any(nx.has_path(directed, root, outcome) for outcome in hedge.outcome)


def check_question(graph, x, y, given):
    found = identify(graph, x, y, given)
    if isinstance(found, Hedge):
        assert_is_hedge(project(graph), found)
        assert sorted(found.treatment + found.outcome) == sorted(x + y + given)
        for name in set(found.outcome) - set(y):  # rule 2 can move no further condition
            cut = graph.cut(into=found.treatment, out_of=[name])
            rest = set(found.treatment + found.outcome) - {name, *y}
            assert not brute_force.separated(cut, [name], y, rest)
        return "hedge"
    assert variables_of(all_symbols(found)) <= set(graph.observed)
    model = EnumeratedModel.random(graph, 0, three_valued=x[:1])
    assert model.gap(found, probability(y, given, x), x + y + given) < 1e-10, (graph, x, y, given)
    read_back = read_formula(write_formula(found), graph.nodes)
    assert in_standard_order(read_back) == in_standard_order(found)
    return "formula"


def test_every_formula_is_the_true_effect_and_every_hedge_is_one():
    outcomes = [check_question(*question) for question in random_questions(500, seed=1)]
    assert min(outcomes.count("hedge"), outcomes.count("formula")) > 100


def pyagrum_identifies(graph, x, y):
    import pyagrum as gum

    network = gum.BayesNet()
    for name in graph.nodes:
        network.add(name, 2)
    for edge in graph.edges:
        network.addArc(*edge)
    network.generateCPTs()
    model = gum.CausalModel(network, [(f"u{a}{b}", [a, b]) for a, b in graph.bidirected], True)
    return gum.causalImpact(model, on=set(y), doing=set(x))[1] is not None


def test_verdicts_agree_with_pyagrum():
    for graph, x, y, _ in random_questions(200, seed=2, conditional=False):
        assert (find_hedge(graph, x, y) is None) == pyagrum_identifies(project(graph), x, y), (graph, x, y)


def test_projection_keeps_every_separation_and_ancestor():
    rng = random.Random(3)
    for _ in range(60):
        graph = random_graph(rng, 6, 0.35, 0.1, latent=0.35)
        projected = project(graph)
        for a, b in combinations(graph.observed, 2):
            assert brute_force.below(projected, a) == brute_force.below(graph, a) - graph.latent
            for given in brute_force.subsets(set(graph.observed) - {a, b}):
                expected = brute_force.separated(graph, [a], [b], given)
                assert brute_force.separated(projected, [a], [b], given) == expected


@pytest.mark.parametrize(
    ("graph", "given", "text"),
    [
        (graph_of("XM MY"), "", "P(Y | X)"),
        (graph_of("YX"), "", "P(Y)"),
        (graph_of("ZX ZY XY"), "", "sum_{Z} P(Y | X, Z) P(Z)"),
        (graph_of("ZX ZY XY CY CZ"), "C", "sum_{Z} P(Y | C, X, Z) P(Z | C)"),
        (graph_of("XM MY UX UY", latent="U"), "", "sum_{M} P(M | X) sum_{X'} P(Y | M, X') P(X')"),
        (
            graph_of("WZ ZX XY", "WX WY"),
            "",
            "sum_{Z} P(Z) [[sum_{W} P(W) P(X | W, Z) P(Y | W, X, Z)] / [sum_{W} P(W) P(X | W, Z)]]",
        ),
    ],
)
def test_formulas_are_the_familiar_ones(graph, given, text):
    assert write_formula(identify(graph, ["X"], ["Y"], list(given))) == text


def test_a_long_chain_needs_no_recursion():
    line = chain(3000)
    open_ends = CausalGraph(line.edges, bidirected=[("v0", "v2999")])
    assert find_hedge(open_ends, ["v0"], ["v2999"]) is None
    assert find_hedge(CausalGraph(line.edges, bidirected=line.edges), ["v0"], ["v2999"])


def test_an_unobserved_treatment_is_refused():
    with pytest.raises(Invalid, match="X is unobserved") as refusal:
        identify(graph_of("XY", latent="X"), ["X"], ["Y"])
    assert not isinstance(refusal.value, PastLimit)
