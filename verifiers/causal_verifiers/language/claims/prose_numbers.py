"""Probabilities, effects and changes that a sentence gives in words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from causal_verifiers.language.claims.arithmetic import number
from causal_verifiers.language.claims.claim import Calculation, Claim
from causal_verifiers.language.claims.equations import Equation, leaves_out_conditions, stated_value
from causal_verifiers.language.claims.terms import assignment_in, quantity_named
from causal_verifiers.language.claims.topic import Topic
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.quantities import Chance, Effect

_NUMBER = r"\d{1,3}(?:\.\d{1,12})?%?"
_PHRASE = r"[\w=()¬~ -]{1,120}?"
_OPENING = r"(?:(?:so|thus|hence|therefore|then|and|likewise|similarly|since|because|we are told that),? )?"
_GIVEN = r"(?P<link>given(?: that)?|when|if|under|with|without|(?:for|among)(?: \w+ who (?:are|have))?)"
# The value, perhaps after the sum that gives it, and then the end of the clause.
_COMES_TO = (
    r" ?(?:is|equals|comes to|works out to|=|≈|:) (?:(?:therefore|thus|then|about|approximately|roughly) )*"
    r"(?:[-+×*/() .\d%]{1,200}[=≈] ?)?"
    rf"(?P<sign>[-+]?)(?P<value>{_NUMBER})(?P<points> (?:percentage )?points)?"
)
_END = r"(?:\.?$|, (?:so|which)\b)"
_CHANCE = (
    rf"the (?P<whole>overall |marginal )?(?:probability|chance|risk)(?: (?:of|that) (?P<event>{_PHRASE}))?"
)
_CHANCES = [
    re.compile(_OPENING + pattern + _END, re.IGNORECASE)
    for pattern in (
        rf"{_CHANCE}(?: {_GIVEN} (?P<given>{_PHRASE}))?{_COMES_TO}",
        rf"{_GIVEN} (?P<given>{_PHRASE}),? {_CHANCE}{_COMES_TO}",
    )
]
_EFFECT = re.compile(
    rf"{_OPENING}the (?P<whole>average |overall )?(?:treatment |causal )?effect"
    rf"(?: of (?P<x>{_PHRASE}) on (?P<y>{_PHRASE}))?(?: \((?:ATE|ACE)\))?{_COMES_TO}"
    rf"(?: (?:when|for|given) (?P<given>{_PHRASE}))?{_END}",
    re.IGNORECASE,
)
_CHANGE = re.compile(
    r"\b(?:(?P<up>increas|rais|ris)(?:es?|ed)|(?:decreas|reduc|declin)(?:es?|ed)|drops?|falls?|lowers)"
    r"(?: (?:the|their) (?:probability|chance|likelihood|risk)(?: of(?: \w+){1,4}?)?)?"
    rf" \(?from (?P<old>{_NUMBER}) to (?P<new>{_NUMBER})(?![\w%]|\.\d)"
)
_NEGATION = re.compile(r"\b(?:not|no|never)\b|n't\b")
_LONGEST = 300  # characters in a sentence that gives one probability


def changes(plain: str) -> Iterator[Equation]:
    """ "Rises from 0.2 to 0.3" compares two numbers."""
    for match in _CHANGE.finditer(plain):
        old, new = number(match["old"]), number(match["new"])
        if old.percent == new.percent and not _NEGATION.search(plain[: match.start()][-15:]):
            values = old.value(), new.value()
            holds = values[0] <= values[1] if match["up"] else values[0] >= values[1]
            relation = "<" if match["up"] else ">"
            yield Equation(
                *match.span(),
                Calculation(old.text, relation, new.text, holds, values[0], values[:1], values[1:]),
            )


def stated_in_words(plain: str, topic: Topic) -> Claim | None:
    """The claim of a sentence that is one probability or effect, in the question's names, and its value."""
    if not topic.problem.probabilities or len(plain) > _LONGEST:
        return None
    plain = " ".join(plain.split())
    for pattern in (_EFFECT, *_CHANCES):
        if not (match := pattern.match(plain)):
            continue
        quantities = _effects(match, topic) if pattern is _EFFECT else _chances(match, topic)
        written = number(match["value"] + "%" * bool(match["points"] and "%" not in match["value"]))
        value = -written.value() if match["sign"] == "-" else written.value()
        readings = [stated_value(q, written, value, topic) for q in quantities]
        if readings and abs(value) <= 1:
            # Without a condition or "overall", it may be about the group that an earlier line named.
            is_partial = not (match["whole"] or match["given"]) or leaves_out_conditions(readings[0], topic)
            return Claim(tuple(readings), may_be_partial=is_partial)
    return None


def _effects(match: re.Match[str], topic: Topic) -> list[Query]:
    asked, given = quantity_named("ATE", topic), assignment_in(match["given"] or "", topic)
    if not isinstance(asked, Effect) or given is None or {asked.x, asked.y} & given.keys():
        return []
    ends = [assignment_in(match[end] or name, topic) for end, name in (("x", asked.x), ("y", asked.y))]
    return [replace(asked, given=asked.given | given)] if ends == [{asked.x: "1"}, {asked.y: "1"}] else []


def _chances(match: re.Match[str], topic: Topic) -> list[Query]:
    """ "When X=1" may be seen or set."""
    event, condition = match["event"] or "".join(topic.y), match["given"] or ""
    link = (match["link"] or "").lower()
    if link == "without":
        condition = "" if " and " in condition else f"not {condition}"
    seen = quantity_named(f"P({event}|{condition})", topic)
    if not isinstance(seen, Chance) or (link and not condition) or not (match["event"] or seen.do):
        return []
    return [seen, Chance(seen.event, {}, seen.do | seen.given)] if seen.given else [seen]
