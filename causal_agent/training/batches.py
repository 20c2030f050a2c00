"""Lessons as tensors."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

import torch

from causal_agent.training.lessons import Lesson

BATCHES_SORTED_TOGETHER = 16
_NOT_SCORED = -100


def batches(stream: Iterator[Lesson], tokenizer: Any, size: int, rng: Random) -> Iterator[dict[str, Any]]:
    """Lessons of like length go together, so that little is padding. Only the replies are scored."""
    encode = tokenizer.backend_tokenizer.encode
    while True:
        pool = []
        for question, reply in islice(stream, size * BATCHES_SORTED_TOGETHER):
            asked = encode(question).ids
            tokens = [*encode(question + reply).ids, tokenizer.eos_token_id]
            pool.append((tokens, [_NOT_SCORED] * len(asked) + tokens[len(asked) :]))
        pool.sort(key=lambda lesson: len(lesson[0]))
        for first in rng.sample(range(0, len(pool), size), BATCHES_SORTED_TOGETHER):
            inputs, labels = zip(*pool[first : first + size], strict=True)
            yield {
                "input_ids": _padded(inputs, tokenizer.pad_token_id),
                "labels": _padded(labels, _NOT_SCORED),
            }


def _padded(rows: tuple[list[int], ...], filler: int) -> torch.Tensor:
    """On the right, where a causal model needs no mask. Few widths keep the kernels' caches small."""
    width = -(-max(map(len, rows)) // 8) * 8
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows])
