"""Rows a second that `generate` makes, by the CPU time of one process."""

import argparse
from time import process_time

from causal_verifiers.tasks import TASKS, generate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=list(TASKS), help="by default, all")
    parser.add_argument("-n", type=int, default=8192, help="rows of each task")
    parser.add_argument("--difficulty", default="medium")
    parser.add_argument("--split", default="all")
    args = parser.parse_args()
    print("| Task | Rows a CPU second |\n|---|---|")
    for task in args.tasks:
        began = process_time()
        rows = sum(1 for _ in generate(task, args.n, difficulty=args.difficulty, split=args.split))
        print(f"| {task} | {rows / (process_time() - began):,.0f} |", flush=True)


if __name__ == "__main__":
    main()
