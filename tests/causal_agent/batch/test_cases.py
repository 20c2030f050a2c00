import json
from pathlib import Path

import pytest

from tests.support.batch_rows import QUESTION, write_rows

REVERSED = "A causes B. B causes C. Does C cause A?"


def chat(*turns):
    return [{"role": role, "content": content} for role, content in zip(turns[::2], turns[1::2], strict=True)]


@pytest.mark.parametrize(
    "row",
    [
        {"Prompt": QUESTION, "RESPONSE": "Yes", "Label": "no"},
        {"input": QUESTION, "Model Output": "Yes", "ground-truth": False},
        {
            "instruction": "A causes B. B causes C.",
            "input": "Does A cause C?",
            "output": True,
            "target": "no",
        },
        {"messages": chat("system", "You are a helpful assistant.", "user", QUESTION, "assistant", "Yes")},
        {
            "messages": chat(
                "system", "A causes B. B causes C.", "user", "Does A cause C?", "assistant", "Yes"
            )
        },
        {"messages": chat("user", REVERSED, "assistant", "No", "user", QUESTION, "assistant", "Yes")},
        {"messages": json.dumps(chat("user", [{"type": "text", "text": QUESTION}], "assistant", "Yes"))},
        {"messages": repr(chat("user", QUESTION, "assistant", "It's so. Answer: yes"))},
        {"prompt": repr(chat("user", QUESTION)), "completion": repr(chat("assistant", "Yes"))},
        {"conversations": [{"from": "human", "value": QUESTION}, {"from": "gpt", "value": "Yes"}]},
        {"prompt": chat("user", QUESTION), "completion": chat("assistant", "Yes")},
        {"prompt": chat("user", QUESTION), "output": ["Yes"], "reward_model": {"ground_truth": "no"}},
        {"prompt": f"<|im_start|>user\n{QUESTION}<|im_end|>\n<|im_start|>assistant\n", "output": "Yes"},
        {"prompt": QUESTION, "response": {"choices": [{"message": {"content": "Yes"}}]}},
        chat(
            "user",
            QUESTION,
            "assistant",
            [{"type": "thinking", "text": "No"}, {"type": "text", "text": "Yes"}],
        ),
    ],
)
def test_the_usual_shapes_of_a_row(check, row):
    _, [checked] = check([row])
    has_label = any(word in json.dumps(row) for word in ("Label", "ground", "target"))
    assert (checked["verdict"], checked["given"], checked["gold_disagrees"]) == ("correct", "yes", has_label)


def test_thinking_that_the_prompt_opened_is_no_answer(check):
    prompt = f"<|im_start|>user\n{QUESTION}<|im_end|>\n<|im_start|>assistant\n<think>\n"
    _, rows = check([{"prompt": prompt, "output": said} for said in ("Yes", "No?</think>Yes")])
    assert [row["verdict"] for row in rows] == ["no_answer", "correct"]


def test_flags_name_other_columns(check):
    row = {"doc": {"text": QUESTION}, "question": REVERSED, "Answer": "Yes", "key": "no", "by": "m"}
    flags = "--question-column doc.text --completion-column answer --gold-column KEY --model-column by"
    result, [checked] = check([row], *flags.split())
    assert (checked["verdict"], checked["gold_disagrees"]) == ("correct", True)
    assert "question from 'doc.text', completion from 'Answer', gold from 'key'" in result.stdout


def test_a_mistyped_column_is_never_passed_over_in_silence(check):
    row = {"question": QUESTION, "response": "Yes", "label": "no"}
    result, [checked] = check([row], "--completion-column", "respnse")
    assert (result.exit_code, "no column 'respnse'" in checked["error"]) == (1, True)
    for option in ("--gold-column", "--model-column"):
        result, [checked] = check([row], option, "lable")
        assert checked["verdict"] == "correct"
        assert f"lack the column named by {option}: 1" in result.stdout


def test_the_summary_says_why_a_row_has_no_proof(check):
    result, _ = check([{"question": "Zorp blick. Does A cause B?", "response": "Yes"}])
    assert 'First row with no proof: Line 1: Could not read "Zorp blick' in result.stdout


