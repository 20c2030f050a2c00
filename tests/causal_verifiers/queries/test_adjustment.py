import random
from functools import partial
from itertools import islice

import numpy as np
import pytest

from causal_verifiers.axioms.adjustment import find_adjustment, is_valid_adjustment, minimal_adjustment_sets
from causal_verifiers.errors import Invalid
from causal_verifiers.queries.adjustment import BetterAdjustment, FindAdjustment, ValidAdjustment
from tests.support import brute_force
from tests.support.asking import accepts, answer, explanation, find, graph_of, holds
from tests.support.random_graphs import chain, layered, random_graph, random_questions, small_questions
from tests.support.set_questions import check_wants

CRITERIA = ["adjustment", "backdoor"]
SMOKING = "smoking->tar tar->cancer gene->smoking gene->cancer"


@pytest.mark.parametrize("criterion", CRITERIA)
def test_validity_matches_path_enumeration(criterion):
    for graph, x, y, rest in (*small_questions(), *random_questions(4, 1000)):
        for adjust in brute_force.subsets(rest) if len(graph.nodes) < 5 else [rest[::2]]:
            expected = brute_force.valid_adjustment(graph, x, y, adjust, criterion)
            assert holds(graph, ValidAdjustment(x, y, adjust, criterion)) == expected


@pytest.mark.parametrize("criterion", CRITERIA)
def test_found_sets_match_a_search_of_every_subset(criterion):
    for graph, x, y, rest in (*small_questions(), *random_questions(5, 200)):
        tried = brute_force.subsets(rest)
        working = [z for z in tried if brute_force.valid_adjustment(graph, x, y, z, criterion)]
        check_wants(graph, partial(FindAdjustment, x, y, criterion), working, tried)
        best = answer(graph, FindAdjustment(x, y, criterion, "optimal"))
        assert frozenset(best) in working if working else best == "none"
        for members in working[-2:]:
            query = ValidAdjustment(x, y, members, criterion, minimal=True)
            assert holds(graph, query) == (members in brute_force.minimal(working))


def test_back_door_sets_match_pyagrum():
    import pyagrum

    rng = random.Random(6)
    for _ in range(1000):
        graph = random_graph(rng, 7, bidirected=0)
        x, y = sorted(rng.sample(graph.nodes, 2), key=graph.topological_order.index)
        peer = pyagrum.DAG()
        number = {name: peer.addNode() for name in graph.nodes}
        for a, b in graph.edges:
            peer.addArc(number[a], number[b])
        adjust = [name for name in graph.nodes if name not in (x, y) and rng.random() < 0.4]
        arguments = number[x], number[y], {number[name] for name in adjust}
        expected = pyagrum.DoorCriteria.satisfiesBackdoorCriterion(peer, *arguments)
        assert is_valid_adjustment(graph, x, y, adjust, "backdoor") == expected


def variances(graph, x, y, sets, rng):
    """The asymptotic variance of each set's regression estimate, in a random linear model."""
    index = {name: number for number, name in enumerate(graph.nodes)}
    weights = np.zeros((len(index), len(index)))
    for a, b in graph.edges:
        weights[index[b], index[a]] = rng.uniform(0.3, 1.5) * rng.choice((-1, 1))
    noise = np.eye(len(index))
    for a, b in graph.bidirected:
        noise[np.ix_([index[a], index[b]], [index[a], index[b]])] += rng.uniform(0.3, 1.5)
    total = np.linalg.inv(np.eye(len(index)) - weights)
    covariance = total @ noise @ total.T

    def residual(name, given):
        chosen = [index[member] for member in (name, *given)]
        return 1 / np.linalg.inv(covariance[np.ix_(chosen, chosen)])[0, 0]

    return {members: residual(y, (x, *members)) / residual(x, members) for members in sets}


def test_the_optimal_set_has_the_least_variance_unless_it_says_otherwise():
    rng, guaranteed = random.Random(7), 0
    for graph, (x, *_), (y, *_), _ in random_questions(7, 1200):
        finding = find(graph, FindAdjustment(x, y, want="optimal"))
        if finding.answer != "none" and not finding.assumptions:
            guaranteed += 1
            sets = map(frozenset, find(graph, FindAdjustment(x, y, want="all")).answer)
            variance = variances(graph, x, y, sets, rng)
            assert variance[frozenset(finding.answer)] <= min(variance.values()) * (1 + 1e-9)
    assert guaranteed > 80


