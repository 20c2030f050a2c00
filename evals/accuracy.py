"""Accuracy of `solve` on question sets, from the text alone and with no model.

    uv run python evals/accuracy.py DATA_FOLDER [SET ...] [--show wrong|refused]

Each set is a JSON Lines file of `question`, `answer` and, where a label is disputed, `doubt`.
"""

import argparse
import json
import re
import zlib
from collections import Counter
from pathlib import Path

from causal_verifiers import solve, verify

SETS = ["axioms_transitivity", "axioms_dsep", "cladder", "corr2cause", "clear", "counterbench", "calm"]


def outcome(row):
    """Right, wrong or refused. "Undetermined" against a definite label counts as wrong."""
    solution = solve(row["question"])
    if row["answer"] is None:
        return "wrong" if solution.status == "solved" else "right"
    if solution.status in ("invalid", "unreadable"):
        return "refused"
    return "wrong" if verify(row["question"], "", gold=row["answer"]).gold_disagrees else "right"


def set_aside(question):
    """Whether a CLadder row is from the stories that were kept out of sight while the grammar was written."""
    edges = re.findall(r"[:.] ([^.:]+?) has a direct effect on ([^.]+)", question.lower())
    names = {name for cause, effects in edges for name in (cause, *effects.split(" and "))}
    return any(zlib.crc32(name.encode()) % 14 == 0 for name in names)


def report(name, rows):
    counts = Counter(row["outcome"] for row in rows)
    cells = (f"{counts[key]} ({counts[key] / len(rows):.1%})" for key in ("right", "wrong", "refused"))
    print(f"| {name} | {len(rows)} | {' | '.join(cells)} |")


def f1_of_yes(rows):
    said_yes = [
        (row["answer"] == "yes") == (row["outcome"] == "right") for row in rows if row["outcome"] != "refused"
    ]
    hits = sum(row["answer"] == "yes" and row["outcome"] == "right" for row in rows)
    return 2 * hits / (sum(said_yes) + sum(row["answer"] == "yes" for row in rows))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--show", choices=["wrong", "refused"], help="print these rows, unless in doubt")
    arguments = parser.parse_args()
    print("| Set | Rows | Right | Wrong | Refused |\n|---|---|---|---|---|")
    for name in arguments.sets:
        with (arguments.folder / f"{name}.jsonl").open(encoding="utf-8") as lines:
            rows = [{**row, "outcome": outcome(row)} for row in map(json.loads, lines)]
        sure = [row for row in rows if not row.get("doubt")]
        for level in dict.fromkeys(row.get("level") for row in rows):
            report(f"{name}, {level}" if level else name, [row for row in sure if row.get("level") == level])
        if name == "cladder":
            report("cladder, stories set aside", [row for row in sure if set_aside(row["question"])])
        if len(sure) < len(rows):
            f1 = f" (F1 {100 * f1_of_yes(rows):.1f})" if name == "corr2cause" else ""
            report(f"{name}, with rows in doubt{f1}", rows)
        for row in sure:
            if row["outcome"] == arguments.show:
                print(
                    row.get("id"),
                    row["question"],
                    row["answer"],
                    solve(row["question"]).explanation,
                    sep="\n  ",
                )


if __name__ == "__main__":
    main()
