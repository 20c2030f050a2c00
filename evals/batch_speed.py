"""Speed and memory of `causal-agent verify` on distinct short rows. Needs Linux or macOS.

    uv run python evals/batch_speed.py 100000 1000000 [--format csv] [-- OPTIONS OF VERIFY]

Each row has a graph of its own, so no solution is reused. The rows' verdicts are known from the way in
which they are made, and the run's count of correct replies has to match.
"""

import argparse
import csv
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMAND = Path(sys.executable).with_name("causal-agent")
NAMES = [f"{letter}{digit}" for letter in "ABCDEFGHJKLMNQRSTUVWXYZ" for digit in range(1, 10)]


def rows(count):
    """Each row, and whether its reply is right."""
    generator = random.Random(0)
    for number in range(count):
        # A multiplier with no factor in common walks through every choice of four names once.
        code, unused, chain = number * 1_000_003 % (207 * 206 * 205 * 204), NAMES.copy(), []
        for _ in range(4):
            code, index = divmod(code, len(unused))
            chain.append(unused.pop(index))
        x, y = generator.sample(range(4), 2)
        says_yes = generator.random() < 0.5
        premises = " ".join(f"{chain[n]} causes {chain[n + 1]}." for n in range(3))
        question = f"{premises} Does {chain[x]} cause {chain[y]}?"
        yield (
            {"id": number, "question": question, "completion": "Yes." if says_yes else "No."},
            says_yes == (x < y),
        )


def write_input(path, count):
    correct = 0
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        if path.suffix == ".csv":
            table.writerow(["id", "question", "completion"])
        for row, is_right in rows(count):
            correct += is_right
            if path.suffix == ".csv":
                table.writerow(row.values())
            else:
                print(json.dumps(row), file=file)
    return correct


def measure(count, extension, options):
    with tempfile.TemporaryDirectory() as folder:
        source, output = (Path(folder, f"{name}.{extension}") for name in ("in", "out"))
        correct = write_input(source, count)
        start = time.perf_counter()
        with subprocess.Popen(
            [COMMAND, "verify", source, "-o", output, *options], stdout=subprocess.PIPE
        ) as run:
            summary = run.stdout.read().decode()
            _, status, usage = os.wait4(run.pid, 0)  # the usage covers the workers too
        seconds = time.perf_counter() - start
    if status or not re.search(rf"^  correct +{correct:,}$", summary, re.MULTILINE):
        sys.exit(f"{correct:,} replies are correct, but the run says:\n{summary}")
    cpu = (usage.ru_utime + usage.ru_stime) / count * 1e6
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"| {count:,} | {seconds:.1f} | {count / seconds:,.0f} | {cpu:.0f} | {megabytes:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sizes", nargs="+", type=int, metavar="ROWS")
    parser.add_argument("--format", choices=["jsonl", "csv"], default="jsonl")
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    arguments = parser.parse_args(sys.argv[1:end])
    print("| Rows | Seconds | Rows a second | CPU µs a row | Largest process, MB |\n|---|---|---|---|---|")
    for count in arguments.sizes:
        measure(count, arguments.format, sys.argv[end + 1 :])


if __name__ == "__main__":
    main()
