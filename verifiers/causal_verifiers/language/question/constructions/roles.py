"""Questions about confounders, mediators and colliders."""

from typing import Any

from causal_verifiers.language.question.constructions.details import Details, between, directed_pair, pair_of
from causal_verifiers.language.question.constructions.kinship import causes_only_through
from causal_verifiers.language.question.constructions.questions import (
    Property,
    all_of,
    asking,
    asking_for,
    has_property,
)
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting, one, two
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import AnyOf, Exists, Includes
from causal_verifiers.queries.paths import RoleOnPath
from causal_verifiers.queries.roles import Colliders, Confounded, HasRole, WithRole
from causal_verifiers.queries.structure import Joined

grammar.table(
    "role_noun",
    {
        "confounder": "confounder/confounders ['(' i.e. [,] [a] common cause ')'] | confounding <thing>"
        " | common/shared cause/causes",
        "mediator": "mediator/mediators | mediating/intermediate <thing>",
        "collider": "collider/colliders [node]",
        "common_effect": "common effect/effects/consequence | collider '(' i.e. [,] [a] common effect ')'",
        "common_parent": "common/shared (parent/parents | direct cause/causes)",
        "common_child": "common/shared (child/children | direct effect/effects)",
    },
)
_ROLE_ON_PATH: dict[str, Any] = {"collider": "collider", "mediator": "chain", "confounder": "fork"}


def _ends_of(role: str, setting: Setting) -> tuple[str, str]:
    """A mediator "between Y and X" may be meant to lie on a path from X to Y."""
    x, y = setting.pair()
    graph = setting.graph
    if role == "mediator" and y in graph and x != y and x in graph.descendants(y):
        return directed_pair(setting)
    return x, y


@grammar.rule("noun", "{role:role_noun}")
def role(role: Any) -> Property:
    def test(subject: Names, setting: Setting) -> Query:
        if setting.has("path") and role in _ROLE_ON_PATH:
            return RoleOnPath(one(subject), _ROLE_ON_PATH[role], setting.take("path"))
        if role == "collider" and not setting.has("x"):
            return Includes(Colliders(), subject)
        ends = _ends_of(role, setting)
        return all_of([HasRole(name, role, *ends) for name in subject])

    def search(setting: Setting, every: bool) -> Query:
        if role == "collider" and not setting.has("x"):
            return Colliders()
        return WithRole(role, *_ends_of(role, setting))

    return Property(test, search)


grammar.table(
    "role_verb", {"confounder": "confound/confounds", "mediator": "mediate/mediates/transmit/carry"}
)


grammar.same("role_ends", "{ends}")
grammar.rule("role_ends", "between {ends}")(between)


@grammar.rule("bare_verb", "{role_verb} [part of | some of | any of] {ends:role_ends}")
def plays_role(role_verb: str, ends: Details) -> Property:
    return role(role_verb).qualified(ends)


@grammar.rule("bare_adjective", "on a/the/any/some causal/directed path/pathway/chain/route")
def on_causal_path() -> Property:
    return role("mediator")


grammar.phrase("passes", "pass/run/go/flow/operate", means="mediator")
grammar.table("role_participle", {"confounder": "confounded", "mediator": "mediated"})


@grammar.rule("polar", "<be> {ends} {role_participle} by/through {mentions}")
@grammar.rule("polar", "<do> [any/part/some of] {ends} {role_participle:passes} through {mentions}")
def role_played_by(ends: Details, role_participle: str, mentions: Names) -> Ask:
    return has_property(mentions, plays_role(role_participle, ends))


@grammar.rule("bare_verb", "<exclusively> mediate/mediates {ends:role_ends}")
@grammar.rule("noun", "full/complete mediator/mediators")
def mediates_fully(ends: Details | None = None) -> Property:
    return Property(
        lambda subject, setting: causes_only_through(*_ends_of("mediator", setting), subject)
    ).qualified(ends)


@grammar.rule("polar", "<be> {ends} (<exclusively> mediated | mediated <exclusively>) by/through {mentions}")
@grammar.rule("polar", "<do> {ends} <passes> <exclusively> through {mentions}")
def fully_mediated(ends: Details, mentions: Names) -> Ask:
    return has_property(mentions, mediates_fully(ends))


@grammar.rule("polar", "<be> {ends} confounded", "<be> there [any] confounding {ends:details}")
def confounded(ends: Details) -> Ask:
    return asking(lambda setting: Confounded(*setting.pair()), ends)


@grammar.rule(
    "polar",
    "<do> [the] (arrows/edges from {x:mention} and {y:mention} collide/meet"
    " | {x:mention} and {y:mention} collide) at/in {z:mention}",
)
def collide_at(x: str, y: str, z: str) -> Ask:
    return asking_for(HasRole(z, "common_child", x, y))


@grammar.rule("polar", "<do> {mentions} [both] have/share {subject:mentions} as [a/an/their] {role_noun}")
def have_in_role(mentions: Names, subject: Names, role_noun: str) -> Ask:
    return has_property(subject, role(role_noun), pair_of(mentions))


@grammar.rule("polar", "<do> {mentions} have/share <some> {role_noun}")
@grammar.rule("claim", "{mentions} have/share <some> {role_noun}")
def share_role(mentions: Names, role_noun: str) -> Ask:
    def build(setting: Setting) -> Query:
        named = Exists(role(role_noun).find(setting, True))
        hidden = Joined(*two(mentions), "bidirected")
        return AnyOf((named, hidden)) if role_noun == "confounder" and setting.graph.bidirected else named

    return asking(build, pair_of(mentions))
