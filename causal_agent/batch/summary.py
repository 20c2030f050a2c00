"""What a run found, in a few lines."""

from collections import Counter
from typing import get_args

from causal_agent.batch.checking import CheckedRow
from causal_verifiers.result import Verdict


class Summary:
    """Counts rows as they pass, and keeps none."""

    def __init__(self) -> None:
        self.verdicts: Counter[object] = Counter()
        self.errors = 0
        self._judged_by_gold = 0
        self._wrong_labels = 0
        self._first_error: object = None
        self._renamed: dict[str, str] = {}

    @property
    def rows(self) -> int:
        return self.verdicts.total() + self.errors

    def add(self, checked: CheckedRow) -> None:
        self._renamed.update((name, used) for name, used in checked.names.items() if name != used)
        if error := checked.fields.get("error"):
            self.errors += 1
            self._first_error = self._first_error or error
            return
        self.verdicts[checked.fields["verdict"]] += 1
        self._judged_by_gold += checked.fields["basis"] == "gold"
        self._wrong_labels += bool(checked.fields["gold_disagrees"])

    def lines(self) -> list[str]:
        counts = {verdict: self.verdicts[verdict] for verdict in get_args(Verdict)} | {
            "bad rows": self.errors
        }
        lines = [f"  {name:<13}{count:>9,}" for name, count in counts.items()]
        if judged := self.verdicts.total() - self.verdicts["unverifiable"]:
            lines.append(f"Accuracy: {self.verdicts['correct'] / judged:.1%} of {judged:,} judged")
        if self._judged_by_gold:
            lines.append(f"Judged by the gold answer alone, with no proof: {self._judged_by_gold:,}")
        if self._wrong_labels:
            lines.append(
                f"Gold answers that the proof contradicts (see gold_disagrees): {self._wrong_labels:,}"
            )
        if self._first_error:
            lines.append(f"First bad row: {self._first_error}")
        for name, used in self._renamed.items():
            lines.append(f"Where a row had its own '{name}', the result's is in '{used}'.")
        return lines
