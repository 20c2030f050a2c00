"""How often the 95% intervals cover a known effect, and two published analyses.

python evals/estimation.py coverage [--runs 400] [--rows 1000] [--only NAME ...]
uv run --with causaldata python evals/estimation.py published
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from causal_agent.estimation.column import Column
from causal_agent.estimation.dataset import Dataset, Table
from causal_agent.estimation.estimating import estimate, estimate_target
from causal_agent.estimation.target import Target
from causal_verifiers.errors import Undetermined
from causal_verifiers.graph.formats import read_graph

TRUTH_ROWS = 4_000_000
ONE_OR_ZERO = ({"x": 1.0}, {"x": 0.0})
ATE, SLOPE = Target("y", None, ONE_OR_ZERO), Target("y", None, slope_of="x")
CONFOUNDED, FRONT_DOOR = "a, b -> x; a, b, x -> y", "x -> m -> y; x <-> y"


class World:
    """Draws variables. With the same seed, an intervention changes nothing but what it causes."""

    def __init__(self, seed, rows, do=None):
        self.random, self.rows, self.do, self.values = np.random.default_rng(seed), rows, do or {}, {}

    def noise(self):
        return self.random.normal(size=self.rows)

    def coin(self, log_odds):
        return 1.0 * (self.random.random(self.rows) < expit(log_odds))

    def observe(self, name, values):
        self.values[name] = np.full(self.rows, self.do[name]) if name in self.do else values
        return self.values[name]


def linear(w):
    a, b = w.observe("a", w.noise()), w.observe("b", w.coin(0))
    x = w.observe("x", w.coin(0.7 * a + b - 0.5))
    w.observe("y", x * (2 + a) + 2 * a - b + w.noise())


def curved(w):
    a, b = w.observe("a", w.noise()), w.observe("b", w.noise())
    x = w.observe("x", w.coin(np.cos(1.5 * a) + 0.7 * np.tanh(a * b) - 0.3))
    w.observe("y", x * (1 + b) + a**2 + a * b + np.sin(2 * b) + w.noise() * (1 + 0.5 * x))


def three_arms(w):
    a, b = w.observe("a", w.noise()), w.observe("b", w.coin(0))
    x = w.observe("x", w.coin(0.6 * a) + w.coin(b - 0.5))
    w.observe("y", w.coin(0.3 * x**2 + a - b))


def dose(w):
    a, b = w.observe("a", w.noise()), w.observe("b", w.noise())
    x = w.observe("x", np.abs(a) + 0.5 * b + w.noise())
    w.observe("y", 1.5 * x + a**2 + np.sin(2 * b) + w.noise())


def bent_dose(w):
    a, b = w.observe("a", w.noise()), w.observe("b", w.noise())
    x = w.observe("x", 0.5 * (a + b) + w.noise())
    w.observe("y", x + 0.5 * x**2 + a**2 + b + w.noise())


def front_door(w):
    hidden = w.noise()
    x = w.observe("x", w.coin(hidden))
    m = w.observe("m", 0.8 * x + w.noise())
    w.observe("y", m + 0.3 * m**2 + 2 * hidden + w.noise())


def front_door_dose(w):
    hidden = w.noise()
    x = w.observe("x", hidden + w.noise())
    m = w.observe("m", 0.8 * x + w.noise())
    w.observe("y", 1.5 * m + 2 * hidden + w.noise())


def instrument(w):
    hidden, a = w.noise(), w.observe("a", w.noise())
    z = w.observe("z", w.coin(a))
    x = w.observe("x", w.coin(2 * z + hidden - 1))
    w.observe("y", 2 * x + a**2 + a + hidden + w.noise())


def napkin(w):
    first, second = w.coin(0), w.coin(0)
    a = w.observe("a", w.coin(first + second - 1))
    b = w.observe("b", w.coin(2 * a - 1))
    x = w.observe("x", w.coin(b + first - 1))
    w.observe("y", x + 2 * second + w.noise())


def two_treatments(w):
    x = w.observe("x", w.coin(0))
    a = w.observe("a", w.coin(2 * x - 1))
    b = w.observe("b", w.coin(1.5 * a - 0.7))
    w.observe("y", w.coin(x + a + b - 1.5))


class Scenario(NamedTuple):
    draw: Callable[[World], None]
    graph: str
    target: Target


SCENARIOS = {
    "aipw": Scenario(linear, CONFOUNDED, ATE),
    "aipw-nonlinear": Scenario(curved, CONFOUNDED, ATE),
    "aipw-treated": Scenario(linear, CONFOUNDED, Target("y", None, ONE_OR_ZERO, on_treated=True)),
    "aipw-three-arms": Scenario(three_arms, CONFOUNDED, Target("y", 1.0, ({"x": 2.0}, {"x": 0.0}))),
    "slope": Scenario(dose, CONFOUNDED, SLOPE),
    "curve": Scenario(bent_dose, CONFOUNDED, ATE),
    "front-door": Scenario(front_door, FRONT_DOOR, ATE),
    "front-door-slope": Scenario(front_door_dose, FRONT_DOOR, SLOPE),
    "instrument": Scenario(instrument, "a -> z -> x -> y; a -> y; x <-> y", ATE),
    "formula-napkin": Scenario(napkin, "a -> b -> x -> y; a <-> x; a <-> y", ATE),
    "formula-network": Scenario(
        two_treatments, "x -> a -> b; x, a, b -> y", Target("y", 1.0, ({"x": 1.0, "b": 1.0},))
    ),
}


def drawn(scenario, seed, rows, do=None):
    world = World(seed, rows, do)
    scenario.draw(world)
    return world.values


def true_value(scenario):
    """By running the interventions themselves."""
    target = scenario.target
    rows = drawn(scenario, 0, TRUTH_ROWS)["x"] == 1 if target.on_treated else slice(None)
    arms = zip((1, -1), target.arms or ONE_OR_ZERO, strict=False)
    return sum(sign * drawn(scenario, 0, TRUTH_ROWS, arm)["y"][rows].mean() for sign, arm in arms)


def coverage(names, runs, rows):
    print("scenario          truth    bias  crude bias  width  covered  warned  refused  CPU s")
    for name in names:
        scenario, started = SCENARIOS[name], process_time()
        truth, graph, found = true_value(scenario), read_graph(scenario.graph).graph, []
        for run in range(runs):
            values = drawn(scenario, [1, run], rows)
            data = Dataset(rows, {name: Column(name, column) for name, column in values.items()})
            try:
                it = estimate_target(graph, scenario.target, data)
            except Undetermined:
                continue
            low, high = it.interval
            crude = np.nan if it.crude is None else it.crude
            found.append(
                [it.answer - truth, crude - truth, high - low, low <= truth <= high, bool(it.warnings)]
            )
        bias, crude, width, covered, warned = np.mean(found, axis=0)
        print(
            f"{name:<17}{truth:6.3f}{bias:8.3f}{crude:12.3f}{width:7.3f}{covered:9.1%}{warned:8.1%}"
            f"{runs - len(found):9}{process_time() - started:7.0f}",
            flush=True,
        )


def published():
    """Ours, beside the analysts' own models refitted on the same rows with statsmodels."""
    import statsmodels.formula.api as smf
    from causaldata import close_college, nhefs_complete

    def ours(frame, question, graph):
        with TemporaryDirectory() as folder:
            frame.to_csv(path := Path(folder, "data.csv"), index=False)
            print(estimate(question, Table(path), read_graph(graph)).explanation)

    nhefs = nhefs_complete.load_pandas().data
    amounts, kinds = (
        ["age", "smokeintensity", "smokeyrs", "wt71"],
        ["sex", "race", "education", "exercise", "active"],
    )
    terms = " + ".join([f"{it} + I({it} * 1.0 * {it})" for it in amounts] + [f"C({it})" for it in kinds])
    chance = smf.logit(f"qsmk ~ {terms}", nhefs).fit(disp=False).predict()
    weights = np.where(nhefs.qsmk == 1, 1 / chance, 1 / (1 - chance))
    fit = smf.wls("wt82_71 ~ qsmk", nhefs, weights=weights).fit(cov_type="HC0")
    print(f"NHEFS, weighting: {fit.params.qsmk:.3f} {fit.conf_int().loc['qsmk'].round(2).tolist()}")
    graph = f"{', '.join(amounts + kinds)} -> qsmk, wt82_71; qsmk -> wt82_71"
    ours(nhefs, "What is the effect of qsmk on wt82_71?", graph)

    card, controls = close_college.load_pandas().data.dropna(), ["exper", "black", "south", "married", "smsa"]
    reduced, first = (
        smf.ols(f"{it} ~ nearc4 + {' + '.join(controls)}", card).fit() for it in ("lwage", "educ")
    )
    print(f"Card, linear two-stage least squares: {reduced.params.nearc4 / first.params.nearc4:.3f}")
    graph = f"{', '.join(controls)} -> nearc4, educ, lwage; nearc4 -> educ -> lwage; educ <-> lwage"
    ours(card, "What is the effect of educ on lwage?", graph)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["coverage", "published"])
    parser.add_argument("--runs", type=int, default=400)
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS), metavar="NAME")
    options = parser.parse_args()
    coverage(options.only, options.runs, options.rows) if options.part == "coverage" else published()
