"""A problem's premises as lines of text, for a person to confirm or a model to read."""

from collections.abc import Iterable, Mapping, Sequence

from causal_verifiers import CausalGraph, Problem
from causal_verifiers.premises import Assignment, Equation, Independence, Probability


def premise_sections(problem: Problem) -> dict[str, list[str]]:
    """The lines under each heading. Headings with no lines are left out."""
    sections = {
        "Graph": graph_lines(problem.graph)
        + [f"perhaps {doubt.source} {doubt.arrow} {doubt.target}" for doubt in problem.doubts],
        "Values": value_lines(problem.values),
        "Probabilities": [probability_line(probability) for probability in problem.probabilities],
        "Equations": [_equation_line(equation) for equation in problem.equations],
        "Independences": [_independence_line(independence) for independence in problem.independences],
    }
    if problem.all_independences:
        sections["Independences"].append("no independence holds unless it is listed")
    if sections["Independences"]:  # the edges are unknown, which is not the same as absent
        sections["Graph"] = [f"any DAG over {', '.join(problem.graph.nodes)} that fits the independences"]
    return {heading: lines for heading, lines in sections.items() if lines}


def premise_lines(problem: Problem) -> list[str]:
    return [line for lines in premise_sections(problem).values() for line in lines]


def graph_lines(graph: CausalGraph) -> list[str]:
    lines = [f"{a} -> {b}" for a, b in graph.edges] + [f"{a} <-> {b}" for a, b in graph.bidirected]
    joined = {name for edge in graph.edges + graph.bidirected for name in edge}
    alone = [name for name in graph.nodes if name not in joined]
    return lines + labelled("with no edges", alone) + labelled("unobserved", sorted(graph.latent))


def labelled(label: str, names: Iterable[str]) -> list[str]:
    """One line that lists the names, or no line if there are none."""
    return [f"{label}: {listed}"] if (listed := ", ".join(names)) else []


def value_lines(values: Mapping[str, Sequence[str]]) -> list[str]:
    return [f"{name} is one of: {', '.join(levels)}" for name, levels in values.items()]


def probability_line(probability: Probability) -> str:
    conditions = [f"do({_assigned(probability.do)})"] if probability.do else []
    conditions += [_assigned(probability.given)] if probability.given else []
    bar = f" | {', '.join(conditions)}" if conditions else ""
    return f"P({_assigned(probability.event)}{bar}) = {probability.value:.10g}"


def _equation_line(equation: Equation) -> str:
    when = ", or ".join(_assigned(condition, " and ") or "always" for condition in equation.when)
    return f"{equation.variable} = {equation.value} exactly when: {when or 'never'}"


def _independence_line(independence: Independence) -> str:
    relation = "independent" if independence.holds else "dependent"
    given = f" given {', '.join(independence.given)}" if independence.given else ""
    return f"{independence.x} and {independence.y} are {relation}{given}"


def _assigned(assignment: Assignment, between: str = ", ") -> str:
    return between.join(f"{name} = {value}" for name, value in assignment.items())
