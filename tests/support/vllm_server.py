"""A real vLLM on the CPU, on loopback. VLLM_PYTHON names the Python of an environment that has it."""

import os
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from causal_agent.server import vllm

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
KEY = "vllm-test-key-5f2c"
STARTUP_SECONDS = 600  # includes the model's download
SETTINGS = {
    "VLLM_API_KEY": KEY,
    "VLLM_NO_USAGE_STATS": "1",
    "DO_NOT_TRACK": "1",
    "VLLM_HOST_IP": "127.0.0.1",
    "GLOO_SOCKET_IFNAME": "lo",
    "VLLM_CPU_KVCACHE_SPACE": "1",
    "VLLM_CPU_OMP_THREADS_BIND": "nobind",
    "OMP_NUM_THREADS": "1",  # more threads are far slower on a small, busy machine
}


@contextmanager
def running_vllm(python):
    """Yields the server's base URL, and stops the server with all its workers afterwards."""
    options = ["--enforce-eager", "--dtype", "float32", "--max-model-len", "2048"]
    command = [*vllm.vllm_command(MODEL, Path(python)), *options]
    with ExitStack() as stack:
        with patch.dict(os.environ, SETTINGS):
            url = stack.enter_context(vllm.running_vllm(command, KEY, STARTUP_SECONDS))
        yield url
