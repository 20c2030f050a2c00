"""Assertions about edges and reach."""

from __future__ import annotations

from causal_verifiers.language.claims.constructions.frames import in_scene
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions import kinship, paths, questions, roles
from causal_verifiers.language.question.constructions.details import pair_of
from causal_verifiers.language.question.constructions.kinship import causing
from causal_verifiers.language.question.constructions.questions import (
    AnyOfThem,
    Property,
    asking_for,
    has_property,
    negation,
)
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import AnyOf, Exists, Not
from causal_verifiers.queries.paths import Paths
from causal_verifiers.queries.roles import HasRole
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Causes, Joined

Objects = Names | AnyOfThem

grammar.phrase("an_edge", "[<some> | its own] [outgoing] <edge_word>", "[direct/directed] edges/arrows")
grammar.phrase("no_edge", "no [outgoing/further] (<edge_word> | [direct/directed] edges/arrows)")
grammar.phrase("runs", "go/goes/run/runs/lead/leads/point/points [directly/straight]")
grammar.same("route", "{route:straight}")
grammar.phrase("straight", "straight", means="direct")


@grammar.rule(
    "bare_verb",
    "(<have> | send/sends) <an_edge> [straight] to/into {others:asked_object}",
    "(point/points [directly/straight] | loop/loops back | feed/feeds back/directly/straight)"
    " to/into/at {others:asked_object}",
    cost=-1,
)
def points_to(others: Objects) -> Property:
    return causing(others, False, "direct")


@grammar.rule(
    "bare_verb",
    "(<have> | receive/receives) (<an_edge> | an incoming <edge_word>) from {others:asked_object}",
)
def is_pointed_at(others: Objects) -> Property:
    return causing(others, True, "direct")


@grammar.rule("bare_verb", "<have> <no_edge> to/into {others:asked_object}")
def does_not_point_to(others: Objects) -> Property:
    return points_to(others).negated()


@grammar.rule(
    "bare_verb",
    "[can] reach/reaches {others:asked_object}",
    "(can | is known to) <affect> {others:asked_object}",
    "<have> a directed/causal path to {others:asked_object}",
    "<have> [an] influence over {others:asked_object}",
)
def reaches(others: Objects) -> Property:
    return causing(others, False)


@grammar.rule(
    "bare_verb",
    "<have> no ([directed/causal] path/route to | influence over) {others:asked_object}",
    "play/plays no role/part in {others:asked_object}",
)
def does_not_reach(others: Objects) -> Property:
    return reaches(others).negated()


@grammar.rule("bare_verb", "(can be reached | descend/descends) from {others:asked_object}")
@grammar.rule("bare_verb", "be reached from {others:asked_object}")
def is_reached(others: Objects) -> Property:
    return causing(others, True)


@grammar.rule(
    "bare_adjective", "(unreachable from | out of reach of/from | unaffected by) {others:asked_object}"
)
def is_not_reached(others: Objects) -> Property:
    return is_reached(others).negated()


@grammar.rule(
    "claim",
    f"{{x:mention}} [{{route}}] ({lexicon.finite(lexicon.RAISING + lexicon.LOWERING)}) {{y:mention}}",
    cost=2,
)
def moves(x: str, y: str, route: str | None = None) -> Ask:
    """Only the influence is checked, not its sign."""
    return has_property((x,), causing((y,), False, route))


@grammar.rule(
    "claim", "{x:mentions} <have> no [{route:route_adjective}] [causal] <effect_noun> on {y:either_mention}"
)
@grammar.rule("claim", "{x:mentions} [{route}] <affect> neither {y:nor_list}")
def affects_neither(x: Names, y: Names, route: str | None = None) -> Ask:
    return negation(has_property(x, causing(AnyOfThem(y), False, route)))


@grammar.rule("nor_list", "{names:mention} (nor {names:mention})+")
def nor_list(names: list[str]) -> Names:
    return tuple(names)


grammar.rule(
    "claim",
    "(there <be> | <we> have | the <graph_noun> has/contains) <an_edge> from {x:mention}"
    " [directly/straight] to/into {y:mention}",
    "from {x:mention} [,] <article> <edge_word> <runs> to/into {y:mention}",
    "<article> <edge_word> <runs> from {x:mention} [directly/straight] to/into {y:mention}",
    "the <edge_word> between <mention> and <mention> <runs> from {x:mention} to {y:mention}",
)(kinship.has_edge)


@grammar.rule(
    "claim",
    "(there <be> | <we> have | the <graph_noun> has/contains) <no_edge> (from {x:mention} to/into |"
    " {x:mention} '->') {y:mention}",
    "<no_edge> (<runs> | exists) from {x:mention} to/into {y:mention}",
    "<no_edge> from {x:mention} to/into {y:mention} [exists]",
    "<no_edge> joins/links/connects {x:mention} [directly] to {y:mention}",
    "[the <edge_word>] {x:mention} '->' {y:mention} (does not exist | is (absent/missing | not (an"
    " edge | in the <graph_noun>)))",
    cost=-1,
)
def lacks_edge(x: str, y: str) -> Ask:
    return asking_for(Not(Causes(x, y, "direct")))


grammar.rule(
    "claim",
    "there <be> <an_edge> between {x:mention} and {y:mention}",
    "{x:mention} (and {y:mention} are <adjacent> | is <adjacent> to {y:mention})",
)(kinship.adjacent)


