"""Worked solutions, preference pairs and step labels, against the verifier and its step checker."""

import pytest

from causal_verifiers import Judge
from causal_verifiers.tasks import TASKS, generate

DIALS = {"difficulty": "easy", "nodes": (4, 5)}


def false_steps(result):
    return [step.text for step in result.steps if not step.holds]


@pytest.mark.parametrize("task", TASKS)
def test_the_chosen_solution_is_right_and_sound_and_the_rejected_one_wrong(task):
    for row in generate(task, 4, format="preference", **DIALS):
        judge = Judge(row["problem"])
        chosen = judge.verify(row["chosen"], steps=True)
        assert chosen.verdict == "correct", row
        assert false_steps(chosen) == [], row
        assert judge.verify(row["rejected"]).verdict == "incorrect", row


def test_the_step_checker_finds_the_labelled_steps_false_and_no_others():
    flawed = found = 0
    for row in generate("mix", 160, format="steps", **DIALS):
        result = Judge(row["problem"]).verify("\n".join(row["completions"]), steps=True)
        false = false_steps(result)
        *earlier, last = row["labels"]
        assert all(earlier)
        assert all(not last and text in row["completions"][-1] for text in false), row
        flawed += not last
        found += not last and (bool(false) or result.verdict == "incorrect")
    assert 60 < flawed < 100
    assert found >= 0.75 * flawed


def test_conversational_rows_hold_the_same_text():
    (plain,), (chat,) = (generate("backdoor", 1, format="sft", chat=chat) for chat in (False, True))
    assert chat["prompt"] == [{"role": "user", "content": plain["prompt"].strip()}]
    assert chat["completion"] == [{"role": "assistant", "content": plain["completion"]}]


def test_a_long_working_is_written_out_in_full():
    rows = list(generate("marginal,conditional,ett,effect-sign", 24, 3, format="sft"))
    for row in rows:
        assert "certificate" not in row["completion"], row
        result = Judge(row["problem"]).verify(row["completion"], steps=True)
        assert (result.verdict, false_steps(result)) == ("correct", []), row
    assert max(row["completion"].count(" × ") for row in rows) > 30
