"""The adapters' protocols, without the trainers. tests/trainers has those."""

import json
import pickle
import random

import numpy as np
import pytest

from causal_verifiers.rewards import NothingVerifiable, openrlhf, trl
from causal_verifiers.rewards.verl import compute_score
from causal_verifiers.tasks import generate

CHAIN = "A causes B. B causes C. Does A cause C?"
POETRY = "Is a sonnet longer than a haiku?"
RENDERED = (
    "<|im_start|>user\nX causes Y. Does X cause Y?<|im_end|>\n<|im_start|>assistant\nAnswer: yes<|im_end|>\n"
    f"<|im_start|>user\n{CHAIN}<|im_end|>\n<|im_start|>assistant\n"
)


def said(content, role="assistant", **fields):
    return {"role": role, "content": content, **fields}


def test_trl_plain_rows_and_logs():
    logs = {}
    rewards = trl.causal_reward(
        prompts=[CHAIN, CHAIN, POETRY, POETRY],
        completions=["Yes.", "Hmm.", "Yes.", "Yes."],
        completion_ids=[[1]] * 4,
        trainer_state=None,
        log_metric=logs.__setitem__,
        log_extra=logs.__setitem__,
        answer=[None, None, "", "yes"],
    )
    assert rewards == [1, 0, None, 1]
    assert logs["causal/unverifiable"] == 0.25
    assert logs["verdict"] == ["correct", "no_answer", "unverifiable", "correct"]


@pytest.mark.parametrize(
    ("completion", "reward"),
    [
        ([said("Yes.")], 1),
        ([said("Yes.", reasoning_content="Answer: no")], 1),
        ([said("", thinking="Answer: yes")], 0),
        ([said(None)], 0),
        ([said("No."), said("No.", "tool"), said("Yes.")], 1),
        ([said(""), said("Yes.", "tool")], 0),
        ([], 0),
    ],
)
def test_trl_conversations(completion, reward):
    assert trl.causal_reward(prompts=[[said(CHAIN, "user")]], completions=[completion]) == [reward]


def test_trl_thinking_that_was_parsed_out_is_closed():
    completions = [
        [said("Yes.", reasoning_content="Well.")],
        [said("Yes.", reasoning_content="")],
        [said("Yes.")],
    ]
    assert trl.CausalReward(thinking_open=True)([CHAIN] * 3, completions) == [1, 1, 0]


def test_trl_options_survive_pickling():
    reward = pickle.loads(pickle.dumps(trl.CausalReward(question_column="q", eos_token_id=2)))
    assert reward.__name__ == "causal_reward"
    assert reward([POETRY] * 2, ["Yes."] * 2, [[5, 2], [5, 6]], q=[CHAIN] * 2) == [1, 0]
    with pytest.raises(ValueError, match="question_column is 'q'"):
        reward([CHAIN], ["Yes."])


def test_verl_always_gives_the_same_numeric_keys():
    infos = [{"question": CHAIN}, {"problem": CHAIN}, {"question": POETRY}, {"index": 0}, None]
    results = [
        compute_score(data_source="x", solution_str="Yes.", ground_truth=None, extra_info=it) for it in infos
    ]
    assert [(it["score"], it["unverifiable"]) for it in results] == [(1, 0)] * 2 + [(0, 1)] * 3
    assert all(it.keys() == results[0].keys() and set(map(type, it.values())) == {float} for it in results)
    assert compute_score("x", "Yes.", None, infos[0], thinking_open=True)["score"] == 0


def test_verl_stops_a_run_whose_rows_hold_no_question():
    with pytest.raises(NothingVerifiable, match="extra_info"):
        for index in range(7):
            compute_score("x", "Yes.", None, {"index": index}, stop_after=7)


def test_every_task_pays_its_own_answer_through_every_adapter():
    for row in generate("mix", 60, format="trl"):
        reply, prompt = f"Answer: {row['answer']}", row["prompt"]
        assert trl.causal_reward([prompt] * 2, [reply, ""], problem=[row["problem"]] * 2) == [1, 0], row
        assert compute_score("x", reply, row["answer"], row)["score"] == 1, row
        for label in (row["problem"], None):
            assert openrlhf.reward_func([prompt + reply], [prompt], [label])["rewards"] == 1, row


def test_openrlhf_gives_numbers_for_one_sample_and_lists_for_several():
    one = openrlhf.reward_func([f"{POETRY} Yes."], [POETRY], [""])
    assert (one["rewards"], one["scores"], one["extra_logs"]["unverifiable"]) == (0, 0, 1)
    several = openrlhf.reward_func([f"{POETRY} Yes."] * 2, [POETRY] * 2, ["yes", "no"])
    assert (several["rewards"], several["extra_logs"]["judged_by_gold"]) == ([1, 0], [1, 1])


def test_openrlhf_never_scores_the_prompt_wherever_it_is_cut():
    rng = random.Random(0)
    for cut in range(len(RENDERED) - 12):
        kept = RENDERED[cut:]
        for seen in (kept, kept.replace("|>", "|> "), f"\ufffd{kept}"):
            reply, reward = rng.choice([("Yes.<|im_end|>", 1), ("No.", 0), ("", 0), ("Hmm.", 0)])
            result = openrlhf.reward_func([seen + reply], [RENDERED], [None])
            assert (result["rewards"], result["extra_logs"]["unverifiable"]) == (reward, 0), seen
            assert openrlhf.reply_in(seen + reply, RENDERED) == reply


def test_openrlhf_finds_the_reply_after_padding_and_normalisation():
    assert openrlhf.reply_in("<pad><s> Café? Yes.", "Cafe\u0301?") == "Yes."


def test_openrlhf_does_not_guess_where_the_reply_starts():
    reward = openrlhf.CausalReward(stop_after=2)
    result = reward(["Something else. Answer: yes"], [RENDERED], ["yes"])
    assert (result["rewards"], result["extra_logs"]["unverifiable"]) == (0, 1)
    with pytest.raises(NothingVerifiable, match="end of its prompt"):
        reward(["Something else. Answer: yes"], [CHAIN], ["yes"])


@pytest.mark.parametrize("held_as", [str, json.loads])
def test_a_label_may_hold_the_stored_problem(held_as):
    for row in generate("backdoor", 4):
        label, right = held_as(row["problem"]), row["answer"]
        for reply in ("yes", "no"):
            score = compute_score("any", reply, label)
            assert (score["score"], score["judged_by_gold"]) == (reply == right, 0)
            assert trl.causal_reward([POETRY], [reply], answer=[label]) == [reply == right]


def test_trl_takes_token_ids_as_arrays():
    reward = trl.CausalReward(eos_token_id=np.int64(2))
    assert reward([CHAIN] * 2, ["Yes."] * 2, np.array([[7, 2], [7, 7]])) == [1, 0]


def test_verl_names_extra_info_that_is_no_mapping():
    with pytest.raises(TypeError, match="extra_info must be a mapping"):
        compute_score("any", "Yes.", "yes", json.dumps({"question": CHAIN}))
