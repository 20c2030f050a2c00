import json
from functools import partial

import networkx as nx
import pytest

from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.queries.separation import DSeparated, FindSeparator
from tests.support import brute_force
from tests.support.asking import accepts, answer, explanation, find, graph_of, holds
from tests.support.certificates import check
from tests.support.random_graphs import chain, layered, random_questions, small_questions
from tests.support.set_questions import check_wants


def test_separation_matches_path_enumeration():
    for graph, x, y, rest in (*small_questions(), *random_questions(1, 2000)):
        for given in brute_force.subsets(rest) if len(graph.nodes) < 5 else [rest[::2]]:
            assert holds(graph, DSeparated(x, y, given)) == brute_force.separated(graph, x, y, given)


def test_separation_matches_networkx():
    for graph, x, y, rest in random_questions(2, 300, sizes=(8, 10)):
        dag = CausalGraph(graph.edges, nodes=graph.nodes)
        peer = nx.DiGraph(dag.children)
        expected = nx.is_d_separator(peer, set(x), set(y), set(rest[:3]))
        assert (find(dag, DSeparated(x, y, rest[:3])).answer == "yes") == expected


def test_separators_match_a_search_of_every_subset():
    for graph, x, y, rest in (*small_questions(), *random_questions(3, 300)):
        tried = brute_force.subsets(rest)
        working = [z for z in tried if not z & graph.latent and brute_force.separated(graph, x, y, z)]
        check_wants(graph, partial(FindSeparator, x, y), working, tried)


def test_the_explanation_says_why_each_path_is_blocked():
    text = explanation(graph_of("A->M M->B A->C B->C"), DSeparated("A", "B", "M"))
    assert "A -> M -> B is blocked at M" in text
    assert "A -> C <- B is blocked at the collider C" in text


def test_the_explanation_names_the_descendant_that_opens_a_collider():
    assert "descendant D opens the collider C" in explanation(
        graph_of("A->C B->C C->D"), DSeparated("A", "B", "D")
    )


def test_a_certificate_does_not_prove_another_claim():
    graph = graph_of("A->M M->B")
    certificate = find(graph, DSeparated("A", "B", "M")).prove().certificate
    with pytest.raises(AssertionError):
        check(graph.to_json(), {**certificate, "given": []})
    with pytest.raises(AssertionError):
        check(graph_of("A->M M->B A<->B").to_json(), certificate)


def test_no_separator_differs_from_the_empty_one():
    edge, collider, query = graph_of("A->B"), graph_of("A->C B->C"), FindSeparator("A", "B", "all_minimal")
    assert accepts(edge, query, "none")
    assert not accepts(edge, query, [[]])
    assert accepts(collider, query, [[]])
    assert not accepts(collider, query, "none")


@pytest.mark.parametrize(
    ("edges", "query", "message"),
    [
        ("A->B", DSeparated("A", "B", "A"), "A cannot be both"),
        ("A->B", DSeparated("A", "A"), "both sides"),
        ("A->B", DSeparated("A", ()), "at least one"),
        ("A->B B->A", DSeparated("A", "B"), "without cycles"),
        ("A->B", FindSeparator("A", "B", "optimal"), "Only adjustment"),
    ],
)
def test_ill_formed_questions_are_invalid(edges, query, message):
    with pytest.raises(Invalid, match=message):
        find(graph_of(edges), query)


def test_large_graphs_get_short_proofs():
    assert holds(layered(30), DSeparated("start", "end", ("a15", "b15")))
    assert answer(layered(30), FindSeparator("start", "end", "all_minimal")) == sorted(
        [f"a{index}", f"b{index}"] for index in range(30)
    )
    proof = find(chain(20_000), DSeparated("v0", "v19999")).prove()
    assert len(proof.explanation) < 300
    assert len(json.dumps(proof.certificate)) < 20 * 20_000
