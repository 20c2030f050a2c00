"""Accuracy of a commonsense method. It needs the extra `commonsense`.

    python evals/commonsense.py DATA_FOLDER [SET ...] [--method NAME] [--rows N]

Every fifth row of COPA was used for tuning, so "copa" leaves those out. A tie counts as wrong.
"""

import argparse
import random
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import fmean
from time import process_time

from causal_agent.commonsense import Pair, load_judge
from causal_agent.commonsense.ceq import Ceq
from causal_agent.commonsense.examples import unrelated_to
from causal_agent.commonsense.files import question_in, read_columns
from causal_agent.commonsense.methods import Method


def report(name, hits, weights=None):
    share = fmean(hits, weights)
    margin = "" if weights else f" ± {196 * sqrt(share * (1 - share) / len(hits)):.1f}"
    print(f"| {name} | {len(hits)} | {100 * share:.1f}{margin} |", flush=True)
    return share


def true_pair(row):
    return question_in(row).pairs[row["answer"]]


def choices(name, judge, rows):
    chosen = judge.choose(list(map(question_in, rows)))
    hits = [choice.index == row["answer"] for choice, row in zip(chosen, rows, strict=True)]
    report(name, hits)
    for baseline in chosen[0].estimates[0].grounds.get("baselines", ()):
        scores = [[it.grounds["baselines"][baseline] for it in choice.estimates] for choice in chosen]
        own = [it.index(max(it)) == row["answer"] for it, row in zip(scores, rows, strict=True)]
        both = Counter(zip(hits, own, strict=True))
        report(f"{name}, {baseline} (ROCK wins {both[True, False]} rows, loses {both[False, True]})", own)


def direction(name, judge, rows):
    report(name, [it.direction == "a->b" for it in judge.both_ways(list(map(true_pair, rows)))])


def defeasibility(name, judge, rows):
    pairs = [Pair(row["cause"], row["premise"]) for row in rows]
    plain = [it.strength for it in judge.estimate(pairs)]
    supported, defeated = (
        [it.strength for it in judge.estimate([p.given(r[role]) for p, r in zip(pairs, rows, strict=True)])]
        for role in ("supporter", "defeater")
    )
    raised, lowered, _ = (
        report(f"{name}, {what}", [high > low for high, low in zip(highs, lows, strict=True)])
        for what, highs, lows in (
            ("a supporter raises", supported, plain),
            ("a defeater lowers", plain, defeated),
            ("supporter above defeater", supported, defeated),
        )
    )
    print(f"| {name}, geometric mean of the first two | {len(rows)} | {100 * sqrt(raised * lowered):.1f} |")


def variables(name, judge, rows):
    """The judge is asked both ways round, so it gains nothing from most answers being a->b."""
    pairs = [Pair(f"The {row['a']} changes.", f"The {row['b']} changes.") for row in rows]
    hits = [it.direction == row["answer"] for it, row in zip(judge.both_ways(pairs), rows, strict=True)]
    report(name, hits)
    report(f"{name}, weighted", hits, [row["weight"] for row in rows])


SETS = {
    "copa": ("copa_dev", choices),
    "ecare": ("ecare_dev", choices),
    "copes": ("copes_dev", choices),
    "delta-causal": ("delta_causal_dev", defeasibility),
    "copa-direction": ("copa_dev", direction),
    "tuebingen": ("tuebingen_test", variables),
}


def counted_judge(folder):
    """CEQ, counted over e-CARE's training pairs that share no sentence with a reported row."""
    files = {file for file, measure in SETS.values() if measure is not variables}
    reported = [row for file in files for row in read_columns(folder / f"{file}.jsonl")]
    return Ceq(map(true_pair, unrelated_to(reported, read_columns(folder / "ecare_train.jsonl"))))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"of {', '.join(SETS)}; by default, all")
    parser.add_argument("--method", type=Method, default=Method.READOUT, choices=list(Method))
    parser.add_argument("--rows", type=int, help="a seeded sample of this size from each set")
    options = parser.parse_args()
    if unknown := [name for name in options.sets if name not in SETS]:
        parser.error(f"there is no set {unknown[0]}")
    judge = counted_judge(options.folder) if options.method is Method.CEQ else load_judge(options.method)
    print("| Set | Rows | Right, % (95% interval) |\n|---|---|---|")
    for name in options.sets or SETS:
        file, measure = SETS[name]
        rows = read_columns(options.folder / f"{file}.jsonl")
        if file == "copa_dev":
            rows = [row for index, row in enumerate(rows) if index % 5]
        random.Random(0).shuffle(rows)
        started = process_time()
        measure(name, judge, rows[: options.rows])
        print(f"| {name}, CPU seconds | | {process_time() - started:.0f} |")


if __name__ == "__main__":
    main()