def test_labels_are_audited_without_completions(check):
    labels = {"a": "yes", "b": "no", "c": None, "d": 1, "e": 0}
    rows = [{"id": name, "question": QUESTION, "label": label} for name, label in labels.items()]
    result, checked = check([*rows, {"id": "f", "question": "Is it nice?", "label": "no"}])
    assert [row["id"] for row in checked if row["gold_disagrees"]] == ["b", "e"]
    assert {(row["verdict"], row["reward"]) for row in checked} == {(None, None)}
    assert "2 of 4\n  b, e\n" in result.stdout
    assert (result.exit_code, "Accuracy" in result.stdout) == (0, False)


def response(name, content, finish_reason="stop"):
    body = {"model": "m", "choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}
    return {
        "id": "batch_req",
        "custom_id": name,
        "response": {"status_code": 200, "body": body},
        "error": None,
    }


def test_batch_output_is_joined_to_its_input_by_id(check):
    bodies = {name: {"messages": chat("user", QUESTION)} for name in ("yes", "cut", "failed", "lost")}
    bodies["no"] = {"prompt": REVERSED}
    write_rows(Path("requests.jsonl"), [{"custom_id": name, "body": body} for name, body in bodies.items()])
    failed = {"custom_id": "failed", "response": None, "error": {"message": "Expired."}}
    responses = [response("no", "No"), failed, response("cut", "Yes", "length"), response("yes", "Yes")]
    _, rows = check([*responses, response("stray", "Yes")], "--requests", "requests.jsonl")
    assert [(row["custom_id"], row["verdict"], row.get("result_error")) for row in rows] == [
        ("no", "correct", None),
        ("failed", "unverifiable", "Line 2: The batch request failed: Expired."),
        ("cut", "no_answer", None),
        ("yes", "correct", None),
        ("stray", "unverifiable", 'Line 5: No request has the custom_id "stray".'),
        ("lost", "unverifiable", 'Request "lost": The batch request failed: it has no response'),
    ]
    assert rows[0]["request"] == bodies["no"]
    assert "--requests" in check(responses)[0].stdout


def test_requests_with_one_id_are_refused(check):
    write_rows(Path("requests.jsonl"), [{"custom_id": "a", "body": {"prompt": QUESTION}}] * 2)
    assert "repeats the custom_id" in check([response("a", "Yes")], "--requests", "requests.jsonl")[0].stderr


def test_lm_eval_samples_count_once_however_many_filters(check):
    prompt = f"Question: {REVERSED}\nAnswer: no\n\nQuestion: {QUESTION}\nAnswer:"
    sample = {
        "doc_id": 0,
        "target": "yes",
        "arguments": {"gen_args_0": {"arg_0": prompt}},
        "resps": [[" Yes"]],
    }
    result, rows = check([sample | {"filter": name} for name in ("strict", "flexible")])
    assert [(row["verdict"], row["basis"]) for row in rows] == [("correct", "proof")] * 2
    assert "100.0% of 1 judged" in result.stdout


def test_lm_eval_multiple_choice_takes_the_likeliest_choice(check):
    arguments = {
        f"gen_args_{n}": {"arg_0": QUESTION, "arg_1": text} for n, text in enumerate([" yes", " no"])
    }
    sample = {"target": "0", "arguments": arguments, "resps": [[["-10.5", "False"]], [["-9.5", "True"]]]}
    _, [row] = check([sample])
    assert (row["verdict"], row["given"], row["gold_disagrees"]) == ("incorrect", "no", False)


def test_thinking_that_a_chat_message_opened_is_no_answer(check):
    prompt = chat("user", QUESTION, "assistant", "<think>\n")
    _, rows = check([{"prompt": prompt, "output": said} for said in ("Yes", "No?</think>Yes")])
    assert [row["verdict"] for row in rows] == ["no_answer", "correct"]


@pytest.mark.parametrize(
    ("rest", "expected"), [("Actually, B does not cause C.", "no"), (float("nan"), "yes")]
)
def test_an_instruction_keeps_its_input_in_any_letter_case(check, rest, expected):
    _, [row] = check([{"Instruction": QUESTION, "INPUT": rest, "Output": "Yes"}])
    assert row["expected"] == expected
