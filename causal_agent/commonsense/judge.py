"""What every method offers: a strength, a direction and a choice. All three are estimates."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from causal_agent.commonsense.events import ChoiceQuestion, Pair, check_event

NOT_A_PROOF = "This is an estimate from common sense, not a proof."


@dataclass(frozen=True)
class Estimate:
    """A strength on its method's own scale, and whatever the method can show for it."""

    strength: float
    grounds: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Choice:
    """`index` is None if no choice stands out. A chat model chooses without `estimates`."""

    index: int | None
    estimates: Sequence[Estimate] = ()


@dataclass(frozen=True)
class BothWays:
    forward: Estimate
    backward: Estimate

    @property
    def direction(self) -> Literal["a->b", "b->a"] | None:
        """The stronger way. It says nothing of whether either way is strong."""
        if self.forward.strength == self.backward.strength:
            return None
        return "a->b" if self.forward.strength > self.backward.strength else "b->a"


class Judge(ABC):
    """A method supplies `_estimate`. The public calls raise `CannotJudge` for text that is no event."""

    name: str

    @abstractmethod
    def _estimate(self, pairs: Sequence[Pair]) -> list[Estimate]: ...

    def estimate(self, pairs: Sequence[Pair]) -> list[Estimate]:
        """How strongly each cause brings about its effect. One call with many pairs is the fastest."""
        for cause, effect in pairs:
            check_event(cause, "The cause")
            check_event(effect, "The effect")
        distinct = list(dict.fromkeys(pairs))
        found = dict(zip(distinct, self._estimate(distinct) if distinct else [], strict=True))
        return [found[pair] for pair in pairs]

    def both_ways(self, pairs: Sequence[Pair]) -> list[BothWays]:
        estimates = self.estimate([*pairs, *(pair.reversed() for pair in pairs)])
        return list(map(BothWays, estimates[: len(pairs)], estimates[len(pairs) :]))

    def choose(self, questions: Sequence[ChoiceQuestion]) -> list[Choice]:
        estimates = iter(self.estimate([pair for question in questions for pair in question.pairs]))
        return [_strongest(list(islice(estimates, len(question.choices)))) for question in questions]


def _strongest(estimates: list[Estimate]) -> Choice:
    strengths = [estimate.strength for estimate in estimates]
    best = max(strengths)
    return Choice(strengths.index(best) if strengths.count(best) == 1 else None, estimates)
