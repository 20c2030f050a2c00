"""The real clients, against `serve` with the real vLLM that it starts. The model's answers mean nothing."""

import asyncio
import os
import re
import socket

import openai
import pytest
from langchain_openai import ChatOpenAI

from tests.support.serving import announced_url, serve_command
from tests.support.tool_calls import QUESTION, check_mcp
from tests.support.vllm_server import MODEL, SETTINGS

pytestmark = pytest.mark.real_model

ASKED = {"model": "causal-agent", "messages": [{"role": "user", "content": QUESTION}]}
VLLM_OPTIONS = "--dtype bfloat16 --max-model-len 4096 --enforce-eager"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    log_path = tmp_path_factory.mktemp("serve") / "log"
    options = ["--model", MODEL, "--max-tokens", "30", "--vllm-python", os.environ["VLLM_PYTHON"]]
    with (
        log_path.open("w") as log,
        serve_command(*options, "--", *VLLM_OPTIONS.split(), environment=SETTINGS, log=log) as process,
    ):
        yield announced_url(process)
    assert process.returncode == 0
    vllm_port = int(re.search(r"'port': (\d+)", log_path.read_text())[1])
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", vllm_port))


@pytest.fixture
def client(url):
    return openai.OpenAI(base_url=f"{url}/v1", api_key="none", max_retries=0)


def test_the_openai_client_gets_the_proved_answer_whatever_the_model_says(client):
    whole = client.chat.completions.create(**ASKED)
    chunks = list(client.chat.completions.create(**ASKED, stream=True))
    for text, check in [
        (whole.choices[0].message.content, whole.causal_check),
        ("".join(chunk.choices[0].delta.content or "" for chunk in chunks), chunks[-1].causal_check),
    ]:
        assert "Answer: yes" in text.splitlines()[0]
        assert (check["checked"], check["model_error"]) == (True, None)
        assert check["model_verdict"] in ("correct", "incorrect", "no_answer")


def test_the_langchain_client_gets_an_unproved_reply_marked(url):
    model = ChatOpenAI(model="causal-agent", base_url=f"{url}/v1", api_key="none", max_retries=0)
    text = "".join(chunk.text for chunk in model.stream("Name an animal."))
    assert "Not checked" in text.splitlines()[0]
    assert re.search(r"^> \S", text, re.MULTILINE)


def test_the_mcp_client(url):
    asyncio.run(check_mcp(f"{url}/mcp"))
