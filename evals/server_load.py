"""Starts `causal-agent serve` on loopback, and measures it under load. Exits with 1 if a reply was wrong.

    python evals/server_load.py [--rows 10000] [--clients 64] [--seconds 60]

Every question is new to the server and in English. Each reward is compared with networkx's answer.
The server's CPU time comes from /proc, so this runs on Linux.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from itertools import combinations, cycle
from pathlib import Path
from statistics import quantiles
from string import ascii_uppercase
from typing import Any

import networkx

BATCH_ROWS = 250
GROUP = 8  # completions of one question, as a trainer samples them
CALLS_PER_CLIENT = 30


@dataclass(frozen=True)
class Sample:
    question: str
    completion: str
    answer: str
    is_right: bool


@dataclass(frozen=True)
class Call:
    path: str
    body: object
    accepts: Callable[[Any], bool]
    rows: int = 1


def samples(rng: random.Random, group: int) -> Iterator[Sample]:
    """Questions on random DAGs of 6 variables and 7 edges, each with `group` completions."""
    while True:
        names = [f"{letter}{rng.randrange(100)}" for letter in rng.sample(ascii_uppercase, 6)]
        graph = networkx.DiGraph(rng.sample(list(combinations(names, 2)), 7))
        x, y, z = rng.sample(list(graph), 3)
        asked, holds = rng.choice(
            [
                (f"Does {x} cause {y}?", networkx.has_path(graph, x, y)),
                (f"Are {x} and {y} independent given {z}?", networkx.is_d_separator(graph, x, y, z)),
            ]
        )
        question = " ".join([*(f"{a} causes {b}." for a, b in graph.edges), asked])
        answer = "yes" if holds else "no"
        for given in rng.choices(["yes", "no"], k=group):
            completion = f"Let me trace each path between {x} and {y} in turn.\n\nFinal answer: {given}"
            yield Sample(question, completion, answer, given == answer)


def batch_call(source: Iterator[Sample], size: int = 1) -> Call:
    batch = [next(source) for _ in range(size)]
    rows = [{"question": it.question, "completion": it.completion} for it in batch]
    rewards = [float(it.is_right) for it in batch]
    return Call(
        "/verify", {"rows": rows}, lambda reply: [r["reward"] for r in reply["results"]] == rewards, size
    )


def single_calls(source: Iterator[Sample]) -> Iterator[Call]:
    """One verification or answer at a time, through each route in turn."""
    for route in cycle(range(5)):
        yield _single_call(next(source), route) if route < 4 else batch_call(source)


def _single_call(it: Sample, route: int) -> Call:
    arguments = {"question": it.question, "completion": it.completion}
    tool_call = {"name": "verify_causal_answer", "arguments": arguments}
    verdict = "correct" if it.is_right else "incorrect"
    return [
        Call("/tools/verify_causal_answer", arguments, lambda reply: reply["verdict"] == verdict),
        Call(
            "/mcp",
            {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": tool_call},
            lambda reply: reply["result"]["structuredContent"]["verdict"] == verdict,
        ),
        Call(
            "/reward",
            {"query": [f"{it.question}\n{it.completion}"], "prompts": [f"{it.question}\n"]},
            lambda reply: reply["rewards"] == it.is_right,
        ),
        Call(
            "/v1/chat/completions",
            {"messages": [{"role": "user", "content": it.question}]},
            lambda reply: reply["causal_check"]["answer"] == it.answer,
        ),
    ][route]


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def client(self, calls: list[Call], deadline: float) -> list[tuple[Call, str, float]]:
        """Makes the calls on one connection. For each: the call, "ok" or its fault, and its seconds."""
        outcomes = []
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            for call in calls:
                if (start := time.monotonic()) > deadline:
                    break
                outcomes.append((call, _outcome(connection, call), time.monotonic() - start))
        return outcomes


def _outcome(connection: HTTPConnection, call: Call) -> str:
    headers = {"Content-Type": "application/json", "Accept": "application/json"}
    try:
        connection.request("POST", call.path, json.dumps(call.body).encode(), headers)
        response = connection.getresponse()
        body = response.read()
    except (OSError, HTTPException) as error:
        connection.close()
        return type(error).__name__
    if response.status != 200:
        return f"HTTP {response.status}"
    return "ok" if call.accepts(json.loads(body)) else "wrong result"


@contextmanager
def running_server() -> Iterator[Server]:
    command = [str(Path(sys.executable).with_name("causal-agent")), "serve", "--port", "0"]
    environment = os.environ | {"CAUSAL_AGENT_SERVER_TOKEN": ""}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Server(process.pid, int(process.stdout.readline().split()[2].rpartition(":")[2]))
        finally:
            process.terminate()


def measure(server: Server, name: str, calls: list[Call], clients: int, seconds: float) -> int:
    """Prints one row of the table, and returns the number of failed requests."""
    cpu, start = server.cpu_seconds(), time.monotonic()
    with ThreadPoolExecutor(clients) as pool:
        shares = pool.map(lambda n: server.client(calls[n::clients], start + seconds), range(clients))
        outcomes = [outcome for share in shares for outcome in share]
    wall, cpu = time.monotonic() - start, server.cpu_seconds() - cpu
    rows = sum(call.rows for call, _, _ in outcomes)
    faults = Counter(f"{call.path}: {outcome}" for call, outcome, _ in outcomes if outcome != "ok")
    waits = quantiles([1000 * it for _, _, it in outcomes] * 2, n=100, method="inclusive")
    print(
        f"| {name} | {clients} | {rows:,} | {rows / wall:,.0f} | {rows / cpu:,.0f} | {waits[49]:,.0f} | "
        f"{waits[98]:,.0f} | {dict(faults) or 0} |",
        flush=True,
    )
    return faults.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rows", type=int, default=10_000, help="verifications in each batch run")
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--seconds", type=float, default=60, help="no run starts a request after this long")
    options = parser.parse_args()
    rng = random.Random(0)
    distinct, grouped = samples(rng, 1), samples(rng, GROUP)
    singles = single_calls(distinct)

    def batches(source: Iterator[Sample], size: int) -> list[Call]:
        return [batch_call(source, size) for _ in range(max(1, options.rows // size))]

    runs = [
        (f"Batches of {BATCH_ROWS}, every question new", batches(distinct, BATCH_ROWS), 1),
        (f"Batches of {BATCH_ROWS}, {GROUP} completions a question", batches(grouped, BATCH_ROWS), 1),
        ("Batches of 50, every question new", batches(distinct, 50), options.clients),
        (
            "Single calls to five routes",
            [next(singles) for _ in range(CALLS_PER_CLIENT * options.clients)],
            options.clients,
        ),
    ]
    print("| Run | Clients | Rows | A second | A second of server CPU | Median ms | p99 ms | Errors |")
    print("|---" * 8 + "|")
    with running_server() as server:
        server.client([next(singles) for _ in range(20)], time.monotonic() + options.seconds)  # warms up
        return int(sum(measure(server, *run, options.seconds) for run in runs) > 0)


if __name__ == "__main__":
    sys.exit(main())
