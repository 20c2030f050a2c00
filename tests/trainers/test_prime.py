import json
import subprocess
import sys
from pathlib import Path

import pytest

from causal_verifiers.steps.step import BARE_REWARD
from tests.support.chat_server import ChatServer, Response

pytestmark = pytest.mark.real_trainer

CHAIN = "A causes B. B causes C. Does A cause C?"


def says(content, finish_reason="stop"):
    """A streamed reply, which is what the harness asks for."""
    choice = {"index": 0, "delta": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    chunk = {"id": "1", "object": "chat.completion.chunk", "created": 0, "model": "m", "choices": [choice]}
    return Response(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n")


def evaluate(folder, response, *options):
    """The traces of a `vf-run` run that stays on this machine."""
    with ChatServer() as server:
        server.script = [response]
        command = [Path(sys.executable).with_name("vf-run"), "causal-taskset", "--model", "scripted"]
        command += [
            "--client.base-url",
            server.url,
            "--client.api-key-var",
            "NO_KEY",
        ]
        command += ["--env.agent.runtime.type", "subprocess", "--run.name", "run", *options]
        subprocess.run(command, cwd=folder, check=True, timeout=240)
        assert not any(json.loads(request.body).get("tools") for request in server.requests)
    episodes = map(json.loads, (folder / "outputs/run/traces.jsonl").read_text().splitlines())
    traces = [trace for episode in episodes for trace in episode["traces"]]
    return sorted(traces, key=lambda trace: trace["task"]["data"]["idx"])


def test_generated_problems_are_scored(tmp_path):
    options = [
        "--env.taskset.generator",
        "d-separation",
        "--env.taskset.size",
        "4",
        "--env.taskset.task.steps",
    ]
    traces = evaluate(tmp_path, says("Answer: yes"), *options)
    answers = [trace["task"]["data"]["answer"] for trace in traces]
    assert sorted(answers) == ["no", "no", "yes", "yes"]
    assert [trace["rewards"]["causal_reward"]["score"] for trace in traces] == [
        BARE_REWARD * (it == "yes") for it in answers
    ]


def test_a_file_is_read_and_a_reply_that_is_cut_off_earns_nothing(tmp_path):
    (tmp_path / "rows.jsonl").write_text("\n".join(json.dumps({"question": it}) for it in (CHAIN, "Why?")))
    traces = evaluate(tmp_path, says("Answer: yes", "length"), "--env.taskset.file", "rows.jsonl")
    assert [trace["rewards"]["causal_reward"]["score"] for trace in traces] == [0, 0]
    assert [trace["metrics"]["unverifiable"] for trace in traces] == [0, 1]
