import json
import pickle
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from causal_verifiers import CausalGraph, Judge, Problem, solve, verify
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.queries.adjustment import FindAdjustment
from causal_verifiers.queries.structure import Causes

CASES = Path(__file__).parents[1] / "cases"
CHAIN = "A causes B. B causes C. Does A cause C?"
FORK = Problem(CausalGraph([("Z", "X"), ("Z", "W"), ("W", "Y"), ("X", "Y")]), FindAdjustment("X", "Y"))
UNDETERMINED = "X causes Y. P(Y=1 | X=1) = 0.6. What is the average treatment effect of X on Y?"
UNREADABLE = "Twas brillig, and the slithy toves did gyre. "


def cases(*names):
    lines = [line for name in names for line in (CASES / f"{name}.jsonl").read_text("utf-8").splitlines()]
    return [pytest.param(row, id=row["id"]) for row in map(json.loads, lines)]


@pytest.mark.parametrize("row", cases("replies"))
def test_replies(row):
    assert verify(row["question"], row["completion"]).given == row["reads"]


@pytest.mark.parametrize("row", cases("answers", "pitfalls"))
def test_verdicts(row):
    assert verify(row["question"], row["completion"]).verdict == row["verdict"]


@pytest.mark.parametrize(
    ("completion", "verdict", "reward"),
    [
        ("Yes", "correct", 1),
        ("No", "incorrect", 0),
        ("Cannot be determined.", "incorrect", 0),
        ("Hm", "no_answer", 0),
    ],
)
def test_rewards(completion, verdict, reward):
    result = verify(CHAIN, completion)
    assert (result.verdict, result.reward, result.basis, result.expected) == (verdict, reward, "proof", "yes")


@pytest.mark.parametrize(
    ("completion", "verdict"),
    [("It cannot be determined.", "correct"), ("0.6", "incorrect"), ("I don't know.", "no_answer")],
)
def test_undetermined_question(completion, verdict):
    assert verify(UNDETERMINED, completion).verdict == verdict


def test_thinking_and_length():
    assert verify(CHAIN, "so yes", thinking_open=True).verdict == "no_answer"
    assert verify(CHAIN, "so no</think>Yes", thinking_open=True).verdict == "correct"
    assert verify(CHAIN, "Answer: yes", cut_off=True).verdict == "no_answer"


@pytest.mark.parametrize("gold", [None, "", "  ", float("nan"), {}])
def test_an_empty_label_is_no_gold(gold):
    result = verify(UNREADABLE + "Did they?", "Yes", gold)
    assert (result.verdict, result.reward, result.basis) == ("unverifiable", None, None)
    assert not verify(CHAIN, "Yes", gold).gold_disagrees


@pytest.mark.parametrize(
    ("asks", "golds", "right", "wrong"),
    [
        ("Did they?", ["yes", "Yes.", True, np.True_, 1, 1.0, "TRUE", "\\boxed{Yes}", ["yes"]], "Yes", "No"),
        ("Did they?", ["no", False, 0, "0", {"answer": "no"}], "Answer: no", "Answer: yes"),
        ("What is it?", [0.25, "25%", "1/4", Fraction(1, 4), np.float32(0.25)], "It is 0.25.", "0.3"),
        ("What is it?", [0.26], "0.2617", "0.3"),
        ("How many?", [1, "1"], "Answer: 1", "Answer: 2"),
        ("Which?\nA. one\nB. two", ["B", "(B)", "B."], "Answer: B", "Answer: A"),
        (
            "Which set?",
            [["Z", "W"], {"W", "Z"}, "{'Z', 'W'}", "Z, W", np.array(["Z", "W"])],
            "{W, Z}",
            "{Z, W, Q}",
        ),
        ("Which set?", [[], set(), "set()", "{}"], "The empty set.", "{Z}"),
        ("Find one set.", [[["Z"], ["W"]], "[{'Z'}, {'W'}]"], "{W}", "{Q}"),
        ("Find all sets.", [[["Z"], ["W"]]], "{W} and {Z}", "{W}"),
        ("Find a path.", ["X<-Z->Y"], "Y <- Z -> X", "X -> Y"),
        ("Find all paths.", [["X->Y", "X<-Z->Y"]], "X <- Z -> Y, X -> Y", "X -> Y"),
        (
            "Find another graph.",
            ["A->B, B->C", CausalGraph([("A", "B"), ("B", "C")])],
            "A -> B -> C",
            "A <- B -> C",
        ),
        ("Give a formula.", ["P(y | x)"], "Answer: P(y|x)", "Answer: P(y)"),
    ],
)
def test_gold_decides_an_unreadable_question(asks, golds, right, wrong):
    for gold in golds:
        judge = Judge(UNREADABLE + asks, gold)
        assert (judge.verify(right).verdict, judge.verify(wrong).verdict) == ("correct", "incorrect"), gold
        assert judge.verify(right).basis == "gold"


