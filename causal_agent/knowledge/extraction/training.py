"""Trains the tagger's weights on the Causal News Corpus. It needs the extra `knowledge`."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import torch
import typer
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, linear
from torch.nn.utils.rnn import pad_sequence

from causal_agent.commands.outputs import check_output
from causal_agent.commands.progress import row_progress
from causal_agent.knowledge.extraction.corpus import Example, is_held_out, read_corpus
from causal_agent.knowledge.extraction.methods import HUB
from causal_agent.knowledge.extraction.network import ROLES, Head, linear_maps, run_layers
from causal_agent.knowledge.extraction.relation import Span, overlap
from causal_agent.knowledge.extraction.weights import Weights
from causal_agent.knowledge.extraction.wording import Wording
from causal_agent.models.hub import batches_by_length

ENCODER = "FacebookAI/roberta-base"
LAYERS, FROZEN_LAYERS, RANK = 10, 3, 16
EPOCHS, TOKENS_PER_STEP, WARM_UP = 6, 512, 0.06
ENCODER_RATE, HEAD_RATE = 6e-4, 1e-3
POINTER_WEIGHT, TAG_WEIGHT = 0.25, 0.1


class _Sentence(NamedTuple):
    states: Tensor  # as they leave the frozen layers
    relations: list[list[int]]  # the six bounds of each, in tokens


class _LowRank(nn.Module):  # type: ignore[misc]
    """A frozen linear map plus a change that is learnt (Hu et al. 2021)."""

    def __init__(self, frozen: Any) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, states: Tensor) -> Tensor:
        return self.frozen(states) + linear(
            linear(states, self.down.to(states.dtype)), self.up.to(states.dtype)
        )


def train(examples: Sequence[Example], epochs: int, progress: Callable[[int, float], None]) -> Weights:
    torch.manual_seed(0)
    tokenizer, model = HUB.load(ENCODER, "AutoModelForMaskedLM")
    sentences = _encoded(examples, tokenizer, model.base_model)
    layers, head = model.base_model.encoder.layer[:LAYERS], Head(model.config.hidden_size)
    trained = layers[FROZEN_LAYERS:].train()
    for name, frozen in list(linear_maps(trained)):
        trained.set_submodule(name, _LowRank(frozen))
    for layer in trained:
        layer.attention.self.dropout.p = 0  # drawing its random numbers is slow on a CPU
    changes = {name: it for name, it in layers.named_parameters("layers") if it.requires_grad}
    groups = [
        {"params": changes.values(), "lr": ENCODER_RATE},
        {"params": head.parameters(), "lr": HEAD_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    steps = _steps(sentences, epochs)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer,
        lambda step: min((step + 1) / len(steps) / WARM_UP, (1 - step / len(steps)) / (1 - WARM_UP)),
    )
    for done, batch in enumerate(steps, 1):
        states, mask = _padded([it.states for it in batch])
        with sdpa_kernel(SDPBackend.MATH):  # on short texts, the others' backward pass is slow
            states = run_layers(trained, states, mask)
        _loss(batch, mask, *head(states, mask)).backward()
        nn.utils.clip_grad_norm_([*changes.values(), *head.parameters()], 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        progress(done, done / len(steps))
    tensors = changes | head.state_dict(prefix="head.")
    return Weights(ENCODER, LAYERS, {name: it.detach().numpy() for name, it in tensors.items()})


def _encoded(examples: Sequence[Example], tokenizer: Any, encoder: Any) -> list[_Sentence]:
    wordings = [Wording(it.text) for it in examples]
    encoded = tokenizer([it.text for it in wordings], return_offsets_mapping=True)
    sentences = {}
    for batch in batches_by_length(list(map(len, encoded["input_ids"]))):
        ids, mask = _padded([torch.tensor(encoded["input_ids"][it]) for it in batch], tokenizer.pad_token_id)
        states = run_layers(encoder.encoder.layer[:FROZEN_LAYERS], encoder.embeddings(ids), mask)
        for index, row in zip(batch, states, strict=True):
            tokens, wording = encoded["offset_mapping"][index], wordings[index]
            relations = [it.with_spans(wording.respelt) for it in examples[index].relations]
            bounds = [
                [
                    bound
                    for span in (it.cause, it.effect, it.signal)
                    for bound in _first_and_last(span, tokens)
                ]
                for it in relations
            ]
            sentences[index] = _Sentence(row[: len(tokens)], bounds)
    return list(sentences.values())


def _first_and_last(span: Span | None, tokens: list[Span]) -> tuple[int, int]:
    inside = [place for place, token in enumerate(tokens) if span and overlap(token, span)] or [0]
    return inside[0], inside[-1]


def _padded(rows: list[Tensor], padding: int = 0) -> tuple[Tensor, Tensor]:
    lengths = torch.tensor(list(map(len, rows)))
    mask = torch.arange(lengths.max()) < lengths[:, None]
    return pad_sequence(rows, batch_first=True, padding_value=padding), mask


def _steps(sentences: list[_Sentence], epochs: int) -> list[list[_Sentence]]:
    chance, steps = random.Random(0), []
    for _ in range(epochs):
        lengths = [len(it.states) + chance.uniform(-3, 3) for it in sentences]  # new neighbours each epoch
        batches = list(batches_by_length(lengths, TOKENS_PER_STEP))
        steps += [[sentences[index] for index in batch] for batch in chance.sample(batches, len(batches))]
    return steps


def _loss(batch: list[_Sentence], mask: Tensor, starts: Tensor, pointers: Tensor, tags: Tensor) -> Tensor:
    true_starts, true_tags, asked, true_bounds = torch.zeros_like(starts), torch.zeros_like(tags), [], []
    for row, sentence in enumerate(batch):
        for bounds in sentence.relations:
            for role in range(ROLES):
                true_starts[row, bounds[2 * role], role] = 1
                asked.append((row, bounds[2 * role], role))
                true_bounds += bounds
            for tag, (first, last) in enumerate(zip(bounds[::2], bounds[1::2], strict=True)):
                true_tags[row, max(first, 1) : last + 1, tag] = 1
            true_tags[row, 0, 0] = 1  # the opening token says whether the sentence is causal
    loss = _surprise(starts[mask], true_starts[mask]) + _surprise(tags[:, 0, 0], true_tags[:, 0, 0])
    loss += TAG_WEIGHT * _surprise(tags[mask], true_tags[mask])
    if asked:
        answers = pointers[tuple(torch.tensor(asked).T)].flatten(0, 1)
        loss += POINTER_WEIGHT * cross_entropy(answers, torch.tensor(true_bounds), reduction="sum")
    return loss


def _surprise(logits: Tensor, truth: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, truth, reduction="sum")


def main(
    corpus: Annotated[Path, typer.Argument(exists=True, help="JSON Lines of id, text and relations.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to write the weights, as .npz.")],
    epochs: Annotated[int, typer.Option(min=1)] = EPOCHS,
    hold_out: Annotated[bool, typer.Option("--hold-out", help="Leave out an eighth, for tuning.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite")] = False,
) -> None:
    """Train the tagger that extract uses."""
    check_output(output, [corpus], overwrite=overwrite)
    examples = [it for it in read_corpus(corpus) if not (hold_out and is_held_out(it))]
    with row_progress("Training", "steps") as progress:
        train(examples, epochs, progress).save(output)


if __name__ == "__main__":
    typer.run(main)
