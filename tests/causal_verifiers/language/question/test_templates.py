"""The shortcut for generated questions has to find what the whole reader finds, or nothing."""

import json
import random
import string
from pathlib import Path

import pytest

from causal_verifiers import solve
from causal_verifiers.language.question.reader import read_and_find
from causal_verifiers.language.question.templates import read_by_template

CASES = Path(__file__).parents[3] / "cases"
NAMES = [
    list(string.ascii_uppercase),
    [*"abdikxy", "K", "X", "A"],
    [f"X{number}" for number in range(95, 105)],
    ["a", "I", "it", "no", "or", "we", "is", "4", "22", "k2Z", "Ab", "ab", "Ur", "0w"],
    ["Ur", "Lq", "oq", "ab", "xy", "kn4", "z", "7"],
]
PREMISES = ["{} causes {}"] * 3 + ["{} -> {}", "{}->{}", "{} is caused by {}", "{} <-> {}", "{} may cause {}"]
QUESTIONS = [
    "Does {} cause {}?",
    "Are {} and {} d-separated given {{{}, {}}}?",
    "Are {} and {} dependent? Answer yes or no.",
    "Is {{{}}} a valid adjustment set for the effect of {} on {}?",
    "List the parents of {}.",
    "Are {} and {} independent given all other variables?",
    "Is {} a confounder of {} and {}?",
    "Does {} depend on {}?",
    "Are {} and {} the parents of {}?",
    "It also causes {}. Does {} cause {}?",
    "{} is unobserved. Can I identify the effect of {} on {}?",
    "{} and {} are independent. Does {} cause {}?",
]


def agrees(text):
    """Whether the shortcut took the text. It fails the test if the reader finds anything else."""
    problem = read_by_template(text)
    if problem:
        whole = read_and_find(text)[0]
        assert (problem, problem.graph.edges) == (whole, whole and whole.graph.edges), text
    return bool(problem)


def test_generated_questions_are_read_as_the_reader_reads_them():
    rng, taken = random.Random(0), 0
    for _ in range(500):
        names, premise = rng.sample(rng.choice(NAMES), 5), rng.choice(PREMISES)
        stop = rng.choice([". ", ". ", ".\n", "\n", "; "])
        premises = [premise.format(names[rng.randrange(end)], names[end]) for end in range(1, 5)]
        question = rng.choice(QUESTIONS).format(*rng.sample(names, 4))
        # With no stop after a name such as "or", the reader gives up where the shortcut need not.
        has_words = any(name.islower() and name[1:] for name in names)
        taken += agrees(stop.join(premises) + rng.choice([stop, stop, stop if has_words else " "]) + question)
    assert taken > 50


def test_peoples_wordings_are_read_as_the_reader_reads_them():
    files = (CASES / name for name in ("questions.jsonl", "wordings.jsonl"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    assert sum(agrees(json.loads(line)["question"]) for line in lines) > 10


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("k2Z causes or. or causes 4. Does k2Z cause 4?", "yes"),
        ("k2Z causes I. 4 causes I Are k2Z and 4 d-separated given {I}?", "no"),
        ("A causes k. K causes C. Does A cause C?", "yes"),
        ("A causes k. K causes C. Does A cause K?", "no"),
        ("B is caused by A; C is caused by B; Does C cause A?", "no"),
        ("X1 -> X2\nX2 -> X3\nList the ancestors of X3.", ["X1", "X2"]),
    ],
)
def test_the_shortcut_is_taken(text, answer):
    assert agrees(text)
    assert solve(text).answer == answer


@pytest.mark.parametrize(
    "text",
    [
        "A causes B. B causes C. Are A and C independent given all other variables?",
        "A causes B. B causes C. A and C are independent. Does A cause C?",
        "A causes B. B causes C. Sorry, that is wrong. Does A cause C?",
        "A causes B. B causes C. Does A cause D?",
        "A causes B. B causes C. Does A cause 7aZ?",
        "A causes B. B causes C cells. Does A cause B?",
        "k2Z causes B\nand causes C\nDoes k2Z cause C?",
    ],
)
def test_anything_more_is_left_to_the_reader(text):
    assert read_by_template(text) is None
