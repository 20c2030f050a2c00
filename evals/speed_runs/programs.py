"""The command line and the servers, each started as a user would start it."""

import json
import random
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import batch_speed
import generation_speed
import server_load

from speed_runs.timing import COMMAND, Row, check, program

QUESTION = "Rain causes mud. Mud causes delays. Does rain cause delays?"


def start():
    python = sys.executable, "-c"
    peer = program(*python, "import networkx", rounds=5)
    ours = program(*python, "import causal_verifiers", rounds=5)
    yield Row("Start Python and `import causal_verifiers`", ours, "`import networkx`", peer, under=0.2)
    first = f"import causal_verifiers as c; print(c.verify({QUESTION!r}, 'Yes.').verdict)"
    yield Row("The same, and a first `verify`", program(*python, first, expect="correct"))
    yield Row("`ask`", program(COMMAND, "ask", QUESTION, expect="Answer: yes", rounds=5), under=0.5)


def commands():
    with tempfile.TemporaryDirectory() as folder:
        for count, extension in (100, "jsonl"), (20_000, "jsonl"), (20_000, "csv"):
            source, output = (Path(folder, f"{name}{count}.{extension}") for name in ("in", "out"))
            correct = batch_speed.write_input(source, count)
            seconds = program(COMMAND, "verify", source, "-o", output, expect=f" {correct:,}\n", rounds=1)
            yield Row(f"`verify`, {count:,} new questions in a .{extension} file", seconds)
        output = Path(folder, "new.jsonl")
        command = COMMAND, "generate", "--task", "d-separation", "-n", "10000", "-o", output
        yield Row("`generate`, 10,000 rows of `d-separation`", program(*command, expect="10,000", rounds=1))


def generation():
    for task in "transitivity", "d-separation", "backdoor", "kinship":
        yield Row(f"Generate in Python, a row of `{task}`", generation_speed.seconds_a_row(task, 4096))


def servers():
    """Times are the server's own, for each verification."""
    rng = random.Random(0)
    distinct, grouped = server_load.samples(rng, 1), server_load.samples(rng, server_load.GROUP)
    singles = server_load.single_calls(distinct)
    by_route = {}
    for call in (next(singles) for _ in range(1500)):
        by_route.setdefault(f"HTTP, one call to `{call.path}`", []).append(call)
    for name, source in ("a new question", distinct), ("8 completions a question", grouped):
        batches = [server_load.batch_call(source, 250) for _ in range(12)]
        by_route[f"HTTP, a row in a batch of 250, {name}"] = batches
    chains = _long_chains(20)
    by_route["HTTP, a call to `/verify` with 1,000 edges"] = [
        server_load.batch_call(chains) for _ in range(20)
    ]
    with server_load.running_server() as server:
        server.client([next(singles) for _ in range(100)], time.monotonic() + 60)  # warms up
        for work, calls in by_route.items():
            before = server.cpu_seconds()
            outcomes = [outcome for _, outcome, _ in server.client(calls, time.monotonic() + 600)]
            check(outcomes == ["ok"] * len(calls), f"{work}: {set(outcomes)}")
            yield Row(work, (server.cpu_seconds() - before) / sum(call.rows for call in calls))
    yield from _mcp_on_standard_streams(distinct)


def _mcp_on_standard_streams(samples):
    with subprocess.Popen([COMMAND, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as mcp:

        def send(method, params, **identity):
            message = {"jsonrpc": "2.0", "method": method, "params": params, **identity}
            print(json.dumps(message), file=mcp.stdin, flush=True)
            return json.loads(mcp.stdout.readline())["result"] if identity else None

        server, client = server_load.Server(mcp.pid, port=0), {"name": "speed", "version": "1"}
        send("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}, id=0)
        send("notifications/initialized", {})
        yield Row("`mcp`, until it is ready", server.cpu_seconds())
        for work, calls in ("one call", islice(samples, 500)), ("a call with 1,000 edges", _long_chains(20)):
            calls, before = list(calls), server.cpu_seconds()
            for number, it in enumerate(calls, 1):
                arguments = {"question": it.question, "completion": it.completion}
                result = send(
                    "tools/call", {"name": "verify_causal_answer", "arguments": arguments}, id=number
                )
                check((result["structuredContent"]["verdict"] == "correct") == it.is_right, result)
            yield Row(f"`mcp`, {work}", (server.cpu_seconds() - before) / len(calls))


def _long_chains(count):
    for first in range(count):
        premises = " ".join(f"V{number} causes V{number + 1}." for number in range(first, first + 1000))
        yield server_load.Sample(f"{premises} Does V{first} cause V{first + 1000}?", "Yes.", "yes", True)


def estimates():
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        graph, table = Path(folder, "graph.txt"), Path(folder, "people.csv")
        graph.write_text("age -> exercise\nage -> fitness\nexercise -> fitness\nfitness -> pulse\n")
        for count, rounds in (1000, 2), (100_000, 1):
            with table.open("w") as file:
                print("age,exercise,fitness,pulse", file=file)
                for age in (rng.uniform(20, 70) for _ in range(count)):
                    active = int(rng.random() < 1.1 - age / 80)
                    fitness = 2.5 * active - age / 5 + rng.gauss(20, 1)
                    print(f"{age:.1f},{active},{fitness:.2f},{rng.gauss(90 - fitness, 3):.1f}", file=file)
            files = "--graph", graph, "--data", table
            asked = COMMAND, "ask", "What is the effect of exercise on fitness?", *files
            yield Row(f"`ask --data`, {count:,} rows", program(*asked, expect="Estimate: 2.", rounds=rounds))
            seconds = program(COMMAND, "discover", *files, "--json", expect="not_contradicted", rounds=1)
            yield Row(f"`discover --data`, {count:,} rows", seconds)
