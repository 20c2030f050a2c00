"""Refusals that need no torch. Real training is tested in tests/causal_agent/training."""

import pytest

from causal_agent.training.folder import Progress, Record, claimed, read_record, write_record, write_whole
from causal_agent.training.settings import Settings, TrainingError
from tests.support.batch_rows import QUESTION, write_rows

SETTINGS = Settings("transitivity")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--task", "ate"], "Choose from: transitivity, d-separation, backdoor"),
        (["--task", "backdoor", "--minutes", "0"], "above 0"),
        (["--task", "backdoor", "--minutes", "nan"], "above 0"),
        (["--task", "backdoor", "--positions", "learned"], "preset plain or paper"),
    ],
)
def test_bad_settings_leave_no_folder(run, tmp_path, options, message):
    result = run("train", *options, "-o", tmp_path / "model")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("config.json", "{}", "holds other files"),
        ("training.json", "[1]", "not the record"),
        ("training.json", '{"version": 2}', "format 2"),
    ],
)
def test_a_folder_of_other_things_is_left_as_it_is(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(TrainingError, match=message), claimed(tmp_path, SETTINGS):
        pass
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: text}


def test_a_folder_takes_one_run_at_a_time_and_only_its_own_settings(tmp_path):
    with claimed(tmp_path, SETTINGS), pytest.raises(TrainingError, match="Another run"):
        claimed(tmp_path, SETTINGS).__enter__()
    with pytest.raises(TrainingError, match="other settings: seed 0"):
        claimed(tmp_path, Settings("transitivity", seed=1)).__enter__()
    with claimed(tmp_path, SETTINGS) as record:
        assert record == Record(SETTINGS)


def test_a_write_that_is_stopped_keeps_the_old_file(tmp_path):
    def stopped(file):
        file.write(b"{")
        raise KeyboardInterrupt

    record = Record(SETTINGS, Progress(losses=[1.0]))
    write_record(tmp_path, record)
    with pytest.raises(KeyboardInterrupt):
        write_whole(tmp_path / "training.json", stopped)
    assert read_record(tmp_path) == record


def test_a_trained_folder_is_never_taken_for_a_servers_model(run, server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    write_record(tmp_path, Record(SETTINGS))
    write_rows(tmp_path / "in.jsonl", [{"question": QUESTION}])
    verify = ["verify", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl"]
    for command, status, message in [
        (verify, 3, "unfinished"),
        ([*verify, "--read-with-model"], 2, "needs a chat model"),
        (["ask", QUESTION], 2, "cannot chat"),
    ]:
        result = run(*command, "--model", tmp_path)
        assert (result.exit_code, message in result.stderr) == (status, True)
    assert not server.requests
