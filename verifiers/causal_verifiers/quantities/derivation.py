"""Recognising the rules of do-calculus in the step from one formula to the next."""

from __future__ import annotations

from collections import Counter

from causal_verifiers.axioms.do_calculus import RuleCheck, check_rule
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.quantities.formula import (
    Constant,
    Formula,
    Product,
    Term,
    in_standard_order,
    map_parts,
    parts,
    variables_of,
)


def rules_applied(graph: CausalGraph, before: Formula, after: Formula) -> list[RuleCheck]:
    """The test of one rule for each probability that the step changes.

    Empty unless the step only changes probabilities, each in the shape of one rule, in either direction.
    """
    pairs = _changed_terms(in_standard_order(before), in_standard_order(after)) or []
    checks = [check for old, new in pairs if (check := _rule_between(graph, old, new))]
    return checks if len(checks) == len(pairs) else []


def _changed_terms(before: Formula, after: Formula) -> list[tuple[Term, Term]] | None:
    """Each probability that differs, with what it became; None if more than probabilities differ."""
    if before == after:
        return []
    if isinstance(before, Term) and isinstance(after, Term):
        return [(before, after)]
    old, new = list(parts(before)), list(parts(after))
    if _shell(before) != _shell(after):
        return None
    if isinstance(before, Product):
        gone, come = Counter(old) - Counter(new), Counter(new) - Counter(old)
        old, new = sorted(gone.elements(), key=_outline), sorted(come.elements(), key=_outline)
    pairs: list[tuple[Term, Term]] = []
    for old_part, new_part in zip(old, new, strict=True):
        if (changed := _changed_terms(old_part, new_part)) is None:
            return None
        pairs += changed
    return pairs


def _shell(formula: Formula) -> Formula:
    return map_parts(formula, lambda _: Constant(0))


def _outline(formula: Formula) -> str:
    """What no rule changes, by which the factors of two products are paired."""
    if isinstance(formula, Term):
        return repr(formula.event)
    return repr(_shell(formula)) + "".join(sorted(map(_outline, parts(formula))))


def _rule_between(graph: CausalGraph, old: Term, new: Term) -> RuleCheck | None:
    if old.event != new.event:
        return None
    for first, second in (old, new), (new, old):
        do, seen = set(first.do), set(first.given)
        fewer_do, other_seen = set(second.do), set(second.given)
        y = variables_of(first.event)
        if do == fewer_do and other_seen < seen:
            return check_rule(
                graph, 1, y, variables_of(seen - other_seen), variables_of(do), variables_of(other_seen)
            )
        if fewer_do < do and other_seen == seen | (do - fewer_do):
            return check_rule(
                graph, 2, y, variables_of(do - fewer_do), variables_of(fewer_do), variables_of(seen)
            )
        if fewer_do < do and other_seen == seen:
            return check_rule(
                graph, 3, y, variables_of(do - fewer_do), variables_of(fewer_do), variables_of(seen)
            )
    return None