@pytest.mark.parametrize(
    "graph", [graph_of("X->Y C<->Y P->C"), graph_of("X->Y U->C U->Y P->C", latent="U")], ids=["edge", "named"]
)
def test_with_hidden_variables_the_optimal_set_follows_colliders_and_promises_nothing(graph):
    finding = find(graph, FindAdjustment("X", "Y", want="optimal"))
    assert finding.answer == ["C", "P"]
    assert "No set is guaranteed" in finding.assumptions[0]


def test_an_unobserved_treatment_does_not_bring_its_causes_into_the_optimal_set():
    finding = find(graph_of("Z->X X->Y", latent="X"), FindAdjustment("X", "Y", want="optimal"))
    assert finding.answer == []
    assert "X would have to be observed" in finding.assumptions[0]


def test_only_the_optimal_set_is_accepted_where_there_is_one():
    query = FindAdjustment("X", "Y", want="optimal")
    assert accepts(graph_of("Z->X X->Y P->Y"), query, ["P"])
    assert not accepts(graph_of("Z->X X->Y P->Y"), query, [])
    assert accepts(graph_of("Y->A A->B B->X"), query, ["A"])
    assert accepts(graph_of("Y->A A->B B->X"), query, ["B"])


def test_a_failure_reports_each_fault_and_a_remedy():
    text = explanation(graph_of(SMOKING), ValidAdjustment("smoking", "cancer", "tar"))
    assert "tar lies on the causal path smoking -> tar -> cancer" in text
    assert "smoking <- gene -> cancer is open" in text
    assert "{gene} would work" in text


def test_a_failure_says_when_nothing_would_work():
    text = explanation(graph_of(SMOKING, latent="gene"), ValidAdjustment("smoking", "cancer", "gene"))
    assert "gene cannot be adjusted for" in text
    assert "No set would work" in text


def test_a_mediator_that_is_a_collider_has_both_faults():
    text = explanation(graph_of("X->M M->Y U->M U->Y"), ValidAdjustment("X", "Y", "M"))
    assert "M lies on the causal path" in text
    assert "X -> M <- U -> Y is open" in text


def test_the_back_door_criterion_is_the_stricter():
    graph = graph_of("X->Y X->D")
    assert holds(graph, ValidAdjustment("X", "Y", "D"))
    assert not holds(graph, ValidAdjustment("X", "Y", "D", "backdoor"))


@pytest.mark.parametrize("member", ["smoking", "cancer"])
def test_a_set_that_holds_an_end_is_invalid_as_a_question_and_wrong_as_an_answer(member):
    with pytest.raises(Invalid, match=member):
        find(graph_of(SMOKING), ValidAdjustment("smoking", "cancer", ("gene", member)))
    assert not accepts(graph_of(SMOKING), FindAdjustment("smoking", "cancer"), ["gene", member])


@pytest.mark.parametrize(
    ("edges", "better", "worse"),
    [
        (SMOKING, "gene", ()),
        (SMOKING, "gene", ("gene", "tar")),
        (SMOKING, ("gene", "tar"), ()),
        ("smoking->tar tar->cancer", (), "tar"),
        ("smoking->cancer gene->cancer", (), "gene"),
    ],
)
def test_the_better_analysis(edges, better, worse):
    assert holds(graph_of(edges), BetterAdjustment("smoking", "cancer", better, worse))
    assert not holds(graph_of(edges), BetterAdjustment("smoking", "cancer", worse, better))


def test_the_better_analysis_says_when_it_needs_an_unobserved_variable():
    finding = find(graph_of(SMOKING, latent="gene"), BetterAdjustment("smoking", "cancer", "gene", ()))
    assert finding.answer == "yes"
    assert "gene, which is unobserved" in finding.assumptions[0]


def test_exponentially_many_minimal_sets_are_lazy_and_refused_as_a_listing():
    graph = graph_of("X->Y " + " ".join(f"a{i}->X a{i}->b{i} b{i}->Y" for i in range(40)))
    assert len({tuple(found) for found in islice(minimal_adjustment_sets(graph, "X", "Y"), 50)}) == 50
    with pytest.raises(Invalid, match="limit"):
        find(graph, FindAdjustment("X", "Y", want="all_minimal"))


def test_large_graphs():
    assert find_adjustment(chain(20_000), "v10", "v19999") == []
    assert answer(layered(30), FindAdjustment("a15", "end", want="smallest")) == ["b15"]
    assert not holds(layered(30), ValidAdjustment("a15", "end", "a20"))
