"""Equivalence, against classes found by listing every independence of every small DAG."""

import random
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import factorial

import pytest

from causal_verifiers import CausalGraph, Problem, solve
from causal_verifiers.answers import WrittenNumber
from causal_verifiers.axioms import equivalence, fitting_dags
from causal_verifiers.premises import Independence
from causal_verifiers.queries.equivalence import (
    CountEquivalent,
    FindEquivalenceClass,
    FindEquivalentGraph,
    Implications,
    InEveryFit,
    MarkovEquivalent,
)
from causal_verifiers.queries.structure import Acyclic, Causes
from tests.support.brute_force import below, separated, subsets
from tests.support.random_graphs import all_dags, chain, random_graph

FOUR = CausalGraph(nodes=list("ABCD"))


def statements(names):
    pairs = combinations(sorted(names), 2)
    return [Independence(x, y, tuple(sorted(z))) for x, y in pairs for z in subsets(set(names) - {x, y})]


@cache
def model(graph):
    return tuple(it for it in statements(graph.observed) if separated(graph, it.x, it.y, it.given))


@cache
def classes():
    found = defaultdict(list)
    for dag in all_dags(4):
        found[model(dag)].append(dag)
    return found


def from_json(data):
    return CausalGraph(data["edges"], nodes=data["nodes"])


def accepts(solution, given):
    return solution.problem.query.accepts(solution.problem, solution.outcome.answer, given)


def test_the_class_its_size_and_another_member_of_every_small_dag():
    assert len(classes()) == 185
    strangers = random.Random(0).sample(list(all_dags(4)), 5)
    for stated, members in classes().items():
        pattern = CausalGraph([edge for dag in members for edge in dag.edges], nodes=FOUR.nodes)
        from_statements = Problem(FOUR, FindEquivalenceClass(), independences=stated, all_independences=True)
        assert solve(from_statements).outcome.answer == pattern
        for dag in members:
            assert solve(Problem(dag, FindEquivalenceClass())).outcome.answer == pattern
            assert solve(Problem(dag, CountEquivalent())).answer == len(members)
            found = solve(Problem(dag, FindEquivalentGraph()))
            others = set(members) - {dag}
            assert found.outcome.answer in (others or {"none"})
            assert all(accepts(found, given) == (given in others) for given in members + strangers)


def test_larger_classes_against_every_order_of_the_variables():
    rng = random.Random(1)
    for _ in range(15):
        dag = random_graph(rng, 5, density=0.7, bidirected=0)
        oriented = {
            CausalGraph([sorted(edge, key=order.index) for edge in dag.edges], nodes=dag.nodes)
            for order in permutations(dag.nodes)
        }
        members = {it for it in oriented if all(separated(it, s.x, s.y, s.given) for s in model(dag))}
        blank = CausalGraph(nodes=dag.nodes)
        assert set(fitting_dags.fitting_dags(blank, model(dag), complete=True)) == members
        assert solve(Problem(dag, CountEquivalent())).answer == len(members)


def test_counting_agrees_with_listing_on_chordal_graphs():
    rng = random.Random(2)
    for _ in range(60):
        cliques, edges = [["A"]], []
        for name in "BCDEFGH":
            parents = rng.choice(cliques[-2:])[-rng.randint(1, 3) :]
            edges += [(parent, name) for parent in parents]
            cliques.append([*parents, name])
        dag = CausalGraph(edges)
        assert solve(Problem(dag, CountEquivalent())).answer == len(set(equivalence.equivalent_dags(dag)))


def test_large_classes_are_counted_exactly():
    assert solve(Problem(chain(5000), CountEquivalent())).answer == 5000
    solution = solve(Problem(CausalGraph(combinations("ABCDEFGHIJKLMNOPQRST", 2)), CountEquivalent()))
    assert accepts(solution, WrittenNumber(Fraction(factorial(20))))
    assert not accepts(solution, WrittenNumber(Fraction(factorial(20) + 1)))


@pytest.mark.parametrize("hidden", [0, 0.2])
def test_equivalence_and_its_certificate(hidden):
    rng = random.Random(3)
    answers = set()
    for _ in range(300):
        first = random_graph(rng, 5 if hidden else 4, density=0.5, bidirected=hidden, latent=hidden)
        order = rng.sample(first.nodes, len(first.nodes))
        edges = [sorted(edge, key=order.index) for edge in first.edges if rng.random() < 0.95]
        second = CausalGraph(edges, nodes=order, bidirected=first.bidirected, latent=first.latent)
        solution = solve(Problem(first, MarkovEquivalent(second)))
        answers.add(solution.answer)
        assert (solution.answer == "yes") == (model(first) == model(second))
        proof = solution.certificate
        if solution.answer == "no":
            holds = [separated(graph, proof["x"], proof["y"], proof["given"]) for graph in (first, second)]
            assert holds == [proof["holds_in"] == "first", proof["holds_in"] == "second"]
    assert answers == {"yes", "no"}


