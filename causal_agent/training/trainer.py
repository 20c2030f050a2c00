"""The training loop. It runs by the clock: the learning rate reaches zero as the minutes run out."""

import math
import pickle
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from random import Random
from statistics import fmean
from time import monotonic

import torch

from causal_agent.training.batches import batches
from causal_agent.training.decoder import build_decoder, sharpen_attention
from causal_agent.training.folder import CHECKPOINT, Progress, Record, claimed, write_record, write_whole
from causal_agent.training.hardware import best_device, fastest_precision, quieten_transformers
from causal_agent.training.lessons import lessons
from causal_agent.training.optimizer import Optimizer
from causal_agent.training.settings import PRESETS, Settings, TrainingError
from causal_agent.training.tokenizer import build_tokenizer

FEWEST_REPORTS = 10
SECONDS_BETWEEN_REPORTS = 30.0  # at most; each comes with a checkpoint
WARM_UP_UPDATES = 30
WARM_UP_SHARE = 0.3  # of the time, at most: a short run on a busy machine makes few updates
COOLING_SHARE = 0.6


def train(settings: Settings, folder: Path, report: Callable[[Progress], None]) -> Progress:
    """Starts or resumes the run, and leaves the model in `folder`. Raises `TrainingError` or `OSError`.

    `report` is called before the first update and after each checkpoint. A finished run is left as it is.
    """
    with claimed(folder, settings) as record:
        if record.finished:
            return record.finished
        run = _Run(settings, folder)
        report(run.progress)
        for _ in run.stretches():
            run.save_checkpoint()
            report(run.progress)
        run.save_model()
        write_record(folder, Record(settings, run.progress))
        (folder / CHECKPOINT).unlink()
        return run.progress


class _Run:
    def __init__(self, settings: Settings, folder: Path) -> None:
        self._settings, self._folder, self._preset = settings, folder, PRESETS[settings.preset]
        quieten_transformers()
        self._device = best_device()
        torch.manual_seed(Random(settings.seed).getrandbits(32))
        self._tokenizer = build_tokenizer()
        self._model = build_decoder(self._preset, settings.positions).to(self._device)
        if self._device.type == "cpu":  # where the fused kernel's backward pass is slower
            self._model.set_attn_implementation("eager")
        self._optimizer = Optimizer(self._model)
        self.progress = Progress(self._model.num_parameters())
        if (folder / CHECKPOINT).exists():
            self._restore(folder / CHECKPOINT)

    def stretches(self) -> Iterator[None]:
        """Trains until the time is up, pausing whenever a report is due."""
        settings, progress, total = self._settings, self.progress, self._settings.minutes * 60
        rng = Random(f"{settings.seed} from {progress.updates}")  # a resumed run draws new problems
        stream = batches(
            lessons(settings.tasks, settings.steps, rng), self._tokenizer, self._preset.batch, rng
        )
        batch = next(stream)
        self._loss(batch).backward()  # The first pass is slow, so it is made before the clock starts.
        self._model.zero_grad()
        began = monotonic() - progress.seconds
        while progress.seconds < total:
            due = min(total, progress.seconds + min(SECONDS_BETWEEN_REPORTS, total / FEWEST_REPORTS))
            losses: list[float] = []
            while not losses or progress.seconds < due:
                losses.append(self._update(batch, left=1 - progress.seconds / total))
                batch = next(stream)
                progress.seconds = monotonic() - began
            progress.losses.append(fmean(losses))
            yield

    def _loss(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        with fastest_precision(self._device):
            return self._model(**{k: v.to(self._device) for k, v in batch.items()}, use_cache=False).loss

    def _update(self, batch: dict[str, torch.Tensor], left: float) -> float:
        loss = self._loss(batch)
        if not math.isfinite(value := float(loss.item())):
            raise TrainingError("The loss is no longer a number. Train in a new folder with another seed.")
        loss.backward()
        self.progress.updates += 1
        self.progress.problems += self._preset.batch
        warmth = max(self.progress.updates / WARM_UP_UPDATES, (1 - left) / WARM_UP_SHARE)
        share = min(1, warmth, left / COOLING_SHARE)
        self._optimizer.step(self._preset.learning_rate * share)
        return value

    def save_checkpoint(self) -> None:
        state = {
            "model": self._model.state_dict(),
            "optimizer": self._optimizer.state(),
            "progress": asdict(self.progress),
        }
        write_whole(self._folder / CHECKPOINT, lambda file: torch.save(state, file))

    def _restore(self, path: Path) -> None:
        try:
            state = torch.load(path, map_location="cpu", weights_only=True)
            self._model.load_state_dict(state["model"])
            self._optimizer.restore(state["optimizer"])
            self.progress = Progress(**state["progress"])
        except (pickle.UnpicklingError, RuntimeError, OSError, EOFError, LookupError, TypeError, ValueError):
            raise TrainingError(f"{path} cannot be read. Delete it to train from the start.") from None

    def save_model(self) -> None:
        sharpen_attention(self._model)
        self._model.save_pretrained(self._folder)
        self._tokenizer.save_pretrained(self._folder)
