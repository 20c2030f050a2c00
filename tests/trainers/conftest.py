"""Each adapter, called by its trainer's own code. The trainers are imported inside the tests, because only
the environment that `.ci/run` makes for them has them."""

import pytest

from tests.support.vllm_server import MODEL


@pytest.fixture(autouse=True)
def no_telemetry(monkeypatch):
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")


@pytest.fixture
def tokenizer():
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(MODEL)
