"""How well step checking finds false steps.

    python evals/steps.py FILE [--show]

FILE has rows {id, question, completion}. Where they also have `first_false_step` (text or null), the
run is scored against it. Otherwise it counts flagged steps, and plants one false step in each reply to
see how many of those are found. `--show` prints every miss and every flag, for reading.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

import typer

from causal_verifiers import Judge, Result

_RESULT = re.compile(r"(?<=[\d)}] = 0\.)\d|(?<=[\d)}] \\approx 0\.)\d|(?<=[\d)}] ≈ 0\.)\d")
_AFTER_A_SUM = re.compile(r"\d\)? ?(?:[-+*/×]|\\times|\}\{) ?\(?[\d.]+[)}]? (?:=|≈|\\approx) 0\.$")


def score(row: dict[str, Any], result: Result, show: bool) -> Iterator[str]:
    wanted, found = row["first_false_step"], result.first_false_step
    if wanted is None:
        outcome = "flawless: flagged" if found else "flawless: passed"
    else:
        is_found = found is not None and (found.text in wanted or wanted in found.text)
        outcome = "first false step: found" if is_found else "first false step: missed"
    if show and outcome.endswith(("flagged", "missed")):
        print(f"{row['id']}: wanted {wanted!r}, found {found}")
    yield outcome


def survey(row: dict[str, Any], judge: Judge, result: Result, show: bool) -> Iterator[str]:
    for step in result.steps:
        yield "steps that hold" if step.holds else "steps flagged"
        if show and not step.holds:
            print(f"{row['id']}: {step.text}\n    {step.explanation}")
    if (planted := with_a_wrong_result(row["completion"])) and not result.first_false_step:
        is_found = judge.verify(planted, steps=True).first_false_step
        yield "planted slips: found" if is_found else "planted slips: missed"


def with_a_wrong_result(completion: str) -> str | None:
    """The reply with the first decimal of its first worked result moved by 3."""
    for digit in _RESULT.finditer(completion):
        if _AFTER_A_SUM.search(completion[max(digit.start() - 40, 0) : digit.start()]):
            return f"{completion[: digit.start()]}{(int(digit[0]) + 3) % 10}{completion[digit.end() :]}"
    return None


def main(file: Path, show: bool = False) -> None:
    counts: Counter[str] = Counter()
    seconds = 0.0
    for line in file.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        judge = Judge(row["question"], row.get("answer"))
        started = perf_counter()
        result = judge.verify(row["completion"], steps=True)
        seconds += perf_counter() - started
        counts["replies"] += 1
        counts[f"step reward {result.step_reward}"] += 1
        counts.update(
            score(row, result, show) if "first_false_step" in row else survey(row, judge, result, show)
        )
    for name, count in sorted(counts.items()):
        print(f"{name:28}{count:8,}")
    print(f"{'ms a reply':28}{1000 * seconds / max(counts['replies'], 1):8.1f}")


if __name__ == "__main__":
    typer.run(main)
