"""What a training run is asked to do."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from causal_agent.models.hub import Hub
from causal_agent.training.lessons import SYLLABUS
from causal_verifiers.tasks.dials import require_one_of

PresetName = Literal["small", "plain", "paper"]
Positions = Literal["none", "learned", "sinusoidal", "rotary"]


class TrainingError(Exception):
    """The message is written for the user."""


HUB = Hub("training", "Axiomatic training", TrainingError, "causal-agent train")


class Preset(NamedTuple):
    """`layers` has a letter for each layer: "a" for attention, "c" for a short convolution."""

    layers: str
    width: int
    heads: int
    feed_forward: int
    batch: int
    learning_rate: float


PRESETS: dict[PresetName, Preset] = {
    "small": Preset("ccacacaa", width=128, heads=4, feed_forward=256, batch=32, learning_rate=7e-3),
    "plain": Preset("a" * 5, width=128, heads=4, feed_forward=512, batch=32, learning_rate=3e-3),
    "paper": Preset("a" * 12, width=672, heads=8, feed_forward=2688, batch=64, learning_rate=5e-4),
}


@dataclass(frozen=True)
class Settings:
    """The fields are named after the command's options. Raises `ValueError` for one that cannot be used."""

    task: str
    minutes: float = 30
    preset: PresetName = "small"
    positions: Positions = "none"
    steps: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        for task in self.tasks:
            require_one_of("task", task, tuple(SYLLABUS))
        if not 0 < self.minutes < math.inf:
            raise ValueError(f"minutes must be a number above 0, not {self.minutes}.")
        if "c" in PRESETS[self.preset].layers and self.positions in ("learned", "sinusoidal"):
            raise ValueError(
                f"The preset {self.preset} has no table of {self.positions} positions. "
                "Choose the preset plain or paper."
            )

    @property
    def tasks(self) -> list[str]:
        return list(dict.fromkeys(task.strip() for task in self.task.split(",")))
