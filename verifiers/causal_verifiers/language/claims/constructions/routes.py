"""Assertions about confounding, association and the routes that an effect takes."""

from __future__ import annotations

from causal_verifiers.axioms.paths import PathKind, is_kind
from causal_verifiers.errors import Unreadable
from causal_verifiers.language.claims.constructions.frames import in_scene
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.question.constructions import independence, roles
from causal_verifiers.language.question.constructions.details import Details, pair_of
from causal_verifiers.language.question.constructions.kinship import causing
from causal_verifiers.language.question.constructions.questions import (
    Property,
    has_property,
    negation,
)
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import Exists, IsAnswer
from causal_verifiers.queries.paths import Paths
from causal_verifiers.queries.roles import Confounded, HasRole


@grammar.rule("claim", "{ends} <be> confounded", "there is confounding {ends:details}")
def confounded(ends: Details) -> Ask:
    """After "adjust for Z", it may be about what is left."""

    def build(scene: Scene) -> Query:
        given = scene.one_of([(), scene.memory.given or ()])
        return Exists(Paths(*scene.pair(), "open_backdoor", given)) if given else Confounded(*scene.pair())

    return in_scene(build, ends)


@grammar.rule(
    "claim",
    "{ends} <be> (unconfounded | not confounded)",
    "there is no confounding {ends:details}",
    "nothing confounds {ends}",
)
def unconfounded(ends: Details) -> Ask:
    return negation(confounded(ends))


@grammar.rule(
    "claim", "{mentions} have/share no {role_noun}", "{mentions} <do> not have/share a/any {role_noun}"
)
def share_no_role(mentions: Names, role_noun: str) -> Ask:
    return negation(roles.share_role(mentions, role_noun))


@grammar.rule(
    "claim",
    "{x:mention} and {y:mention} (have/share no common/shared ancestor/ancestors | share no cause/ancestor"
    " | have no cause/ancestor/causes/ancestors in common)",
    "{x:mention} shares no [common] cause/ancestor with {y:mention}",
)
def share_no_cause(x: str, y: str) -> Ask:
    return share_no_role((x, y), "confounder")


@grammar.rule(
    "claim",
    "[the arrows/edges from] {x:mention} and {y:mention} (collide | meet head-on/head-to-head)"
    " at {z:mention}",
    cost=1,
)
def collide_at(x: str, y: str, z: str) -> Ask:
    return has_property((z,), roles.role("common_effect"), pair_of((x, y)))


grammar.phrase(
    "bare_verb",
    "confound/confounds (the/this comparison/estimate | them | the two)",
    means=roles.role("confounder"),
)
grammar.same("role_noun", "<hidden_adjective> {role_noun}", cost=1)
grammar.same("role_verb", "partly/partially {role_verb}")
grammar.phrase("no_news", "tell/tells [me/us/you] nothing [more/new/further]")
grammar.phrase(
    "no_news", "carries/gives/provides/adds [us/you] no [more/further/extra/additional] information"
)


@grammar.rule(
    "bare_verb",
    "(<no_news> about | <have> no (open/active path to | association/correlation with)) {others:mentions}",
)
def says_nothing_about(others: Names) -> Property:
    return independence.independent_of(True, others)


grammar.rule("bare_adjective", "uninformative about {others:mentions}")(says_nothing_about)
grammar.rule("bare_adjective", "informative about {mentions}")(independence.correlates)
grammar.rule("bare_verb", "remove/removes/break/breaks the dependence between {two_sides}")(
    independence.separates
)
grammar.rule("claim", "{ends} <be> {role_participle} by/through {mentions}")(roles.role_played_by)
grammar.rule("claim", "{ends} {role_participle:goes} through/via {mentions}")(roles.role_played_by)
grammar.phrase("goes", "passes/runs/goes/flows", means="mediator")
grammar.rule("bare_verb", "cut/cuts {x:mention_alone} off from {y:mentions}")(independence.makes_independent)

grammar.rule("claim", "there <be> <some> [statistical] association/dependence between {two_sides}")(
    independence.associated
)


@grammar.rule(
    "claim",
    "(the only | every | all [the]) directed/causal path/paths from {x:mention} to {y:mention}"
    " (pass/passes | <runs>) through/via {via:mentions}",
    "{via:mentions} intercept/intercepts (the only | every | all [the]) directed/causal path/paths [from"
    " {x:mention} to {y:mention}]",
    "{x:mention} ((<affect> | reaches) {y:mention} only/solely | only (<affect> | reaches)"
    " {y:mention}) through/via"
    " {via:mentions}",
    "the [whole/entire] effect of {x:mention} on {y:mention} (passes/flows | <runs>) entirely/only/wholly"
    " through/via {via:mentions}",
    "{via:mentions} fully/completely/entirely mediates the effect [of {x:mention} on {y:mention}]",
    cost=-2,
)
def only_through(via: Names, x: str = "", y: str = "") -> Ask:
    def build(scene: Scene) -> Query:
        start, end = (x, y) if x else scene.pair()
        every = scene.paths_between(start, end)
        if (scene.runs_on and "intercepts" not in scene.clause.words) or every is None:
            raise Unreadable("It may name other routes.")
        through = [path for path in every if set(via) & set(path.nodes) and is_kind(path, "directed", (), ())]
        if not through and {"only", "mediates"}.intersection(scene.clause.words):
            return HasRole(via[0], "mediator", start, end)  # it says that there is such a route
        return IsAnswer(Paths(start, end, "directed"), through)

    return in_scene(build)


@grammar.rule(
    "claim",
    "there is a directed/causal path from {x:mention} to {y:mention} that bypasses/avoids/skips"
    " {via:mention}",
)
def around(via: str, x: str, y: str) -> Ask:
    return negation(only_through((via,), x, y))


@grammar.rule(
    "claim",
    "(every/each | all [the] | both | the only) back-door path/paths [{details}] (pass/passes | <runs>)"
    " through/via {via:mention}",
)
def back_doors_through(via: str, details: Details | None = None) -> Ask:
    def build(scene: Scene) -> Query:
        x, y = scene.pair()
        every = scene.paths_between(x, y)
        if scene.runs_on or every is None:
            raise Unreadable("It may name other routes.")
        kind: PathKind = scene.one_of(["backdoor", "open_backdoor"])
        through = [path for path in every if via in path.nodes and is_kind(path, kind, (), ())]
        return IsAnswer(Paths(x, y, kind), through)

    return in_scene(build, details)


@grammar.rule("claim", "{mentions} have/share the [common] parent {name:mention}")
def share_parent(mentions: Names, name: str) -> Ask:
    return has_property((name,), causing(mentions, False, "direct"))
