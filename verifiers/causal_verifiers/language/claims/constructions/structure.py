"""Assertions about edges, kinship and reach."""

from __future__ import annotations

from causal_verifiers.axioms.paths import few_paths, is_kind
from causal_verifiers.axioms.structure import Relation
from causal_verifiers.errors import Unreadable
from causal_verifiers.language.claims.constructions.frames import complete_list, in_scene
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.claims.topic import MAX_PATHS
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions import graph_predicates, independence, questions
from causal_verifiers.language.question.constructions.details import Details, pair_of
from causal_verifiers.language.question.constructions.graph_predicates import causing
from causal_verifiers.language.question.constructions.questions import (
    AnyOfThem,
    Property,
    all_of,
    asking,
    asking_for,
    has_property,
    negation,
)
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import AnyOf, Count, IsAnswer, Not
from causal_verifiers.queries.paths import Paths
from causal_verifiers.queries.roles import Confounded, HasRole
from causal_verifiers.queries.structure import Causes, Joined, Relatives

Objects = Names | AnyOfThem

grammar.phrase("an_edge", "[<some> | its own] [outgoing] <edge_word>", "[direct/directed] edges/arrows")
grammar.phrase("no_edge", "no [outgoing/further] (<edge_word> | [direct/directed] edges/arrows)")
grammar.phrase("runs", "go/goes/run/runs/lead/leads/point/points [directly/straight]")
grammar.same("route", "{route:straight}")
grammar.phrase("straight", "straight", means="direct")


@grammar.rule(
    "bare_verb",
    "(<have> | send/sends) <an_edge> [straight] to/into {others:asked_object}",
    "(point/points [directly/straight] | feed/feeds/loop/loops back) to/into/at {others:asked_object}",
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
    "can <affect> {others:asked_object}",
    "<have> a directed/causal path to {others:asked_object}",
)
def reaches(others: Objects) -> Property:
    return causing(others, False)


@grammar.rule("bare_verb", "<have> no [directed/causal] path/route to {others:asked_object}")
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
    "claim", f"{{x:mention}} ({lexicon.finite(lexicon.RAISING + lexicon.LOWERING)}) {{y:mention}}", cost=2
)
def moves(x: str, y: str) -> Ask:
    """Only the influence is checked, not its sign."""
    return asking_for(Causes(x, y))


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
    "<article> <edge_word> <runs> from {x:mention} [directly/straight] to/into {y:mention}",
    "the <edge_word> between <mention> and <mention> <runs> from {x:mention} to {y:mention}",
)(graph_predicates.has_edge)


@grammar.rule(
    "claim",
    "(there <be> | <we> have | the <graph_noun> has/contains) <no_edge> (from {x:mention} to/into |"
    " {x:mention} '->') {y:mention}",
    "<no_edge> (<runs> | exists) from {x:mention} to/into {y:mention}",
    "<no_edge> from {x:mention} to/into {y:mention} [exists]",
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
)(graph_predicates.adjacent)


