"""The shortcut for generated questions has to find what the whole reader finds, or nothing."""

import json
import random
import string
from pathlib import Path

import pytest

from causal_verifiers import Solution, solve
from causal_verifiers.language.question.reader import read_and_find
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.templates import read_by_template

CASES = Path(__file__).parents[3] / "cases"
SHORT_WORDS = sorted(word for word in grammar.vocabulary() if len(word) <= 3 and word.isalnum())
ODD = ["or", "no", "it", "It", "IT", "I", "i", "A", "a", "we", "is", "Is", "not", "and", "the", "yes", "do"]
NAMES = [
    list(string.ascii_uppercase),
    [*"abdikxyp", *"KXAIPE"],
    [f"X{number}" for number in range(95, 105)],
    ["X1", "x1", "X01", "X10", "X100", "x100", "X", "x", "Y1"],
    ["0", "1", "2", "4", "22", "007", "100", "A", "B"],
    [*ODD, "B", "C", "x"],
    [*ODD, "4", "22", "k2Z", "0w", "aB", "Ab", "ab", "AB"],
    [*SHORT_WORDS, *map(str.capitalize, SHORT_WORDS), *["k2Z", "0w", "aB", "9Qx"] * 20],
    ["Ur", "ur", "Lq", "oq", "ab", "xy", "kn4", "z", "7", "flu", "Flu", "fly", "tar", "tars", "age", "aeg"],
]
PREMISES = [
    *["{} causes {}"] * 8,
    *("{} -> {}", "{}->{}", "{} <- {}", "{} → {}", "{} is caused by {}", "{} affects {}", "{} prevents {}"),
    *("{} directly causes {}", "{} leads to {}", "{} is a parent of {}", "{} <-> {}", "{} may cause {}"),
]
QUESTIONS = [
    *["Does {} cause {}?", "Are {} and {} d-separated given {{{}, {}}}?"] * 3,
    "does {} cause {}",
    "Are {} and {} d-separated?",
    "Are {} and {} independent given {}?",
    "Are {} and {} dependent? Answer yes or no.",
    "Is {{{}}} a valid adjustment set for the effect of {} on {}?",
    "List the parents of {}.",
    "Are {} and {} independent given all other variables?",
    "Is {} a confounder of {} and {}?",
    "Is {} a direct cause of {}?",
    "Does {} depend on {}?",
    "Are {} and {} the parents of {}?",
    "Is there a cycle?",
    "Can I identify the effect of {} on {}?",
    "Would {} occur if not {}?",
    "Which of these is a cause of {}? A. {} B. {}",
    "It also causes {}. Does {} cause {}?",
    "{} is unobserved. Can I identify the effect of {} on {}?",
    "{} and {} are independent. Does {} cause {}?",
]


def summary(solution):
    graph = solution.problem and solution.problem.graph
    return solution.problem, graph and graph.edges, solution.status, solution.answer


def agrees(text):
    """Whether the shortcut took the text. It fails the test if the reader finds anything else."""
    if read_by_template(text) is None:
        return False
    assert summary(solve(text)) == summary(Solution(*read_and_find(text))), text
    return True


def generated(rng):
    """Mostly a tree. Sometimes it has a loop or a repeated edge, or the question names a stranger."""
    names, premise = rng.sample(rng.choice(NAMES), 6), rng.choice(PREMISES)
    edges = [(names[rng.randrange(end)], names[end]) for end in range(1, rng.randint(2, 5))]
    named = names[: len(edges) + 1]
    if rng.random() < 0.2:
        edges.insert(rng.randrange(len(edges) + 1), rng.choices(named, k=2))
    asked = rng.sample(named, len(named)) + names[len(named) :]
    if rng.random() < 0.15:
        asked[rng.randrange(2)] = rng.choice([asked[0], asked[0].swapcase(), asked[1].lower(), names[-1]])
    stop = rng.choice([". "] * 4 + [".\n", "\n", "; "])
    premises = stop.join(premise.format(*edge) for edge in edges)
    return premises + rng.choice([stop, stop, stop, " "]) + rng.choice(QUESTIONS).format(*asked)


def test_generated_questions_are_read_as_the_reader_reads_them():
    rng = random.Random(0)
    assert sum(agrees(generated(rng)) for _ in range(1500)) > 300


def test_peoples_wordings_are_read_as_the_reader_reads_them():
    files = (CASES / name for name in ("questions.jsonl", "wordings.jsonl"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    assert sum(agrees(json.loads(line)["question"]) for line in lines) > 10


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("k2Z causes or. or causes 4. Does k2Z cause 4?", "yes"),
        ("k2Z causes I. 4 causes I Are k2Z and 4 d-separated given {I}?", "no"),
        ("I causes 4. 4 causes 0w. I causes or Does 0w cause or?", "no"),
        ("It causes aB. aB causes is. It causes AB Does aB cause AB?", "no"),
        ("ur->xy. Lq->ur Does ur cause Lq?", "no"),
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
