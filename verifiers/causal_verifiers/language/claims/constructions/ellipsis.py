"""Clauses that leave words out, as in: A causes B but not C."""

from __future__ import annotations

from causal_verifiers.language.claims.constructions.frames import in_scene
from causal_verifiers.language.claims.constructions.structure import Objects
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.question.constructions.kinship import causing
from causal_verifiers.language.question.constructions.questions import (
    all_of,
    asking_for,
    has_property,
)
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.structure import Causes


@grammar.rule(
    "claim",
    "{subject:mention_alone} <be> <article> {kinship} of {others:mentions} [,] (but/and/though/yet | ,) not"
    " [of] {left_out:asked_object}",
    "{subject:mention_alone} <be> {kinship:stream} of/from {others:mentions} [,] (but/and | ,) not [of/from]"
    " {left_out:asked_object}",
    "{subject:mention_alone} {kinship:kin_verb} {others:mentions} [,] (but/and | ,) not/never [to/into/by]"
    " {left_out:asked_object}",
)
def some_but_not_others(subject: Names, kinship: tuple[bool, str], others: Names, left_out: Objects) -> Ask:
    def build(scene: Scene) -> Query:
        # "X causes M, not Y" may deny only a direct effect.
        loose = {"ancestor", "descendant", "upstream", "downstream", "reaches"}.isdisjoint(scene.clause.words)
        denied = causing(left_out, kinship[0], scene.one_of([kinship[1], *["direct"] * loose])).negated()
        return all_of([scene.for_part(has_property(subject, p)) for p in (causing(others, *kinship), denied)])

    return in_scene(build)


grammar.table(
    "kin_verb",
    {
        (False, "any"): "<affect> | reaches",
        (False, "direct"): "directly <affect> | points to/into",
        (True, "any"): "is caused/affected/influenced by",
    },
)


@grammar.rule(
    "claim",
    "{causes:mention} leads/points to {effects:mention} (, [and] {causes:mention} to {effects:mention})+",
)
def each_to_the_next(causes: list[str], effects: list[str]) -> Ask:
    return asking_for(all_of([Causes(x, y) for x, y in zip(causes, effects, strict=True)]))