def test_gold_decides_an_invalid_question():
    problem = Problem(CausalGraph([("X", "Y"), ("Y", "X")]), FindAdjustment("X", "Y"))
    assert verify(problem, "{}").verdict == "unverifiable"
    assert verify(problem, "{}", []).verdict == "correct"


def test_proof_beats_gold():
    result = verify(CHAIN, "Yes", "no")
    assert (result.verdict, result.basis, result.gold_disagrees) == ("correct", "proof", True)
    assert "gold label disagrees" in result.explanation
    assert not verify(CHAIN, "No", True).gold_disagrees
    assert not verify(FORK, "{Z}", ["W"]).gold_disagrees
    assert verify(FORK, "{Z}", []).gold_disagrees
    assert verify(UNDETERMINED, "0.2", 0.2).gold_disagrees


def test_explanation_says_what_was_given_and_why_it_fails():
    explanation = verify(FORK, "{}").explanation
    assert explanation.startswith("The reply answers {}, which is incorrect.")
    assert "X <- Z -> W -> Y" in explanation


def test_result_is_json():
    fields = json.loads(json.dumps(verify(FORK, "Adjust for W.").to_json()))
    assert (fields["verdict"], fields["given"]) == ("correct", ["W"])
    assert pickle.loads(pickle.dumps(verify))(CHAIN, "Yes").reward == 1


def test_a_solved_question_keeps_its_text():
    judge = Judge(solve(CHAIN), text=CHAIN)
    assert [judge.verify(reply).verdict for reply in ("A causes C.", CHAIN)] == ["correct", "no_answer"]


def test_a_completion_must_be_text():
    with pytest.raises(TypeError, match="must be text"):
        verify(CHAIN, None)


def test_no_completion_is_paid_whichever_answer_is_true():
    judges = [
        Judge(Problem(CausalGraph(edges, nodes=["A", "C"]), Causes("A", "C")), text="Does A cause C?")
        for edges in ([("A", "C")], [])
    ]
    pieces = [
        "yes",
        "no",
        "\\boxed{yes}",
        "<answer>no</answer>",
        "Answer:",
        "A causes C",
        "not",
        "or",
        ".",
        "\n",
    ]
    generator = random.Random(0)
    paid = [
        sum(judge.verify(completion).reward for judge in judges)
        for completion in (
            " ".join(generator.choices(pieces, k=generator.randint(1, 6))) for _ in range(1500)
        )
    ]
    assert set(paid) == {0, 1}


def test_an_answer_too_large_to_check_is_unverifiable_only_on_a_large_graph(monkeypatch):
    def past_the_limit(*arguments, **options):
        raise PastLimit("Too large to check.")

    monkeypatch.setattr("causal_verifiers.queries.identification.find_counter_model", past_the_limit)
    question = "Z causes X and Y. X causes Y. Give an expression for P(Y | do(X))."
    more = " ".join(f"Y causes W{index}." for index in range(12))
    assert verify(question, "Answer: P(Y | X)").verdict == "incorrect"
    result = verify(f"{more} {question}", "Answer: P(Y | X)")
    assert (result.verdict, result.reward) == ("unverifiable", None)
    assert "Too large to check." in result.explanation


def test_latex_commands_side_by_side_stay_apart():
    question = "X causes Y. P(Y=1|X=1) = 0.75. P(Y=1|X=0) = 0.5. What is the ATE of X on Y?"
    assert verify(question, r"\boxed{\text{ATE}\approx\frac{1}{4}}").verdict == "correct"


def test_a_variable_called_i_can_stand_in_quotation_marks():
    assert verify("I -> E -> O. List all chains.", "[('I', 'E', 'O')]").verdict == "correct"
