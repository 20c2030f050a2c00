import json
import random

import networkx
import pytest

from causal_agent.batch import cases, checking
from causal_agent.commands import progress

QUESTION = "A causes B. B causes C. Does A cause C?"
ROW = {"question": QUESTION, "completion": "Yes."}


def line(row):
    return row if isinstance(row, bytes) else json.dumps(row).encode()


@pytest.fixture
def source(tmp_path):
    return tmp_path / "in.jsonl"


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


@pytest.fixture
def verify(run, source, output):
    """The run, and the rows that it wrote."""

    def check(*rows, ending=b"\n"):
        source.write_bytes(ending.join(map(line, rows)))
        result = run("verify", source, "-o", output)
        return result, [json.loads(text) for text in output.read_bytes().splitlines()]

    return check


def test_verdicts_match_networkx_and_keep_their_order(verify):
    generator = random.Random(0)
    rows, expected = [], []
    for number in range(60):
        graph = networkx.DiGraph(sorted(generator.sample("PQRST", 2)) for _ in range(4))
        x, y = generator.sample(sorted(graph), 2)
        said = generator.choice([True, False])
        premises = " ".join(f"{a} causes {b}." for a, b in graph.edges)
        question = f"{premises} Does {x} cause {y}?"
        rows.append({"id": number, "question": question, "completion": "Yes." if said else "No."})
        expected.append((number, float(said == networkx.has_path(graph, x, y))))
    result, checked = verify(*rows)
    assert [(row["id"], row["reward"]) for row in checked] == expected
    assert f"Accuracy: {sum(reward for _, reward in expected) / 60:.1%} of 60 judged" in result.stdout


def test_gold_answers(verify):
    unreadable = {"question": "Is the moon made of cheese?", "completion": "No."}
    result, rows = verify(
        unreadable, unreadable | {"answer": ""}, unreadable | {"answer": "no"}, ROW | {"answer": "no"}
    )
    assert [(row["verdict"], row["basis"], row["gold_disagrees"]) for row in rows] == [
        ("unverifiable", None, False),
        ("unverifiable", None, False),
        ("correct", "gold", False),
        ("correct", "proof", True),
    ]
    assert "with no proof: 1" in result.stdout
    assert "(see gold_disagrees): 1 of 1\n  Line 4\n" in result.stdout


def test_a_problem_may_be_an_object_or_text_and_an_object_outranks_the_english(verify, run):
    problem = json.loads(run("ask", QUESTION, "--json").stdout)["problem"]
    sources = [
        {"problem": problem},
        {"problem": json.dumps(problem), "question": None},
        {"problem": QUESTION},
        {"problem": problem, "question": "Words that cannot be read."},
        {"problem": "exercise 4", "question": QUESTION},
        {"problem": None, "question": QUESTION},
    ]
    _, rows = verify(*(columns | {"completion": "Yes."} for columns in sources))
    assert [row["verdict"] for row in rows] == ["correct"] * len(sources)


def test_a_missing_or_cut_off_reply_is_no_answer(verify):
    _, rows = verify(ROW | {"completion": None}, ROW | {"completion": ""}, ROW | {"finish_reason": "length"})
    assert [row["verdict"] for row in rows] == ["no_answer"] * 3


def test_no_input_column_is_overwritten(verify):
    row = ROW | {"verdict": "mine", "result_verdict": "also mine", "Reward": 7, "note": "é\u2028\ud83d"}
    result, [checked] = verify(row)
    assert list(checked.items())[: len(row)] == list(row.items())
    assert (checked["result_result_verdict"], checked["result_reward"]) == ("correct", 1)
    assert "'result_reward'" in result.stdout


def test_files_as_windows_and_people_write_them(verify):
    shouted = {"QUESTION": QUESTION, "Completion ": "No."}
    _, rows = verify(b"\xef\xbb\xbf" + line(ROW), b"", b" \t", shouted, b"", ending=b"\r\n")
    assert [row["verdict"] for row in rows] == ["correct", "incorrect"]
    assert rows[1]["QUESTION"] == QUESTION


@pytest.mark.parametrize(
    ("bad", "advice"),
    [
        (b'{"question": "A cau', "not JSON"),
        pytest.param(b"[" * 100_000, "not JSON", id="deep"),
        (b'{"question": "caf\xe9"}', "--encoding"),
        (b"[1, 2]", "not an object"),
        ({"completion": "Yes."}, "'question'"),
        (ROW | {"question": 7}, "'question'"),
        ({"question": QUESTION, "said": "Yes."}, "Its columns are: question, said"),
        (ROW | {"completion": ["Yes.", "No."]}, "must be the text"),
        (ROW | {"Answer": "yes", "ANSWER": "no"}, "both mean 'answer'"),
    ],
)
def test_a_bad_row_gets_an_error_in_its_place(verify, bad, advice):
    result, rows = verify(ROW, b"", bad, ROW)
    assert result.exit_code == 0
    assert [row["reward"] for row in rows] == [1, None, 1]
    assert rows[1]["error"].startswith("Line 3: ")
    assert advice in rows[1]["error"]
    assert rows[1]["error"] in result.stdout


def test_a_fault_in_the_verifier_costs_one_row(verify, monkeypatch):
    monkeypatch.setattr(checking, "Judge", lambda *_, **__: 1 / 0)
    _, rows = verify(ROW, ROW)
    assert ["ZeroDivisionError" in row["error"] for row in rows] == [True, True]


@pytest.mark.parametrize("content", [b"", b"question,completion", json.dumps(ROW).encode("utf-16")])
def test_a_file_with_no_usable_row_is_a_failure(verify, content):
    result, _ = verify(content)
    assert result.exit_code == 1
    assert "no row that can be checked" in result.stderr


def test_a_repeated_question_is_solved_once(verify):
    cases.read_question.cache_clear()
    verify(*[ROW, ROW | {"question": "A causes B. Does B cause A?"}, ROW | {"answer": "yes"}] * 5)
    assert cases.read_question.cache_info().misses == 2


def test_an_output_is_replaced_only_when_asked(run, source, output):
    source.write_bytes(line(ROW))
    output.write_text("precious")
    result = run("verify", source, "-o", output)
    assert (result.exit_code, output.read_text()) == (2, "precious")
    assert "--overwrite" in result.stderr
    run("verify", source, "-o", output, "--overwrite")
    assert json.loads(output.read_text())["verdict"] == "correct"


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_the_input_is_never_replaced(run, source, output, link):
    source.write_bytes(line(ROW))
    getattr(output, link)(source)
    for name in (source, output):
        assert run("verify", source, "-o", name, "--overwrite").exit_code == 2
    assert source.read_bytes() == line(ROW)


def test_an_output_that_cannot_be_written_is_named(run, source, tmp_path):
    source.write_bytes(line(ROW))
    result = run("verify", source, "-o", tmp_path / "missing" / "out.jsonl")
    assert result.exit_code == 2
    assert "out.jsonl: No such file or directory" in result.stderr


def test_long_work_reports_progress(verify, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LOG_LINES", 0)
    result, _ = verify(ROW, ROW)
    assert result.stderr.splitlines() == ["2 rows done (100%)"]
