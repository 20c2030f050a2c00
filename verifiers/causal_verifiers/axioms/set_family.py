"""The sets of variables that meet a criterion, and the ways to pick among them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Set

from causal_verifiers.axioms.budget import Budget

NOTHING: frozenset[str] = frozenset()


class SetFamily(ABC):
    """A criterion gives `between`; the rest follows, and may be overridden with something faster.

    "Minimal" means that no proper subset works, and "maximal" that no proper superset does.
    Each search returns None where no set works.
    """

    def __init__(self, candidates: Iterable[str], cost: int, budget: Budget | None = None) -> None:
        """`candidates` may be members. `cost` is about the number of steps in one call of `between`."""
        self.candidates = frozenset(candidates)
        self.cost = cost
        self.budget = budget or Budget()

    @abstractmethod
    def between(self, required: Set[str], permitted: Set[str]) -> Set[str] | None:
        """A set that works, holds all of `required` and lies within `permitted`."""

    def works(self, members: Set[str]) -> bool:
        return members <= self.candidates and self.between(members, members) is not None

    def is_minimal(self, members: Set[str]) -> bool:
        """Whether a set that works is minimal."""
        return all(self._counted(NOTHING, members - {name}) is None for name in members)

    def is_maximal(self, members: Set[str]) -> bool:
        """Whether a set that works is maximal."""
        others = self.candidates - members
        return all(self._counted(members | {name}, self.candidates) is None for name in others)

    def minimal(self) -> Set[str] | None:
        members = self.between(NOTHING, self.candidates)
        if members is None:
            return None
        for name in sorted(members):
            if name in members and (fewer := self._counted(NOTHING, members - {name})) is not None:
                members = fewer
        return members

    def maximal(self) -> Set[str] | None:
        members = self.between(NOTHING, self.candidates)
        if members is None:
            return None
        for name in sorted(self.candidates):
            if name not in members:
                members = self._counted(members | {name}, self.candidates) or members
        return members

    def smallest(self) -> Set[str] | None:
        return min(self.all_minimal(), key=len, default=None)

    def all_minimal(self) -> Iterator[Set[str]]:
        return filter(self.is_minimal, self.all())

    def all(self) -> Iterator[Set[str]]:
        """Every set that works, with polynomial delay: a branch is left as soon as it holds none."""
        order = sorted(self.candidates)
        pending = [(0, NOTHING, self.candidates)]
        while pending:
            decided, required, permitted = pending.pop()
            if self._counted(required, permitted) is None:
                continue
            if decided == len(order):
                yield required
            else:
                pending.append((decided + 1, required | {order[decided]}, permitted))
                pending.append((decided + 1, required, permitted - {order[decided]}))

    def _counted(self, required: Set[str], permitted: Set[str]) -> Set[str] | None:
        self.budget.spend(self.cost)
        return self.between(required, permitted)
