import csv
import json
import subprocess
import sys

import pytest

from causal_agent import extras
from causal_agent.commonsense import files
from tests.support.chat_server import fails, says

ROW = {
    "id": 7,
    "premise": "The town flooded.",
    "ask": "cause",
    "choices": ["The sun shone.", "A storm came."],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "known.csv").write_text("Cause,Effect\nstorms,floods\nsun,drought\n")
    write([ROW])
    return tmp_path


CEQ = ("--method", "ceq", "--pairs", "known.csv")


def write(rows):
    with open("in.jsonl", "w") as file:
        file.writelines(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows)


def written():
    with open("out.jsonl") as file:
        return list(map(json.loads, file))


def test_each_row_comes_back_with_a_choice_or_a_reason(run, folder):
    effect = {"premise": "The sun shone.", "ask": " Effect", "choices": ["Drought.", "Floods.", "Frogs."]}
    faults = {
        "not JSON": "{oops",
        "has no ask": {"premise": "x", "choices": ["a", "b"]},
        '"cause" or "effect"': ROW | {"ask": "why"},
        "2 to 26 choices": ROW | {"choices": ["one"]},
        "must be a list": ROW | {"choices": "one or two"},
        "Choice 1 must be": ROW | {"choices": ["one", 2]},
        "The limit is 1,000": ROW | {"premise": "word " * 300},
        "not UTF-8": ROW | {"premise": "cut \ud83d"},
    }
    write([ROW, *faults.values(), effect, ROW | {"premise": "Zebras."}])
    result = run("judge", "in.jsonl", "-o", "out.jsonl", *CEQ)
    first, *bad, second, undecided = written()
    assert (result.exit_code, "not proofs" in result.output) == (0, True)
    assert (ROW | {"choice": 1, "estimated_by": "ceq"}).items() <= first.items()
    assert (second["choice"], len(second["strengths"]), undecided["choice"]) == (0, 3, None)
    for reason, row in zip(faults, bad, strict=True):
        assert (row["choice"], reason in row["error"]) == (None, True)
    assert sorted(it.name for it in folder.iterdir()) == ["in.jsonl", "known.csv", "out.jsonl"]


@pytest.mark.parametrize(
    "text",
    [
        "premise,ask,choice1,choice2,choice\nFloods.,cause,Sun.,Storm.,mine\n",
        "Premise,Ask,Choice 1,Choice 2,choice\nFloods.,cause,Sun.,Storm.,mine\n",
        "premise,ask,choices,choice\nFloods.,cause,\"['Sun.', 'Storm.']\",mine\n",
        'premise,ask,choices,choice\nFloods.,cause,"[""Sun."", ""Storm.""]",mine\n',
    ],
)
def test_a_spreadsheet_keeps_its_own_columns(run, folder, text):
    (folder / "in.csv").write_text(text)
    assert run("judge", "in.csv", "-o", "out.csv", *CEQ).exit_code == 0
    [row] = csv.DictReader((folder / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["choice"], row["result_choice"]) == ("mine", "1")


def test_two_events_get_an_estimate_that_says_it_is_one(run):
    assert "not a proof" in run("judge", "Floods.", "A storm.", *CEQ).output
    report = json.loads(run("judge", "Floods.", "A storm.", "--json", *CEQ).output)
    assert (report["status"], report["direction"], report["strength"]) == ("estimate", "b->a", 0)


def test_the_measures_from_probabilities(run):
    assert json.loads(run("judge", "--probabilities", 0.5, 1, 0.5, "--json").output) == {
        "suppes": 0.25,
        "eells": 0.5,
        "good": "inf",
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Give two events"),
        (("in.jsonl",), "Give two events"),
        (("", "b"), "The first event must be"),
        (("a", "b", "--method", "ceq"), "--pairs FILE"),
        (("a", "b", "--pairs", "known.csv"), "--method ceq"),
        (("a", "b", "--method", "ceq", "--pairs", "in.jsonl"), "The cause in row 1"),
        (("a", "b", "--base-url", "x"), "--model NAME"),
        (("a", "b", "--probabilities", 0.5, 0.5, 0.5), "takes no events"),
        (("--probabilities", 0.5, 2, 0.5), "from 0 to 1"),
        (("absent.jsonl", "-o", "out.jsonl"), "absent.jsonl: No such file"),
        (("in.jsonl", "-o", "known.csv"), "--overwrite"),
        (("in.jsonl", "-o", "in.jsonl", "--overwrite"), "would replace in.jsonl"),
        (("in.jsonl", "-o", "absent/out.jsonl"), "Make its folder first"),
        (("in.jsonl", "-o", "known.csv", "--overwrite", *CEQ), "would replace known.csv"),
        (("known.csv", "-o", "out.jsonl"), "'premise'"),
    ],
)
def test_bad_usage_is_explained(run, arguments, message):
    result = run("judge", *arguments)
    assert (result.exit_code, message in result.output) == (2, True), result.output


