"""A trained model, answering on this machine."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from causal_agent.training.folder import read_record
from causal_agent.training.settings import HUB, TrainingError
from causal_agent.training.tokenizer import CONTEXT

LONGEST_QUESTION = CONTEXT // 2
TOKENS_PER_BATCH = 16_384


class Said(NamedTuple):
    text: str
    cut_off: bool


class TrainedModel:
    """Raises `TrainingError` or `MissingExtra` unless `folder` holds a finished run that can be loaded."""

    def __init__(self, folder: Path, max_tokens: int | None = None) -> None:
        if not read_record(folder).finished:
            raise TrainingError(f"The training in {folder} is unfinished. Run the same train command again.")
        HUB.require_libraries()
        import transformers
        from safetensors import SafetensorError

        from causal_agent.training.hardware import best_device, quieten_transformers

        quieten_transformers()
        local = {"local_files_only": True, "trust_remote_code": False}
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                folder, split_special_tokens=True, **local
            )
            self._model = transformers.AutoModelForCausalLM.from_pretrained(folder, **local).to(best_device())
        except (OSError, ValueError, SafetensorError) as error:
            raise TrainingError(f"The model in {folder} cannot be loaded. {error}") from None
        self.name = str(folder)
        self._max_tokens = min(max_tokens or CONTEXT, self._model.generation_config.max_new_tokens)

    def replies(self, questions: Sequence[str]) -> list[Said | None]:
        """The likeliest reply to each question, or None if the question is too long."""
        prompts = [self._tokenizer.backend_tokenizer.encode(question).ids for question in questions]
        waiting = [place for place, prompt in enumerate(prompts) if len(prompt) <= LONGEST_QUESTION]
        waiting.sort(key=lambda place: -len(prompts[place]))
        said: dict[int, Said] = {}
        while waiting:
            size = TOKENS_PER_BATCH // len(prompts[waiting[0]])
            batch, waiting = waiting[:size], waiting[size:]
            for place, tokens in zip(batch, self._decode([prompts[place] for place in batch]), strict=True):
                text = self._tokenizer.decode(tokens, skip_special_tokens=True).strip()
                said[place] = Said(text, tokens[-1] != self._tokenizer.eos_token_id)
        return [said.get(place) for place in range(len(prompts))]

    def _decode(self, prompts: list[list[int]]) -> list[list[int]]:
        """As `generate` does, but finished rows leave the batch: a few replies run on to the limit."""
        import torch

        inputs = self._tokenizer.pad({"input_ids": prompts}, return_tensors="pt").to(self._model.device)
        tokens, mask = inputs["input_ids"], inputs["attention_mask"]
        written: list[list[int]] = [[] for _ in prompts]
        active = written
        cache: Any = None
        with torch.inference_mode():
            for _ in range(self._max_tokens):
                positions = (mask.cumsum(1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
                output = self._model(
                    tokens, attention_mask=mask, position_ids=positions, cache=cache, logits_to_keep=1
                )
                cache, tokens = output.cache, output.logits.argmax(-1)
                for reply, token in zip(active, tokens[:, 0].tolist(), strict=True):
                    reply.append(token)
                going_on = (tokens[:, 0] != self._tokenizer.eos_token_id).nonzero()[:, 0]
                if not len(going_on):
                    break
                if len(going_on) < len(active):
                    cache.reorder_cache(going_on)
                    active = [active[row] for row in going_on.tolist()]
                    tokens, mask = tokens[going_on], mask[going_on]
                mask = torch.nn.functional.pad(mask, (0, 1), value=1)
        return written
