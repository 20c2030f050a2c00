import json
import subprocess
import sys

import pytest

from causal_verifiers import solve

QUESTION = "A causes B. B causes C. Does A cause C?"
CYCLE = "A causes B. B causes C. C causes A. Are A and C d-separated given B?"


def test_the_answer_comes_with_its_reason_and_its_reading(run):
    result = run("ask", QUESTION)
    assert result.exit_code == 0
    assert result.stdout.startswith(f"Answer: yes\n\nWhy:\n  {solve(QUESTION).explanation}\n")
    assert "Question as read:\n  Does A cause C?" in result.stdout
    assert result.stdout.endswith("Graph as read:\n  A -> B\n  B -> C\n")


def test_the_json_problem_can_be_asked_again_on_standard_input(run):
    report = json.loads(run("ask", QUESTION, "--json").stdout)
    assert list(report) == ["status", "answer", "explanation", "certificate", "assumptions", "problem"]
    assert (report["status"], report["answer"]) == ("solved", "yes")
    saved = json.dumps(report["problem"], indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    assert json.loads(run("ask", "-", "--json", stdin=saved).stdout) == report


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("Is the moon made of cheese?", "unreadable"),
        (CYCLE, "invalid"),
        ('{"graph": 3}', "invalid"),
        ('{"graph": ', "invalid"),
        ("{}", "invalid"),
    ],
)
def test_a_refusal_is_printed_in_full(run, question, status):
    as_json, as_text = run("ask", question, "--json"), run("ask", question)
    report = json.loads(as_json.stdout)
    assert (report["status"], report["answer"]) == (status, None)
    assert as_json.exit_code == as_text.exit_code == 1
    assert as_text.stdout.startswith("No answer")
    assert report["explanation"].splitlines()[0] in as_text.stdout


def test_an_undetermined_question_is_no_failure(run):
    problem = json.loads(run("ask", "A causes B. C causes D. Does A cause D?", "--json").stdout)["problem"]
    result = run("ask", json.dumps(problem | {"doubts": [{"source": "B", "target": "C"}]}))
    assert result.exit_code == 0
    assert result.stdout.startswith("Answer: it cannot be determined")
    assert "perhaps B -> C" in result.stdout


def test_a_long_graph_file_is_abridged_on_the_screen_only(run, tmp_path):
    graph = tmp_path / "graph.txt"
    graph.write_text("".join(f"v{number} -> v{number + 1}\n" for number in range(100)))
    assert "... 60 more" in run("ask", "Does v0 cause v2?", "--graph", graph).stdout
    report = json.loads(run("ask", "Does v0 cause v100?", "--graph", graph, "--json").stdout)
    assert (report["answer"], len(report["problem"]["graph"]["edges"])) == ("yes", 100)


def test_a_graph_file_that_cannot_be_read_is_a_refusal(run, tmp_path):
    graph = tmp_path / "graph.txt"
    graph.write_bytes(b"\x89PNG\xff")
    result = run("ask", "Does A cause B?", "--graph", graph, "--json")
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (1, "unreadable")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ([" "], "empty"),
        (["-"], "UTF-8"),
        (["caf\udce9"], "UTF-8"),
        ([QUESTION, "--graph", "missing.txt"], "missing.txt"),
        ([QUESTION, "--base-url", "http://localhost/v1"], "--model"),
        ([QUESTION, "--model", ""], "--model"),
        (['{"graph": {}}', "--graph", __file__], "its own graph"),
    ],
)
def test_bad_usage(run, arguments, advice):
    result = run("ask", *arguments, stdin=b"\xff\xfe")
    assert result.exit_code == 2
    assert advice in result.stderr


def test_a_plain_question_loads_nothing_slow():
    script = (
        "import sys; from causal_agent.commands import app;"
        f"app(['ask', {QUESTION!r}, '--json'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    slow = {"langchain_core", "openai", "numpy", "networkx", "pgmpy", "jinja2", "rich"}
    slow |= {"causal_agent.commands.verify", "causal_agent.knowledge.extraction", "causal_verifiers.tasks"}
    assert slow.isdisjoint(loaded.stdout.split())
