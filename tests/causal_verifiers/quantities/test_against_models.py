"""Whatever numbers are hidden, an answer or a bound agrees with the model that made the numbers."""

import itertools
import random
from collections import Counter

import pytest

from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import Equation, Probability
from causal_verifiers.problem import Problem
from causal_verifiers.quantities.identification import find_hedge
from causal_verifiers.queries.quantities import (
    Chance,
    CounterfactualChance,
    Difference,
    Effect,
    ProbabilityOfCausation,
    World,
    WouldHold,
)
from tests.support.structural_model import StructuralModel


def questions(model, rng):
    """Queries of every kind, with their true values."""
    x, m, y = sorted(rng.sample(model.observed, 3))
    if rng.random() < 0.2:
        x, m, y = rng.sample([x, m, y], 3)
    on, off, hit, level = {x: "1"}, {x: "0"}, {y: "1"}, {m: "1"}
    chance = model.chance

    def effect(kind, **more):
        return Effect(x, y, kind, "1", "0", "1", **more)

    def gain(held=None, observed=None):
        first, second = (chance(World(hit, do | (held or {})), observed=observed) for do in (on, off))
        return first - second

    yield Chance(hit), chance(World(hit))
    yield Chance(on, hit | level), chance(World(on), observed=hit | level)
    yield Chance(hit, level, on), model.state(hit, level, on).value
    yield Chance(hit | level, do=on), chance(World(hit | level, on))
    yield Difference(Chance(hit, on), Chance(hit)), chance(World(hit), observed=on) - chance(World(hit))
    yield effect("ate"), gain()
    yield effect("ate", given=level), gain(observed=level)
    yield effect("ett"), gain(observed=on)
    yield effect("cde", held=level), gain(held=level)
    every = tuple(sorted(model.graph.descendants([x]) & model.graph.ancestors([y]) - {x, y}))
    base = chance(World(hit, off))
    for named, carried in (((m,), (m,)), ((), every)):
        yield effect("nde", mediators=named), chance(World(hit, on, off, carried)) - base
        yield effect("nie", mediators=named), chance(World(hit, off, on, carried)) - base
    worlds = World(hit, on), World(level, off)
    yield CounterfactualChance(worlds), chance(*worlds)
    yield CounterfactualChance(worlds[:1], off | level), chance(worlds[0], observed=off | level)
    if len(model.values[x]) == len(model.values[y]) == 2:
        without = World({y: "0"}, off)
        yield ProbabilityOfCausation(x, y, "necessity"), chance(without, observed=on | hit)
        yield ProbabilityOfCausation(x, y, "sufficiency"), chance(worlds[0], observed=off | {y: "0"})
        yield ProbabilityOfCausation(x, y, "both"), chance(worlds[0], without)


def some_numbers(model, rng):
    style = rng.choice(["tables", "joint", "mixed", "mixed"])
    if style == "tables":
        rows = model.tables()
    elif style == "joint":
        rows = model.table(model.observed)
    else:
        rows = []
        for _ in range(rng.randint(2, 5)):
            names = rng.sample(model.observed, rng.randint(1, 3))
            split = rng.choice([1, 1, 1, 2])
            conditions = {rng.choice(["given", "given", "given", "do"]): names[split:]}
            rows += model.table(names[:split], **conditions)
    kept = rng.choice([1, 1, 0.85, 0.6])
    return tuple(row for row in rows if rng.random() < kept)


def check_model(seed):
    rng = random.Random(seed)
    model = StructuralModel(rng, rng.choice([3, 3, 4]), hidden=rng.choice([0, 0, 1, 2]))
    numbers = some_numbers(model, rng)
    outcomes = Counter()
    for query, truth in questions(model, rng):
        problem = Problem(model.graph, query, values=model.values, probabilities=numbers)
        try:
            finding = query.solve(problem)
        except Undetermined as refusal:
            low, high = refusal.certificate["bounds"]
            assert low - 1e-7 <= truth <= high + 1e-7, (seed, query)
            outcomes["open"] += 1
        else:
            if not finding.assumptions:
                assert finding.answer == pytest.approx(truth, abs=1e-7), (seed, query)
                assert finding.prove().explanation
                outcomes["solved"] += 1
    return outcomes


def test_answers_and_bounds_are_true_whatever_is_hidden():
    outcomes = sum(map(check_model, [*range(18), 156, 383]), Counter())
    assert min(outcomes["solved"], outcomes["open"]) > 80


@pytest.mark.parametrize("seed", range(25))
def test_the_observed_joint_gives_exactly_the_identifiable_effects(seed):
    rng = random.Random(seed)
    model = StructuralModel(rng, 4, hidden=2, wide=0)
    numbers = tuple(model.table(model.observed))
    for x, y in itertools.combinations(model.observed, 2):
        query = Chance({y: "1"}, do={x: "1"})
        problem = Problem(model.graph, query, probabilities=numbers)
        if find_hedge(model.graph, [x], [y]):
            with pytest.raises(Undetermined, match="hedge"):
                query.solve(problem)
        else:
            assert query.solve(problem).answer == pytest.approx(model.chance(World(query.event, query.do)))


def random_circuit(rng):
    inputs, gates = ["U", "V", "W"], list("ABCD")
    equations = []
    for index, name in enumerate(gates):
        causes = inputs + gates[:index]
        when = [
            {cause: rng.choice("01") for cause in rng.sample(causes, rng.randint(1, 2))} for _ in range(2)
        ]
        equations.append(Equation(name, tuple(when), rng.choice("01")))

    def run(state, do):
        state = state | do
        for equation in equations:
            if equation.variable not in do:
                fires = any(condition.items() <= state.items() for condition in equation.when)
                state[equation.variable] = equation.value if fires else str(1 - int(equation.value))
        return state

    edges = [(cause, each.variable) for each in equations for condition in each.when for cause in condition]
    return CausalGraph(edges, nodes=inputs + gates), tuple(equations), run


@pytest.mark.parametrize("seed", range(120))
def test_equations_agree_with_trying_every_input(seed):
    rng = random.Random(seed)
    graph, equations, run = random_circuit(rng)
    event, do, observed = (
        {name: rng.choice("01") for name in rng.sample(graph.nodes, rng.randint(least, 2))}
        for least in (1, 1, 0)
    )
    chances = {name: rng.randint(1, 9) / 10 for name in "UVW"}
    weights = Counter()
    for case in itertools.product("01", repeat=3):
        state = dict(zip("UVW", case, strict=True))
        if observed.items() <= run(state, {}).items():
            u, v, w = (chances[name] if state[name] == "1" else 1 - chances[name] for name in "UVW")
            weights[event.items() <= run(state, do).items()] += u * v * w
    numbers = tuple(Probability({name: "1"}, chance) for name, chance in chances.items())

    def answer(query):
        return query.solve(Problem(graph, query, probabilities=numbers, equations=equations)).answer

    certain, likely = WouldHold(event, do, observed), CounterfactualChance((World(event, do),), observed)
    if not weights:
        for query in (certain, likely):
            with pytest.raises(Invalid):
                answer(query)
        return
    assert answer(likely) == pytest.approx(weights[True] / weights.total())
    if len(weights) == 2:
        with pytest.raises(Undetermined):
            answer(certain)
    else:
        assert answer(certain) == ("yes" if True in weights else "no")
