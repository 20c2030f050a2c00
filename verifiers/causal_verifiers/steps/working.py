"""Whether a reply worked its way from the question's numbers or equations to the answer."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from causal_verifiers.language.claims.claim import Calculation, Reading, StatedValue
from causal_verifiers.premises import Assignment, Equation
from causal_verifiers.problem import Problem
from causal_verifiers.queries.would_hold import WouldHold
from causal_verifiers.steps.truth import is_true

_MOST_FACTORS = 100  # known numbers whose products may be taken without being written out


def derives(problem: Problem, facts: Sequence[Reading], value: float, is_a_gap: bool) -> bool:
    """Whether its sums lead to the value or, for a gap that is only compared with 0, to both sides."""

    def is_answer(number: Fraction) -> bool:
        return abs(abs(number) - abs(value)) <= max(abs(value) / 50, 1e-9)

    known = {Fraction(str(stated.value)) for stated in problem.probabilities}
    known |= {1 - number for number in known}
    worked: list[Fraction] = []
    for fact in facts:
        if isinstance(fact, StatedValue) and not is_answer(fact.written):
            known.add(abs(fact.written))
        if not isinstance(fact, Calculation):
            continue
        # Whole numbers come free, and adding 0 or multiplying by 1 works nothing out.
        operands = [number for number in fact.operands if number.denominator > 1]
        if not all(_is_known(operand, known) for operand in operands):
            continue
        if fact.relation in "<>":
            other, *more = fact.results
            if is_a_gap and operands and not more and other in known and is_answer(fact.value - other):
                return True
        elif len(operands) > 1:
            if is_answer(fact.value) or (
                is_a_gap and any(is_answer(fact.value - side) for side in [*worked, 1 - fact.value])
            ):
                return True
            worked = [*worked[-_MOST_FACTORS:], fact.value]
            known.update(fact.results)
        else:
            known.update(fact.results)
    return False


def _is_known(number: Fraction, known: set[Fraction]) -> bool:
    return number in known or (len(known) <= _MOST_FACTORS and any(a and number / a in known for a in known))


def evaluates(problem: Problem, facts: Sequence[Reading], asked: WouldHold) -> bool:
    """Whether it gave values that fix the outcome's equation, beyond those that the question gives."""
    derived = {equation.variable for equation in problem.equations} - asked.event.keys()
    shown: Assignment = {}
    for fact in facts:
        if isinstance(fact, WouldHold) and asked.do.items() <= fact.do.items():
            shown |= {name: value for name, value in fact.event.items() if name in derived}
            shown |= fact.do if fact.event.keys() & asked.event else {}
    shown = {
        name: value
        for name, value in shown.items()
        if name not in asked.do and is_true(WouldHold({name: value}, asked.do, asked.observed), problem)
    }
    changed = problem.graph.descendants(asked.do)
    given = {name: value for name, value in asked.observed.items() if name not in changed} | asked.do
    outcomes = [equation for equation in problem.equations if equation.variable in asked.event]
    return bool(outcomes) and all(
        _is_fixed(equation, given | shown) and any(shown.keys() & case for case in equation.when)
        for equation in outcomes
    )


def _is_fixed(equation: Equation, values: Assignment) -> bool:
    return any(case.items() <= values.items() for case in equation.when) or all(
        any(values.get(name, value) != value for name, value in case.items()) for case in equation.when
    )
