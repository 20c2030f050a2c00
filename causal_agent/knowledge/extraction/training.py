"""Trains the tagger's weights on the Causal News Corpus. It needs the extra `knowledge`."""

import random
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from zlib import crc32

import torch
import typer
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from causal_agent.commands.outputs import check_output
from causal_agent.commands.progress import row_progress
from causal_agent.commands.terminal import fail
from causal_agent.knowledge.extraction.checkpoint import Checkpoint
from causal_agent.knowledge.extraction.corpus import Example, is_held_out, read_corpus
from causal_agent.knowledge.extraction.integers import frozen_linear
from causal_agent.knowledge.extraction.low_rank import LowRank
from causal_agent.knowledge.extraction.methods import HUB
from causal_agent.knowledge.extraction.network import EXITS, ROLES, Head, linear_maps, run_layers
from causal_agent.knowledge.extraction.relation import CannotExtract, Span, overlap
from causal_agent.knowledge.extraction.weights import Weights
from causal_agent.knowledge.extraction.wording import Wording
from causal_agent.models.hub import batches_by_length

ENCODER = "FacebookAI/roberta-base"
LAYERS, FROZEN_LAYERS, RANK = 10, 2, 16
EPOCHS, TOKENS_PER_STEP, WARM_UP = 6, 512, 0.06
ENCODER_RATE, HEAD_RATE = 8e-4, 1e-3
POINTER_WEIGHT, TAG_WEIGHT, EXIT_WEIGHT = 0.25, 0.1, 0.2
PEAK_SENTENCES, LEAST_PEAK = 32, 0.5
STEPS_PER_CHECKPOINT = 25


class _Sentence(NamedTuple):
    states: Tensor  # as they leave the frozen layers
    relations: list[list[int]]  # the six bounds of each, in tokens


def train(
    examples: Sequence[Example], epochs: int, progress: Callable[[int, float], None], checkpoint: Path
) -> Weights:
    torch.manual_seed(0)
    tokenizer, model = HUB.load(ENCODER, "AutoModelForMaskedLM", full_precision=True)
    layers, head = model.base_model.encoder.layer[:LAYERS], Head(model.config.hidden_size)
    peaks = _peaks(examples, tokenizer, model.base_model.embeddings, layers)
    for name, linear in list(linear_maps(layers)):
        if int(name.partition(".")[0]) < FROZEN_LAYERS:
            layers.set_submodule(name, frozen_linear(linear.weight, linear.bias, peaks[name]))
        else:
            layers.set_submodule(name, LowRank(linear, peaks[name], RANK))
    sentences = _encoded(examples, tokenizer, model.base_model)
    trained = layers[FROZEN_LAYERS:].train()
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
    run = crc32(repr([examples, epochs]).encode())
    saved = Checkpoint(checkpoint, run, [nn.ParameterList(changes.values()), head, optimizer, schedule])
    for done in range(saved.restore() + 1, len(steps) + 1):
        with sdpa_kernel(SDPBackend.MATH):  # on short texts, the others' backward pass is slow
            _loss(steps[done - 1], trained, head).backward()
        nn.utils.clip_grad_norm_([*changes.values(), *head.parameters()], 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if done % STEPS_PER_CHECKPOINT == 0:
            saved.save(done)
        progress(done, done / len(steps))
    tensors = changes | head.state_dict(prefix="head.")
    tensors |= {f"layers.{name}.peaks": it for name, it in peaks.items()}
    return Weights(ENCODER, LAYERS, {name: it.detach().numpy() for name, it in tensors.items()})


def _peaks(examples: Sequence[Example], tokenizer: Any, embeddings: Any, layers: Any) -> dict[str, Tensor]:
    """The largest size of each input of each linear map, in a sample of the sentences."""
    sample = random.Random(0).sample(examples, min(len(examples), PEAK_SENTENCES))
    ids, mask = _padded(
        [torch.tensor(tokenizer(Wording(it.text).text)["input_ids"]) for it in sample], tokenizer.pad_token_id
    )
    peaks = {}

    def note(name: str, _: Any, inputs: tuple[Tensor]) -> None:
        peaks[name] = inputs[0][mask].abs().amax(0).clamp(min=LEAST_PEAK)

    with ExitStack() as hooks:
        for name, linear in linear_maps(layers):
            hooks.enter_context(linear.register_forward_pre_hook(partial(note, name)))
        run_layers(layers, embeddings(ids), mask)
    return peaks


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
        lengths = [len(it.states) + chance.uniform(-2, 2) for it in sentences]  # new neighbours each epoch
        batches = list(batches_by_length(lengths, TOKENS_PER_STEP))
        steps += [[sentences[index] for index in batch] for batch in chance.sample(batches, len(batches))]
    return steps


def _loss(batch: list[_Sentence], trained: Any, head: Head) -> Tensor:
    states, mask = _padded([it.states for it in batch])
    is_causal, early = torch.tensor([float(bool(it.relations)) for it in batch]), []
    for depth, layer in enumerate(trained, FROZEN_LAYERS + 1):
        states = run_layers([layer], states, mask)
        if depth in EXITS:
            early.append(_surprise(head.exits[str(depth)](states, mask), is_causal))
    return _span_loss(batch, mask, *head(states, mask)) + EXIT_WEIGHT * sum(early)


def _span_loss(
    batch: list[_Sentence], mask: Tensor, starts: Tensor, pointers: Tensor, tags: Tensor
) -> Tensor:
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
    """Train the tagger that extract uses. Run it again after a stop, and it goes on."""
    check_output(output, [corpus], overwrite=overwrite)
    examples = [it for it in read_corpus(corpus) if not (hold_out and is_held_out(it))]
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    try:
        with row_progress("Training", "steps") as progress:
            train(examples, epochs, progress, checkpoint).save(output)
    except CannotExtract as error:
        fail(str(error))
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    typer.run(main)
