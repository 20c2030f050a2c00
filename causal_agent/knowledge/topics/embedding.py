"""Texts as unit vectors, whose product says how alike their meanings are."""

import zlib
from collections.abc import Sequence
from threading import Lock
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.topics.words import terms_in
from causal_agent.models.hub import Hub, batches_by_length

DEFAULT_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = "words"
MOST_TOKENS = 64
_HUB = Hub("knowledge", "Comparing by meaning", KnowledgeError, 'causal-agent kg causes GRAPH "anything"')

Vectors = NDArray[np.float32]


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Is stored in the graph, since vectors of two embedders cannot be compared."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A row of length 1 for each of one or more texts."""


def load_embedder(name: str) -> Embedder:
    """`WORDS`, or the hub name or folder of a sentence encoder that was trained for mean pooling."""
    return WordEmbedder() if name == WORDS else SentenceEncoder(name)


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


class SentenceEncoder:
    """Threads may share one."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._tokenizer, self._model = _HUB.load(name, "AutoModel")
        self._lock = Lock()

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = np.zeros((len(texts), self._model.config.hidden_size), np.float32)
        with self._lock:
            tokens = self._tokenizer(list(texts), truncation=True, max_length=MOST_TOKENS)["input_ids"]
            for batch in batches_by_length(list(map(len, tokens))):
                padded = self._tokenizer.pad({"input_ids": [tokens[i] for i in batch]}, return_tensors="pt")
                states = self._model(**padded).last_hidden_state.float()
                vectors[batch] = (states * padded["attention_mask"][..., None]).sum(1).numpy()
        return unit(vectors)


class WordEmbedder:
    """Needs no model: texts are alike as far as they share words, whatever their endings."""

    name = WORDS
    _SIZE = 384

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = np.zeros((len(texts), self._SIZE), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for term in terms_in(text):  # random directions in many dimensions are nearly at right angles
                vector += np.random.default_rng(zlib.crc32(term.encode())).standard_normal(self._SIZE)
        return unit(vectors)
