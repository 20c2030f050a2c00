"""Finds a probability from the stated ones by the rules of probability, the shortest working first."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from causal_verifiers.quantities.amounts import CERTAIN, Amount, as_probability, product, total
from causal_verifiers.quantities.stated import BY_GRAPH, Stated
from causal_verifiers.quantities.terms import Setting, Term, clash, names_in, one

MAX_RULES_TRIED = 20_000  # for one problem


@dataclass(slots=True)
class _Attempt:
    """One rule applied to one goal. It waits on each of its premises in turn."""

    goal: Term
    rule: str
    premises: list[Term]
    combine: Callable[[list[Amount]], Amount | None]
    found: list[Amount] = field(default_factory=list)


class Deriver:
    """A breadth-first search backwards from the wanted term. Each term is expanded at most once."""

    def __init__(self, stated: Stated) -> None:
        self._stated = stated
        self._settled: dict[Term, Amount | None] = {}  # None: it cannot be derived
        self._rules_left = MAX_RULES_TRIED

    def derive(self, wanted: Term) -> Amount | None:
        """The value of a term that is not itself stated, or None."""
        goal = self._stated.simplest(wanted)
        if goal not in self._settled and self._promising(goal):
            self._search(goal)
        found = self._settled.get(goal)
        return found.called(wanted, BY_GRAPH) if found and goal != wanted else found

    def _search(self, goal: Term) -> None:
        waiting: dict[Term, list[_Attempt]] = {goal: []}
        agenda = deque([goal])
        while agenda and self._rules_left > 0:
            term = agenda.popleft()
            for attempt in self._attempts(term):
                if term in self._settled:
                    break
                self._rules_left -= 1
                ready = [attempt]
                for current in ready:
                    if self._advance(current, waiting, agenda):
                        ready += waiting.pop(current.goal)
                if goal in self._settled:
                    return
        self._settled.update(dict.fromkeys(waiting))

    def _advance(self, attempt: _Attempt, waiting: dict[Term, list[_Attempt]], agenda: deque[Term]) -> bool:
        """Gathers premises until one is lacking. True if the attempt has settled its goal."""
        if attempt.goal in self._settled:
            return False
        for premise in attempt.premises[len(attempt.found) :]:
            found = self._stated.look_up(premise) if premise.event else CERTAIN
            if found is None:
                premise = self._stated.simplest(premise)
                found = self._settled.get(premise)
            if found is None:
                if premise in waiting:
                    waiting[premise].append(attempt)
                elif premise not in self._settled and self._promising(premise):
                    waiting[premise] = [attempt]
                    agenda.append(premise)
                return False
            attempt.found.append(found)
        result = attempt.combine(attempt.found)
        if result:
            self._settled[attempt.goal] = result.called(attempt.goal, attempt.rule)
        return result is not None

    def _promising(self, term: Term) -> bool:
        """A quick test that rules out most terms on which the statements have no bearing."""
        if not term.variables <= self._stated.mentioned or (term.do and not self._stated.has_actions):
            return False
        context = term.event | term.given | term.do
        return all(
            name in self._weights
            or any(not clash(given, context) for given in self._conditions.get(name, ()))
            for name, _ in term.event
        )

    @cached_property
    def _conditions(self) -> dict[str, list[Setting]]:
        """For each variable, the conditions under which something is stated about it."""
        conditions: dict[str, list[Setting]] = {}
        for names, given, do in self._stated.equivalents:
            for name in names:
                conditions.setdefault(name, []).append(given | do)
        return conditions

    @cached_property
    def _weights(self) -> dict[str, list[str]]:
        """For each variable, those stated both with and without it: their mixture may reveal its weights."""
        weights: dict[str, list[str]] = {}
        for event, given in () if self._stated.one_way else self._stated.shapes:
            for other_event, other_given in self._stated.shapes:
                for name in given - other_given if event & other_event else ():
                    weights.setdefault(name, []).extend(sorted(event & other_event))
        return weights

    def _attempts(self, term: Term) -> Iterator[_Attempt]:
        stated = self._stated
        event = [one(*pair) for pair in sorted(term.event, key=lambda pair: -stated.position[pair[0]])]
        if len(event) > 1:
            for part in event:
                rest = term.event - part
                yield _Attempt(
                    term, "the chain rule", [term.of(part).also_given(rest), term.of(rest)], product
                )
        places = [stated.position[name] for name, _ in term.event]
        for name, value in sorted(term.given):
            if not stated.one_way or stated.position[name] > min(places):
                wider = Term(term.event | {(name, value)}, term.given - {(name, value)}, term.do)
                yield _Attempt(term, "conditioning", [wider, wider.of(one(name, value))], _quotient)
        neighbours = self._neighbours(term)
        for name in neighbours:
            cases = [one(name, value) for value in stated.values_of(name)]
            if stated.has_joint:
                yield _Attempt(term, f"summing over {name}", [term.of(term.event | c) for c in cases], total)
            if not stated.one_way or stated.position[name] < max(places):
                premises = [each for case in cases for each in (term.also_given(case), term.of(case))]
                yield _Attempt(term, f"total probability over {name}", premises, _weighted_sum)
        if not stated.one_way:
            yield from self._inversions(term, event, neighbours)

    def _inversions(self, term: Term, event: list[Setting], neighbours: list[str]) -> Iterator[_Attempt]:
        """The same rules, solved for one of their other terms."""
        values_of = self._stated.values_of
        for part in event:
            ((name, value),) = part
            rest = term.event - part
            others = [term.of(rest | {(name, other)}) for other in values_of(name) if other != value]
            yield _Attempt(term, "subtraction", [term.of(rest), *others], _remainder)
            if not rest and len(others) == 1:
                for sign in dict.fromkeys(self._weights.get(name, ())):
                    if sign not in term.variables:
                        mixed = term.of(one(sign, values_of(sign)[-1]))
                        premises = [mixed, mixed.also_given(part), mixed.also_given(others[0].event)]
                        yield _Attempt(term, f"total probability of {sign}", premises, _weight)
        for name in neighbours:
            for value in values_of(name):
                case = one(name, value)
                premises = [term.of(case).also_given(term.event), term.of(term.event | case)]
                yield _Attempt(term, "the chain rule", premises, lambda found: _quotient(found[::-1]))

    def _neighbours(self, term: Term) -> list[str]:
        """The other variables that share a statement with the event, the latest first."""
        about = names_in(term.event)
        near = {
            name for event, given in self._stated.shapes if about & (event | given) for name in event | given
        }
        return self._stated.ordered(near - term.variables)[::-1]


def _quotient(found: list[Amount]) -> Amount | None:
    return as_probability(found[0] / found[1]) if found[1].value else None


def _weighted_sum(found: list[Amount]) -> Amount:
    return total([chance * weight for chance, weight in zip(found[::2], found[1::2], strict=True)])


def _remainder(found: list[Amount]) -> Amount:
    return as_probability(found[0] - total(found[1:]))


def _weight(found: list[Amount]) -> Amount | None:
    mixed, here, elsewhere = found
    return _quotient([mixed - elsewhere, here - elsewhere])
