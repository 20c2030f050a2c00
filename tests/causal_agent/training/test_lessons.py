import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

from causal_agent.training.lessons import SYLLABUS, lessons
from causal_agent.training.walks import FOUND, worked_steps
from causal_verifiers import CausalGraph, Problem, verify
from causal_verifiers.queries.adjustment import ValidAdjustment
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Causes
from tests.support import brute_force
from tests.support.random_graphs import random_graph


def test_a_search_finds_its_goal_exactly_when_brute_force_does():
    rng, outcomes = Random(0), Counter()
    for _ in range(1500):
        graph = random_graph(rng, rng.randint(4, 7), bidirected=0)
        x, y, *others = rng.sample(list(graph.nodes), len(graph.nodes))
        z = tuple(others[: rng.randint(0, 3)])
        for query, is_found in [
            (Causes(x, y), y in brute_force.below(graph, x)),
            (DSeparated(x, y, z), not brute_force.separated(graph, [x], [y], z)),
            (
                ValidAdjustment(x, y, z, "backdoor"),
                not brute_force.valid_adjustment(graph, [x], [y], z, "backdoor"),
            ),
        ]:
            steps = worked_steps(rng, Problem(graph, query))
            assert steps.endswith(FOUND) == is_found, (graph.edges, query, steps)
            for a, arrow, b in re.findall(r"(\w+) (=>|->|<-) (?=(\w+))", steps):
                assert ((b, a) if arrow == "<-" else (a, b)) in graph.edges
            outcomes[query.kind, is_found] += 1
    assert len(outcomes) == 6 and min(outcomes.values()) > 100


def test_a_given_descendant_opens_a_collider():
    problem = Problem(CausalGraph([("A", "C"), ("B", "C"), ("C", "D")]), DSeparated("A", "B", ("D",)))
    assert worked_steps(Random(0), problem) == " Open paths from A -> C -> D <- C <- B, found."


@pytest.mark.parametrize("steps", [True, False])
@pytest.mark.parametrize("task", SYLLABUS)
def test_lessons_are_small_balanced_and_right(task, steps):
    verdicts, answers, sizes = Counter(), Counter(), set()
    for question, reply in islice(lessons([task], steps, Random(1)), 200):
        edges = set(re.findall(r"(\w+) causes (\w+)", question))
        degrees = Counter(name for edge in edges for name in edge)
        sizes.add(len(degrees))
        if task == "transitivity":
            assert len(edges) == len(degrees) - 1 and max(degrees.values()) <= 2
        assert reply.startswith(" Answer:") != steps
        verdicts[verify(question, reply).verdict] += 1
        answers[reply.split()[-1]] += 1
    assert sizes == {3, 4, 5, 6}
    assert answers == {"yes": 100, "no": 100}
    # The verifier refuses a few random names, such as two that differ only in case.
    assert set(verdicts) <= {"correct", "unverifiable"} and verdicts["correct"] > 180


def test_d_separation_is_also_asked_of_the_two_ends_of_an_edge():
    replies = []
    for question, reply in islice(lessons(["d-separation"], True, Random(2)), 200):
        x, y = re.search(r"Are (\w+) and (\w+)", question).groups()
        if {(x, y), (y, x)} & set(re.findall(r"(\w+) causes (\w+)", question)):
            replies.append(reply)
            assert re.fullmatch(f" Open paths from {x} (->|<-) {y}, found. Answer: no", reply)
    assert 10 < len(replies) < 50
