"""The settings that shape generated problems."""

from dataclasses import dataclass
from typing import Literal, get_args

Shape = Literal["chain", "tree", "dag"]
Order = Literal["shuffled", "forward", "reversed"]
Naming = Literal["letters", "random", "plausible", "anti-commonsense"]
Wording = Literal["plain", "arrows", "varied"]
Difficulty = Literal["easy", "medium", "hard"]
Split = Literal["all", "train", "test"]

MIN_NODES = 2
MAX_BRANCHING = 3


@dataclass(frozen=True)
class Dials:
    """Raises `ValueError`, naming the dial, for a setting that does not exist.

    `nodes` is a number of variables or an inclusive range; by default `difficulty` sets it.
    `flips` is the chance that an edge of a chain or tree points back towards its start.
    `branching` is the number of edges per variable in a `dag`.
    """

    nodes: int | tuple[int, int] | None = None
    shape: Shape = "dag"
    flips: float = 0.3
    branching: float = 1.1
    order: Order = "shuffled"
    names: Naming = "letters"
    wording: Wording = "plain"
    difficulty: Difficulty = "medium"
    split: Split = "all"

    def __post_init__(self) -> None:
        require_one_of("shape", self.shape, get_args(Shape))
        require_one_of("order", self.order, get_args(Order))
        require_one_of("names", self.names, get_args(Naming))
        require_one_of("wording", self.wording, get_args(Wording))
        require_one_of("difficulty", self.difficulty, get_args(Difficulty))
        require_one_of("split", self.split, get_args(Split))
        if not 0 <= self.flips <= 1:
            raise ValueError(f"flips is a chance from 0 to 1, not {self.flips}.")
        if not 0 < self.branching <= MAX_BRANCHING:
            raise ValueError(f"branching must be above 0 and at most {MAX_BRANCHING}, not {self.branching}.")
        match self.nodes:
            case None:
                pass
            case int(size) if size >= MIN_NODES:
                pass
            case (int(least), int(most)) if MIN_NODES <= least <= most:
                pass
            case _:
                raise ValueError(
                    f"nodes must be a number from {MIN_NODES} up, or a rising range, not {self.nodes!r}."
                )


def require_one_of(setting: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{setting} cannot be {value!r}. Choose from: {', '.join(choices)}.")
