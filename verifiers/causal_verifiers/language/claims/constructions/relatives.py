"""Assertions about all of a variable's relatives: that it has none, how many, and which."""

from __future__ import annotations

from causal_verifiers.axioms.structure import Relation
from causal_verifiers.errors import Unreadable
from causal_verifiers.language.claims.constructions.frames import complete_list, in_scene
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.question.constructions import roles
from causal_verifiers.language.question.constructions.kinship import causing
from causal_verifiers.language.question.constructions.questions import (
    AnyOfThem,
    Property,
    all_of,
    asking_for,
    has_property,
    negation,
)
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import Count, IsAnswer, Not
from causal_verifiers.queries.structure import Relatives

grammar.table(
    "relatives",
    {
        "parents": "parent/parents | direct cause/causes | incoming <edge_noun> | <edge_noun>"
        " (coming in | [pointing] into it)",
        "children": "child/children | outgoing <edge_noun> | <edge_noun> (going out | leaving it |"
        " out of it)",
        "ancestors": "ancestor/ancestors | causes",
        "descendants": "descendant/descendants | downstream effects",
    },
)
grammar.table(
    "lacked_relatives",
    {
        "parents": "<be> [both/all] (a root/source [node] | a root cause | roots/sources | root/source nodes"
        " | exogenous/parentless | not caused/affected by anything | caused/affected by nothing)",
        "children": "<be> [both/all] (a sink/leaf [node] | sinks/leaves | sink/leaf nodes | a terminal node"
        " | a dead end | the end of the line | childless) | (<affect> nothing | <do> not <affect> anything)"
        " | <have> no <effect_noun> on anything | lead/leads/go/goes nowhere",
    },
)
grammar.table(
    "nothing_does",
    {
        "parents": "(nothing | no <thing>) [<in_the_graph>] [can | directly] <affect> |"
        " nothing points/feeds to/into/at |"
        " (there <be> <no_edge> | <no_edge> [<runs>]) into |"
        " <no_edge> (enter/enters | <runs> to/at)",
        "children": "(there <be> <no_edge> | <no_edge> [<runs> | comes]) (out of | leaving) | (<no_edge> |"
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
    return has_property((mention,), roles.role("collider"))


@grammar.rule(
    "claim",
    "{of:mention} <have> (only/just/exactly {count} | {count:several} | {count:a_single})"
    " {relation:relatives}",
    cost=1,
)
def has_so_many(of: str, count: int, relation: Relation) -> Ask:
    return asking_for(IsAnswer(Count(Relatives(of, relation)), int(count)))


grammar.phrase("a_single", "a single", means=1)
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
    "{of:mention} <have> {relation:relatives} {listed:mentions}",
    "{relation:relatives_symbol} '(' {of:mention} ')' = {listed:variables}",
    "{of:mention} <have> {listed:mentions} as its <sole> {relation:relatives}",
    "{of:possessor} <sole> {relation:relatives} is/are {listed:mentions}",
    "{listed:mentions} is/are {of:possessor} <sole> {relation:relatives}",
    "{of:possessor} {relation:relatives} are [just/only] {listed:mentions}",
    cost=-3,
)
def has_exactly(of: str, relation: Relation, listed: Names) -> Ask:
    direct = relation in ("parents", "children")
    kin = causing((of,), relation in ("children", "descendants"), "direct" if direct else "any")
    return complete_list(kin, listed)


@grammar.rule(
    "claim", "{each:mentions} [each/both] have {listed:mentions} as their <sole> {relation:relatives}"
)
def each_has_exactly(each: Names, relation: Relation, listed: Names) -> Ask:
    return asking_for(all_of([IsAnswer(Relatives(of, relation), sorted(listed)) for of in each]))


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
    "(such/directed paths from {of:mention} | from {of:mention} [,] we [can]) reach (only/just"
    " {listed:mentions} | nothing)",
    "(starting | following [the] arrows) from {of:mention} [,] <we> (can only reach | [can] reach only)"
    " {listed:mentions}",
    "{of:mention} [can] (reach/reaches (only/just {listed:mentions} | nothing) | only reach/reaches"
    " {listed:mentions})",
    cost=-1,
)
def reaches_only(of: str, listed: Names = ()) -> Ask:
    return has_exactly(of, "descendants", listed)


@grammar.rule(
    "claim",
    "only {listed:mentions} [directly] <affect> {of:mention}",
    "{of:mention} (is (only caused/affected | caused/affected only) by) {listed:mentions}",
    "the only (<edge_word> | way) into {of:mention} (comes | is) from {listed:mentions}",
    "{listed:mentions} is the only (thing | <thing>) that [directly] <affect> {of:mention}",
    "nothing [else] <affect> {of:mention} but/except {listed:mentions}",
    "{of:mention} 's <sole> cause is {listed:mentions}",
    cost=-1,
)
def affected_only_by(of: str, listed: Names) -> Ask:
    return complete_list(causing((of,), False), listed)


@grammar.rule(
    "claim",
    "{of:possessor} {kinship} include/includes {members:mentions}",
    "{of:possessor} {kinship} is {members:mention_alone}",
    "{members:mentions} <be> (among | one of) {of:possessor} {kinship}",
)
def are_among(members: Names, of: str, kinship: tuple[bool, str]) -> Ask:
    return has_property(members, causing((of,), *kinship))


@grammar.rule(
    "claim",
    "({of:possessor} {kinship} | the {kinship} of {of:mention}) <do> not include {member:mention}",
    "{member:mention} is not (among | one of) {of:possessor} {kinship}",
)
def is_not_among(member: str, of: str, kinship: tuple[bool, str]) -> Ask:
    return negation(are_among((member,), of, kinship))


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
