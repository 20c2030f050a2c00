import json
import random
import time
from pathlib import Path

import pytest

from causal_verifiers import Judge, Problem, verify
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.steps import checking
from tests.support import brute_force
from tests.support.random_graphs import random_graph

CASES = Path(__file__).parents[2] / "cases"
TRACES = [
    json.loads(line)
    for name in ("traces.jsonl", "more_traces.jsonl", "varied_traces.jsonl")
    for line in (CASES / name).read_text(encoding="utf-8").splitlines()
]
NOT_FOUND = ["t2-064"]  # "no descendants to worry about" may mean none that is conditioned on
CHAIN = "A causes B. B causes C. C causes D. Does A cause D?"


@pytest.mark.parametrize("row", TRACES, ids=lambda row: row["id"])
def test_finds_the_first_false_step(row):
    result = verify(row["question"], row["completion"], steps=True)
    found, wanted = result.first_false_step, row["first_false_step"]
    if wanted is None:
        assert found is None
    elif row["id"] not in NOT_FOUND:
        assert found.text in wanted or wanted in found.text
    for step in result.steps:
        assert step.text in row["completion"]
        assert step.explanation
        assert json.dumps(step.certificate)


def test_claims_agree_with_brute_force():
    rng = random.Random(0)
    for _ in range(60):
        graph = random_graph(rng, 5, bidirected=0)
        judge = Judge(Problem(graph, DSeparated(("A",), ("B",))))
        x, y, z = rng.sample(graph.nodes, 3)
        below = brute_force.below(graph, x) - {x}
        separated = brute_force.separated(graph, (x,), (y,), {z})
        claims = {
            f"There is an arrow from {x} to {y}.": (x, y) in graph.edges,
            f"{x} → {y} ← {z}.": {(x, y), (z, y)} <= set(graph.edges),
            f"{y} is not a descendant of {x}.": y not in below,
            f"{x} has no children.": not below,
            f"The descendants of {x} are {y} and {z}.": below == {y, z},
            f"${x} \\perp {y} \\mid {z}$": separated,
            f"Given {z}, {x} and {y} are dependent.": not separated,
        }
        for text, holds in claims.items():
            assert [step.holds for step in judge.verify(text, steps=True).steps] == [holds], (text, graph)


@pytest.mark.parametrize(
    "reasoning",
    [
        "D causes A. Sorry, I misread that.",
        "D → A. Wait, let me look again. There is no edge from D to A.",
        "C causes B. So C is a parent of B. Actually, B causes C.",
        "0.3 + 0.4 = 0.8. Hmm, no: 0.3 + 0.4 = 0.7.",
    ],
)
def test_a_corrected_slip_is_no_error(reasoning):
    assert verify(CHAIN, f"{reasoning} Yes.", steps=True).first_false_step is None


@pytest.mark.parametrize("after", ["Wait.", "Hmm, that takes some thought.", "Actually, B causes C."])
def test_a_second_thought_that_mends_nothing_forgives_nothing(after):
    assert verify(CHAIN, f"D causes A. {after} Yes.", steps=True).first_false_step.text == "D causes A."


def test_steps_are_checked_only_on_request():
    result = verify(CHAIN, "D causes A. Yes.")
    assert result.steps == ()
    assert "steps" not in result.to_json()
    with pytest.raises(ValueError, match="steps=True"):
        _ = result.step_reward


def test_json_form():
    fields = verify(CHAIN, "A causes B. D causes A. Yes.", steps=True).to_json()
    assert fields["steps"] == [
        {"text": "A causes B.", "holds": True},
        {"text": "D causes A.", "holds": False},
    ]
    assert fields["first_false_step"]["certificate"]
    assert (fields["reward"], fields["step_reward"]) == (1, 0.25)


def test_an_unreadable_question_still_has_its_arithmetic_checked():
    result = verify("Blorp the zibble?", "B causes A. 2 × 0.3 = 0.9. Yes.", steps=True)
    assert [(step.text, step.holds) for step in result.steps] == [("2 × 0.3 = 0.9.", False)]
    assert result.step_reward is None


@pytest.mark.parametrize(
    "unit",
    [
        "A → B, ",
        "A causes B and ",
        "(",
        "1 + ",
        "1 = ",
        "P(",
        '"',
        "it is blocked. ",
        "| A | B |\n",
        "D → A.\n",
        "\\frac{",
    ],
)
def test_long_replies_take_bounded_work(unit):
    judge = Judge(CHAIN)
    line = unit * (1400 // len(unit)) + "\n"
    started = time.process_time()
    judge.verify(line * 5, steps=True)
    judge.verify(unit * 2_000, steps=True)
    assert time.process_time() - started < 30  # a guard against a hang, not a benchmark


def test_a_reply_past_a_limit_is_never_paid_in_full(monkeypatch):
    sound = "A → B → C → D is a directed path.\n"
    assert verify(CHAIN, f"{sound}Yes.", steps=True).step_reward == 1
    assert verify(CHAIN, f"{sound}{'la ' * 600}D causes A.\nYes.", steps=True).step_reward == 0.5
    monkeypatch.setattr(checking, "MAX_CHARACTERS", 50)
    assert verify(CHAIN, f"{sound}{'la ' * 20}\nD causes A.\nYes.", steps=True).step_reward == 0.5


def test_scrambled_reasoning_never_raises():
    rng = random.Random(0)
    for row in TRACES:
        words = [word for other in (row, rng.choice(TRACES)) for word in other["completion"].split(" ")]
        text = " ".join(word for word in words if rng.random() < 0.8)
        assert all(step.text in text for step in verify(row["question"], text, steps=True).steps)
