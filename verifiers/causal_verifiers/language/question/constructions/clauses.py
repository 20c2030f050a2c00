"""Clauses about edges that are more than a subject and its predicates."""

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.causing import clause, coordinated, link, links, only
from causal_verifiers.language.question.constructions.noun_phrases import (
    Group,
    Predication,
)
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.statements import (
    Either,
    Link,
    Statements,
    joined,
)
from causal_verifiers.queries.base import Names


@grammar.rule("predicate", "<adverb>* {link_verb} (each other | one another)")
def each_other(link_verb: bool) -> Predication:
    return lambda subject: [Link((a,), (b,)) for a in subject for b in subject if a != b]


@grammar.rule("predicate", "<do> not [directly] <link_verb> (each other | one another) [directly]")
def not_each_other() -> Predication:
    return lambda subject: [Link((a,), (b,), False) for a in subject for b in subject if a != b]


grammar.same("predicates", "{predicate}")
grammar.same("close_predicates", "{predicate}")


@grammar.rule("clause", "{subject:either_group} {link_verb} {object}")
def either_causes(subject: Group, link_verb: bool, object: Group) -> Statements:
    # Which of them, or each of them? Only a deterministic model settles that.
    return [link(subject.bare, object.bare, link_verb, present=None)]


@grammar.rule(
    "clause", "there <be> [also] {subject:item} ([,] that/which {predicates} | {predicates:participial})"
)
def there_is(subject: Group, predicates: Predication) -> Statements:
    return clause(subject, predicates)


@grammar.rule("bare_clause", "{cause:any_word_as_name} causes {effect:any_word_as_name}", cost=20)
def bare_clause(cause: str, effect: str) -> Statements:
    """Between two single words, either is a name even if it spells "or" or "no"."""
    return [Link((cause,), (effect,))]


@grammar.rule(
    "clause",
    "[there are] <count> [different/separate] (things | <thing>) [that] <adverb>* {link_verb}"
    " {target:group} :/-/, [namely] {group}",
)
def things_cause(link_verb: bool, target: Group, group: Group) -> Statements:
    return clause(group, links(link_verb, target, []))


@grammar.rule(
    "clause",
    "not only <do> {subject:group} {first:predicate} [,] [but] it/they also {second:predicate}",
    "{subject:group} not only {first:predicate} [,] but [it] [also] {second:predicate}",
)
def not_only(subject: Group, first: Predication, second: Predication) -> Statements:
    return clause(subject, coordinated([first, second]))


grammar.table("short_relatives", {True: "pa/parents", False: "ch/children"})
grammar.table(
    "relatives_noun",
    {True: "[direct/only]* <cause_of>", False: "[direct/only]* effect/effects/child/children/consequences"},
)


@grammar.rule(
    "clause",
    "[the] {relatives_noun} of {subject:item} (<be> | : | include/includes) {group}",
    "{relatives_noun:short_relatives} '(' {subject:item} ')' = {group}",
    "{subject:item} 's {relatives_noun} <be> {group}",
    "{subject:item} has <count> {relatives_noun} :/, {group}",
)
def relatives_are(relatives_noun: bool, subject: Group, group: Group) -> Statements:
    return clause(subject, links(relatives_noun, group, []))


@grammar.rule("edge_ends", "from {causes:group} to/into {effects:group}")
def edge_ends(causes: Group, effects: Group) -> Statements:
    return [Link(causes.names, effects.names), *causes.asides, *effects.asides]


@grammar.rule(
    "clause",
    "(there <be> [also] | we have | add/draw) [a/an] <edge_noun> [running/going/pointing] {ends:edge_ends}"
    " ((, | [,] and) [one/another | an <edge_noun>] {ends:edge_ends})*",
    "[a/an] <edge_noun> [runs/run/goes/go/points/point/leads/lead] {ends:edge_ends}"
    " ((, | [,] and) [one/another] {ends:edge_ends})*",
)
@grammar.rule(
    "edge_clause",
    "[a/an] <edge_noun> {ends:edge_ends} ((, | [,] and) [one/another | an <edge_noun>] {ends:edge_ends})*",
)
def there_are_edges(ends: list[Statements]) -> Statements:
    return joined(ends)


@grammar.rule(
    "clause", "there <be> [also] [a/an] <effect_adjective>* effect of {causes:group} on {effects:group}"
)
def there_is_an_effect(causes: Group, effects: Group) -> Statements:
    return edge_ends(causes, effects)


@grammar.rule(
    "clause",
    "[there <be>] no (<edge_noun> | direct effect) [runs/goes] from/of {causes:group} to/on {effects:denied}",
)
def no_edge(causes: Group, effects: Group) -> Statements:
    return [Link(causes.bare, effects.bare, False)]


@grammar.rule("clause", "there <be> no [causal] effect of {causes:group} on {effects:denied}")
def no_effect(causes: Group, effects: Group) -> Statements:
    return [Link(causes.bare, effects.bare, False, direct=False)]


@grammar.rule("clause", "[there <be>] no (<edge_noun> | direct connection/effect) between {pair}")
def no_edge_either_way(pair: Names) -> Statements:
    return not_each_other()(pair)


grammar.phrase("thereby", "therefore/thus/hence/thereby/consequently/so | as a result | in turn")
grammar.same("consequence", "[,] and <thereby> {predicate}")


@grammar.rule(
    "consequence",
    "[,] and therefore/thus/hence/thereby/consequently {object}",
    f", [<thereby>] ({lexicon.gerunds(lexicon.CAUSAL_VERBS)}) {{object}}",
    cost=3,
)
def brings_about(object: Group) -> Predication:
    return links(False, object, [])


@grammar.rule("predicates", "<adverb>* {link_verb} {object} {consequence}")
def with_consequence(link_verb: bool, object: Group, consequence: Predication) -> Predication:
    """In "A causes B and hence C", either A or B has the edge to C."""
    if link_verb:
        raise Unreadable("It is not clear what has this consequence.")

    def about(subject: Names) -> Statements:
        readings = consequence(object.names), consequence(subject)
        reason = f"it is not clear whether {object.names[0]} or {subject[0]} has the consequence"
        return [*links(False, object, [])(subject), Either(readings, reason)]

    return about


@grammar.rule("clause", "[the] {relatives_noun} of {subject:item} :/is/are (none | '{' '}' | ∅)", cost=-1)
def no_relatives(relatives_noun: bool, subject: Group) -> Statements:
    return only(subject.bare, (), relatives_noun)
