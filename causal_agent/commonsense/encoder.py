"""A frozen language-inference model reads a cause and its effect together."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from causal_agent.commonsense.events import CannotJudge, Pair, as_sentence, mid_sentence
from causal_agent.models.hub import Hub, batches_by_length

HUB = Hub(
    "commonsense",
    "Judging by common sense with a local model",
    CannotJudge,
    'causal-agent judge "It rained." "The road is wet."',
)
ENCODER = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
# The last two of its 24 layers specialise in entailment, and lose some of what makes a cause plausible.
LAYER_READ = 22
_ENTAILMENT, _CONTRADICTION = 0, 2

Array = NDArray[np.floating]


class Encoding(NamedTuple):
    """A row for each token, special ones included, and the log odds of entailment against contradiction."""

    cause: Array
    effect: Array
    entailment: float


class PairEncoder:
    """Threads may share one."""

    def __init__(self, *, download: bool = True) -> None:
        self._tokenizer, self._model = HUB.load(
            ENCODER, "AutoModelForSequenceClassification", download=download
        )
        self._stack = self._model.deberta.encoder
        self._distances = self._stack.get_rel_embedding()
        self._lock = Lock()

    def encode(self, pairs: Sequence[Pair]) -> list[Encoding]:
        found = {}
        with self._lock:
            inputs = [
                self._tokenizer(
                    as_sentence(cause), f"As a result, {mid_sentence(effect)}", return_token_type_ids=True
                )
                for cause, effect in pairs
            ]
            for batch in batches_by_length([len(it["input_ids"]) for it in inputs]):
                padded = self._tokenizer.pad([inputs[index] for index in batch], return_tensors="pt")
                self._drop_distances_beyond(padded["input_ids"].shape[1])
                output = self._model(**padded, output_hidden_states=True)
                states = output.hidden_states[LAYER_READ].half().numpy()
                for index, rows, logits in zip(batch, states, output.logits.tolist(), strict=True):
                    sides = inputs[index]["token_type_ids"]
                    cause, effect = np.split(rows[: len(sides)], [sides.index(1)])
                    found[index] = Encoding(cause, effect, logits[_ENTAILMENT] - logits[_CONTRADICTION])
        return [found[index] for index in range(len(pairs))]

    def _drop_distances_beyond(self, length: int) -> None:
        """DeBERTa attends to 512 relative distances however short the text: 40% of its time, to no effect."""
        middle = len(self._distances) // 2
        span = min(length, middle)
        self._stack.get_rel_embedding = lambda: self._distances[middle - span : middle + span]
        for layer in self._stack.layer:
            layer.attention.self.pos_ebd_size = span
