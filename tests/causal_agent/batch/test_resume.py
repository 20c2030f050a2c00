"""Real kills and real failed writes, in processes of their own."""

import os
import random
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from causal_agent.batch.run import journal, pipeline
from tests.support.batch_rows import chain_rows, read_rows, write_rows

# The command, with a checkpoint after every chunk so that short runs have many.
COMMAND = [
    sys.executable,
    "-c",
    "from causal_agent.batch.run import journal; journal.SECONDS_BETWEEN_CHECKPOINTS = 0\n"
    "from causal_agent.commands import app; app()",
    *("verify", "in.jsonl", "-o", "out.jsonl", "--resume"),
]
LINES = Path("out.jsonl.partial/rows.jsonl")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def size(path):
    return path.stat().st_size if path.exists() else 0


def with_room_for(limit, *options):
    def set_limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    return subprocess.run([*COMMAND, *options], preexec_fn=set_limit, capture_output=True, text=True)


def assert_whole(rows):
    assert [(row["id"], row["verdict"]) for row in read_rows(Path("out.jsonl"))] == [
        (row["id"], row["truth"]) for row in rows
    ]
    assert not LINES.parent.exists()


def test_kills_lose_and_repeat_nothing(run):
    write_rows(Path("in.jsonl"), rows := chain_rows(6500, answer="yes"))
    generator = random.Random(0)
    for workers, stop in (("1", signal.SIGKILL), ("2", signal.SIGKILL), ("1", signal.SIGINT)):
        goal = size(LINES) + 200_000
        with subprocess.Popen([*COMMAND, "--workers", workers], stderr=subprocess.PIPE) as process:
            wait_until(lambda goal=goal: size(LINES) > goal)
            if workers == "2":
                assert "Another run" in run(*COMMAND[3:]).stderr
            else:
                time.sleep(generator.uniform(0, 0.03))
            os.kill(process.pid, stop)
            process.communicate(timeout=30)  # which ends only if the workers exit too
        assert process.returncode == (130 if stop == signal.SIGINT else -stop)
        assert not Path("out.jsonl").exists()
    resumed = run(*COMMAND[3:], "--workers", 1)
    assert_whole(rows)
    afresh = run(*COMMAND[3:-1], "--overwrite", "--workers", 1)
    assert resumed.stdout == afresh.stdout


def test_a_full_disk_is_resumed_but_only_on_the_same_input_and_options(run):
    write_rows(Path("in.jsonl"), rows := chain_rows(1400))
    stopped = with_room_for(300_000)
    assert (stopped.returncode, size(LINES)) == (2, 300_000)
    assert "File too large" in stopped.stderr
    assert "--resume" in stopped.stderr
    assert "holds an unfinished run" in run(*COMMAND[3:-1]).stderr
    assert "--explain changed" in run(*COMMAND[3:], "--no-explain").stderr
    write_rows(Path("in.jsonl"), [*rows[:-1], rows[-1] | {"id": 1398}])
    assert "the input changed" in run(*COMMAND[3:]).stderr
    write_rows(Path("in.jsonl"), rows)
    Path("out.jsonl").write_text("precious")
    assert "--overwrite" in run(*COMMAND[3:]).stderr
    Path("out.jsonl").unlink()
    assert run(*COMMAND[3:]).exit_code == 0
    assert_whole(rows)


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv"])
def test_a_run_stopped_after_its_output_is_in_place_is_finished(run, monkeypatch, output):
    command = ["verify", write_rows(Path("in.jsonl"), chain_rows(3)), "-o", output, "--report", "r.html"]
    with monkeypatch.context() as patched:
        patched.setattr(journal.Journal, "discard", lambda _: signal.raise_signal(signal.SIGINT))
        assert run(*command).exit_code == 130
    before = Path(output).read_bytes()
    assert ": 3\n" in run(*command, "--resume").stdout
    assert Path(output).read_bytes() == before
    assert "no run is left to resume" in run(*command, "--resume").stderr


def test_no_model_call_is_paid_twice(run, server):
    rows = [row | {"completion": None} for row in chain_rows(60)]
    write_rows(Path("in.jsonl"), rows)
    options = ["--model", "m", "--base-url", server.url, "--concurrency", "1"]

    # There is room for some replies, and then none for the next.
    assert "File too large" in with_room_for(131_072 + 400, *options).stderr
    assert 0 < len(server.requests) < 30

    # The server holds the thirtieth call, which is the only one that the kill can cost.
    answer = server.script[0]
    server.script = [answer] * 29 + [type(answer)(None, hang=True), answer]
    with subprocess.Popen([*COMMAND, *options]) as process:
        wait_until(lambda: len(server.requests) == 30)
        process.kill()

    assert run(*COMMAND[3:], *options).exit_code == 0
    asked = [request.messages[-1] for request in server.requests]
    assert asked[:29] + asked[30:] == [row["question"] for row in rows]
    assert [row["completion"] for row in read_rows(Path("out.jsonl"))] == ["Answer: yes"] * 60


def test_a_run_of_an_earlier_release_is_checked_again_from_its_replies(run, server, monkeypatch):
    write_rows(Path("in.jsonl"), [row | {"completion": None} for row in chain_rows(3)])
    command = ["verify", "in.jsonl", "-o", "out.jsonl", "--model", "m", "--base-url", server.url]
    with monkeypatch.context() as patched:
        patched.setattr(pipeline, "version", lambda _: "0.1.0")
        patched.setattr(journal.Journal, "deliver", lambda *_: signal.raise_signal(signal.SIGINT))
        assert run(*command).exit_code == 130
    LINES.write_bytes(LINES.read_bytes().replace(b"correct", b"CORRECT"))  # what only that release would say
    monkeypatch.setattr(pipeline, "version", lambda _: "0.2.0")
    assert run(*command, "--resume").exit_code == 0
    assert len(server.requests) == 3
    assert [row["verdict"].islower() for row in read_rows(Path("out.jsonl"))] == [True] * 3


def test_a_folder_of_the_users_is_left_alone(check):
    Path("out.jsonl.partial").mkdir()
    Path("out.jsonl.partial/thesis.txt").write_text("precious")
    assert "holds other files" in check(chain_rows(1))[0].stderr
    assert Path("out.jsonl.partial/thesis.txt").exists()
