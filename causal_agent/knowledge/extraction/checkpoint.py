"""Lets a long training run go on from where it was stopped. This module needs torch."""

from pathlib import Path
from pickle import UnpicklingError
from typing import Any, NamedTuple

import torch

from causal_agent.knowledge.extraction.relation import CannotExtract

FORMAT_VERSION = 1


class Checkpoint(NamedTuple):
    path: Path
    run: int  # a checksum of what is being trained on, and for how long
    parts: list[Any]  # whatever has a state_dict

    def save(self, steps: int) -> None:
        states = [it.state_dict() for it in self.parts]
        draft = self.path.with_name(f"{self.path.name}.part")
        torch.save([FORMAT_VERSION, self.run, steps, torch.get_rng_state(), states], draft)
        draft.replace(self.path)

    def restore(self) -> int:
        """The number of steps already done."""
        if not self.path.exists():
            return 0
        try:
            version, run, steps, chance, states = torch.load(self.path, weights_only=True)
        except (UnpicklingError, RuntimeError, ValueError, EOFError):
            version = run = None
        if (version, run) != (FORMAT_VERSION, self.run):
            raise CannotExtract(
                f"{self.path} is not a checkpoint of this run. Delete it, or name another output."
            )
        torch.set_rng_state(chance)
        for part, state in zip(self.parts, states, strict=True):
            part.load_state_dict(state)
        return int(steps)
