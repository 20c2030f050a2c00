"""Loads models from the Hugging Face hub or a folder, and feeds them in batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from causal_agent.extras import require_extra

LIBRARIES = ("torch", "transformers")
TOKENS_PER_BATCH = 1024
_LONGEST_WAIT_SECONDS = 86_400


@dataclass(frozen=True)
class Hub:
    """The loader of one feature, whose messages name that feature."""

    extra: str  # which brings the libraries
    purpose: str  # the subject of "... needs torch"
    error: type[Exception]
    fetch_command: str  # downloads the feature's models

    def require_libraries(self) -> None:
        for module in LIBRARIES:
            require_extra(self.extra, module, self.purpose)

    def load(
        self, name: str, auto_class: str, *, download: bool = True, full_precision: bool = False
    ) -> tuple[Any, Any]:
        """The tokenizer and the frozen model. Raises `MissingExtra` or `self.error`."""
        self.require_libraries()
        import torch
        import transformers
        from huggingface_hub import constants

        # HF_HUB_ETAG_TIMEOUT may be set to mean "for ever", but httpcore2 2.19 overflows on 25 days or more.
        constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT_SECONDS)
        # bfloat16 is about twice as fast on a CPU that has instructions for it, and far slower on any other.
        is_halved = not full_precision and torch.cpu.get_capabilities().get("avx512_bf16")
        dtype = torch.bfloat16 if is_halved else torch.float32
        try:
            # A text that spells out "[SEP]" or "<mask>" is only text.
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, local_files_only=not download, split_special_tokens=True
            )
            model = getattr(transformers, auto_class).from_pretrained(
                name, dtype=dtype, local_files_only=not download
            )
        except (OSError, ValueError) as error:
            if not download:
                raise self.error(
                    f"The model {name} is not on this machine, and a tool call downloads nothing. "
                    f"To fetch it, the user runs once: {self.fetch_command}"
                ) from None
            raise self.error(f"The model {name} cannot be loaded. {error}") from None
        return tokenizer, model.eval().requires_grad_(False)


def batches_by_length(lengths: Sequence[float], tokens: int = TOKENS_PER_BATCH) -> Iterator[list[int]]:
    """The indices of the inputs, in groups that need little padding and bounded memory."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
