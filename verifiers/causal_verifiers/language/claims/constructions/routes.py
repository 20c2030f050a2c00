"""Assertions about confounding, association and the routes that an effect takes."""

from __future__ import annotations

from causal_verifiers.axioms.paths import few_paths, is_kind
from causal_verifiers.errors import Unreadable
from causal_verifiers.language.claims.constructions.frames import in_scene
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.claims.topic import MAX_PATHS
from causal_verifiers.language.question.constructions import independence, roles
from causal_verifiers.language.question.constructions.details import Details
from causal_verifiers.language.question.constructions.questions import (
    asking,
    negation,
)
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import IsAnswer
from causal_verifiers.queries.paths import Paths
from causal_verifiers.queries.roles import Confounded


@grammar.rule("claim", "{ends} <be> confounded", "there is confounding {ends:details}")
def confounded(ends: Details) -> Ask:
    return asking(lambda setting: Confounded(*setting.pair()), ends)


@grammar.rule(
    "claim", "{ends} <be> (unconfounded | not confounded)", "there is no confounding {ends:details}"
)
def unconfounded(ends: Details) -> Ask:
    return negation(confounded(ends))


@grammar.rule(
    "claim", "{mentions} have/share no {role_noun}", "{mentions} <do> not have/share a/any {role_noun}"
)
def share_no_role(mentions: Names, role_noun: str) -> Ask:
    return negation(roles.share_role(mentions, role_noun))


grammar.rule("claim", "there <be> <some> [statistical] association/dependence between {two_sides}")(
    independence.associated
)


@grammar.rule(
    "claim",
    "(the only | every | all [the]) directed/causal path/paths from {x:mention} to {y:mention}"
    " (pass/passes | <runs>) through/via {via:mention}",
    "{via:mention} intercepts (the only | every | all [the]) directed/causal path/paths from"
    " {x:mention} to {y:mention}",
    "{x:mention} (<affect> {y:mention} only | only <affect> {y:mention}) through/via {via:mention}",
    "{via:mention} intercepts (the only | every | all [the]) directed/causal path/paths",
    cost=-2,
)
def only_through(via: str, x: str = "", y: str = "") -> Ask:
    def build(scene: Scene) -> Query:
        start, end = (x, y) if x else scene.pair()
        every = few_paths(scene.topic.problem.graph, (start,), (end,), MAX_PATHS)
        if (scene.runs_on and "intercepts" not in scene.clause.words) or every is None:
            raise Unreadable("It may name other routes.")
        through = [path for path in every if via in path.nodes and is_kind(path, "directed", (), ())]
        return IsAnswer(Paths(start, end, "directed"), through)

    return in_scene(build)


@grammar.rule(
    "claim",
    "there is a directed/causal path from {x:mention} to {y:mention} that bypasses/avoids/skips"
    " {via:mention}",
)
def around(via: str, x: str, y: str) -> Ask:
    return negation(only_through(via, x, y))