def test_a_file_with_no_usable_row_fails_before_any_model_is_loaded(run):
    write([{"question": "Why?"}])
    assert run("judge", "in.jsonl", "-o", "out.jsonl").exit_code == 1


@pytest.mark.parametrize("method", ["readout", "cesar", "rock"])
def test_a_missing_extra_is_named(run, folder, monkeypatch, method):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    result = run("judge", "in.jsonl", "-o", "out.jsonl", "--method", method)
    assert (result.exit_code, "--extra commonsense" in result.output) == (2, True)
    assert not (folder / "out.jsonl").exists()


def test_the_command_line_and_the_tools_load_no_model_library():
    code = "import sys, causal_agent.commands, causal_agent.tools; print({'torch'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        (says("A is tempting.\n**Answer:** B"), 1),
        (says("<think>Answer: B</think>The answer is (A)."), 0),
        (says("B. A storm came."), 1),
        (says("A storm came."), 1),
        (says("Answer: A or B"), None),
        (says("Answer: C"), None),
        (says("Answer: A", "length"), None),
        (says("<think>Perhaps the answer is A"), None),
    ],
)
def test_a_chat_models_choice_is_read_or_left_null(run, server, reply, choice):
    server.script = [reply]
    run("judge", "in.jsonl", "-o", "out.jsonl", "--model", "m", "--base-url", server.url)
    assert written() == [ROW | {"choice": choice, "estimated_by": "m"}]
    assert "plausible cause of that?\nA. The sun shone.\nB. A storm came." in server.requests[0].messages[0]


def test_a_chat_models_rating_is_read_or_refused(run, server):
    arguments = ("judge", "Rain.", "Mud.", "--json", "--model", "m", "--base-url", server.url)
    server.script = [says("Often.\nAnswer: 80/100")]
    report = json.loads(run(*arguments).output)
    assert (report["strength"], report["direction"]) == (0.8, None)
    for text in ("Answer: 40 to 60", "Answer: 150", "Answer: -5", ""):
        server.script = [says(text)]
        assert "gave no rating" in run(*arguments).output


def test_rows_done_before_a_model_fails_are_kept(run, server, monkeypatch):
    monkeypatch.setattr(files, "ROWS_PER_CHUNK", 1)
    write([ROW, ROW])
    server.script = [says("B"), fails(400, "no more")]
    result = run("judge", "in.jsonl", "-o", "out.jsonl", "--model", "m", "--base-url", server.url)
    assert (result.exit_code, "only the first 1 rows" in result.output) == (3, True)
    assert [row["choice"] for row in written()] == [1]


def test_a_file_in_another_encoding(run, folder):
    (folder / "in.csv").write_text("premise,ask,choice1,choice2\nCafé floods.,cause,Sun.,Storm.", "cp1252")
    assert run("judge", "in.csv", "-o", "out.jsonl", "--encoding", "cp1252", *CEQ).exit_code == 0
    assert json.loads((folder / "out.jsonl").read_bytes())["premise"] == "Café floods."
