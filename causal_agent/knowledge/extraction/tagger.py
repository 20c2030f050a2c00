"""The neural tagger. This module needs torch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from threading import Lock

import torch

from causal_agent.knowledge.extraction.decoding import Answers, decode
from causal_agent.knowledge.extraction.integers import frozen_linear
from causal_agent.knowledge.extraction.marks import marked, without_opening_verb
from causal_agent.knowledge.extraction.methods import HUB
from causal_agent.knowledge.extraction.network import EXITS, Head, linear_maps, run_layers
from causal_agent.knowledge.extraction.relation import Relation, Span, distinct
from causal_agent.knowledge.extraction.weights import Weights
from causal_agent.knowledge.extraction.wording import Wording
from causal_agent.models.hub import batches_by_length

# A longer sentence is read in windows that overlap by half.
WINDOW = 160
# Tokens. The corpus has few causal sentences this short, so the exits doubt them all; and they cost little.
SHORT_SENTENCE = 16
TOKENS_PER_BATCH = 768


class Tagger:
    """Gives every candidate, however unlikely, in the sentences that it reads through. Threads may share one.

    It gives up on a sentence as soon as the chance that it is causal falls below `least_chance`.
    """

    name = "tagger"

    def __init__(self, weights: Weights, least_chance: float, *, download: bool = True) -> None:
        self._tokenizer, model = HUB.load(
            weights.encoder, "AutoModelForMaskedLM", download=download, full_precision=True
        )
        self._embeddings = model.base_model.embeddings
        self._layers = model.base_model.encoder.layer[: weights.layers]
        arrays = {name: torch.from_numpy(array) for name, array in weights.arrays.items()}
        for name, linear in list(linear_maps(self._layers)):
            weight, prefix = linear.weight, f"layers.{name}"
            if f"{prefix}.up" in arrays:
                weight = weight + arrays[f"{prefix}.up"] @ arrays[f"{prefix}.down"]
            self._layers.set_submodule(name, frozen_linear(weight, linear.bias, arrays[f"{prefix}.peaks"]))
        self._head = Head(model.config.hidden_size).eval()
        self._head.load_state_dict({name: arrays[f"head.{name}"] for name in self._head.state_dict()})
        self._least_chance = least_chance
        self._lock = Lock()

    def extract(self, sentences: Sequence[str]) -> list[list[Relation]]:
        wordings = list(map(Wording, sentences))
        windows = []
        with self._lock, torch.inference_mode():
            for number, wording in enumerate(wordings):
                windows += [(number, *window) for window in self._windows(wording.text)]
            found: list[list[Relation]] = [[] for _ in sentences]
            for batch in batches_by_length([len(ids) for _, ids, _ in windows], TOKENS_PER_BATCH):
                for row, answers in self._answers([windows[index][1] for index in batch]):
                    number, _, tokens = windows[batch[row]]
                    found[number] += decode(answers, tokens)
        return [_finished(wording, relations) for wording, relations in zip(wordings, found, strict=True)]

    def _windows(self, text: str) -> list[tuple[list[int], list[Span]]]:
        encoded = self._tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        ids, spans = encoded["input_ids"], encoded["offset_mapping"]
        opening, closing = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        return [
            (
                [opening, *ids[start : start + WINDOW], closing],
                [(0, 0), *spans[start : start + WINDOW], (0, 0)],
            )
            for start in range(0, max(len(ids) - WINDOW // 2, 1), WINDOW // 2)
        ]

    def _answers(self, rows: list[list[int]]) -> Iterator[tuple[int, Answers]]:
        """For the rows that pass every exit, with their numbers."""
        padded = self._tokenizer.pad({"input_ids": rows}, return_tensors="pt")
        states, mask = self._embeddings(padded["input_ids"]), padded["attention_mask"].bool()
        numbers = torch.arange(len(rows))
        for depth, layer in enumerate(self._layers, 1):
            states = run_layers([layer], states, mask)
            if depth in EXITS:
                stays = self._head.exits[str(depth)](states, mask).sigmoid() >= self._least_chance
                stays |= mask.sum(1) <= SHORT_SENTENCE
                if not stays.any():
                    return
                states, mask, numbers = states[stays], mask[stays], numbers[stays]
        starts, pointers, _ = self._head(states, mask)
        for number, start, pointer in zip(
            numbers.tolist(), starts.sigmoid().numpy(), pointers.numpy(), strict=True
        ):
            length = len(rows[number])
            yield number, Answers(start[:length], pointer[:length, :, :, :length])


def _finished(wording: Wording, relations: list[Relation]) -> list[Relation]:
    whole = filter(None, map(wording.in_whole_words, relations))
    tidied = (replace(without_opening_verb(wording.text, it), found_by="tagger") for it in whole)
    return [wording.as_written(marked(wording.text, it)) for it in distinct(tidied)]