@grammar.rule(
    "claim",
    "there <be> <no_edge> between {x:mention} and {y:mention}",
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
    return questions.there_is_no(graph_predicates.paths(which).qualified(pair_of((x, y))))


grammar.same("bare_verb", "sit/sits/lie/lies/come/comes {position}")
grammar.rule("position", "{kinship:stream} of/from {others:asked_object}")(graph_predicates.kin_of)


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
    return has_property((name,), graph_predicates.role(role_noun), pair_of(mentions))


# How many relatives a variable has.

grammar.table(
    "relatives",
    {
        "parents": "parent/parents | direct cause/causes | incoming <edge_noun> | <edge_noun>"
        " (coming in | [pointing] into it)",
        "children": "child/children | outgoing <edge_noun> | <edge_noun> (going out | leaving it |"
        " out of it)",
        "ancestors": "ancestor/ancestors | causes",
        "descendants": "descendant/descendants",
    },
)
grammar.table(
    "lacked_relatives",
    {
        "parents": "<be> (a root/source [node] | exogenous/parentless)",
        "children": "<be> (a sink/leaf [node] | a terminal node | a dead end | childless)"
        " | (<affect> nothing | <do> not <affect> anything)",
    },
)
grammar.table(
    "nothing_does",
    {
        "parents": "nothing [directly] <affect> | (there <be> <no_edge> | <no_edge> [<runs>]) into |"
        " <no_edge> (enter/enters | <runs> to/at)",
        "children": "(there <be> <no_edge> | <no_edge> [<runs>]) (out of | leaving) | (<no_edge> |"
        " nothing) leave/leaves",
    },
)


@grammar.rule("bare_verb", "<have> no {relation:relatives} [of its own]", cost=-2)
@grammar.rule("bare_verb", "{relation:lacked_relatives}", cost=-2)
def lacks_relatives(relation: Relation) -> Property:
    return Property(lambda names, setting: all_of([IsAnswer(Relatives(n, relation), []) for n in names]))


@grammar.rule("bare_verb", "<have> [any/a] {relation:relatives} [of its own]", cost=-2)
def has_relatives(relation: Relation) -> Property:
    return lacks_relatives(relation).negated()


@grammar.rule(
    "claim", "{relation:nothing_does} {of:mention}", "from {of:mention} [,] there <be> <no_edge>", cost=-2
)
def has_none(of: str, relation: Relation = "children") -> Ask:
    return has_property((of,), lacks_relatives(relation))


@grammar.rule(
    "claim", "(both/two | the two) arrows/arrowheads/edges (<runs> into/at/to | meet/collide at) {mention}"
)
def arrows_meet(mention: str) -> Ask:
    return has_property((mention,), graph_predicates.role("collider"))


@grammar.rule(
    "claim", "{of:mention} <have> (only/just/exactly {count} | {count:several}) {relation:relatives}", cost=1
)
def has_so_many(of: str, count: int, relation: Relation) -> Ask:
    return asking_for(IsAnswer(Count(Relatives(of, relation)), int(count)))


grammar.table(
    "relatives_symbol",
    {
        "parents": "pa/parents",
        "children": "ch/children",
        "ancestors": "an/anc/ancestors",
        "descendants": "de/desc/descendants",
    },
)


@grammar.rule(
    "claim",
    "{of:mention} <have> ([only/just/exactly] <count> | a single) {relation:relatives} (, [namely] |"
    " : | -) {listed:mentions}",
    "{of:mention} <have> only/just {listed:mentions} as [a/its] {relation:relatives}",
    "{relation:relatives_symbol} '(' {of:mention} ')' = {listed:variables}",
    "{of:mention} 's <sole> {relation:relatives} is {listed:mentions}",
    "{of:mention} 's {relation:relatives} are [just/only] {listed:mentions}",
    cost=-3,
)
def has_exactly(of: str, relation: Relation, listed: Names) -> Ask:
    direct = relation in ("parents", "children")
    kin = causing((of,), relation in ("children", "descendants"), "direct" if direct else "any")
    return complete_list(kin, listed)


@grammar.rule(
    "claim",
    "{of:mention} (only [directly] <affect> | [directly] <affect> only | points only to) {listed:mentions}",
    "the only <edge_word> (out of | leaving | from) {of:mention} (<runs> | is) to/into {listed:mentions}",
    cost=-1,
)
def affects_only(of: str, listed: Names) -> Ask:
    return complete_list(causing((of,), True), listed)


@grammar.rule(
    "claim",
    "only {listed:mentions} [directly] <affect> {of:mention}",
    "{of:mention} (is (only caused/affected | caused/affected only) by) {listed:mentions}",
    "the only <edge_word> into {of:mention} (comes | is) from {listed:mentions}",
    cost=-1,
)
def affected_only_by(of: str, listed: Names) -> Ask:
    return complete_list(causing((of,), False), listed)


@grammar.rule("claim", "<the_set> contains/has/includes <some> {kin:noun}")
def set_has_some(kin: Property) -> Ask:
    return negation(set_has_no(kin))


@grammar.rule("claim", "<the_set> contains/has/includes no {kin:noun}")
def set_has_no(kin: Property) -> Ask:
    def build(scene: Scene) -> Query:
        if (
            not scene.topic.fixes_the_set
            or not scene.topic.given
            or scene.memory.given not in (None, scene.topic.given)
        ):
            raise Unreadable("It is not clear which set is meant.")
        return all_of([Not(kin.holds_of((name,), scene)) for name in scene.topic.given])

    return in_scene(build, list(kin.details))


@grammar.rule("claim", "{members:variables} contains/includes no {kin:noun}")
def members_are_not(members: Names, kin: Property) -> Ask:
    if not members:
        raise Unreadable("It names no variable.")
    return negation(has_property(AnyOfThem(members), kin))


# Confounding, association and routes.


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
    return negation(graph_predicates.share_role(mentions, role_noun))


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
