import pytest

from causal_verifiers.errors import Undetermined
from causal_verifiers.queries.avoiding import CausesAvoiding, MustAdjust
from tests.support import brute_force
from tests.support.asking import holds
from tests.support.random_graphs import random_questions


def test_a_path_that_avoids_some_variables_matches_path_enumeration():
    for graph, (x, *_), (y, *_), avoided in random_questions(21, 200):
        directed = filter(brute_force.is_directed, brute_force.paths(graph, x, y))
        expected = any(set(avoided).isdisjoint(nodes) for nodes, _ in directed)
        assert holds(graph, CausesAvoiding(x, y, avoided)) == expected


def test_a_variable_is_needed_just_when_every_valid_set_has_it():
    outcomes = set()
    for graph, x, y, _ in random_questions(22, 150):
        others = [name for name in graph.observed if name not in (*x, *y)]
        valid = [s for s in brute_force.subsets(others) if brute_force.valid_adjustment(graph, x, y, s)]
        for name in others:
            if valid:
                outcomes.add(needed := all(name in members for members in valid))
                assert holds(graph, MustAdjust(x, y, name)) == needed
            else:
                with pytest.raises(Undetermined):
                    holds(graph, MustAdjust(x, y, name))
    assert outcomes == {True, False}
