"""Assertions about the values that a question's equations give."""

from __future__ import annotations

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.claims.constructions.frames import in_scene
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.premises import BINARY, Assignment
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.would_hold import WouldHold

grammar.table("bit", {"1": "true/present/on", "0": "false/absent/off | not present/true"})
grammar.phrase("takes", "= | is/becomes/stays/remains | will/would/must be/become/stay/remain")
grammar.table(
    "occurs",
    {
        "1": "occurs/happens | will/would/does occur/happen",
        "0": "will/would/does not (occur/happen | be present/true) | can not occur/happen",
    },
)
grammar.table(
    "has_or_lacks",
    {"1": "has/is | will/would have/be", "0": "is not | (does | will/would) not have/be"},
)
grammar.phrase("logic", "[not | '(']* <numeral> [')']* (and/or [not | '(']* <numeral> [')']*)*")
grammar.phrase("logic_of_names", "[not | '(']* <variable> [')']* (and/or [not | '(']* <variable> [')']*)*")


@grammar.rule("bit", "{numeral}")
def digit(numeral: int) -> str:
    return str(numeral)


@grammar.rule(
    "has_value",
    "{name:mention} (<takes> {bit} | {bit:occurs})",
    "the/this individual/person/patient/unit {bit:has_or_lacks} {name:mention}",
    "{name:mention} = (<logic_of_names> = | <logic> = | <logic_of_names> = <logic> =) {bit}",
)
def has_value(name: str, bit: str) -> Assignment:
    return {name: bit}


grammar.same("setting", "{has_value}")
grammar.rule("setting", "{name:mention} [were | set to | forced to] {bit}")(has_value)


@grammar.rule("held_values", "{parts:has_value} ((, | <and>) {parts:has_value})*")
@grammar.rule("settings", "{parts:setting} ((, | <and>) {parts:setting} | '(' and {parts:setting} ')')*")
def together(parts: list[Assignment]) -> Assignment:
    values = {name: value for part in parts for name, value in part.items()}
    if len(values) < len(parts):
        raise Unreadable("It is about more than one case.")
    return values


grammar.same(
    "in_case", "if/when/with/since/because/given/under {settings}", "under/with/after do '(' {settings} ')'"
)


@grammar.rule("in_case", "without {names:mentions}")
def without(names: Names) -> Assignment:
    return dict.fromkeys(names, "0")


@grammar.rule(
    "assertion",
    "[the equations give | we get/have] {event:held_values} [{case:in_case}]",
    "{case:in_case} (, [then | so] | then | so) [we get/have] {event:held_values}",
)
def values_hold(event: Assignment, case: Assignment | None = None) -> Ask:
    """It may be said of what happened, of the question's intervention or of the opposite one."""

    def build(scene: Scene) -> Query:
        asked, problem, stated = scene.topic.what_if, scene.topic.problem, case or {}
        values = event | stated
        if asked is None or any(
            problem.values_of(name) != BINARY or value not in BINARY for name, value in values.items()
        ):
            raise Unreadable("It is not about two-valued equations.")
        if stated.keys() & event or (stated and problem.graph.descendants(stated).isdisjoint(event)):
            raise Unreadable("It reasons back from an effect.")
        opposite = {name: BINARY[value == "0"] for name, value in asked.do.items()}
        worlds = [asked.do, {}, opposite, asked.do | scene.memory.case]
        return WouldHold(event, worlds[scene.one_of(range(len(worlds)))] | stated, asked.observed)

    return in_scene(build)
