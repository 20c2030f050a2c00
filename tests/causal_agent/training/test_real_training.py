"""Real training, for a few seconds. Nothing is downloaded."""

from itertools import count, islice
from random import Random

import pytest
from typer.testing import CliRunner

from causal_agent.commands import app
from causal_agent.training.folder import read_record
from causal_agent.training.lessons import SYLLABUS, lessons
from causal_agent.training.settings import PRESETS, Settings, TrainingError
from causal_agent.training.tokenizer import build_tokenizer
from causal_agent.training.trained import TrainedModel
from causal_verifiers import verify
from tests.support.batch_rows import read_rows, write_rows

pytestmark = pytest.mark.real_hub

QUESTIONS = [lesson.question for lesson in islice(lessons(["transitivity"], False, Random(5)), 6)]
COMMAND = ["train", "--task", "transitivity", "--no-steps", "--minutes", "0.1", "-o"]


@pytest.fixture(scope="module", autouse=True)
def steady_clock():
    """Each update takes a tenth of a second, so that a busy machine trains as far as an idle one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("causal_agent.training.trainer.monotonic", count(step=0.1).__next__)
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    result = CliRunner().invoke(app, [*COMMAND, str(path)], catch_exceptions=False)
    assert result.exit_code == 0 and "100%" in result.stderr
    return path


def test_the_loss_falls(folder):
    losses = read_record(folder).finished.losses
    assert losses[-1] < losses[0] / 2


def test_the_loss_falls_even_in_four_updates(tmp_path):
    from causal_agent.training.trainer import train

    done = train(Settings("transitivity", minutes=0.006), tmp_path, lambda _: None)
    assert done.updates == 4 and done.losses[-1] < done.losses[0] - 0.3


def test_a_finished_run_is_left_as_it_is(folder, run):
    weights = (folder / "model.safetensors").read_bytes()
    assert "already" in run(*COMMAND, folder).stdout
    assert run(*COMMAND, folder, "--seed", 1).exit_code == 2
    assert (folder / "model.safetensors").read_bytes() == weights


def test_plain_transformers_gives_the_reply_of_a_batch_run(folder, run, tmp_path):
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForCausalLM.from_pretrained(folder)
    rows = [{"question": question} for question in QUESTIONS]
    rows += [{"question": QUESTIONS[0], "completion": "Mine."}, {"question": "A causes B. " * 400}, {"id": 1}]
    write_rows(tmp_path / "in.jsonl", rows)
    assert (
        run("verify", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl", "--model", folder).exit_code == 0
    )
    *answered, kept, too_long, _ = read_rows(tmp_path / "out.jsonl")
    assert kept["completion"] == "Mine." and "1,024 tokens" in str(too_long)
    for question, row in zip(QUESTIONS, answered, strict=True):
        inputs = tokenizer(question, return_tensors="pt")
        chat = tokenizer.apply_chat_template([{"role": "user", "content": question}])
        assert chat["input_ids"] == inputs["input_ids"][0].tolist()
        reply = tokenizer.decode(
            model.generate(**inputs)[0, len(chat["input_ids"]) :], skip_special_tokens=True
        )
        assert (row["completion"], row["answered_by"]) == (reply.strip(), str(folder))
        assert row["verdict"] == verify(question, reply).verdict in ("correct", "incorrect")


def test_padding_changes_nothing_after_training(folder):
    import torch
    from transformers import AutoModelForCausalLM

    tokenizer, model = build_tokenizer(), AutoModelForCausalLM.from_pretrained(folder)
    alone = model(**tokenizer("A causes B.", return_tensors="pt")).logits[0]
    padded = model(**tokenizer(["A causes B.", QUESTIONS[0]], padding=True, return_tensors="pt")).logits[0]
    assert torch.allclose(alone, padded[-len(alone) :], atol=1e-3)


def test_a_stopped_run_resumes_with_its_weights(tmp_path):
    from causal_agent.training.trainer import train

    def stop(progress):
        if progress.updates >= 4:
            stopped.extend(progress.losses)
            raise KeyboardInterrupt

    settings, stopped, reports = Settings("backdoor", minutes=0.02, steps=False), [], []
    with pytest.raises(KeyboardInterrupt):
        train(settings, tmp_path, stop)
    checkpoint = tmp_path / "checkpoint.pt"
    whole = checkpoint.read_bytes()
    checkpoint.write_bytes(whole[:5000])
    with pytest.raises(TrainingError, match="cannot be read"):
        train(settings, tmp_path, stop)
    checkpoint.write_bytes(whole)
    done = train(settings, tmp_path, lambda progress: reports.append(progress.updates))
    assert reports[0] > 0 and done.losses[: len(stopped)] == stopped
    assert done.losses[len(stopped)] < stopped[-1]
    assert not checkpoint.exists()


def test_names_go_by_character_and_no_lesson_loses_a_word():
    tokenizer = build_tokenizer()
    assert tokenizer.tokenize("onx causes 7. Does 7 cause onx?") == [
        *(" o", "n", "x", " causes", " 7", ".", " Does", " 7", " cause", " o", "n", "x", "?")
    ]
    for question, reply in islice(lessons(list(SYLLABUS), True, Random(0)), 300):
        tokens = tokenizer.encode(question + reply)
        assert tokens[: len(tokenizer.encode(question))] == tokenizer.encode(question)
        assert tokenizer.decode(tokens[1:]) == f" {question}{reply}".replace("{", "{ ").replace("{ }", "{}")


@pytest.mark.parametrize(
    ("preset", "positions"),
    [("small", "none"), ("small", "rotary")]
    + [("plain", positions) for positions in ("none", "learned", "sinusoidal", "rotary")],
)
def test_positions_matter_only_if_they_are_encoded(tmp_path, preset, positions):
    import torch
    from transformers import AutoModelForCausalLM

    from causal_agent.training.trainer import train

    train(Settings("transitivity", 1e-6, preset, positions), tmp_path, lambda _: None)
    model, tokens = AutoModelForCausalLM.from_pretrained(tmp_path), torch.arange(20, 40)[None]
    near, far = (
        model(tokens, attention_mask=tokens > 0, position_ids=torch.arange(20)[None] * gap).logits
        for gap in (1, 90)
    )
    assert torch.allclose(near, far, atol=1e-5) == (positions == "none")
    trained = TrainedModel(tmp_path, max_tokens=4)
    assert trained.replies(QUESTIONS[:3]) == [trained.replies([question])[0] for question in QUESTIONS[:3]]


def test_the_papers_preset_has_its_size():
    import torch

    from causal_agent.training.decoder import build_decoder

    with torch.device("meta"):
        assert round(build_decoder(PRESETS["paper"], "none").num_parameters() / 1e6) == 67
