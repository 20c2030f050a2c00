import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from causal_verifiers import solve
from causal_verifiers.rewards import NothingVerifiable, Scorer, scoring
from causal_verifiers.schema import problem_to_json

CHAIN = "A causes B. B causes C. Does A cause C?"
COLLIDER = problem_to_json(solve("A causes B. C causes B. Does A cause C?").problem)
POETRY = "Is a sonnet longer than a haiku?"
# As it comes back from a table whose other rows ask other things.
PADDED = {
    "version": 1,
    "graph": {"edges": np.array([np.array(["A", "B"]), np.array(["C", "B"])], dtype=object), "latent": None},
    "query": {"kind": "causes", "x": "A", "y": "C", "given": None, "options": None},
    "probabilities": None,
}


@pytest.mark.parametrize("problem", [COLLIDER, json.dumps(COLLIDER), PADDED, solve(COLLIDER).problem])
@pytest.mark.parametrize("prompt", [CHAIN, POETRY, None])
def test_a_stored_problem_is_used_in_place_of_the_prompt(prompt, problem):
    assert [Scorer().score(prompt, reply, problem=problem).reward for reply in ("No.", "Yes.")] == [1, 0]


@pytest.mark.parametrize(
    "problem", [None, "", float("nan"), {}, {"graph": {"edges": None}, "query": None}, POETRY]
)
def test_without_a_stored_problem_the_prompt_is_read(problem):
    assert Scorer().score(CHAIN, "Yes.", problem=problem).reward == 1


def test_english_in_place_of_a_problem_is_read_when_there_is_no_prompt():
    assert Scorer().score(None, "Yes.", problem=CHAIN).reward == 1


@pytest.mark.parametrize("problem", ['{"graph": {"edges": [["A"', {"graph": {"edges": []}}])
def test_a_broken_problem_is_not_passed_over(problem):
    assert Scorer().score(CHAIN, "Yes.", problem=problem).reward is None


def test_gold_decides_only_what_no_proof_does():
    scorer = Scorer()
    by_gold, by_proof = scorer.score(POETRY, "Yes.", gold=True), scorer.score(CHAIN, "Yes.", gold="no")
    assert (by_gold.reward, by_gold.metrics()["judged_by_gold"]) == (1, 1)
    assert (by_proof.reward, by_proof.metrics()["gold_disagrees"]) == (1, 1)
    assert scorer.score(POETRY, "Yes.", gold="no").reward == 0


def test_unverifiable_questions_are_counted_and_reported(caplog):
    scorer = Scorer()
    scores = [scorer.score(prompt, "Yes.") for prompt in (CHAIN, POETRY, POETRY)]
    assert [score.reward for score in scores] == [1, None, None]
    assert scores[0].metrics().keys() == scores[1].metrics().keys()
    assert scorer.questions == {"proof": 1, "unverifiable": 1}
    assert len(caplog.records) == 1
    assert "1 of 2 questions so far are unverifiable" in caplog.text
    assert "sonnet" in caplog.text


def score_poems(scorer, count):
    for number in range(count):
        for _ in range(3):
            scorer.score(f"Recite poem {number}.", "Yes.")


def test_a_run_stops_at_its_32nd_distinct_unverifiable_question():
    scorer = Scorer()
    score_poems(scorer, 31)
    with pytest.raises(NothingVerifiable, match=r"first 32 questions.*Recite poem 31"):
        score_poems(scorer, 32)


def test_one_verifiable_question_or_the_option_lets_it_go_on():
    started, unstopped = Scorer(), Scorer(stop_after=0)
    started.score(CHAIN, "")
    for scorer in (started, unstopped):
        score_poems(scorer, 40)
        assert scorer.questions["unverifiable"] == 40


def test_thinking_that_the_template_opened_must_be_closed():
    replies = ("Yes.", "No?</think>Yes.")
    assert [Scorer().score(f"{CHAIN}\n<think>", reply).reward for reply in replies] == [0, 1]
    assert [Scorer(thinking_open=True).score(CHAIN, reply).reward for reply in replies] == [0, 1]


def test_steps_rank_sound_over_bare_over_flawed_reasoning():
    replies = (
        "There is a path A -> B -> C. Answer: yes",
        "Answer: yes",
        "C causes A. Answer: yes",
        "Answer: no",
    )
    sound, bare, flawed, wrong = (Scorer(steps=True).score(CHAIN, reply).reward for reply in replies)
    assert 1 == sound > bare > flawed > wrong == 0
    assert Scorer(steps=True).score(POETRY, "Yes.").reward is None


def test_a_group_on_many_threads_is_solved_once(monkeypatch):
    readings, read = [], scoring.read_conversation
    monkeypatch.setattr(scoring, "read_conversation", lambda turns: readings.append(turns) or read(turns))
    scorer = Scorer()
    samples = [
        (f"A causes V{n}. Does A cause V{n}?", reply) for n in range(20) for reply in ("Yes.", "No.") * 8
    ]
    with ThreadPoolExecutor(16) as threads:
        rewards = list(threads.map(lambda sample: scorer.score(*sample).reward, samples))
    assert rewards == [1, 0] * 160
    assert len(readings) == 20


def test_old_questions_are_forgotten(monkeypatch):
    monkeypatch.setattr(scoring, "REMEMBERED_QUESTIONS", 2)
    scorer = Scorer()
    for name in "BCDB":
        scorer.score(f"A causes {name}. Does A cause {name}?", "")
    assert scorer.questions["proof"] == 4


def test_a_used_scorer_pickles_with_its_options():
    scorer = Scorer(thinking_open=True)
    scorer.score(CHAIN, "")
    copy = pickle.loads(pickle.dumps(scorer))
    assert not copy.questions
    assert copy.score(CHAIN, "Yes.").reward == 0


@pytest.mark.parametrize("options", [{"steps": "false"}, {"stop_after": -1}, {"step": True}])
def test_bad_options_are_refused(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        Scorer(**options)


def test_the_adapters_load_no_trainer():
    imports = ", ".join(f"causal_verifiers.rewards.{name}" for name in ("trl", "verl", "openrlhf"))
    check = "assert not {'torch', 'trl', 'verl', 'openrlhf', 'pydantic', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", f"import sys, {imports}; {check}"], check=True)
