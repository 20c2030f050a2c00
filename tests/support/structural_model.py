"""Explicit random structural models, in which any counterfactual is a sum over the exogenous noise."""

import itertools
import math

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import Probability
from causal_verifiers.queries.quantities import World


class StructuralModel:
    """Each variable is a random function of its parents and its own noise, and can take every value."""

    def __init__(self, rng, size, hidden=0, wide=0.15):
        names = [f"U{index}" for index in range(hidden)] + list("ABCDEFGH"[:size])
        self.observed = names[hidden:]
        edges = [pair for pair in itertools.combinations(self.observed, 2) if rng.random() < 0.6]
        edges += [(name, child) for name in names[:hidden] for child in rng.sample(self.observed, 2)]
        self.graph = CausalGraph(edges, nodes=names, latent=names[:hidden])
        self.values = {name: ("0", "1", "2") if rng.random() < wide else ("0", "1") for name in names}
        self.functions, noises = {}, []
        for name in names:
            values, parents = self.values[name], self.graph.parents[name]
            weights = [rng.randint(1, 9) for _ in range(3 if parents else len(values))]
            noises.append([(level, weight / sum(weights)) for level, weight in enumerate(weights)])
            self.functions[name] = {
                case: rng.sample([*values, *rng.choices(values, k=len(weights) - len(values))], len(weights))
                for case in itertools.product(*(self.values[parent] for parent in parents))
            }
        self.units = []
        for unit in itertools.product(*noises):
            noise = {name: level for name, (level, _) in zip(names, unit, strict=True)}
            self.units.append((noise, math.prod(weight for _, weight in unit), self.run(noise, {})))

    def run(self, noise, do):
        state = {}
        for name, function in self.functions.items():
            case = tuple(state[parent] for parent in self.graph.parents[name])
            state[name] = do.get(name, function[case][noise[name]])
        return state

    def holds(self, noise, actual, world):
        natural = self.run(noise, world.natural) if world.carried else {}
        do = world.do | {name: natural[name] for name in world.carried}
        return world.event.items() <= (self.run(noise, do) if do else actual).items()

    def chance(self, *worlds, observed=None):
        fitting = [unit for unit in self.units if (observed or {}).items() <= unit[2].items()]
        hits = (w for noise, w, actual in fitting if all(self.holds(noise, actual, each) for each in worlds))
        return min(1.0, sum(hits) / sum(weight for _, weight, _ in fitting))

    def state(self, event, given=None, do=None):
        given, do = given or {}, do or {}
        value = self.chance(World(event | given, do)) / self.chance(World(given, do))
        return Probability(event, min(1.0, value), given, do)

    def assignments(self, names):
        cases = itertools.product(*(self.values[name] for name in names))
        return [dict(zip(names, case, strict=True)) for case in cases]

    def table(self, names, given=(), do=()):
        """Every row but the one that the others imply."""
        return [
            self.state(event, case, action)
            for action in self.assignments(do)
            for case in self.assignments(given)
            for event in self.assignments(names)[1:]
        ]

    def tables(self):
        return [row for name in self.graph.nodes for row in self.table([name], self.graph.parents[name])]
