"""The default method: a linear readout, which we trained, on a frozen encoder."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from causal_agent.commonsense.encoder import Array, Encoding, PairEncoder
from causal_agent.commonsense.events import Pair
from causal_agent.commonsense.judge import Estimate, Judge

WEIGHTS = Path(__file__).with_name("weights.npz")


def load_weights(path: Path) -> Mapping[str, Array]:
    with np.load(path) as archive:
        return {name: archive[name].astype(np.float32) for name in archive.files}


def features(encoding: Encoding) -> Array:
    """The opening token's vector, the means of the cause's and the effect's, and last the entailment."""
    cause, effect = encoding.cause.astype(np.float32), encoding.effect.astype(np.float32)
    parts = [cause[0], cause.mean(axis=0), effect.mean(axis=0), [encoding.entailment]]
    return np.concatenate(parts, dtype=np.float32)


class Readout(Judge):
    """A strength runs from 0 to 1. It ranks pairs, and is not the probability of the effect."""

    name = "readout"

    def __init__(self, encoder: PairEncoder, weights: Path = WEIGHTS) -> None:
        self._encoder, self._weights = encoder, load_weights(weights)

    def _estimate(self, pairs: Sequence[Pair]) -> list[Estimate]:
        rows = np.stack(list(map(features, self._encoder.encode(pairs))))
        logits = (rows @ self._weights["readout"] + self._weights["bias"]).astype(np.float64)
        return [Estimate(strength) for strength in (1 / (1 + np.exp(-logits))).tolist()]
