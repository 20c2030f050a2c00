"""Control flow only: the server is scripted."""

import signal
import threading
import time

import pytest

from causal_agent.batch.run import answering
from causal_agent.models.chat import ChatModel, Reply
from tests.support.batch_rows import QUESTION, chain_rows
from tests.support.chat_server import fails, says

ASKING = [{"id": row["id"], "question": row["question"]} for row in chain_rows(12)]
YES = says("Answer: yes")


@pytest.fixture
def answer(check, server, monkeypatch):
    monkeypatch.setattr(answering, "RATE_LIMIT_PAUSES", (0.01, 0.01))

    def run(rows, *options, **file):
        return check(rows, "--model", "m", "--base-url", server.url, "--concurrency", 1, *options, **file)

    return run


def test_only_rows_without_a_completion_are_answered(answer, server):
    conversation = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": QUESTION}]
    rows = [{"question": QUESTION, "Output": said} for said in ("No.", " ", None)]
    server.script = [YES, says("Yes, since", "length"), YES]
    _, checked = answer([*rows, {"question": QUESTION}, {"messages": conversation}, {"no": "question"}])
    assert [row["verdict"] for row in checked] == [
        *("incorrect", "correct", "no_answer", "correct", "correct", "unverifiable")
    ]
    assert [row.get("answered_by") for row in checked] == [None, "m", "m", "m", "m", None]
    assert (checked[1]["Output"], "completion" in checked[1]) == ("Answer: yes", False)
    assert checked[3]["completion"] == "Answer: yes"
    assert [request.messages for request in server.requests[3:]] == [["Be brief.", QUESTION]]


def test_calls_overlap_up_to_the_limit_and_keep_their_rows(answer, monkeypatch):
    together, running, peaks = threading.Barrier(4, timeout=20), set(), []

    def reply(_, messages):
        running.add(messages[-1].text)
        peaks.append(len(running))
        together.wait()
        running.remove(messages[-1].text)
        return Reply(messages[-1].text)

    monkeypatch.setattr(ChatModel, "reply", reply)
    _, rows = answer(ASKING, "--concurrency", 4)
    assert [row["completion"] for row in rows] == [row["question"] for row in ASKING]
    assert max(peaks) == 4


def test_calls_are_paced(answer, monkeypatch):
    starts = []
    monkeypatch.setattr(ChatModel, "reply", lambda *_: starts.append(time.monotonic()) or Reply("Yes"))
    before = time.monotonic()
    answer(ASKING, "--concurrency", 8, "--requests-per-minute", 1500)
    assert all(start - before >= 0.04 * number for number, start in enumerate(sorted(starts)))
    assert len(starts) == 12


def test_ctrl_c_keeps_the_reply_in_flight_and_starts_no_other(answer, monkeypatch):
    calls = []

    def reply(*_):
        if not calls:
            time.sleep(0.1)  # until the main thread waits for this reply
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        calls.append(None)
        return Reply("Yes")

    monkeypatch.setattr(ChatModel, "reply", reply)
    assert answer(ASKING, "--concurrency", 2, "--requests-per-minute", 1)[0].exit_code == 130
    assert len(calls) == 1
    assert len(answer(ASKING, "--resume")[1]) == len(calls) == 12


def test_a_rate_limit_is_waited_out(answer, server):
    server.script = [*[fails(429, "Slow down.")] * 7, YES]
    assert [row["completion"] for row in answer(ASKING[:2])[1]] == ["Answer: yes"] * 2


@pytest.mark.parametrize(
    "script", [[fails(400, "Too long.")], [fails(500, "Too long.")] * 3], ids=["400", "500"]
)
def test_a_failure_of_one_row_stays_in_its_place(answer, server, script):
    server.script = [YES, *script, YES]
    result, rows = answer(ASKING[:3])
    assert (result.exit_code, ["Too long." in row.get("error", "") for row in rows]) == (
        0,
        [False, True, False],
    )


@pytest.mark.parametrize("status", [401, 429, 503])
def test_a_failure_of_the_server_stops_the_run_and_spoils_no_row(answer, server, status):
    server.script = [YES, YES, fails(status, "Down.")]
    result, rows = answer(ASKING)
    assert (result.exit_code, rows) == (3, None)
    assert "--resume" in result.stderr
    server.script, server.requests = [YES], []
    _, rows = answer(ASKING, "--resume")
    assert [row["completion"] for row in rows] == ["Answer: yes"] * 12
    assert len(server.requests) == 10


def test_a_run_that_got_no_reply_leaves_nothing(answer, server, tmp_path):
    server.script = [fails(503, "Down.")]
    assert answer(ASKING[:1])[0].exit_code == 3
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]
