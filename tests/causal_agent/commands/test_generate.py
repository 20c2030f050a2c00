import json

import pytest

from causal_verifiers.rewards.verl import compute_score
from causal_verifiers.tasks import TASKS, examples, generate


def test_the_file_holds_the_rows_of_the_library(run, tmp_path):
    out = tmp_path / "rows.jsonl"
    result = run("generate", "--task", "d-separation", "-n", 6, "--seed", 4, "--nodes", "5-6", "-o", out)
    assert result.exit_code == 0
    assert list(map(json.loads, out.read_text().splitlines())) == list(
        generate("d-separation", 6, 4, nodes=(5, 6))
    )


def test_a_file_is_replaced_only_when_asked(run, tmp_path):
    out = tmp_path / "rows.jsonl"
    out.write_text("mine")
    refused = run("generate", "--task", "backdoor", "-o", out)
    assert (refused.exit_code, out.read_text()) == (2, "mine")
    assert "--overwrite" in refused.output
    assert run("generate", "--task", "backdoor", "--nodes", 99, "-o", out, "--overwrite").exit_code == 2
    assert out.read_text() == "mine"
    assert run("generate", "--task", "backdoor", "-o", out, "--overwrite").exit_code == 0
    assert len(out.read_text().splitlines()) == 10


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--nodes", "few"), "such as 3-6"),
        (("-o", "rows.csv"), ".jsonl or .parquet"),
        (("--chat",), "trl, sft"),
    ],
)
def test_bad_usage_names_its_cause(run, options, message):
    result = run("generate", "--task", "backdoor", *options)
    assert result.exit_code == 2
    assert message in result.output


def test_parquet_for_verl_holds_every_kind_of_answer(run, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    out, task = tmp_path / "rows.parquet", "transitivity,find-adjustment,ate,estimand"
    assert run("generate", "--task", task, "-n", 8, "--format", "verl", "-o", out).exit_code == 0
    rows = parquet.read_table(out).to_pylist()
    assert rows == list(generate(task, 8, format="verl"))
    for row in rows:
        gold = row["reward_model"]["ground_truth"]
        assert compute_score(row["data_source"], f"Answer: {gold}", gold, row["extra_info"])["score"] == 1


def test_a_mix_of_chains_leaves_out_and_names_the_tasks_that_chains_cannot_hold(run, monkeypatch):
    monkeypatch.setattr(examples, "TRIAL", 60)
    result = run("generate", "--task", "mix", "--shape", "chain", "--difficulty", "easy", "-n", 40)
    rows = list(map(json.loads, result.stdout.splitlines()))
    left_out = result.stderr.strip().removesuffix(".").partition(": ")[2].split(", ")
    assert {"mediation", "backdoor+d-separation"} <= set(left_out)
    assert {row["task"] for row in rows} == set(TASKS) - set(left_out) >= {"transitivity", "ate"}
    assert list(generate("mix", 7, start=33, shape="chain", difficulty="easy")) == rows[33:]
    examples.mixed_tasks.cache_clear()
