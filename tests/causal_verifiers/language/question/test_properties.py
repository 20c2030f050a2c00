"""Seeded properties of the reader, on graphs and texts made at random."""

import json
import random
from pathlib import Path

import pytest

from causal_verifiers import CausalGraph, solve
from causal_verifiers.language.parsing.notation import first_positions
from causal_verifiers.language.question import parsed_text, reader
from causal_verifiers.language.question.sentence import grammar

NAMES = [
    "tax rate",
    "sleep",
    "price change",
    "X1",
    "oil_supply",
    "time on site",
    "COVID-19",
    "hard drive",
    "mood",
]
WORDINGS = [
    "{0} causes {1}.",
    "{1} is affected by {0}.",
    "{1} depends on {0}.",
    "{0} -> {1}.",
    "{1} ← {0};",
    "There is an edge from {0} to {1}.",
    "{0} has a direct effect on {1}.",
    "{0} is a parent of {1}.",
    "Moreover, {0} strongly raises {1}.",
    "\n- {0} leads to {1}\n",
]
CASES = Path(__file__).parents[3] / "cases" / "questions.jsonl"


def random_text(rng):
    names = rng.sample(NAMES, rng.randint(3, 7))
    edges = [(rng.choice(names[:index]), names[index]) for index in range(1, len(names))]
    edges += [(a, b) for index, a in enumerate(names) for b in names[index + 1 :] if rng.random() < 0.2]
    rng.shuffle(edges)
    x, y, given = rng.sample(names, 3)
    premises = [rng.choice(WORDINGS).format(*edge) for edge in edges]
    return CausalGraph(edges), premises, f"Are {x} and {y} independent given {given}?"


@pytest.mark.parametrize("seed", range(60))
def test_any_mix_of_wordings_reads_back_to_its_graph_in_any_order(seed):
    rng = random.Random(seed)
    graph, premises, question = random_text(rng)
    first = solve(" ".join([*premises, question]))
    rng.shuffle(premises)
    second = solve(" ".join([question, *premises]))
    assert first.problem.graph == second.problem.graph == graph
    assert first.status == "solved"
    assert first.answer == second.answer


@pytest.mark.parametrize("seed", range(60))
def test_a_garbled_premise_is_refused_by_name(seed):
    rng = random.Random(seed)
    graph, premises, question = random_text(rng)
    cause, effect = rng.choice(graph.edges)
    garbled = rng.choice(["{0} csaues {1}", "{0} {1}", "{0} causes", "causes {1}", "{0} ? > {1}"]).format(
        cause, effect
    )
    solution = solve(" ".join([*premises, f"\n{garbled}.", question]))
    assert solution.status == "unreadable"
    assert solution.certificate["sentence"].rstrip(" ?") in garbled


def test_the_shortcuts_for_plain_edges_change_no_reading(monkeypatch):
    texts = [json.loads(line)["question"] for line in CASES.read_text(encoding="utf-8").splitlines()]
    arrows = ", ".join(f"n{index} -> n{index + 1}" for index in range(12))
    words = arrows.replace("->", "causes")
    lists = [
        f"Edges: {arrows} and bidirected edges n0 <-> n5.",
        f"If {words}, and n0 causes n5 and n7.",
        f"n5 -> n4. Correction: {arrows}.",
        f"Bidirected edges: {arrows}.",
        f"n0 causes n9. {words}. Scratch that.",
        f"{arrows}. The last arrow is backwards.",
    ]
    texts += [f"{premises} Does n0 cause n12?" for premises in lists]
    with_shortcut = [(solution.status, solution.problem) for solution in map(solve, texts)]
    monkeypatch.setattr(reader, "edge_places", lambda parses: None)
    monkeypatch.setattr(parsed_text, "parse_long_list", lambda sentence: None)
    assert [(solution.status, solution.problem) for solution in map(solve, texts)] == with_shortcut


def utterance(category, rng, depth=0):
    """Random words that the grammar itself allows for a category."""
    rule = rng.choice(grammar.categories[category].rules)
    if rule.scanner or depth > 8:
        numeric = category in ("numeral", "value", "label")
        return [rng.choice(["0.3", "1", "0"] if numeric else ["X", "Y", "Z", "tar", "high Z"])]
    words, options = [], first_positions(rule.pattern)
    while True:
        position = rng.choice(options)
        words += (
            utterance(position.category, rng, depth + 1)
            if position.category
            else [rng.choice(position.words)]
        )
        options = position.following
        if position.final and (not options or rng.random() < 0.8):
            return words


@pytest.mark.parametrize("seed", range(8))
def test_whatever_the_grammar_allows_gets_a_status_and_an_explanation(seed):
    rng = random.Random(seed)
    for _ in range(60):
        said = " ".join(utterance(rng.choice(["clause", "evidence", "premise", "what_if_context"]), rng))
        asked = " ".join(utterance(rng.choice(["core", "core", "would_hold"]), rng))
        start = "Z causes X and Y. X causes Y and tar."
        for text in (f"{start} {said}. Does X cause Y?", f"{start} {asked}?"):
            solution = solve(text)
            assert solution.explanation, text


def random_formula(rng, depth=0):
    if depth == 3 or (depth and rng.random() < 0.4):
        return rng.choice(["", "", "not "]) + rng.choice(["cpu", "disk", "memory", "network"])
    inner = rng.choice([" and ", " or "]).join(random_formula(rng, depth + 1) for _ in range(2))
    return rng.choice(["({})", "({})", "not ({})"]).format(inner) if depth else inner


def test_an_equation_with_brackets_means_what_it_does_in_python():
    rng, solved = random.Random(0), 0
    for _ in range(60):
        formula = random_formula(rng)
        values = {name: rng.randrange(2) for name in ("cpu", "disk", "memory", "network") if name in formula}
        facts = ", ".join(f"{name} = {value}" for name, value in values.items())
        solution = solve(f"alert = {formula}. We observed {facts}. Is alert true?")
        if solution.status == "solved":
            solved += 1
            assert solution.answer == ("yes" if eval(formula, values) else "no"), formula
    assert solved > 25
