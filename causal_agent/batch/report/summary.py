"""What a run found, in a few lines."""

from collections.abc import Iterator
from typing import get_args

from causal_agent.batch.report.accuracy import accuracy_by, overall
from causal_agent.batch.report.tally import BAD_ROW, LABEL_ONLY, Tally
from causal_verifiers.result import Verdict

MOST_LISTED = 30
MOST_IN_A_BREAKDOWN = 10
NO_PROOF = ("unreadable", "invalid")


def summary_lines(tally: Tally) -> Iterator[str]:
    labels_only = tally.count(LABEL_ONLY)
    if labels_only + tally.count(BAD_ROW) < tally.rows or not labels_only:
        yield from (f"  {name:<13}{tally.count(name):>9,}" for name in get_args(Verdict))
    yield f"  {'bad rows':<13}{tally.count(BAD_ROW):>9,}"
    if accuracy := overall(tally):
        yield f"Accuracy: {accuracy}"
    for breakdown in (accuracy_by(tally, lambda g: g.model), accuracy_by(tally, lambda g: g.kind)):
        if len(breakdown) > 1:
            shown = list(breakdown.items())[:MOST_IN_A_BREAKDOWN]
            yield from (f"  {name or 'no model named'}: {accuracy}" for name, accuracy in shown)
    yield from notes(tally)
    if labels_only:
        yield "  If they do have replies, name their column with --completion-column."
    if checked := tally.flags["labels checked"]:
        wrong = tally.flags["labels contradicted"]
        yield f"Gold labels that the proof contradicts (see gold_disagrees): {wrong:,} of {checked:,}"
        if names := [example.name for example in tally.examples_of("label")[:MOST_LISTED]]:
            yield f"  {', '.join(names)}{', ...' if wrong > len(names) else ''}"
    if first := next((text for status, text in tally.reasons if status == BAD_ROW), None):
        yield f"First bad row: {tally.instances.get(first, first)}"
    if first := next((text for status, text in tally.reasons if status in NO_PROOF), None):
        yield f"First row with no proof: {tally.instances.get(first, first)}"
    if any(role != column.lower() and column != "answer" for role, column in tally.columns.items()):
        yield "Columns read: " + ", ".join(f"{role} from {name!r}" for role, name in tally.columns.items())
    for name, used in tally.renamed.items():
        yield f"Where a row had its own '{name}', the result's is in '{used}'."


def notes(tally: Tally) -> Iterator[str]:
    """What a reader needs to know to take the figures rightly."""
    if count := tally.count(LABEL_ONLY):
        yield f"Rows with no column of replies, where only the label was checked: {count:,}"
    for role in ("question", "gold", "model"):
        if count := tally.flags[f"no {role} column"]:
            yield f"Rows that lack the column named by --{role}-column: {count:,}"
    if count := tally.flags["judged by gold"]:
        yield f"Judged by the gold answer alone, with no proof: {count:,}"
    if count := tally.flags["read by a model"]:
        yield f"Judged by a model's reading, which may be wrong (see model_reading): {count:,}"
    if count := tally.flags["repeats"]:
        yield f"Samples that lm-eval repeats for another filter, written but not counted: {count:,}"
    if count := tally.false_steps.total():
        lucky = tally.flags["correct with a false step"]
        yield f"Replies with a false step: {count:,}, of which {lucky:,} still end on the right answer"
