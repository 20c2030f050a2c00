import json
import random

from causal_verifiers import Problem, solve
from causal_verifiers.queries.instruments import ConditionalInstrument, FindInstruments, Instrument
from tests.support.brute_force import below, is_open, paths, separated, subsets
from tests.support.enumerated_model import graph_of
from tests.support.random_graphs import random_graph


def is_valid(graph, z, x, y, given):
    """Every open path from z to y must leave x by an edge out of it."""
    return (
        not {z, *given} & (below(graph, x) | graph.latent)
        and not separated(graph, [z], [x], given)
        and all(
            (x, "->") in zip(*path, strict=False)
            for path in paths(graph, z, y)
            if is_open(graph, path, given)
        )
    )


def test_checks_and_searches_match_brute_force():
    rng, conditional = random.Random(0), 0
    for _ in range(300):
        graph = random_graph(rng, 6, 0.35, 0.1, latent=0.05)
        order = graph.topological_order
        z, (x, y) = rng.choice(order[:3]), rng.sample(order[3:], 2)
        candidates = subsets(set(order) - {z, x, y})
        valid = [given for given in candidates if is_valid(graph, z, x, y, given)]
        problem = Problem(graph, ConditionalInstrument(z, x, y))
        found = solve(problem)
        assert frozenset(found.answer) in valid if valid else found.answer == "none"
        assert json.dumps(found.certificate)
        conditional += bool(valid and valid[0])
        for given in candidates:
            solution = solve(Problem(graph, Instrument(z, x, y, sorted(given))))
            assert (
                (solution.answer == "yes")
                == (given in valid)
                == (solution.certificate["kind"] == "instrument")
            )
            assert problem.query.accepts(problem, found.answer, sorted(given)) == (given in valid)
        every = [name for name in sorted(set(order) - {x, y}) if is_valid(graph, name, x, y, ())]
        assert solve(Problem(graph, FindInstruments(x, y))).answer == every
    assert conditional > 20


def test_an_instrument_that_needs_a_collider_opened():
    assert solve(Problem(graph_of("ZC AC AX XY", "XY"), ConditionalInstrument("Z", "X", "Y"))).answer == ["C"]


def test_any_instrument_is_accepted_and_nothing_else():
    problem = Problem(graph_of("AX BX XY XD", "XY"), FindInstruments("X", "Y", want="any"))
    answers = ["A"], ["B"], ["D"], ["B", "unknown"], [], "none"
    assert [answer for answer in answers if problem.query.accepts(problem, ["A"], answer)] == [["A"], ["B"]]
