"""Rows a second that `generate` makes, by the CPU time of one process."""

import argparse
import sys
from time import process_time
from typing import Any

from causal_verifiers.tasks import TASKS, generate


def seconds_a_row(task: str, rows: int, **options: Any) -> float:
    began = process_time()
    made = sum(1 for _ in generate(task, rows, **options))
    if made != rows:
        sys.exit(f"{task} made {made:,} rows of {rows:,}.")
    return (process_time() - began) / rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=list(TASKS), help="by default, all")
    parser.add_argument("-n", type=int, default=8192, help="rows of each task")
    parser.add_argument("--difficulty", default="medium")
    parser.add_argument("--split", default="all")
    args = parser.parse_args()
    print("| Task | Rows a CPU second |\n|---|---|")
    for task in args.tasks:
        seconds = seconds_a_row(task, args.n, difficulty=args.difficulty, split=args.split)
        print(f"| {task} | {1 / seconds:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
