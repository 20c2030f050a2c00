"""Reads a written probability, such as P(Y=1 | do(X=1), Z=0), as a query."""

from __future__ import annotations

import re

from causal_verifiers.language.claims.topic import Topic
from causal_verifiers.language.question.spelling import fold
from causal_verifiers.premises import BINARY, Assignment
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.quantities import Chance, Effect

_DO = re.compile(r"\bdo ?\(([^()]*)\)")
_AND = re.compile(r",|∧|∩|&|\band\b")
_NOT = re.compile(r"(?:[Nn]ot |[Nn]o |¬|~) *")
_TRUTH_VALUES = {"true": "1", "present": "1", "false": "0", "absent": "0"}


def quantity_named(term: str, topic: Topic) -> Query | None:
    """None if a name or a value is the reply's own."""
    if not topic.problem.probabilities:
        return None
    if term in ("ATE", "ACE"):
        asked = topic.query
        return asked if isinstance(asked, Effect) and asked.effect == "ate" else None
    opening = re.search(r"[(\[]", term)
    if not opening:
        return None
    before, _, after = term[opening.end() : -1].partition("|")
    parts = (before, _DO.sub("", after), ",".join(_DO.findall(after)))
    event, given, do = (assignment_in(part, topic) for part in parts)
    if not event or given is None or do is None:
        return None
    if term[0] == "E" and any(topic.problem.values_of(name) != BINARY for name in event):
        return None
    return Chance(event, given, do)


def assignment_in(text: str, topic: Topic) -> Assignment | None:
    problem, assignment = topic.problem, {}
    for item in filter(None, map(str.strip, _AND.split(text))):
        spelling, equals, value = map(str.strip, item.replace(" is ", "=").partition("="))
        negated = None if equals else _NOT.match(spelling)
        spelling = spelling[negated.end() :] if negated else spelling
        name = spelling if spelling in problem.graph else topic.by_spelling.get(fold(spelling))
        if (
            name is None or name in assignment or (name != spelling and not spelling[-1].isalnum())
        ):  # X' is "not X"
            return None
        if problem.values_of(name) == BINARY:
            value = _TRUTH_VALUES.get(value.lower(), value) if equals else "0" if negated else "1"
        if value not in problem.values_of(name):
            return None
        assignment[name] = value
    return assignment
