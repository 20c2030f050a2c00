"""The neural tagger. This module needs torch."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Lock

import torch

from causal_agent.knowledge.extraction.decoding import Answers, decode
from causal_agent.knowledge.extraction.marks import marked, without_opening_verb
from causal_agent.knowledge.extraction.methods import HUB
from causal_agent.knowledge.extraction.network import Head, linear_maps, run_layers
from causal_agent.knowledge.extraction.relation import Relation, Span, distinct
from causal_agent.knowledge.extraction.weights import Weights
from causal_agent.knowledge.extraction.wording import Wording
from causal_agent.models.hub import batches_by_length

# A longer sentence is read in windows that overlap by half.
WINDOW = 160


class Tagger:
    """Gives every candidate, however unlikely. Threads may share one."""

    name = "tagger"

    def __init__(self, weights: Weights, *, download: bool = True) -> None:
        self._tokenizer, model = HUB.load(weights.encoder, "AutoModelForMaskedLM", download=download)
        self._embeddings = model.base_model.embeddings
        self._layers = model.base_model.encoder.layer[: weights.layers]
        arrays = {name: torch.from_numpy(array) for name, array in weights.arrays.items()}
        for name, linear in linear_maps(self._layers):
            if f"layers.{name}.up" in arrays:
                linear.weight += arrays[f"layers.{name}.up"] @ arrays[f"layers.{name}.down"]
        self._head = Head(model.config.hidden_size).eval()
        self._head.load_state_dict({name: arrays[f"head.{name}"] for name in self._head.state_dict()})
        self._lock = Lock()

    def extract(self, sentences: Sequence[str]) -> list[list[Relation]]:
        wordings = list(map(Wording, sentences))
        windows = []
        with self._lock, torch.inference_mode():
            for number, wording in enumerate(wordings):
                windows += [(number, *window) for window in self._windows(wording.text)]
            found: list[list[Relation]] = [[] for _ in sentences]
            for batch in batches_by_length([len(ids) for _, ids, _ in windows]):
                answers = self._answers([windows[index][1] for index in batch])
                for index, answer in zip(batch, answers, strict=True):
                    number, _, tokens = windows[index]
                    found[number] += decode(answer, tokens)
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

    def _answers(self, rows: list[list[int]]) -> list[Answers]:
        padded = self._tokenizer.pad({"input_ids": rows}, return_tensors="pt")
        mask = padded["attention_mask"].bool()
        states = run_layers(self._layers, self._embeddings(padded["input_ids"]), mask)
        starts, pointers, _ = self._head(states, mask)
        starts, pointers = starts.sigmoid().numpy(), pointers.numpy()
        return [
            Answers(starts[row, :length], pointers[row, :length, :, :, :length])
            for row, length in enumerate(map(len, rows))
        ]


def _finished(wording: Wording, relations: list[Relation]) -> list[Relation]:
    whole = filter(None, map(wording.in_whole_words, relations))
    tidied = (replace(without_opening_verb(wording.text, it), found_by="tagger") for it in whole)
    return [wording.as_written(marked(wording.text, it)) for it in distinct(tidied)]
