"""ROCK's two pretrained models: one fills a blank, and one continues a text."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from causal_agent.commonsense.encoder import HUB
from causal_agent.commonsense.events import CannotJudge
from causal_agent.models.hub import batches_by_length

TEMPERATURE = 0.9
TOP_TOKENS = 40
MAX_NEW_TOKENS = 16
# Sampling reads one token of each text at a time, so its batches may hold more.
SAMPLING_BATCH_FACTOR = 4


class Blank(NamedTuple):
    """A missing word, and the text on each side of it."""

    left: str
    right: str


class Filling(NamedTuple):
    likeliest: list[str]
    chances: list[float]  # of the words that were asked about


class BlankFiller:
    """A masked language model of the RoBERTa family."""

    def __init__(self, name: str) -> None:
        self._tokenizer, self._model = HUB.load(name, "AutoModelForMaskedLM")

    def fill(self, blanks: Sequence[Blank], asked: Sequence[str] = ()) -> list[Filling]:
        import torch

        tokenizer = self._tokenizer
        asked_ids = [self._ids(f" {word}")[0] for word in asked]
        inputs = [self._masked(blank) for blank in blanks]
        found = {}
        for batch in batches_by_length(list(map(len, inputs))):
            padded = tokenizer.pad({"input_ids": [inputs[index] for index in batch]}, return_tensors="pt")
            states = self._model.base_model(**padded).last_hidden_state
            # The vocabulary is scored at the blank alone, which saves a third of the time.
            logits = self._model.lm_head(states[padded["input_ids"] == tokenizer.mask_token_id])
            for index, chances in zip(batch, torch.softmax(logits.float(), dim=1), strict=True):
                likeliest = [tokenizer.decode(token) for token in chances.topk(10).indices.tolist()]
                found[index] = Filling(likeliest, chances[asked_ids].tolist())
        return [found[index] for index in range(len(blanks))]

    def _masked(self, blank: Blank) -> list[int]:
        tokenizer = self._tokenizer
        left, right = self._ids(blank.left), self._ids(blank.right)
        ids = [tokenizer.cls_token_id, *left, tokenizer.mask_token_id, *right, tokenizer.sep_token_id]
        if len(ids) > tokenizer.model_max_length:
            raise CannotJudge(f"The events are too long for ROCK: {blank.left[:40]}...")
        return ids

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))


class SentenceWriter:
    """A causal language model. Each prompt seeds its own samples, and leaves torch's random state alone."""

    def __init__(self, name: str) -> None:
        self._tokenizer, self._model = HUB.load(name, "AutoModelForCausalLM")
        self._tokenizer.pad_token = self._tokenizer.eos_token

    def finish(self, prompts: Sequence[str], count: int) -> list[list[str]]:
        """For each prompt, up to `count` different endings of its last sentence."""
        lengths = [len(self._tokenizer.encode(prompt)) + MAX_NEW_TOKENS for prompt in prompts]
        found: dict[int, list[str]] = {}
        for batch in batches_by_length([length * count // SAMPLING_BATCH_FACTOR for length in lengths]):
            found.update(zip(batch, self._finish([prompts[index] for index in batch], count), strict=True))
        return [found[index] for index in range(len(prompts))]

    def fluency(self, passages: Sequence[tuple[str, str]]) -> list[float]:
        """The chance of each continuation after its opening: the geometric mean over its tokens."""
        import torch

        tokenizer = self._tokenizer
        openings = [tokenizer.encode(opening) for opening, _ in passages]
        endings = [tokenizer.encode(ending, add_special_tokens=False) for _, ending in passages]
        inputs = [opening + ending[:-1] for opening, ending in zip(openings, endings, strict=True)]
        found = {}
        for batch in batches_by_length(list(map(len, inputs))):
            ids = {"input_ids": [inputs[index] for index in batch]}
            padded = tokenizer.pad(ids, padding_side="right", return_tensors="pt")
            states = self._model.base_model(**padded, use_cache=False).last_hidden_state
            rows = [it[len(openings[at]) - 1 : len(inputs[at])] for at, it in zip(batch, states, strict=True)]
            logits = self._model.lm_head(torch.cat(rows)).split([len(it) for it in rows])
            for index, own in zip(batch, logits, strict=True):
                loss = torch.nn.functional.cross_entropy(own.float(), torch.tensor(endings[index]))
                found[index] = float(torch.exp(-loss))
        return [found[index] for index in range(len(passages))]

    def _finish(self, prompts: list[str], count: int) -> list[list[str]]:
        import torch

        randoms = [np.random.default_rng(crc32(prompt.encode())) for prompt in prompts]
        padded = self._tokenizer(prompts, padding=True, padding_side="left", return_tensors="pt")
        tokens, mask, cache = padded["input_ids"], padded["attention_mask"], None
        # A prompt is read once, and all its samples start from that row of the model's cache.
        drafts = [_Draft(index, index, []) for index in range(len(prompts)) for _ in range(count)]
        endings: list[list[str]] = [[] for _ in prompts]
        for _ in range(MAX_NEW_TOKENS):
            positions = (mask.cumsum(dim=1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
            step = self._model(
                tokens, attention_mask=mask, position_ids=positions, cache=cache, logits_to_keep=1
            )
            top = step.logits[:, -1].float().topk(TOP_TOKENS)
            chances = (top.values.double() / TEMPERATURE).softmax(dim=1).numpy()
            unfinished = []
            for draft in drafts:
                rank = randoms[draft.prompt].choice(TOP_TOKENS, p=chances[draft.row])
                draft.tokens.append(int(top.indices[draft.row, rank]))
                text = self._tokenizer.decode(draft.tokens)
                if text.endswith((".", "!")):
                    endings[draft.prompt].append(text)
                elif not set(text) & set('\n?<"'):  # a new paragraph, a question, markup or speech
                    unfinished.append(draft)
            if not unfinished:
                break
            rows, cache = torch.tensor([draft.row for draft in unfinished]), step.cache
            cache.reorder_cache(rows)
            mask = torch.nn.functional.pad(mask[rows], (0, 1), value=1)
            tokens = torch.tensor([draft.tokens[-1:] for draft in unfinished])
            drafts = [draft._replace(row=row) for row, draft in enumerate(unfinished)]
        return [list(dict.fromkeys(texts)) for texts in endings]


class _Draft(NamedTuple):
    prompt: int
    row: int
    tokens: list[int]
