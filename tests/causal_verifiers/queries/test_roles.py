from causal_verifiers.queries.roles import Colliders, Confounded, HasRole, WithRole
from tests.support import brute_force
from tests.support.asking import answer, explanation, graph_of, holds
from tests.support.random_graphs import random_questions, small_questions


def roles_of(graph, name, x, y):
    def leads(start, end, avoided):
        paths = brute_force.paths(graph, start, end)
        return any(brute_force.is_directed(path) and avoided not in path[0] for path in paths)

    between = brute_force.paths(graph, x, y)
    return {
        "confounder": leads(name, x, y) and leads(name, y, x),
        "common_effect": leads(x, name, y) and leads(y, name, x),
        "mediator": any(brute_force.is_directed(path) and name in path[0] for path in between),
        "collider": any(name in brute_force.colliders(path) for path in between),
        "common_parent": {(name, x), (name, y)} <= set(graph.edges),
        "common_child": {(x, name), (y, name)} <= set(graph.edges),
    }


def test_roles_match_path_enumeration():
    for graph, (x, *_), (y, *_), _ in (*small_questions()[3:], *random_questions(12, 250)):
        roles = {name: roles_of(graph, name, x, y) for name in graph.nodes if name not in (x, y)}
        name = min(roles)
        for role, expected in roles[name].items():
            assert holds(graph, HasRole(name, role, x, y)) == expected
            assert answer(graph, WithRole(role, x, y)) == [other for other in roles if roles[other][role]]
        back_doors = filter(brute_force.is_backdoor, brute_force.paths(graph, x, y))
        assert holds(graph, Confounded(x, y)) == any(
            brute_force.is_open(graph, path, ()) for path in back_doors
        )


def test_colliders_count_bidirected_edges():
    assert answer(graph_of("A->B B<->C C->D E->D"), Colliders()) == ["B", "D"]


def test_a_hidden_common_cause_without_a_name_is_mentioned():
    assert "X <-> Y" in explanation(graph_of("X<->Y"), WithRole("confounder", "X", "Y"))
