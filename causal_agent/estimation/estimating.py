"""From a question, a graph and a table to an estimate."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from causal_agent.estimation.dataset import Dataset, Table, read_dataset
from causal_agent.estimation.fit import Fit
from causal_agent.estimation.methods import choose_method
from causal_agent.estimation.question import DataQuestion, reworded
from causal_agent.estimation.regression import least_squares
from causal_agent.estimation.report import Conclusion, Estimate
from causal_agent.estimation.target import FEWEST_ROWS, Sample, Target
from causal_verifiers import CausalGraph, Problem, Solution, solve
from causal_verifiers.errors import Invalid, Refusal, Undetermined
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.queries.finding import find
from causal_verifiers.queries.quantities import Compare, Quantity

FEW_ROWS = 30
_PREMISES = "The graph is right, and the rows are a random sample, independent of one another."


def estimate(
    question: str, table: Table, graph: GraphFile | CausalGraph | None = None
) -> Estimate | Solution:
    """An estimate; or a `Solution`, where there is a refusal or the graph alone answers the question.

    Without `graph`, the question states its own.
    """
    if graph is None:
        alone = solve(reworded(question))
        if alone.problem is None:
            return alone
        graph = CausalGraph(nodes=alone.problem.graph.nodes)
    file = GraphFile(graph) if isinstance(graph, CausalGraph) else graph
    problem = None
    try:
        data = read_dataset(table, file.graph.nodes)
        asked = DataQuestion(question, file, data)
        if (problem := asked.solution.problem) is None:
            return asked.solution
        observed, notes = data.observing(problem.graph)
        problem = replace(problem, graph=observed, assumptions=(*asked.assumptions, *notes, *data.notes))
        if not isinstance(problem.query, Quantity | Compare) or _is_zero_by_the_graph(problem):
            unused = 'The graph alone answers this. For an estimate, ask "What is the effect of X on Y?"'
            problem = replace(problem, assumptions=(*problem.assumptions, unused))
            return Solution(problem, find(problem))
        return _answer(problem, asked, data)
    except Refusal as refusal:
        notes = list(problem.assumptions) if problem else []
        return Solution(None, type(refusal)(" ".join([str(refusal), *notes]), refusal.certificate))


def _is_zero_by_the_graph(problem: Problem) -> bool:
    """Nothing else that the graph says of a number holds for data: it takes every outcome for a chance."""
    query = problem.query
    return solve(replace(problem, query=query.quantity if isinstance(query, Compare) else query)).answer == 0


def _answer(problem: Problem, asked: DataQuestion, data: Dataset) -> Estimate:
    if problem.probabilities or problem.equations or problem.independences or problem.doubts:
        raise Invalid("With data, the premises can only be a graph, with no numbers or doubtful edges.")
    query = problem.query
    target = asked.target(query.quantity if isinstance(query, Compare) else query)
    found = estimate_target(problem.graph, target, data)
    found = replace(
        found,
        assumptions=[*found.assumptions, *problem.assumptions],
        warnings=[*asked.notes, *found.warnings],
    )
    if not isinstance(query, Compare):
        return found
    question = f"Is {found.quantity} {query.relation} {query.threshold:g}?"
    return replace(found, question=question, conclusion=_conclusion(query, *found.interval))


def estimate_target(graph: CausalGraph, target: Target, data: Dataset) -> Estimate:
    """Raises `Undetermined` or `Invalid`."""
    named = [*target.treatments, target.outcome, *target.given]
    if hidden := sorted(graph.latent.intersection(named)):
        raise Undetermined(f"{hidden[0]} is unobserved, so the data say nothing of it.")
    method = choose_method(graph, target, data)
    needed = list(dict.fromkeys([*named, *method.uses]))
    sample = Sample(data, target, data.complete(needed))
    group = sample.within(target.given)
    fit = method.fit(sample)
    warnings = [*dict.fromkeys(fit.warnings), *_missing_values(sample, needed), *_thin_evidence(group)]
    fit = _within_range(fit, group, warnings)
    used = sample.size if method.name == "formula" else group.size
    return Estimate(
        answer=fit.value,
        interval=(fit.low, fit.high),
        quantity=target.phrase(data),
        method=method.name,
        how=method.description,
        formula=method.formula,
        crude=_crude(group),
        rows={"in_file": data.size, "used": used, "incomplete": data.size - sample.size},
        assumptions=[_PREMISES, *fit.assumptions],
        warnings=warnings,
        graph=graph,
        question=f"What is {target.phrase(data)}?",
    )


def _crude(sample: Sample) -> float | None:
    target = sample.target
    if target.slope_of:
        return float(least_squares(sample[target.slope_of].as_numbers(), sample.outcome)[0][0])
    try:
        return float(
            sum(sign * sample.outcome[sample.having(arm)].mean() for sign, arm in target.signed_arms)
        )
    except Undetermined:  # as at one value of a continuous treatment
        return None


def _missing_values(sample: Sample, names: list[str]) -> list[str]:
    data = sample.data
    gaps = {name: int(np.isnan(data[name].values).sum()) for name in names}
    if not (listed := ", ".join(f"{name} in {count:,}" for name, count in gaps.items() if count)):
        return []
    return [
        f"Values are missing ({listed}), so {data.size - sample.size:,} of {data.size:,} rows are left out. "
        "That biases the estimate if those rows differ from the rest."
    ]


def _thin_evidence(sample: Sample) -> list[str]:
    target, outcome = sample.target, sample.outcome
    arms = [arm for arm in target.arms if all(sample.data[name].is_discrete for name in arm)] or [{}]
    for arm in arms:
        seen = outcome[np.all([np.ones(sample.size), *(sample[it].values == arm[it] for it in arm)], axis=0)]
        if len(seen) < FEW_ROWS:
            return [f"A group has only {len(seen)} rows, so the interval is rough."]
        if (seen != np.median(seen)).sum() < FEWEST_ROWS:
            return [f"{target.outcome} hardly varies in one group, so the interval may be too narrow."]
    return []


def _within_range(fit: Fit, sample: Sample, warnings: list[str]) -> Fit:
    """Keeps a probability, or a difference of two, to what it can be."""
    target = sample.target
    if target.level is None or target.slope_of:
        return fit
    least = 1.0 - len(target.arms)
    if not least - 1e-9 <= fit.value <= 1 + 1e-9:
        warnings.append(f"The estimator gave {fit.value:.3g}, which is impossible. Doubt its assumptions.")
    value, low, high = (min(max(it, least), 1.0) for it in (fit.value, fit.low, fit.high))
    return replace(fit, value=value, low=low, high=high)


def _conclusion(query: Compare, low: float, high: float) -> Conclusion:
    if low <= query.threshold <= high:
        return "unclear"
    holds = query.relation == "!=" or query.relation[0] == (">" if low > query.threshold else "<")
    return "yes" if holds else "no"
