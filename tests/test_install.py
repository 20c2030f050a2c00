"""Installs the project as a user would, outside the checkout, and runs the main job."""

import json
import os
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.real_install

ROOT = Path(__file__).parent.parent
QUESTION = "Rain causes mud. Mud causes delays. Does rain cause delays?"


def run(*command, cwd, **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, **options)


def succeed(*command, cwd, **options):
    ran = run(*command, cwd=cwd, **options)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.fixture(scope="module", params=[("wheel", "3.11"), ("git", "3.13"), ("wheel", "3.15")], ids="-".join)
def programs(request, tmp_path_factory):
    """The bin folder of an environment with the base install and no extra."""
    source, python = request.param
    folder = tmp_path_factory.mktemp("install")
    if source == "wheel":
        succeed("uv", "build", "--out-dir", folder, cwd=ROOT)  # by way of the source archive
        [requirement] = folder.glob("*.whl")
    else:
        # A repository of the files as they are now, committed or not.
        succeed("git", "init", "repository", cwd=folder)
        git = ["git", f"--git-dir={folder}/repository/.git", "-c", "user.name=t", "-c", "user.email=t@t.test"]
        succeed(*git, "add", "--all", cwd=ROOT)
        succeed(*git, "commit", "--no-gpg-sign", "--message", "Everything", cwd=ROOT)
        requirement = f"git+{(folder / 'repository').as_uri()}"
    succeed("uv", "venv", "--python", python, "env", cwd=folder)
    succeed("uv", "pip", "install", "--python", "env", requirement, cwd=folder)
    return folder / "env" / "bin"


def test_a_question_is_answered(programs, tmp_path):
    answer = succeed(programs / "causal-agent", "ask", QUESTION, "--json", cwd=tmp_path)
    assert json.loads(answer)["answer"] == "yes"


def test_generated_rows_are_verified_with_a_report(programs, tmp_path):
    agent = programs / "causal-agent"
    succeed(agent, "generate", "--task", "backdoor", "-n", "6", "-o", "rows.jsonl", cwd=tmp_path)
    rows = [json.loads(line) for line in (tmp_path / "rows.jsonl").read_text().splitlines()]
    replies = [json.dumps({"question": row["question"], "completion": row["answer"]}) for row in rows]
    (tmp_path / "replies.jsonl").write_text("\n".join(replies))
    succeed(agent, "verify", "replies.jsonl", "-o", "out.jsonl", "--report", "report.html", cwd=tmp_path)
    checked = (tmp_path / "out.jsonl").read_text().splitlines()
    assert [json.loads(line)["verdict"] for line in checked] == ["correct"] * 6
    assert "100" in (tmp_path / "report.html").read_text()


def test_the_reward_and_the_prompts_are_installed(programs, tmp_path):
    script = (
        "import causal_agent, causal_verifiers.rewards.trl as trl\n"
        f"print(trl.causal_reward(prompts=[{QUESTION!r}] * 2, completions=['Yes.', 'No.']))\n"
        "print(bool(causal_agent.causal_tools()))\n"
        "from causal_agent.prompts import render_prompt\n"
        "print(bool(render_prompt('rock_sequel', event='')))"
    )
    assert succeed(programs / "python", "-c", script, cwd=tmp_path).split("\n")[:3] == [
        "[1.0, 0.0]",
        "True",
        "True",
    ]


@pytest.mark.parametrize(
    ("extra", "arguments"),
    [
        ("commonsense", ["judge", "It rained.", "The road is wet."]),
        ("knowledge", ["extract", "rows.jsonl", "-o", "out.jsonl"]),
        ("knowledge", ["kg", "build", "rows.jsonl", "-o", "news.db"]),
        ("ray", ["verify", "rows.jsonl", "-o", "out.jsonl", "--ray", "local"]),
        ("tables", ["verify", "rows.jsonl", "-o", "out.xlsx"]),
        ("training", ["train", "--task", "transitivity", "-o", "model"]),
    ],
)
def test_a_missing_extra_is_named(programs, tmp_path, extra, arguments):
    row = {"question": QUESTION, "completion": "Yes.", "text": "Rain caused the delays."}
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    ran = run(programs / "causal-agent", *arguments, cwd=tmp_path)
    assert ran.returncode != 0
    assert f"--extra {extra}" in ran.stderr
    assert "Traceback" not in ran.stderr


@pytest.mark.parametrize("neighbour", ["trl>=1.21", "verl>=0.10", "vllm>=0.36", "verifiers>=0.5"])
def test_the_base_install_resolves_beside(neighbour, tmp_path):
    command = ["uv", "pip", "compile", "--python-version", "3.11", "--python-platform", "linux", "-"]
    resolved = succeed(*command, cwd=tmp_path, input=f"{ROOT}\n{neighbour}\n")
    assert f"\n{neighbour.partition('>')[0]}==" in resolved
