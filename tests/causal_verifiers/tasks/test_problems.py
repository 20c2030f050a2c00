"""Generated problems: their labels, wording, balance, seeds and splits."""

import json
import os
import subprocess
import sys
from collections import Counter
from itertools import cycle, islice, pairwise, product

import networkx as nx
import pytest

from causal_verifiers import solve, verify
from causal_verifiers.schema import problem_from_json
from causal_verifiers.tasks import TASKS, examples, generate
from causal_verifiers.tasks.names import THEMES
from tests.support.task_oracle import is_right


def problems(*arguments, **dials):
    return [(row, problem_from_json(row["problem"])) for row in generate(*arguments, **dials)]


@pytest.mark.parametrize("task", TASKS)
def test_labels_agree_with_brute_force(task):
    small = {"nodes": (4, 5)} if task.startswith(("discovery", "markov")) else {}
    found = problems(task, 8 if small else 16, 1, **small) + problems(task, 12, 2, difficulty="easy")
    for row, problem in found:
        assert is_right(problem, row["answer"]), row
    if TASKS[task].is_yes_no:
        assert 2 * sum(row["answer"] == "yes" for row, _ in found) == len(found)


@pytest.mark.parametrize("task", TASKS)
def test_every_question_reads_back_to_its_problem(task):
    settings = product(("letters", "random", "plausible", "anti-commonsense"), ("plain", "arrows", "varied"))
    orders = cycle(("shuffled", "forward", "reversed", "shuffled"))
    for seed, (names, wording) in enumerate(settings):
        dials = {"names": names, "wording": wording, "order": next(orders), "nodes": (4, 5)}
        for row, problem in problems(task, 2, seed, format="trl", difficulty="easy", **dials):
            assert solve(row["question"]).problem == problem, row["question"]
        solution = solve(row["prompt"])
        assert solution.problem == problem, row["prompt"]
        result = verify(solution, f"Answer: {row['answer']}", row["answer"])
        assert (result.verdict, result.gold_disagrees) == ("correct", False), row


@pytest.mark.parametrize(
    "dials",
    [
        {"difficulty": "hard"},
        {"shape": "chain", "nodes": 14, "order": "reversed", "names": "random"},
        {"shape": "tree", "nodes": 9, "names": "plausible", "wording": "varied"},
        {"branching": 2, "nodes": 8, "wording": "arrows"},
        {"nodes": 60, "names": "random", "difficulty": "easy"},
    ],
)
def test_other_shapes_and_sizes_read_back(dials):
    for row in generate("transitivity,d-separation,backdoor", 6, **dials):
        solution = solve(row["question"])
        assert (solution.problem, solution.answer) == (problem_from_json(row["problem"]), row["answer"])


@pytest.mark.parametrize(("order", "step"), [("forward", 1), ("reversed", -1)])
def test_a_chain_without_flips_is_written_along_its_length(order, step):
    dials = {"shape": "chain", "flips": 0, "nodes": (3, 6), "order": order, "difficulty": "easy"}
    found = problems("transitivity", 60, **dials)
    assert {len(problem.graph.nodes) for _, problem in found} == {3, 4, 5, 6}
    for _, problem in found:
        assert all(first[1] == second[0] for first, second in pairwise(problem.graph.edges[::step]))


@pytest.mark.parametrize(("names", "forwards"), [("plausible", True), ("anti-commonsense", False)])
def test_words_follow_or_defy_their_theme(names, forwards):
    place = {word: index for theme in THEMES for index, word in enumerate(theme)}
    for row, problem in problems("transitivity", 150, names=names, difficulty="easy", nodes=6):
        assert {place[a] < place[b] for a, b in problem.graph.edges} == {forwards}
        assert solve(row["question"]).problem == problem


@pytest.mark.parametrize("task", ["transitivity", "d-separation", "backdoor"])
def test_both_labels_have_the_same_shallow_cues(task):
    cues = {"yes": Counter(), "no": Counter()}
    for row in generate(task, 400):
        problem = json.loads(row["problem"])
        edges, query = problem["graph"]["edges"], problem["query"]
        ends = query["x"][0], query["y"][0]
        degrees = [min(3, sum(edge[side] == end for edge in edges)) for end in ends for side in (0, 1)]
        size = len(query.get("given", query.get("adjust", ())))
        cues[row["answer"]][len(edges), size, list(ends) in edges, *degrees] += 1
    assert cues["yes"] == cues["no"]
    assert len(cues["yes"]) > 20


