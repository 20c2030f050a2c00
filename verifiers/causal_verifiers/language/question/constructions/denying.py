"""Premises that deny an edge, or put it in doubt."""

from dataclasses import replace

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.causing import link, links, only
from causal_verifiers.language.question.constructions.noun_phrases import (
    Group,
    Predication,
)
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.statements import (
    LAST_TWO,
    Link,
    Requirement,
    Statements,
)
from causal_verifiers.queries.composite import IsAnswer
from causal_verifiers.queries.structure import Relatives

grammar.table("manner", {True: "directly", False: "causally | itself | actually | really"})
grammar.same("denied", "{object}", "{either_group}")


@grammar.rule(
    "predicate",
    "(<do> not | can not | never) [{manner}] {link_verb} {denied} [{manner} | at all | either]",
    "[{manner}] {link_verb} {denied:neither_group} [{manner}]",
)
def does_not(link_verb: bool, denied: Group, manner: bool = False) -> Predication:
    return lambda subject: [
        replace(link(subject, denied.names, link_verb, False), direct=manner),
        *denied.asides,
    ]


@grammar.rule(
    "predicate",
    "(<have> no/zero | <do> not have any) [{direct}] [causal] <effect_noun> [whatsoever | at all] on {denied}"
    " [at all]",
    "<be> not [a/an] [{direct}] cause/causes of {denied}",
    "(<have> no | <do> not have an/any/a) {direct:edge_as_direct} to/into {denied}",
    "<be> not [a] {direct:parent_as_direct} of {denied}",
)
def has_no_effect(denied: Group, direct: bool = False) -> Predication:
    return does_not(False, denied, direct)


@grammar.rule(
    "predicate",
    f"<be> not [{{manner}}] ({lexicon.participles(lexicon.CAUSAL_VERBS)}) [{{manner}}] by {{denied}}",
    "<be> unaffected by {denied}",
)
def is_not_caused(denied: Group, manner: bool = False) -> Predication:
    return does_not(True, denied, manner)


grammar.phrase("direct", "direct", means=True)
grammar.phrase("edge_as_direct", "<edge_noun>", means=True)
grammar.phrase("parent_as_direct", "parent/parents", means=True)


@grammar.rule("clause", "{neither_group} <have> any {relation:kin} [<in_the_graph>]")
def neither_has(neither_group: Group, relation: bool) -> Statements:
    return has_none(relation)(neither_group.bare)


grammar.phrase(
    "clause",
    "neither [one] [directly] causes/affects/influences the other",
    means=[Link((LAST_TWO,), (LAST_TWO,), present=False)],
)


@grammar.rule("clause", "{neither_group} {predicate}")
def neither_does(neither_group: Group, predicate: Predication) -> Statements:
    return [*with_presence(predicate(neither_group.names), False), *neither_group.asides]


@grammar.rule("clause", "{subject} {predicate} [,] [and] neither/nor <do> {other:group}")
def nor_does(subject: Group, predicate: Predication, other: Group) -> Statements:
    return [*predicate(subject.names + other.names), *subject.asides, *other.asides]


@grammar.rule(
    "clause",
    "{subject} <adverb>* {link_verb} {object} <trailing_adverb>* [,] (and so | as) (<do> | <be>)"
    " {other:group}",
)
def so_does(subject: Group, link_verb: bool, object: Group, other: Group) -> Statements:
    return [*links(link_verb, object, [])(subject.names + other.names), *subject.asides, *other.asides]


def with_presence(statements: Statements, present: bool | None) -> Statements:
    """The same edges, denied or put in doubt."""
    if len(statements) != 1 or not isinstance(statements[0], Link) or not statements[0].present:
        raise Unreadable("It is not clear which edge is denied or in doubt.")
    return [replace(statements[0], present=present)]


@grammar.rule(
    "predicate",
    "(may/might/could [or may/might not] | possibly/perhaps/maybe/probably) {predicate}"
    " [, or it may/might not]",
)
def may(predicate: Predication) -> Predication:
    return lambda subject: with_presence(predicate(subject), None)


@grammar.rule(
    "clause",
    "(we/i (do not know | am/are not sure | am/are unsure) | nobody knows"
    " | it is (unknown/unclear/uncertain | not known/clear)) whether/if {clause} [or not]",
    "(maybe/perhaps/possibly | it is possible that) {clause}",
)
def doubted(clause: Statements) -> Statements:
    return with_presence(clause, None)


@grammar.rule("clause", "it is (not the case | not true | false) that {clause}")
def denied(clause: Statements) -> Statements:
    return with_presence(clause, False)


@grammar.rule("predicate", "<have> no [direct] {relation:kin} [at all | of its own]")
def has_none(relation: bool) -> Predication:
    return lambda subject: only(subject, (), relation)


grammar.table(
    "kin",
    {
        True: "cause/causes/parent/parents | incoming <edge_noun>",
        False: "effect/effects/children | outgoing <edge_noun>",
    },
)


@grammar.rule("predicate", "<be> (exogenous/randomised/randomized | randomly assigned | a root [node])")
def is_exogenous() -> Predication:
    return has_none(True)


@grammar.rule(
    "predicate",
    "affect/affects/cause/causes/influence/influences nothing",
    "<do> not affect/cause/influence anything",
)
def affects_nothing() -> Predication:
    return has_none(False)


@grammar.rule(
    "predicate",
    "<be> [completely] (isolated/unconnected/disconnected | an isolated <thing>)",
    "<be> (unrelated/unconnected to | not connected to) (anything/everything [else] | the rest)",
    "<have> no <edge_noun> [at all]",
)
def is_isolated() -> Predication:
    return lambda subject: [Requirement(IsAnswer(Relatives(name, "neighbours"), [])) for name in subject]


@grammar.rule("clause", "nothing [<in_the_graph>] <adverb>* affects/causes/influences/determines {group}")
def nothing_causes(group: Group) -> Statements:
    return has_none(True)(group.bare)
