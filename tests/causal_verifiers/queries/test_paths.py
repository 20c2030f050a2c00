from functools import partial

import pytest

from causal_verifiers.errors import Invalid
from causal_verifiers.graph.path import Path
from causal_verifiers.queries.composite import Count, Exists
from causal_verifiers.queries.paths import FindBlockingSet, FindPath, IsPath, PathBlocked, Paths, RoleOnPath
from tests.support import brute_force
from tests.support.asking import accepts, answer, find, graph_of, holds
from tests.support.random_graphs import chain, layered, random_questions, small_questions
from tests.support.set_questions import check_wants

FORK = Path(("A", "C", "B"), ("<-", "->"))


def by_kind(graph, x, y, given):
    every = brute_force.paths(graph, x, y)
    unblocked = [path for path in every if brute_force.is_open(graph, path, given)]
    kinds = {
        "any": every,
        "directed": filter(brute_force.is_directed, every),
        "backdoor": filter(brute_force.is_backdoor, every),
        "open": unblocked,
        "blocked": set(every) - set(unblocked),
        "open_backdoor": filter(brute_force.is_backdoor, unblocked),
    }
    return {which: {Path(*path) for path in paths} for which, paths in kinds.items()}


def test_paths_match_enumeration():
    for graph, (x, *_), (y, *_), rest in (*small_questions(), *random_questions(8, 250)):
        given = rest[::2]
        kinds = by_kind(graph, x, y, given)
        for which, expected in kinds.items():
            listing = answer(graph, Paths(x, y, which, given))
            assert set(listing) == expected
            assert find(graph, Count(Paths(x, y, which, given))).answer == len(expected)
            for want, extreme in (("shortest", min), ("longest", max)) if expected else ():
                path = find(graph, FindPath(x, y, which, given, want)).answer
                assert path in expected
                assert len(path.nodes) == extreme(len(other.nodes) for other in expected)
            for path in sorted(kinds["any"], key=str)[:1]:
                assert holds(graph, IsPath(path, x, y, which, given)) == (path in expected)


def test_blocking_sets_match_a_search_of_every_subset():
    for graph, (x, *_), (y, *_), _ in random_questions(9, 150, sizes=(5, 6)):
        for path in brute_force.paths(graph, x, y)[1:3]:
            tried = brute_force.subsets(set(graph.nodes) - {x, y})
            blocking = [z for z in tried if not brute_force.is_open(graph, path, z)]
            working = [z for z in blocking if not z & graph.latent]
            check_wants(graph, partial(FindBlockingSet, Path(*path)), working, tried)
            assert holds(graph, PathBlocked(Path(*path), tried[3])) == (tried[3] in blocking)


def test_a_path_may_be_written_from_either_end_but_must_be_in_the_graph():
    graph = graph_of("C->A C->B")
    assert accepts(graph, FindPath("A", "B", "backdoor"), FORK.reversed())
    assert accepts(graph, Paths("A", "B"), [FORK.reversed()])
    assert accepts(graph, Paths("A", "B", "directed"), "none")
    assert not accepts(graph, Paths("A", "B"), "none")
    assert not accepts(graph, FindPath("A", "B"), Path(("A", "stranger", "B"), ("<-", "->")))
    assert not holds(graph_of("A->C C->B"), IsPath(FORK, "A", "B"))
    with pytest.raises(Invalid, match="no edge A <- C"):
        find(graph_of("A->C C->B"), PathBlocked(FORK))


@pytest.mark.parametrize(("name", "role"), [("B", "fork"), ("C", "chain"), ("D", "collider"), ("A", None)])
def test_roles_on_a_path(name, role):
    graph, path = graph_of("B->A B->C C->D D<->E"), Path(tuple("ABCDE"), ("<-", "->", "->", "<->"))
    for asked in ("fork", "chain", "collider"):
        assert holds(graph, RoleOnPath(name, asked, path)) == (asked == role)


def test_directed_paths_are_defined_on_cycles():
    graph = graph_of("A->B B->C C->A C->D A->C")
    assert answer(graph, Count(Paths("A", "D", "directed"))) == 2
    assert str(answer(graph, FindPath("A", "D", "directed", want="longest"))) == "A -> B -> C -> D"


def test_many_paths_are_counted_and_found_but_not_listed():
    graph = layered(30)
    assert answer(graph, Count(Paths("start", "end", "directed"))) == 2**30
    assert holds(graph, Exists(Paths("start", "end", "open")))
    assert not holds(graph, Exists(Paths("start", "end", "backdoor")))
    assert len(answer(graph, Paths("a0", "b0", "open"))) == 1
    with pytest.raises(Invalid, match="limit"):
        find(graph, Paths("start", "end", "directed"))


def test_a_long_path_needs_no_recursion():
    assert len(find(chain(20_000), Paths("v0", "v19999")).answer[0].nodes) == 20_000
