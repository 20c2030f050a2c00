"""Rows whose verdicts are known without the verifier, and the command line as a process of its own."""

import json
import random
import sys
from pathlib import Path

COMMAND = [str(Path(sys.executable).with_name("causal-agent")), "verify"]
QUESTION = "A causes B. B causes C. Does A cause C?"


def chain_rows(count, **columns):
    """Distinct questions about chains. `truth` is the verdict that each reply deserves."""
    generator = random.Random(0)
    rows = []
    for number in range(count):
        names = [f"{letter}{number}" for letter in "PQR"]
        x, y = generator.sample(range(3), 2)
        says_yes = generator.random() < 0.5
        premises = f"{names[0]} causes {names[1]}. {names[1]} causes {names[2]}."
        row = {"id": number, "question": f"{premises} Does {names[x]} cause {names[y]}?"}
        row["completion"] = "Yes." if says_yes else "No."
        rows.append(row | {"truth": "correct" if says_yes == (x < y) else "incorrect"} | columns)
    return rows


def write_rows(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


def read_rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]
