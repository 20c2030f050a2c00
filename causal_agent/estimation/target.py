"""What is to be estimated, and the rows to estimate it from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from causal_agent.estimation.column import Array, Column
from causal_agent.estimation.dataset import Dataset
from causal_agent.estimation.regression import Predictors
from causal_verifiers.errors import Undetermined

FEWEST_ROWS = 10

Setting = dict[str, float]  # variables, each with a value of its column


@dataclass(frozen=True)
class Target:
    """The mean of `outcome`, or the chance that it is at `level`, where `given` holds.

    With one of `arms`, it is the mean under that intervention; with two, the first less the second.
    With none, it is the change for each unit of `slope_of`.
    """

    outcome: str
    level: float | None
    arms: tuple[Setting, ...] = ()
    slope_of: str | None = None
    given: Setting = field(default_factory=dict)
    on_treated: bool = False

    @property
    def treatments(self) -> list[str]:
        return [self.slope_of] if self.slope_of else list(self.arms[0])

    @property
    def signed_arms(self) -> list[tuple[int, Setting]]:
        return list(zip((1, -1), self.arms, strict=False))

    def phrase(self, data: Dataset) -> str:
        if self.level is None:
            measure = f"the mean of {self.outcome}"
        else:
            measure = f"the probability of {written({self.outcome: self.level}, data)}"
        if self.slope_of:
            text = f"the average effect of one unit more of {self.slope_of} on {measure}"
        elif len(self.arms) == 2:
            first, second = (written(arm, data) for arm in self.arms)
            text = f"the average effect of {first} rather than {second} on {measure}"
        else:
            text = f"{measure} under do({written(self.arms[0], data)})" if self.arms[0] else measure
        text += ", among the treated" * self.on_treated
        return text + (f", where {written(self.given, data)}" if self.given else "")


def written(setting: Setting, data: Dataset) -> str:
    return ", ".join(f"{name} = {data[name].label(level)}" for name, level in setting.items())


@dataclass(frozen=True)
class Sample:
    """The rows of the data that an estimator works on. None lacks a value that it needs."""

    data: Dataset
    target: Target
    rows: Array

    @cached_property
    def size(self) -> int:
        return int(self.rows.sum())

    @cached_property
    def outcome(self) -> Array:
        values = self[self.target.outcome].values
        return values if self.target.level is None else (values == self.target.level).astype(float)

    def __getitem__(self, name: str) -> Column:
        return self.data[name].at(self.rows)

    def predictors(self, names: Iterable[str]) -> Predictors:
        return Predictors([self[name] for name in sorted(names)], self.size)

    def having(self, setting: Setting) -> Array:
        """Which rows have these values. Raises `Undetermined` if too few do."""
        rows = np.ones(self.size, dtype=bool)
        for name, level in setting.items():
            rows &= self[name].values == level
        if rows.sum() < FEWEST_ROWS:
            which = f" with {written(setting, self.data)}" if setting else ""
            raise Undetermined(
                f"The data have {rows.sum()} complete rows{which}, and an estimate needs {FEWEST_ROWS}."
            )
        return rows

    def within(self, setting: Setting) -> Sample:
        rows = self.rows.copy()
        rows[self.rows] = self.having(setting)
        return Sample(self.data, self.target, rows)

    def varying(self, name: str) -> Array:
        """The variable's values. Raises `Undetermined` if they are all the same."""
        column = self[name]
        if len(column.levels) < 2:
            raise Undetermined(f"{name} has one value in all the rows used, so they cannot show its effect.")
        return column.values
