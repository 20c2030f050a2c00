import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2

from causal_verifiers import verify
from tests.support.tool_calls import QUESTION

CASES = Path(__file__).parents[2] / "cases" / "questions.jsonl"
PROBLEM = {"graph": {"edges": [["a", "b"]]}, "query": {"kind": "causes", "x": "b", "y": "a"}}


def results(url, rows, **options):
    return httpx2.post(f"{url}/verify", json={"rows": rows, **options}, timeout=60).json()["results"]


def test_the_results_are_those_of_the_library_in_order(url):
    questions = [json.loads(line)["question"] for line in CASES.read_text().splitlines()[:60]]
    rows = [{"id": n, "question": it, "completion": "Answer: yes"} for n, it in enumerate(questions)]
    assert results(url, rows, explain=True) == [
        {"id": row["id"], **verify(row["question"], row["completion"]).to_json()} for row in rows
    ]


def test_every_form_of_row(url):
    rows = [
        {"problem": PROBLEM, "completion": "No."},
        {"question": [{"role": "user", "content": QUESTION}], "completion": "Yes.", "split": "test"},
        {"question": "Is the sky blue?", "completion": "Yes.", "answer": "yes"},
        {"question": QUESTION, "completion": "Yes.", "finish_reason": "MAX_TOKENS"},
        {"question": QUESTION, "completion": None},
        {"question": "Is the sky blue?", "completion": "Yes."},
    ]
    found = results(url, rows)
    assert [result["reward"] for result in found] == [1, 1, 1, 0, 0, None]
    assert ["explanation" in result for result in found] == [False] * 5 + [True]


def test_a_bad_row_costs_only_itself(url):
    bad = [7, {"question": QUESTION}, {"completion": "Yes."}, {"question": [{}], "completion": ""}]
    *failed, good = results(url, [*bad, {"question": QUESTION, "completion": "Yes."}])
    assert [(result["reward"], bool(result["error"])) for result in failed] == [(None, True)] * len(bad)
    assert good["reward"] == 1


def test_steps_are_checked_when_asked_for(url):
    row = {"question": QUESTION, "completion": "Cancer causes tar.\nAnswer: yes"}
    [plain], [stepwise] = results(url, [row]), results(url, [row], steps=True)
    assert stepwise["reward"] < plain["reward"]
    assert stepwise["steps"][0]["holds"] is False


def test_concurrent_clients_each_get_their_own_results(url):
    def ask(n):
        row = {
            "id": n,
            "question": f"A causes B{n}. Does A cause B{n}?",
            "completion": ["No.", "Yes."][n % 2],
        }
        [result] = client.post("/verify", json={"rows": [row]}).json()["results"]
        return result["id"], result["reward"]

    with httpx2.Client(base_url=url, timeout=60) as client, ThreadPoolExecutor(64) as pool:
        assert list(pool.map(ask, range(128))) == [(n, n % 2) for n in range(128)]
