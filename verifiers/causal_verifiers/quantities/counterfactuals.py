"""The probability of events in several worlds, and whether equations force an event.

Each way in which the worlds can turn out is a product over districts (sets joined by hidden causes).
A district that needs each variable at only one value is an ordinary interventional probability; any
other is not identified (Correa, Lee and Bareinboim 2021).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.projection import project
from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.graph.causal_graph import CausalGraph, reach
from causal_verifiers.premises import Assignment
from causal_verifiers.quantities.amounts import IMPOSSIBLE, Amount, Estimate, estimate, product, total
from causal_verifiers.quantities.interventions import blocked, ways_among, ways_to_find
from causal_verifiers.quantities.knowledge import Knowledge
from causal_verifiers.quantities.polynomial import unknowns_in
from causal_verifiers.quantities.stated import without_repeats
from causal_verifiers.quantities.terms import (
    NOTHING,
    Setting,
    Term,
    names_in,
    one,
    setting,
    write_setting,
)
from causal_verifiers.quantities.worlds import Case, Goal, ParallelWorlds, Response, World

MAX_CASES = 2048


@dataclass(frozen=True)
class Counterfactual:
    """The event that all of the worlds hold, given what was observed."""

    worlds: Sequence[World]
    observed: Assignment

    def __str__(self) -> str:
        given = f" | {write_setting(setting(self.observed))}" if self.observed else ""
        return f"P({' and '.join(map(str, self.worlds))}{given})"


def probability_of(knowledge: Knowledge, term: Term) -> Estimate:
    """P(event | do, given), where `given` is seen after the intervention."""
    return estimate(_ways_for_term(knowledge, term))


def probability_across(knowledge: Knowledge, wanted: Counterfactual) -> Estimate:
    return estimate(ways_across(knowledge, wanted))


def ways_across(knowledge: Knowledge, wanted: Counterfactual) -> Iterator[Amount]:
    if knowledge.equations and wanted.observed:
        settle(knowledge, World({}), wanted.observed)  # raises if the equations rule the observations out
    if len(wanted.worlds) == 1 and not wanted.worlds[0].carried:
        event, do = setting(wanted.worlds[0].event), setting(wanted.worlds[0].do)
        observed = setting(wanted.observed)
        if do <= observed:  # the intervention changes nothing for this group
            yield from _ways_for_term(knowledge, Term(event, observed))
            return
        affected = knowledge.graph.descendants(names_in(do)) if observed else set()
        actual = frozenset(pair for pair in observed if pair[0] in affected)
        if not actual:
            yield from _ways_for_term(knowledge, Term(event, observed, do))
            return
        term = Term(event, observed - actual, do)
        if names_in(actual) == names_in(do) and term == without_repeats(term) and not knowledge.equations:
            yield from ways_among(knowledge, term, actual, wanted)
    yield from by_cases(knowledge, wanted.worlds, World(wanted.observed), wanted)


def _ways_for_term(knowledge: Knowledge, asked: Term) -> Iterator[Amount]:
    term = without_repeats(asked)
    if isinstance(term, Amount):
        yield term
        return
    do = dict(sorted(term.do))
    cases = by_cases(
        knowledge, [World(dict(sorted(term.event)), do)], World(dict(sorted(term.given)), do), term
    )
    if knowledge.equations:
        if found := knowledge.stated.look_up(term):
            yield found
        yield from cases
    yield from ways_to_find(knowledge, term)
    if (
        term.given
        and (condition := knowledge.find(Term(term.given, NOTHING, term.do)))
        and not condition.value
    ):
        raise _impossible(term.given)
    # With one other variable at most and no use for Bayes' rule, the sum over cases repeats a way above.
    backwards = not knowledge.graph.descendants(names_in(term.event)).isdisjoint(names_in(term.given))
    if backwards or len(knowledge.stated.mentioned - term.variables) > 1:
        yield from cases


def by_cases(
    knowledge: Knowledge, worlds: Sequence[World], condition: World, name: object
) -> Iterator[Amount]:
    """Sums over the variables that the problem has numbers or equations for; the others are left implicit."""
    graph = knowledge.graph
    asked = {variable for world in (*worlds, condition) for variable in world.variables()}
    kept = asked | knowledge.stated.mentioned
    for variable in knowledge.equations:
        kept.update([variable], graph.parents[variable])
    cases = _Cases(knowledge, kept, worlds, condition)
    if cases.too_many:  # a large network: leave all but the direct causes to its own inference
        causes = {
            parent for world in worlds for variable in world.event for parent in graph.parents[variable]
        }
        yield _Cases(knowledge, asked | causes, worlds, condition).probability(name)
        return
    yield (amount := cases.probability(name))
    # If that is not identified, the observed variables left out may make it so.
    unused = graph.ancestors(kept) - kept - graph.latent
    if unused and any(unknown.obstacle for unknown in unknowns_in(amount.value)):
        yield _Cases(knowledge, kept | unused, worlds, condition).probability(name)


class _Cases:
    def __init__(
        self, knowledge: Knowledge, kept: set[str], worlds: Sequence[World], condition: World
    ) -> None:
        self._knowledge = knowledge
        self._graph: CausalGraph = project(knowledge.graph, onto=kept)
        self._worlds = ParallelWorlds(knowledge, self._graph)
        self._factors: dict[frozenset[tuple[Response, str]], Amount] = {}
        self._condition = condition
        self._seen = self._worlds.goals(condition)
        self._goals = self._seen + [goal for world in worlds for goal in self._worlds.goals(world)]
        self._nested = any(world.carried for world in worlds)
        self.too_many = not knowledge.equations and self._worlds.combinations(self._goals) > MAX_CASES

    def probability(self, name: object) -> Amount:
        amount = self._total(self._goals)
        if self._seen:
            evidence = self._total(self._seen)
            if not evidence.value:
                raise _impossible(setting(self._condition.event))
            amount /= evidence
        if self._knowledge.equations:
            return amount.called(name, "summing over the inputs for which the equations give it")
        return amount.called(name, "the mediation formula" if self._nested else "the graph's factorisation")

    def _total(self, goals: list[Goal]) -> Amount:
        cases = [] if self.too_many else list(islice(self._worlds.cases(goals), MAX_CASES + 1))
        if self.too_many or len(cases) > MAX_CASES:
            raise PastLimit(f"This probability is a sum over more than {MAX_CASES:,} cases.")
        return total([product(list(self._districts(case))) for case in cases])

    def _districts(self, case: Case) -> Iterator[Amount]:
        responses: dict[str, list[tuple[Response, str]]] = {}
        for response, value in case.items():
            responses.setdefault(response[0], []).append((response, value))
        absent = self._graph.parents.keys() - responses.keys()
        done: set[str] = set()
        for name in self._knowledge.stated.ordered(responses)[::-1]:
            if name not in done:
                district = self._knowledge.stated.ordered(reach(self._graph.siblings, [name], absent))
                done.update(district)
                members = [member for each in district for member in responses[each]]
                if len(members) == 1 and (found := self._as_stated(members[0], case)):
                    yield found
                    continue
                key = frozenset(members)
                if key not in self._factors:
                    self._factors[key] = self._factor(members)
                yield self._factors[key]

    def _as_stated(self, member: tuple[Response, str], case: Case) -> Amount | None:
        """The response's probability under the very conditions that a statement uses, if that is the same."""
        (name, parents), value = member
        stated = self._knowledge.stated
        context = {other: level for (other, _), level in case.items()} | dict(parents)
        simplest = stated.simplest(Term(one(name, value), NOTHING, parents))
        for event, given in stated.shapes:
            if event == {name} and given <= context.keys():
                term = Term(simplest.event, frozenset((other, context[other]) for other in given))
                if stated.simplest(term) == simplest and (found := stated.read(term)):
                    return found
        return None

    def _factor(self, members: list[tuple[Response, str]]) -> Amount:
        event = frozenset((name, value) for (name, _), value in members)
        causes = NOTHING.union(*(parents for (_, parents), _ in members))
        if len(names_in(event | causes)) == len(event | causes):
            return self._best(Term(event, NOTHING, causes - event))
        # A response that is certain or impossible needs no joint distribution with the others.
        alone = [self._best(Term(one(name, value), NOTHING, parents)) for (name, parents), value in members]
        if any(chance.value == 0 for chance in alone):
            return IMPOSSIBLE
        uncertain = [member for member, chance in zip(members, alone, strict=True) if chance.value != 1]
        if len(uncertain) <= 1:
            return product(alone)
        worlds = [World({name: value}, dict(parents)) for (name, parents), value in members]
        return blocked(Counterfactual(worlds, {}), lambda: _across_worlds(worlds))

    def _best(self, term: Term) -> Amount:
        return estimate(ways_to_find(self._knowledge, term))[0]


