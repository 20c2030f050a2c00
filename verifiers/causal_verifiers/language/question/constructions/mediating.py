"""Premises that give edges by a route or a role: "through M", "confounds X and Y"."""

from causal_verifiers.language.question.constructions.causing import link, links
from causal_verifiers.language.question.constructions.noun_phrases import (
    Group,
    Predication,
)
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import one, two
from causal_verifiers.language.question.statements import (
    Link,
    Route,
    Statements,
)
from causal_verifiers.queries.base import Names

grammar.phrase("through", "through/via | by way of | by affecting/changing/influencing")
grammar.phrase("exclusively", "only/solely/entirely/exclusively/fully/completely/wholly")


def mediation(causes: Names, mediators: Names, effects: Names, direct: bool | None) -> Statements:
    routes: Statements = [Route(cause, mediator, "add") for cause in causes for mediator in mediators]
    routes += (Route(mediator, effect, "add") for mediator in mediators for effect in effects)
    if direct is None:
        return [*routes, *(Route(cause, effect, "explain") for cause in causes for effect in effects)]
    return [*routes, Link(causes, effects, direct)]


grammar.table(
    "also_direct",
    {True: "[both] directly and [also] [indirectly]", False: "[indirectly] <exclusively> [indirectly]"},
)


@grammar.rule(
    "predicate",
    "<adverb>* [indirectly] {link_verb} {object} [,] [{also_direct} | indirectly] [,] <through>"
    " {mediators:group}",
    "{also_direct} {link_verb} {object} <through> {mediators:group}",
    "{link_verb} {object} [both] [indirectly] <through> {mediators:group} {also_direct:and_directly}",
)
def through(link_verb: bool, object: Group, mediators: Group, also_direct: bool | None = None) -> Predication:
    def about(subject: Names) -> Statements:
        ends = link(subject, object.names, link_verb)
        routes = mediation(ends.causes, mediators.names, ends.effects, also_direct)
        return [*routes, *object.asides, *mediators.asides]

    return about


grammar.phrase("and_directly", "[,] (and [also] | as well as) directly", means=True)


@grammar.rule("predicate", "indirectly {link_verb} {object}", "{link_verb} {object} indirectly")
def indirectly(link_verb: bool, object: Group) -> Predication:
    def about(subject: Names) -> Statements:
        ends = link(subject, object.names, link_verb)
        routes = [Route(cause, effect, "refuse") for cause in ends.causes for effect in ends.effects]
        return [*routes, *object.asides]

    return about


@grammar.rule(
    "stated_effect",
    "the [causal/total] effect/influence/impact of {x:group} on {y:group}",
    "the [causal] relationship/link/path/relation/association (between {x:item} and | from {x:item} to)"
    " {y:item}",
    "between {x:item} and {y:item}",
)
def stated_effect(x: Group, y: Group) -> tuple[Names, Names]:
    return x.bare, y.bare


grammar.table("completeness", {False: "<exclusively> | full/complete/sole", True: "partly/partially/partial"})


@grammar.rule(
    "predicate",
    "[{completeness}] mediate/mediates {stated_effect}",
    "<be> [a/the] [{completeness}] mediator/mediators [of/in/for/on] {stated_effect}",
)
def mediates(stated_effect: tuple[Names, Names], completeness: bool | None = None) -> Predication:
    return lambda subject: mediation(stated_effect[0], subject, stated_effect[1], completeness)


@grammar.rule(
    "clause",
    "{stated_effect} (is [{completeness}] mediated by | runs/goes/passes [{completeness}] through) {group}",
)
def is_mediated(
    stated_effect: tuple[Names, Names], group: Group, completeness: bool | None = None
) -> Statements:
    return [*mediates(stated_effect, completeness)(group.names), *group.asides]


grammar.phrase("confounds", "confound/confounds", "<be> [a/the] confounder/confounders of/for/between/in")


@grammar.rule("predicate", "<adverb>* <confounds> {object}")
def confounds(object: Group) -> Predication:
    return lambda subject: [Link(subject, two(object.names)), *object.asides]


@grammar.rule("predicate", "<adverb>* <confounds> {stated_effect}", cost=-1)
def confounds_effect(stated_effect: tuple[Names, Names]) -> Predication:
    x, y = stated_effect
    return lambda subject: [Link(subject, x + y), Route(one(x), one(y), "doubt")]


@grammar.rule(
    "predicate",
    "<be> [both] confounded by {group}",
    "<adverb>* share/have [the] <count> common causes [, | :] {group}",
)
def confounded_by(group: Group) -> Predication:
    return lambda subject: [Link(group.names, two(subject), passive=True), *group.asides]


@grammar.rule("clause", "{stated_effect} is confounded by {group}")
def effect_confounded_by(stated_effect: tuple[Names, Names], group: Group) -> Statements:
    return [*confounds_effect(stated_effect)(group.names), *group.asides]


@grammar.rule(
    "predicate",
    "<adverb>* (share/have [a/the] common/shared effect/child [, | : | in | namely] | collide at/in/on)"
    " {item}",
)
def share_effect(item: Group) -> Predication:
    return links(False, item, [])


@grammar.rule("predicate", "<be> a collider of/for/between {object}")
def is_collider(object: Group) -> Predication:
    return lambda subject: [link(subject, two(object.names), passive=True), *object.asides]
