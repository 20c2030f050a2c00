"""A search that only decides has to agree with the one that gives the proof, and large graphs stay cheap."""

import random
import tracemalloc
from itertools import combinations, pairwise

import pytest

from causal_verifiers import CausalGraph
from causal_verifiers.axioms.adjustment import AdjustmentSets, is_valid_adjustment
from causal_verifiers.axioms.equivalence import equivalent_dags
from causal_verifiers.axioms.front_door import FrontDoorSets
from causal_verifiers.axioms.instruments import instruments, is_instrument
from causal_verifiers.axioms.projection import project
from causal_verifiers.axioms.separation import connected_to, open_walks
from causal_verifiers.quantities.terms import Term, simplify

NAMES = "ABCDEFG"
PAIRS = list(combinations(NAMES, 2))


def cases():
    """A graph, two sets of ends and a further set, all apart."""
    rng = random.Random(0)
    for _ in range(1500):
        edges, bidirected = rng.sample(PAIRS, rng.randint(4, 11)), rng.sample(PAIRS, rng.randint(0, 2))
        graph = CausalGraph(edges, nodes=[*NAMES], bidirected=bidirected, latent=rng.choice(["D", (), ()]))
        order, x, y = rng.sample(NAMES, 7), rng.randint(1, 2), rng.randint(1, 2)
        yield graph, order[:x], order[2 : 2 + y], order[4 : 4 + rng.randint(0, 3)]


def test_the_variables_connected_are_those_on_open_walks():
    for graph, x, _, given in cases():
        assert connected_to(graph, x, given) == {name for name, _ in open_walks(graph, x, given)}


@pytest.mark.parametrize("criterion", ["adjustment", "backdoor"])
def test_a_set_is_valid_just_when_it_separates_in_the_cut_graph(criterion):
    for graph, x, y, adjust in cases():
        works = AdjustmentSets(graph, x, y, criterion).works(set(adjust))
        assert is_valid_adjustment(graph, x, y, adjust, criterion) == works


def test_a_term_is_as_simple_in_the_projection_onto_its_variables():
    for graph, do, event, given in cases():
        term = Term(*(frozenset((name, "1") for name in names) for names in (event, given, do)))
        assert simplify(project(graph, onto=term.variables), term) == simplify(graph, term)


def test_an_instrument_is_one_of_the_instruments():
    for graph, (x, *_), (y, *_), given in cases():
        listed = instruments(graph, x, y, given)
        assert [name for name in NAMES if is_instrument(graph, name, x, y, given)] == listed


def test_a_front_door_is_found_among_thousands_of_mediators():
    chain = ["X", *(f"M{number}" for number in range(3000)), "Y"]
    graph = CausalGraph(pairwise(chain), bidirected=[("X", "Y")])
    assert FrontDoorSets(graph, ["X"], ["Y"]).minimal() == {"M0"}


def test_listing_equivalent_graphs_takes_memory_in_proportion_to_the_graph():
    star = CausalGraph(("hub", f"V{number}") for number in range(20_000))
    members = equivalent_dags(star)
    tracemalloc.start()
    first, second = next(members), next(members)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(set(first.edges) - set(second.edges)) == 1
    assert peak < 20e6
