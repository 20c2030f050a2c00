"""What a question can state besides its graph."""

from dataclasses import dataclass, field
from typing import Literal

Assignment = dict[str, str]  # variable to value

BINARY = ("0", "1")


@dataclass(frozen=True)
class Probability:
    """P(event | do(...), given) = value."""

    event: Assignment
    value: float
    given: Assignment = field(default_factory=dict)
    do: Assignment = field(default_factory=dict)


@dataclass(frozen=True)
class Equation:
    """A two-valued `variable` takes `value` exactly when one of the conditions in `when` holds."""

    variable: str
    when: tuple[Assignment, ...]
    value: str = "1"


@dataclass(frozen=True)
class Independence:
    """A stated independence of two variables or, if it does not hold, a stated dependence."""

    x: str
    y: str
    given: tuple[str, ...] = ()
    holds: bool = True


@dataclass(frozen=True)
class Doubt:
    """An edge that may or may not be there."""

    source: str
    target: str
    arrow: Literal["->", "<->"] = "->"