def test_implications_are_true_minimal_and_cover_every_separable_pair():
    rng = random.Random(4)
    for _ in range(100):
        graph = random_graph(rng, 5, latent=0.15)
        solution = solve(Problem(graph, Implications()))
        rows, true = solution.answer, [[it.x, it.y, *it.given] for it in model(graph)]
        assert {tuple(row[:2]) for row in rows} == {tuple(row[:2]) for row in true}
        for x, y, *given in rows:
            assert [z for z in subsets(given) if separated(graph, x, y, z)] == [frozenset(given)]
        assert accepts(solution, [[y, x, *given] for x, y, *given in true])
        assert accepts(solution, "none") == accepts(solution, rows[1:]) == (not rows)
        for false in [*map(list, graph.edges), ["A", "Q"], ["A"], ["A", "A"], ["A", "B", "A"]]:
            assert not accepts(solution, [*rows, false])


def test_claims_under_partial_and_complete_lists():
    rng = random.Random(5)
    statuses = set()
    for _ in range(400):
        complete = rng.random() < 0.5
        if complete:
            stated = tuple(
                set(rng.choice(list(classes()))) ^ set(rng.sample(statements("ABCD"), rng.randrange(2)))
            )
            fits = [dag for true, members in classes().items() if set(true) == set(stated) for dag in members]
        else:
            chosen = rng.sample(statements("ABCD"), rng.randint(2, 7))
            stated = tuple(Independence(it.y, it.x, it.given, rng.random() < 0.4) for it in chosen)
            wanted = [it.holds for it in stated]
            fits = [
                dag
                for true, dags in classes().items()
                if [it in true for it in chosen] == wanted
                for dag in dags
            ]
        truths = {"B" in below(dag, "A") for dag in fits}
        plain, hypothesis = (
            solve(
                Problem(
                    FOUR, InEveryFit(Causes("A", "B"), flag), independences=stated, all_independences=complete
                )
            )
            for flag in (False, True)
        )
        statuses.add((complete, plain.status))
        assert plain.status == ["invalid", "solved", "undetermined"][len(truths)]
        if not fits:
            assert hypothesis.status == "invalid"
            continue
        assert sorted(fitting_dags.fitting_dags(FOUR, stated, complete), key=hash) == sorted(fits, key=hash)
        assert hypothesis.answer == ("no" if False in truths else "yes")
        if len(truths) == 1:
            assert (plain.answer, plain.certificate["count"]) == (hypothesis.answer, len(fits))
        else:
            witnesses = [
                plain.certificate["holds_in"],
                plain.certificate["fails_in"],
                hypothesis.certificate["graph"],
            ]
            assert all(from_json(it) in fits for it in witnesses)
            assert ["B" in below(from_json(it), "A") for it in witnesses] == [True, False, False]
    assert len(statuses) == 6


def test_a_stated_edge_narrows_the_fits():
    known = CausalGraph([("A", "B")], nodes=list("ABC"))
    stated = (Independence("A", "C", ("B",)),)
    query = InEveryFit(Causes("B", "C"))
    assert solve(Problem(known, query, independences=stated, all_independences=True)).answer == "yes"
    assert solve(Problem(known, query, independences=stated)).status == "undetermined"


def test_with_no_statements_the_fits_are_the_class_of_the_graph():
    assert solve(Problem(CausalGraph(["AC", "BC", "CD"]), InEveryFit(Causes("A", "D")))).answer == "yes"
    assert solve(Problem(CausalGraph(["AB", "BC"]), InEveryFit(Causes("A", "C")))).status == "undetermined"


def test_a_cyclic_graph_is_not_an_equivalent_one():
    solution = solve(Problem(CausalGraph(["AB", "BC", "AC"]), FindEquivalentGraph()))
    assert not accepts(solution, CausalGraph(["AB", "BC", "CA"]))


def test_refusals(monkeypatch):
    hidden = CausalGraph(["AB"], bidirected=["AB"])
    assert "bidirected" in solve(Problem(hidden, CountEquivalent())).explanation
    partial = Problem(FOUR, FindEquivalenceClass(), independences=(Independence("A", "B"),))
    assert solve(partial).status == "undetermined"
    monkeypatch.setattr(fitting_dags, "MAX_SEARCH_STEPS", 100)
    monkeypatch.setattr(equivalence, "MAX_MEMBER_EDGES", 100)
    assert "100 steps" in solve(Problem(FOUR, InEveryFit(Acyclic()))).explanation
    assert "100 edges" in solve(Problem(chain(20), InEveryFit(Acyclic()))).explanation
