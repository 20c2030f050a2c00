"""A real vLLM on the CPU, on loopback. VLLM_PYTHON names the Python of an environment that has it."""

import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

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
def running_vllm(python, log_path):
    """Yields the server's base URL, and stops the server with all its workers afterwards."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--model {MODEL} --host 127.0.0.1 --port {port} --dtype bfloat16 --max-model-len 2048"
    command = [python, "-m", "vllm.entrypoints.openai.api_server", "--enforce-eager", *options.split()]
    with log_path.open("wb") as log:
        server = subprocess.Popen(
            command, env=os.environ | SETTINGS, stdout=log, stderr=log, start_new_session=True
        )
    try:
        deadline = time.monotonic() + STARTUP_SECONDS
        while not _is_healthy(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"vLLM did not start:\n{log_path.read_text(errors='replace')[-4000:]}")
            time.sleep(1)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.terminate()
        with suppress(subprocess.TimeoutExpired):
            server.wait(20)
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def _is_healthy(port):
    with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
        return True
    return False
