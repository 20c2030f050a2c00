"""CEQ (Luo et al. 2016): causal strength from how often words meet across known causes and effects."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

import snowballstemmer

from causal_agent.commonsense.events import CannotJudge, Pair, words
from causal_agent.commonsense.judge import Estimate, Judge

WORD_PAIRS_SHOWN = 5


class Ceq(Judge):
    """`alpha` discounts frequent words. `necessity_weight` is the paper's lambda: the rest is sufficiency."""

    name = "ceq"

    def __init__(self, known: Iterable[Pair], alpha: float = 0.66, necessity_weight: float = 1.0) -> None:
        self._alpha, self._necessity_weight = alpha, necessity_weight
        self._together: Counter[tuple[str, str]] = Counter()
        for cause, effect in known:
            self._together.update(product(_stems(cause), _stems(effect)))
        if not self._together:
            raise CannotJudge("CEQ needs at least one known cause with its effect.")
        self._total = self._together.total()
        self._as_cause: Counter[str] = Counter()
        self._as_effect: Counter[str] = Counter()
        for (cause, effect), count in self._together.items():
            self._as_cause[cause] += count
            self._as_effect[effect] += count

    def _estimate(self, pairs: Sequence[Pair]) -> list[Estimate]:
        return [self._between(_stems(cause), _stems(effect)) for cause, effect in pairs]

    def _between(self, causes: list[str], effects: list[str]) -> Estimate:
        scores = {it: self._word_strength(*it) for it in product(causes, effects) if it in self._together}
        unseen = 2 / len(self._as_cause)
        total = sum(scores.get(it, unseen) for it in product(causes, effects))
        strongest = sorted(scores, key=scores.__getitem__, reverse=True)[:WORD_PAIRS_SHOWN]
        grounds = {"strongest_word_pairs": [" -> ".join(it) for it in strongest]}
        # With no word pair known, the floor alone would favour the longer sentence.
        return Estimate(total / (len(causes) + len(effects)) if scores else 0.0, grounds)

    def _word_strength(self, cause: str, effect: str) -> float:
        joint = self._together[cause, effect] / self._total
        p_cause, p_effect = self._as_cause[cause] / self._total, self._as_effect[effect] / self._total
        necessity = joint / (p_cause**self._alpha * p_effect)
        sufficiency = joint / (p_cause * p_effect**self._alpha)
        return float(necessity**self._necessity_weight * sufficiency ** (1 - self._necessity_weight))


def _stems(text: str) -> list[str]:
    return list(map(_stem, words(text)))


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))  # a stemmer cannot be shared by threads
