"""Checks a question that asks for a set, in each of its wants, against the sets known to work."""

from causal_verifiers.problem import Problem
from tests.support import brute_force
from tests.support.asking import answer


def check_wants(graph, query_for, working, tried):
    """`tried` are the sets offered as answers."""
    fewest = min(map(len, working), default=0)
    right = {
        "any": working,
        "minimal": brute_force.minimal(working),
        "maximal": brute_force.maximal(working),
        "smallest": [members for members in working if len(members) == fewest],
    }
    for want, sets in right.items():
        query = query_for(want)
        found = answer(graph, query)
        assert frozenset(found) in sets if sets else found == "none", (graph, query)
        problem = Problem(graph, query)
        assert query.accepts(problem, found, "none") == (not sets)
        assert not query.accepts(problem, found, ["a stranger"])
        for members in tried:
            assert query.accepts(problem, found, sorted(members)) == (members in sets), (
                graph,
                query,
                members,
            )
    for want, sets in (("all", working), ("all_minimal", right["minimal"])):
        assert answer(graph, query_for(want)) == sorted(map(sorted, sets)), (graph, query_for(want))
