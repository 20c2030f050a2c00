"""A stand-in for vLLM tests the starting and stopping. server/test_real_vllm.py has the real one."""

import json
import os
import signal
import socket
import sys

import httpx2
import pytest

from tests.support.serving import announced_url, serve_command

# It and its worker hold a connection to the test open for as long as either lives.
STAND_IN = f"""#!{sys.executable}
import http.server, json, os, socket, subprocess, sys, time
line = socket.create_connection(("127.0.0.1", int(os.environ["TEST_PORT"])))
subprocess.Popen(["sleep", "60"], pass_fds=[line.fileno()])
line.sendall(json.dumps([sys.argv[1:], os.environ["VLLM_API_KEY"]]).encode() + b"\\n")
if "--crash" in sys.argv:
    sys.exit(7)
if "--hang" in sys.argv:
    time.sleep(60)
class Health(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
http.server.HTTPServer(("127.0.0.1", int(sys.argv[-1])), Health).serve_forever()
"""


@pytest.fixture
def vllm_line(tmp_path, monkeypatch):
    """Puts the stand-in on the PATH. Calling the result waits for it, and gives its connection."""
    (tmp_path / "vllm").write_text(STAND_IN)
    (tmp_path / "vllm").chmod(0o755)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
        monkeypatch.setenv("TEST_PORT", str(listener.getsockname()[1]))
        monkeypatch.setenv("CAUSAL_AGENT_API_KEY", "")  # so that the command's change to it is undone

        def accept():
            with listener.accept()[0] as connection:
                connection.settimeout(10)
                return connection.makefile()

        yield accept


def test_sigterm_stops_the_server_and_vllm_with_its_workers(vllm_line):
    with serve_command("--model", "tiny", "--vllm", "--", "--dtype", "half") as process, vllm_line() as line:
        arguments, key = json.loads(line.readline())
        assert arguments[:-1] == ["serve", "tiny", "--dtype", "half", "--host", "127.0.0.1", "--port"]
        assert len(key) >= 32
        url = announced_url(process)
        assert url.startswith("http://127.0.0.1:")
        assert httpx2.get(f"{url}/health").status_code == 200
        process.terminate()
        assert (process.wait(30), line.read()) == (0, "")


def test_ctrl_c_during_the_start_stops_vllm(vllm_line):
    # A shell starts its background jobs with SIGINT ignored, and they would pass that on.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with serve_command("--model", "tiny", "--vllm", "--", "--hang") as process, vllm_line() as line:
            line.readline()
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), line.read()) == (0, "")
    finally:
        signal.signal(signal.SIGINT, inherited)


@pytest.mark.parametrize(
    ("flaw", "wait", "fault"), [("--crash", 30, "status 7"), ("--hang", 1, "within 1 s")]
)
def test_a_failed_start_leaves_nothing_running(run, vllm_line, flaw, wait, fault):
    ran = run("serve", "--port", 0, "--model", "tiny", "--vllm", "--vllm-timeout", wait, "--", flaw)
    assert (ran.exit_code, fault in ran.stderr) == (3, True)
    with vllm_line() as line:
        assert len(line.readlines()) == 1


@pytest.mark.parametrize(
    ("options", "status", "fault"),
    [
        ("--host 0.0.0.0", 2, "needs a token"),
        ("--vllm", 2, "Name the model"),
        ("--model m --vllm --base-url http://127.0.0.1/v1", 2, "not both"),
        ("-- --dtype half", 2, "needs --vllm"),
        ("--model m", 3, "OpenAI needs a key"),
        ("--model m --vllm", 3, "no vllm on the PATH"),
        ("--model m --vllm-python no-such-python", 3, "Cannot run"),
    ],
)
def test_bad_usage_is_explained(run, monkeypatch, tmp_path, options, status, fault):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CAUSAL_AGENT_API_KEY", "")
    ran = run("serve", "--port", 0, *options.split())
    assert (ran.exit_code, fault in ran.stderr) == (status, True)


def test_a_port_in_use_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run("serve", "--port", taken.getsockname()[1])
    assert (ran.exit_code, "Choose another --port" in ran.stderr) == (2, True)
