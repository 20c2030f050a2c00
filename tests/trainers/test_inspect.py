import math
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.real_trainer

CHAIN = "A causes B. B causes C. Does A cause C?"
COLLIDER = {"graph": {"edges": [["A", "B"], ["C", "B"]]}, "query": {"kind": "causes", "x": "A", "y": "C"}}
# Input, target, stored problem, reply, why it stopped, and the score.
CASES = [
    (CHAIN, "", None, "Yes.", "stop", "C"),
    (CHAIN, "", None, "Yes.", "max_tokens", "N"),
    (CHAIN, "", COLLIDER, "Yes.", "stop", "I"),
    ("Is a sonnet longer than a haiku?", "yes", None, "Yes.", "stop", "C"),
    ("Recite a poem.", "", None, "Yes.", "stop", None),
]


def test_an_evaluation_is_scored_and_rescored_by_name(tmp_path):
    from inspect_ai import Task, eval
    from inspect_ai.dataset import Sample
    from inspect_ai.log import read_eval_log
    from inspect_ai.model import ModelOutput, ModelUsage, get_model
    from inspect_ai.solver import generate, system_message

    from causal_verifiers.rewards.inspect_ai import causal

    samples = [
        Sample(text, target=target, metadata={"problem": problem}) for text, target, problem, *_ in CASES
    ]
    outputs = [ModelOutput.from_content("mock", reply, stop_reason=why) for *_, reply, why, _ in CASES]
    for output in outputs:
        output.usage = ModelUsage()  # or the mock would download a tokenizer to count with
    [log] = eval(
        Task(samples, solver=[system_message("Today Date: 26 Jul 2024"), generate()], scorer=causal()),
        get_model("mockllm/model", custom_outputs=outputs),
        max_samples=1,
        log_dir=str(tmp_path),
        display="none",
    )
    assert log.status == "success", log.error
    values = [sample.scores["causal"].value for sample in log.samples]
    assert values[:-1] == [case[-1] for case in CASES[:-1]]
    assert math.isnan(values[-1])
    [result] = log.results.scores
    assert (result.metrics["accuracy"].value, result.unscored_samples) == (0.5, 1)

    again = tmp_path / "again.eval"
    command = ["score", log.location, "--scorer", "causal_verifiers/causal", "-S", "thinking_open=true"]
    command += ["--action", "overwrite", "--output-file", again]
    subprocess.run(
        [Path(sys.executable).with_name("inspect"), *command], stdin=subprocess.DEVNULL, check=True
    )
    assert read_eval_log(again).results.scores[0].metrics["accuracy"].value == 0
