"""Trains weights.npz, which holds the readout and CESAR. The encoder stays as it was published."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from causal_agent.commonsense.encoder import Array, Encoding, PairEncoder
from causal_agent.commonsense.events import CannotJudge
from causal_agent.commonsense.examples import Examples, unrelated_to
from causal_agent.commonsense.files import read_columns
from causal_agent.commonsense.readout import features
from causal_agent.extras import MissingExtra

RIDGE = 0.25
# Set, not fitted: the training sets would cancel it, and it is what carries over to other kinds of text.
ENTAILMENT_WEIGHT = 0.4
LEVEL_WEIGHT = 0.5  # of each pair's own strength in the loss, beside the order of two pairs
CESAR_WIDTH, CESAR_EPOCHS, CESAR_BATCH, CESAR_RATE = 32, 4, 16, 1e-3


def fit_readout(encodings: Sequence[Encoding], examples: Examples) -> dict[str, Array]:
    """Logistic regression on which of two pairs is the stronger, and on each pair's level."""
    import torch
    from torch.nn.functional import binary_cross_entropy_with_logits, softplus

    rows = torch.tensor(np.stack(list(map(features, encodings))))
    mean, spread = rows.mean(dim=0), rows.std(dim=0)
    rows = (rows - mean) / spread
    place = {pair: index for index, pair in enumerate(examples.strengths)}
    stronger, weaker = torch.tensor([[place[pair] for pair in order] for order in examples.orders]).T
    levels = torch.tensor(list(examples.strengths.values()))
    weights, bias = torch.zeros(rows.shape[1], requires_grad=True), torch.zeros((), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights, bias], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Any:
        optimiser.zero_grad()
        logits = rows @ weights + bias
        total = softplus(logits[weaker] - logits[stronger]).mean() + RIDGE * weights.square().sum()
        total = total + LEVEL_WEIGHT * binary_cross_entropy_with_logits(logits, levels)
        total.backward()
        return total

    optimiser.step(loss)
    scaled = weights.detach() / spread
    scaled[-1] = ENTAILMENT_WEIGHT
    return {"readout": scaled.numpy(), "bias": (bias.detach() - scaled @ mean).numpy()}


def fit_cesar(encodings: Sequence[Encoding], examples: Examples) -> dict[str, Array]:
    """Mean squared error against the strengths, by AdamW with a rate that falls linearly."""
    import torch

    random = torch.Generator().manual_seed(0)
    shape = (encodings[0].cause.shape[1], CESAR_WIDTH)
    weights = {
        name: (torch.randn(shape, generator=random) / 100).requires_grad_()
        for name in ("query", "key", "projection")
    }
    levels = torch.tensor(list(examples.strengths.values()))
    epochs = [torch.randperm(len(encodings), generator=random) for _ in range(CESAR_EPOCHS)]
    batches = torch.cat(epochs).split(CESAR_BATCH)
    optimiser = torch.optim.AdamW(weights.values(), lr=CESAR_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, len(batches))
    for batch in batches:
        scores = cesar_scores([encodings[index] for index in batch], weights)
        optimiser.zero_grad()
        torch.nn.functional.mse_loss(scores, levels[batch]).backward()
        optimiser.step()
        schedule.step()
    return {name: matrix.detach().half().numpy() for name, matrix in weights.items()}


def cesar_scores(batch: Sequence[Encoding], weights: dict[str, Any]) -> Any:
    """`cesar_score` with gradients, for a padded batch."""
    import torch
    from torch.nn.functional import normalize

    causes, effects = (
        torch.nn.utils.rnn.pad_sequence([torch.tensor(rows).float() for rows in side], batch_first=True)
        for side in ([it.cause for it in batch], [it.effect for it in batch])
    )
    is_token_pair = causes.any(dim=2)[:, :, None] & effects.any(dim=2)[:, None, :]
    affinity = (causes @ weights["query"]) @ (effects @ weights["key"]).mT
    attention = affinity.masked_fill(~is_token_pair, -torch.inf).flatten(1).softmax(dim=1)
    cause_units, effect_units = (normalize(side @ weights["projection"], dim=2) for side in (causes, effects))
    return (attention * (cause_units @ effect_units.mT).abs().flatten(1)).sum(dim=1)


def train(
    ecare: Annotated[Path, typer.Argument(exists=True, help="Rows of premise, ask, choices and answer.")],
    delta_causal: Annotated[
        Path, typer.Argument(exists=True, help="Rows that also have cause, supporter and defeater.")
    ],
    held_out: Annotated[list[Path], typer.Argument(exists=True, help="The files that will be reported on.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .npz file to write.")],
    ecare_rows: int = 1800,
    delta_causal_rows: int = 1100,
    reversed_rows: Annotated[int, typer.Option(help="Rows of each set that also teach direction.")] = 600,
) -> None:
    """Train the readout and CESAR on the first rows that share no sentence with a held-out file."""
    try:
        encoder = PairEncoder()
    except (MissingExtra, CannotJudge) as error:
        raise SystemExit(str(error)) from None
    reported = [row for path in held_out for row in read_columns(path)]
    examples = Examples()
    for add, path, count in (
        (examples.add_choice, ecare, ecare_rows),
        (examples.add_defeasible, delta_causal, delta_causal_rows),
    ):
        for index, row in enumerate(unrelated_to(reported, read_columns(path))[:count]):
            add(row, reversed_too=index < reversed_rows)
    encodings = encoder.encode(list(examples.strengths))
    weights: dict[str, Any] = fit_readout(encodings, examples) | fit_cesar(encodings, examples)
    np.savez(output, **weights)


if __name__ == "__main__":
    typer.run(train)
