import json
import random

from causal_verifiers import Problem, solve
from causal_verifiers.quantities.formula import probability
from causal_verifiers.quantities.identification import front_door_formula
from causal_verifiers.queries.front_door import FindFrontDoor, FrontDoor
from tests.support.brute_force import (
    is_backdoor,
    is_directed,
    is_open,
    maximal,
    minimal,
    proper_paths,
    subsets,
)
from tests.support.enumerated_model import EnumeratedModel, graph_of
from tests.support.random_graphs import layered, random_graph


def meets_criterion(graph, x, y, mediators):
    def open_back_door(sources, ends, given):
        return any(is_backdoor(p) and is_open(graph, p, given) for p in proper_paths(graph, sources, ends))

    return (
        not mediators & graph.latent
        and all(mediators & set(path[0]) for path in proper_paths(graph, x, y) if is_directed(path))
        and not open_back_door(x, mediators, ())
        and not open_back_door(mediators, y, x)
    )


def test_checks_and_searches_match_brute_force():
    rng, real_doors = random.Random(0), 0
    for _ in range(200):
        graph = random_graph(rng, 6, 0.35, 0.08, latent=0.05)
        order = graph.topological_order
        x, y = rng.sample(order[:3], rng.choice([1, 1, 2])), order[-1:]
        candidates = subsets(set(order) - {*x, *y})
        valid = [members for members in candidates if meets_criterion(graph, x, y, members)]
        for members in candidates:
            solution = solve(Problem(graph, FrontDoor(x, y, sorted(members))))
            assert (solution.answer == "yes") == (members in valid), (graph, x, y, members)
        for want, right in ("any", valid), ("minimal", minimal(valid)), ("maximal", maximal(valid)):
            problem = Problem(graph, FindFrontDoor(x, y, want))
            solution = solve(problem)
            assert frozenset(solution.answer) in right if valid else solution.answer == "none"
            assert json.dumps(solution.certificate)
            assert [
                m for m in candidates if problem.query.accepts(problem, solution.answer, sorted(m))
            ] == right
        for want, right in ("all", valid), ("all_minimal", minimal(valid)):
            assert solve(Problem(graph, FindFrontDoor(x, y, want))).answer == sorted(map(sorted, right))
        if valid and valid[0]:
            real_doors += 1
            formula = front_door_formula(x, y, valid[-1])
            assert EnumeratedModel.random(graph, 0).gap(formula, probability(y, do=x), [*x, *y]) < 1e-12
    assert real_doors > 5


def test_one_of_two_parallel_mediators_is_not_enough():
    solution = solve(Problem(graph_of("XA XB AY BY", "XY"), FrontDoor("X", "Y", "A")))
    assert (solution.answer, solution.certificate["path"]) == ("no", "X -> B -> Y")


def test_a_graph_with_very_many_paths():
    assert len(solve(Problem(layered(40), FindFrontDoor("start", "end", "minimal"))).answer) == 2
