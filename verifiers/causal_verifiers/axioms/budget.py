"""A count of steps, which bounds the searches that are not linear."""

from causal_verifiers.errors import Invalid

MAX_STEPS = 3_000_000


class PastLimit(Invalid):
    """The question is well formed, but its answer takes more than a stated limit allows."""


class Budget:
    """The steps left to one search. A step is about one visit to a variable or an edge."""

    def __init__(self, steps: float = MAX_STEPS) -> None:
        self._limit = self._left = steps

    def spend(self, steps: int = 1) -> None:
        self._left -= steps
        if self._left < 0:
            raise PastLimit(
                f"This search passes the limit of {self._limit:,} steps. Ask for one example, or about "
                "one variable, set or path."
            )