def _across_worlds(worlds: list[World]) -> Undetermined:
    names = [name for world in worlds for name in world.event]
    twice = next((name for name in names if names.count(name) > 1), None)
    if twice:
        why = f"no one shows how {twice} responds to two different settings of its causes"
    else:
        why = f"{' and '.join(names)} share a hidden cause, and it needs them in different worlds"
    needed = str(Counterfactual(worlds, {}))
    return Undetermined(
        f"This is not identified: no observed probabilities fix {needed}, because {why}.",
        {"kind": "across_worlds", "needs": needed, "variables": list(dict.fromkeys(names))},
    )


def _impossible(observed: Setting) -> Invalid:
    return Invalid(f"The premises rule out {write_setting(observed)}, so nothing can be conditional on it.")


def settle(knowledge: Knowledge, world: World, observed: Assignment) -> tuple[Case | None, Case | None]:
    """Inputs that fit the observations and make the event hold, and some that make it fail, or None."""
    worlds = ParallelWorlds(knowledge, knowledge.graph)
    seen = worlds.goals(World(observed))
    goals = worlds.goals(world)
    holds = next(worlds.cases(seen + goals), None)
    rivals = [
        (node, other)
        for (node, value), name in zip(goals, world.event, strict=True)
        for other in knowledge.stated.values_of(name)
        if other != value
    ]
    fails = next((case for rival in rivals for case in worlds.cases([*seen, rival])), None)
    if holds is None and fails is None:
        raise Invalid(f"The observation {write_setting(setting(observed))} contradicts the equations.")
    return holds, fails


def values_under(knowledge: Knowledge, world: World, case: Case) -> Assignment:
    """What the case makes of the event's variables and their causes, in the world of the intervention."""
    worlds = ParallelWorlds(knowledge, knowledge.graph)
    worlds.goals(world)
    return worlds.decided(case)
