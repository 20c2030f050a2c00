"""Worked solutions, and flawed ones whose first false step is known.

A solution restates the premises, gives the solver's proof sentence by sentence, and ends on the answer.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import cast

from causal_verifiers.answers import CANNOT_TELL, NO, YES, Answer, spoken
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.causal_graph import CausalGraph, Edge
from causal_verifiers.premises import BINARY
from causal_verifiers.problem import Problem
from causal_verifiers.quantities.working import write_number
from causal_verifiers.queries.base import Finding, Proof
from causal_verifiers.queries.finding import find
from causal_verifiers.tasks.drafts import Premise
from causal_verifiers.tasks.graphs import pick, without
from causal_verifiers.tasks.wording import write_premise

_MISREADINGS_TRIED = 60
_SENTENCE_END = re.compile(r"(?<=[^.]\.) ")
_PATH_STATUS = re.compile(
    r"(The path [^:]*? (?:->|<-|<->) ([^<>:]+?) (?:->|<-|<->) [^:]*? is )(open|blocked)\b"
)
_ABRIDGED = "The certificate has the earlier steps."
_FRACTION = re.compile(r"\(\d+/\d+\)|\d+/\d+")
_RESULT = re.compile(r"(?<=[=≈] )-?\d\.\d+(?=\.$)")


def worked_steps(problem: Problem) -> list[str]:
    return _steps(problem, find(problem))


def wrong_steps(rng: Random, problem: Problem) -> list[str]:
    """A whole solution that ends on a wrong answer, from one misread premise where that is enough."""
    right = find(problem)
    for _ in range(0 if problem.independences else _MISREADINGS_TRIED):
        misread = _misread(rng, problem)
        try:
            misread.graph.require_acyclic()
            finding = find(misread)
        except Refusal:
            continue
        if _is_wrong(problem, right.answer, finding.answer):
            return _steps(misread, finding)
    return [*_steps(problem, right)[:-1], _conclusion(_contrary(right.answer))]


def steps_to_first_error(rng: Random, problem: Problem) -> list[str]:
    """True steps, and then one false step: a premise, a path's status, a result or the answer."""
    steps = worked_steps(problem)
    if rng.random() < 0.5 and (slips := list(_slips(rng, steps))):
        place, slip = pick(rng, slips)
        return [*steps[:place], slip]
    wrong = wrong_steps(rng, problem)
    return wrong[: next(place for place, step in enumerate(wrong) if step != steps[place]) + 1]


def _steps(problem: Problem, finding: Finding) -> list[str]:
    stated: tuple[Premise, ...] = (*problem.probabilities, *problem.equations, *problem.independences)
    steps = [f"We are told that {write_premise(premise)}" for premise in stated]
    if not stated:
        steps += [f"The graph has the edge {a} -> {b}." for a, b in problem.graph.edges]
        steps += [f"The graph has the edge {a} <-> {b}." for a, b in problem.graph.bidirected]
    proof = finding.prove()
    for sentence in _SENTENCE_END.split(proof.explanation):
        steps += _unspoken_working(proof) if sentence == _ABRIDGED else [sentence]
    return [*steps, _conclusion(finding.answer)]


def _unspoken_working(proof: Proof) -> Iterator[str]:
    """The steps that a long explanation leaves to the certificate, which a model in training never sees."""
    for step in cast(list[dict[str, str]], proof.certificate["steps"]):
        if step["rule"] != "the complement" and f"{step['quantity']} = " not in proof.explanation:
            sides = (step["quantity"], step["formula"], _rounded(step["arithmetic"]), _rounded(step["value"]))
            yield " = ".join(side for side in dict.fromkeys(sides) if side != "?") + "."


def _rounded(exact: str) -> str:
    return _FRACTION.sub(lambda it: write_number(Fraction(it[0].strip("()"))), exact).replace("*", "×")


def _conclusion(answer: Answer) -> str:
    return f"Answer: {'it cannot be determined' if answer == CANNOT_TELL else spoken(answer)}"


def _contrary(answer: Answer) -> Answer:
    if isinstance(answer, float):
        return round(answer - 0.1 if answer > 0.5 else answer + 0.1, 4)
    return NO if answer == YES else YES if answer == NO else CANNOT_TELL


def _is_wrong(problem: Problem, right: Answer, given: Answer) -> bool:
    if isinstance(right, float) and isinstance(given, float):
        return abs(right - given) > 0.01
    return not problem.query.accepts(problem, right, given)


def _misread(rng: Random, problem: Problem) -> Problem:
    """The problem with one premise replaced by a false one."""
    if rows := list(problem.probabilities):
        place = rng.randrange(len(rows))
        rows[place] = replace(rows[place], value=round((rows[place].value + 0.45) % 0.9 + 0.05, 2))
        return replace(problem, probabilities=tuple(rows))
    if equations := list(problem.equations):
        place = rng.randrange(len(equations))
        *cases, last = equations[place].when
        name = list(last)[-1]
        negated = last | {name: BINARY[last[name] == "0"]}
        equations[place] = replace(equations[place], when=(*cases, negated))
        return replace(problem, equations=tuple(equations))
    graph = problem.graph
    edges, hidden = list(graph.edges), list(graph.bidirected)
    links: list[Edge] = hidden if hidden and rng.random() < 0.4 else edges
    place = rng.randrange(len(links))
    a, b = links[place]
    joined = (graph.siblings if links is hidden else graph.children)[a]
    options = [(a, other) for other in without(graph, a, *joined)]
    if links is edges and (not options or rng.random() < 0.6):
        options = [(b, a)]
    links[place] = pick(rng, options or [(a, b)])
    return replace(problem, graph=CausalGraph(edges, nodes=graph.nodes, bidirected=hidden))


def _slips(rng: Random, steps: list[str]) -> Iterator[tuple[int, str]]:
    """For each true step that gives a path's status or a result, a step that contradicts it."""
    for place, step in enumerate(steps):
        if path := _PATH_STATUS.match(step):
            opening, inner, status = path.groups()
            if status == "open":
                yield place, f"{opening}blocked at {inner}, a non-collider that is conditioned on."
            else:
                yield place, f"{opening}open: it has no collider, and nothing on it is conditioned on."
        elif (result := _RESULT.search(step)) and not step.startswith("We are told"):
            wrong = float(result[0]) + pick(rng, (-1, 1)) * rng.randint(3, 15) / 100
            yield place, f"{step[: result.start()]}{wrong:.{len(result[0].partition('.')[2]) + 1}g}."
