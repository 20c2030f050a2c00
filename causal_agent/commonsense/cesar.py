"""CESAR (Cui et al. 2024): an attention-weighted mean of how alike the cause's and the effect's tokens are.

The paper fine-tunes its whole encoder. Ours is frozen, and a learned projection stands in for that.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from causal_agent.commonsense.encoder import Array, Encoding, PairEncoder
from causal_agent.commonsense.events import Pair
from causal_agent.commonsense.judge import Estimate, Judge
from causal_agent.commonsense.readout import WEIGHTS, load_weights


def cesar_score(encoding: Encoding, weights: Mapping[str, Array]) -> float:
    cause, effect = encoding.cause.astype(np.float32), encoding.effect.astype(np.float32)
    affinity = (cause @ weights["query"]) @ (effect @ weights["key"]).T
    attention = np.exp(affinity - affinity.max())
    cosines = _unit(cause @ weights["projection"]) @ _unit(effect @ weights["projection"]).T
    return float((attention * np.abs(cosines)).sum() / attention.sum())


def _unit(rows: Array) -> Array:
    lengths: Array = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / lengths


class Cesar(Judge):
    """A strength runs from 0 to 1."""

    name = "cesar"

    def __init__(self, encoder: PairEncoder, weights: Path = WEIGHTS) -> None:
        self._encoder, self._weights = encoder, load_weights(weights)

    def _estimate(self, pairs: Sequence[Pair]) -> list[Estimate]:
        return [Estimate(cesar_score(encoding, self._weights)) for encoding in self._encoder.encode(pairs)]
