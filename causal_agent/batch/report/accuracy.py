"""Accuracy, with its uncertainty."""

import math
from collections import Counter
from collections.abc import Callable
from statistics import NormalDist
from typing import NamedTuple

from causal_agent.batch.report.tally import Group, Tally

JUDGED = ("correct", "incorrect", "no_answer")
_Z = NormalDist().inv_cdf(0.975)


class Accuracy(NamedTuple):
    """The right replies among at least one that was judged."""

    correct: int
    judged: int

    @property
    def share(self) -> float:
        return self.correct / self.judged

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% score interval."""
        centre = self.correct + _Z**2 / 2
        reach = _Z * math.sqrt(self.correct * (1 - self.share) + _Z**2 / 4)
        total = self.judged + _Z**2
        return max(0.0, (centre - reach) / total), min(1.0, (centre + reach) / total)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.share:.1%} of {self.judged:,} judged (95% interval {low:.1%} to {high:.1%})"


def overall(tally: Tally) -> Accuracy | None:
    return accuracy_by(tally, lambda _: "").get("")


def accuracy_by(tally: Tally, facet: Callable[[Group], str]) -> dict[str, Accuracy]:
    """The accuracy for each value of a facet, the commonest first."""
    correct: Counter[str] = Counter()
    judged: Counter[str] = Counter()
    for group, count in sorted(tally.groups.items()):
        if group.outcome in JUDGED:
            judged[facet(group)] += count
            correct[facet(group)] += count * (group.outcome == "correct")
    return {name: Accuracy(correct[name], count) for name, count in judged.most_common()}