@grammar.rule(
    "claim",
    "(there <be> <no_edge> between | <no_edge> joins/links/connects) {x:mention} and {y:mention}",
    "{x:mention} (and {y:mention} are not <adjacent> | is not <adjacent> to {y:mention})",
)
def not_adjacent(x: str, y: str) -> Ask:
    return asking_for(Not(Joined(x, y)))


@grammar.rule(
    "claim",
    "no {which:path_noun} (<runs> | exists) from {x:mention} to {y:mention}",
    "no {which:path_noun} (connects/links/joins {x:mention} and/to/with | exists between {x:mention}"
    " and) {y:mention}",
)
def no_path(which: str, x: str, y: str) -> Ask:
    return questions.there_is_no(paths.paths(which).qualified(pair_of((x, y))))


grammar.same("bare_verb", "sit/sits/lie/lies/come/comes {position}")
grammar.rule("position", "{kinship:stream} of/from {others:asked_object}")(kinship.kin_of)


@grammar.rule("claim", "{name:mention} is a collider on no path between {x:mention} and {y:mention}")
def collides_nowhere(name: str, x: str, y: str) -> Ask:
    return asking_for(Not(HasRole(name, "collider", x, y)))


@grammar.rule("claim", "{name:mention} (lies/sits | is) between {x:mention} and {y:mention}")
def lies_between(name: str, x: str, y: str) -> Ask:
    roles = (HasRole(name, role, x, y) for role in ("mediator", "confounder", "collider"))
    return asking_for(AnyOf((*roles, HasRole(name, "mediator", y, x))))


@grammar.rule(
    "claim",
    "there is no [{route:route_adjective}] [causal] effect/influence of/from {x:mention} on/to {y:mention}",
)
def has_no_effect(x: str, y: str, route: str | None = None) -> Ask:
    return affects_neither((x,), (y,), route)


@grammar.rule("claim", "{mentions} have/share the/a {role_noun} [, | :] {name:mention}", cost=-1)
def share_named_role(mentions: Names, role_noun: str, name: str) -> Ask:
    return has_property((name,), roles.role(role_noun), pair_of(mentions))


@grammar.rule(
    "claim",
    "there <be> no path/paths (between | connecting/linking) {x:mention} and {y:mention}",
    "no path connects/links/joins {x:mention} and {y:mention}",
    "{x:mention} and {y:mention} are (not connected | disconnected/unconnected)",
    cost=-3,
)
def not_connected(x: str, y: str) -> Ask:
    def build(scene: Scene) -> Query:
        ways: list[Query] = [Exists(Paths(x, y))]
        if not scene.topic.is_separation:  # a path may then be a directed one
            ways.append(AnyOf((Causes(x, y), Causes(y, x))))
        elif "path" not in scene.clause.words and "paths" not in scene.clause.words:
            ways.append(Not(DSeparated((x,), (y,), scene.given())))
        return Not(scene.one_of(ways))

    return in_scene(build)


@grammar.rule("claim", "there is a [causal] link from {x:mention} to {y:mention}")
def is_linked(x: str, y: str) -> Ask:
    return asking_for(Causes(x, y))


grammar.phrase("get_to", "(get/go | walk/travel) to")
grammar.rule(
    "claim",
    "[starting | following [the] arrows] from {x:mention} [,] <we> [can] (reach | <get_to>) {y:mention}",
    "<we> can (get/go from {x:mention} to {y:mention} | reach {y:mention} from {x:mention})",
    "{x:mention} comes before {y:mention} in the chain",
    "{y:mention} comes after {x:mention} in the chain",
)(is_linked)


@grammar.rule(
    "claim",
    "(there is no way to | <we> can not) (get/go from {x:mention} to {y:mention} | reach {y:mention}"
    " from {x:mention})",
    "(there is no | no) chain/sequence of arrows/edges [<runs> | leading] from {x:mention} to {y:mention}",
    "(changing/manipulating | intervening on) {x:mention} ((<do> | can | will) not (change | <affect>)"
    " {y:mention} | leaves {y:mention} unchanged)",
)
def is_not_linked(x: str, y: str) -> Ask:
    return negation(is_linked(x, y))


@grammar.rule(
    "claim",
    "the <edge_word> between {a:mention} and {b:mention} points to/into/at/toward/towards {y:mention}",
)
def points_at(a: str, b: str, y: str) -> Ask:
    return kinship.has_edge(b if y == a else a, y)


grammar.table(
    "kinship",
    {
        (False, "any"): "grandparent/grandparents | upstream/root cause/causes",
        (False, "direct"): "hidden/unmeasured/unobserved/latent parent/parents",
        (True, "any"): "grandchild/grandchildren | downstream effect/consequence",
    },
)
grammar.table("timing", {False: "pre-treatment/pretreatment", True: "post-treatment/posttreatment"})


@grammar.rule("bare_adjective", "{after:timing}")
@grammar.rule("noun", "{after:timing} (<thing> | covariate/covariates)")
def relative_to_treatment(after: bool) -> Property:
    caused = Property(lambda names, setting: is_reached(setting.effect()[0]).holds_of(names, setting))
    return caused if after else caused.negated()


grammar.rule("claim", "arrows/edges from {subject:mentions} [both] {property:into}")(has_property)
grammar.rule("into", "<runs> to/into/at {others:mentions}")(points_to)


@grammar.rule(
    "claim",
    "{subject:mention_alone} is <article> [<hidden_adjective>] <role_noun> [,] affecting/influencing/causing"
    " {others:mentions}",
)
def acts_on(subject: Names, others: Names) -> Ask:
    return has_property(subject, causing(others, False))