def test_rows_depend_only_on_the_arguments():
    code = "from causal_verifiers.tasks import generate; print(list(generate('mix', 70, 3, split='test', "
    code += "format='preference', difficulty='easy', nodes=(4, 5))))"
    runs = [
        subprocess.Popen([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": salt}, stdout=-1)
        for salt in "12"
    ]
    first, second = (run.communicate()[0] for run in runs)
    assert first == second
    assert first.count(b"'rejected'") == 70


def test_neighbouring_seeds_share_nothing():
    first, second = ({row["question"] for row in generate("transitivity", 300, seed)} for seed in (0, 1))
    assert len(first | second) == 600


@pytest.mark.parametrize("task", ["transitivity", "backdoor,paths,kinship"])
def test_start_resumes_the_endless_stream(task, monkeypatch):
    monkeypatch.setattr(examples, "BLOCK", 8)
    rows = list(islice(generate(task), 60))
    for start in (5, 8, 31):
        assert list(generate(task, 60 - start, start=start)) == rows[start:]


def test_a_tiny_size_repeats_its_few_problems_under_new_names():
    rows = list(generate("transitivity", 200, nodes=2, difficulty="easy"))
    assert Counter(row["answer"] for row in rows) == {"yes": 100, "no": 100}
    assert len({row["question"] for row in rows}) > 150


def as_marked_graph(problem):
    marked = nx.MultiDiGraph()
    marked.add_nodes_from(problem.graph.nodes, role="")
    marked.add_edges_from(problem.graph.edges)
    query = getattr(problem.query, "claim", problem.query)
    for name in query.variables():
        marked.nodes[name]["role"] = "end" if name in (*query.x, *query.y) else "other"
    for index, it in enumerate(problem.independences):
        marked.add_node(index, role="independence")
        marked.add_edges_from([(index, it.x), (index, it.y), *((name, index) for name in it.given)])
    for pair in problem.graph.bidirected:
        marked.add_node(pair, role="hidden")
        marked.add_edges_from((pair, end) for end in pair)
    return marked


@pytest.mark.parametrize("task", ["transitivity,kinship", "d-separation", "identifiability", "discovery"])
def test_the_splits_share_no_problem_up_to_renaming(task):
    def overlap(*splits):
        first, second = (
            [
                as_marked_graph(problem)
                for _, problem in problems(task, 50, seed, nodes=4, difficulty="easy", split=split)
                if problem.query.kind != "includes"
            ]
            for seed, split in enumerate(splits)
        )
        return any(nx.is_isomorphic(a, b, node_match=dict.__eq__) for a, b in product(first, second))

    assert overlap("all", "all")
    assert not overlap("train", "test")


@pytest.mark.parametrize(
    ("task", "settings", "message"),
    [
        ("transitive", {}, "Choose from: transitivity"),
        ("transitivity", {"shape": "ring"}, "shape cannot be 'ring'"),
        ("transitivity", {"nodes": (6, 3)}, "rising range"),
        ("transitivity", {"nodes": 30}, 'Set names to "random"'),
        ("transitivity", {"flips": 2}, "from 0 to 1"),
        ("transitivity", {"n": -1}, "negative"),
        ("transitivity", {"chat": True}, "chat goes with"),
        ("ate", {"nodes": 9}, "at most 6 nodes"),
        ("transitivity", {"nodes": 3}, 'difficulty to "easy"'),
    ],
)
def test_bad_settings_are_refused_before_any_row_is_asked_for(task, settings, message):
    with pytest.raises(ValueError, match=message):
        generate(task, **settings)


@pytest.mark.parametrize("task", TASKS)
def test_the_smallest_size_gives_rows_or_a_reason(task, monkeypatch):
    monkeypatch.setattr(examples, "PATIENCE", 30)
    try:
        assert len(list(generate(task, 2, nodes=2, difficulty="easy"))) == 2
    except ValueError as error:
        assert "No balanced" in str(error)


@pytest.mark.parametrize("dials", [{"names": "plausible"}, {"order": "forward", "split": "test"}])
def test_discovery_is_balanced_where_the_order_shows(dials):
    found = problems("discovery", 8, **dials)
    assert Counter(row["answer"] for row, _ in found) == {"yes": 4, "no": 4}
    assert all(is_right(problem, row["answer"]) for row, problem in found)


def test_a_setting_whose_matches_are_rare_is_not_refused():
    [(row, problem)] = problems("do-calculus", 1, names="plausible", split="test")
    assert is_right(problem, row["answer"])
