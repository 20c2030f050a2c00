"""Premises that take back something said before."""

from dataclasses import replace

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question.constructions.denying import with_presence
from causal_verifiers.language.question.constructions.noun_phrases import Group
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.statements import (
    Amendment,
    Correction,
    Hearsay,
    Link,
    Statements,
    Visibility,
)

grammar.phrase(
    "apology", "(sorry/oops/wait/no/actually/hmm | my mistake/bad | hold on) [, | : | - | !]", cost=-1
)
grammar.phrase("sentence", "sorry/oops/wait/hmm | my mistake/bad | hold on", means=[])
grammar.phrase(
    "correcting",
    "<apology>* ([a/one/small] correction/edit/update/erratum :/,/- | i meant/mean [to say] [that | :])",
    "<apology>* let me (correct/fix that/myself | rephrase) ,/:/-",
    "on (second thought/thoughts | reflection) [, | :]",
    "(no/sorry/oops | my mistake/bad | i misspoke | i was wrong | i made a mistake) ,/:/- [actually]",
)
grammar.phrase("reconsidering", "([but] (actually/really | in fact/reality/truth) | wait) [, | :]")
grammar.phrase(
    "reversed",
    "backwards/backward/reversed | the other/wrong way [round/around]"
    " | the reverse/opposite [of that/this] [one]",
    "in the opposite/other direction",
)
grammar.phrase("mistaken", "wrong/false/incorrect/mistaken | a mistake | an error | not true/right/correct")
grammar.phrase("last_sentence", "that/this | (that/the/my) last/previous [sentence/statement/line]")


@grammar.rule("premise", "<correcting> {clauses}")
def correction(clauses: Statements) -> Statements:
    return [Correction(tuple(clauses))]


@grammar.rule("premise", "{said:clause} ,/- <apology>* i mean/meant [,] {instead:clause}")
def slip_of_the_tongue(said: Statements, instead: Statements) -> Statements:
    with_presence(said, False)  # only a single edge can be withdrawn like this
    return instead


@grammar.rule("premise", "<reconsidering>+ {clauses}")
def reconsidered(clauses: Statements) -> Statements:
    return [Correction(tuple(clauses), replaces_something=False)]


@grammar.rule(
    "premise",
    "<apology>* [<correcting>] (scratch/strike/ignore/forget/disregard <last_sentence> | i take that back)"
    " [:/,/- [instead [,]] {clauses} [instead]]",
)
def withdrawal(clauses: Statements | None = None) -> Statements:
    return [Amendment("withdraw"), *(clauses or [])]


grammar.table("ordinal", {0: "first", 1: "second", 2: "third", 3: "fourth", -1: "last"})


@grammar.rule(
    "premise",
    "<apology>* [<correcting>] (it | <last_sentence> | the real/true/actual relationship/direction"
    " | the {ordinal} <edge_noun>) (<be> | goes/runs/points"
    " | should be/go)"
    " [actually] <reversed> [:/,/- {clauses}]",
    "<apology>* [<correcting>] (reverse/flip the {ordinal} <edge_noun> | i got/had that/it <reversed>)"
    " [:/,/- {clauses}]",
)
def reversal(ordinal: int | None = None, clauses: Statements | None = None) -> Statements:
    if clauses:
        return correction(clauses)
    return [Amendment("reverse", ordinal)]


@grammar.rule(
    "premise", "<apology>* [<correcting>] the {ordinal} <edge_noun> <be> <mistaken> [:/,/- {clauses}]"
)
def withdrawal_by_place(ordinal: int, clauses: Statements | None = None) -> Statements:
    return [Amendment("withdraw", ordinal), *(clauses or [])]


@grammar.rule(
    "named_edge",
    "the <edge_noun> (from {a:item} to {b:item} | {a:item} '->' {b:item}) | {a:item} '->' {b:item}",
)
def named_edge(a: Group, b: Group) -> Statements:
    return [Link(a.bare, b.bare)]


grammar.same(
    "reported",
    "(my/the/a/an/our/one) <topic_words>+ (says/said/claims/claimed/shows/showed/suggested/wrote) [that]"
    " {clause}",
    "(i/we (said/wrote | told you) [earlier/before/above] | earlier [,] i said) [that] {clause}",
)


@grammar.rule(
    "premise",
    "<apology>* [<correcting>] {said:reported} [,] but (it/that | the real/true <edge_noun>)"
    " (<be> | goes/runs) [actually] <reversed>",
    "<apology>* [<correcting>] (reverse/flip {said:named_edge} | {said:named_edge} (<be> | should be)"
    " <reversed>)",
)
def reversed_edge(said: Statements) -> Statements:
    [edge] = with_presence(said, False)
    if not isinstance(edge, Link) or edge.arrow != "->":
        raise Unreadable("It is not clear which edge is reversed.")
    return reconsidered([edge, Link(edge.effects, edge.causes)])


@grammar.rule(
    "premise",
    "<apology>* [<correcting>] {said:reported} [,] but (it/that/this | that/this claim/statement) <be>"
    " <mistaken>"
    " [:/,/- {instead:clauses}]",
    "<apology>* [<correcting>] [now] (remove/delete/drop/ignore {said:named_edge}"
    " | {said:named_edge} <be> <mistaken>)",
)
def retracted(said: Statements, instead: Statements | None = None) -> Statements:
    if len(said) == 1 and isinstance(said[0], Visibility):
        return reconsidered([replace(said[0], hidden=not said[0].hidden), *(instead or [])])
    return reconsidered(with_presence(said, False) + (instead or []))


@grammar.rule(
    "clause",
    "{clause:simple_clause} [,] [and/but] not (the other way [round/around] | vice versa | the reverse)",
    cost=-3,
)
def one_way_only(clause: Link) -> Statements:
    return [clause, Link(clause.effects, clause.causes, False)]


@grammar.rule("clause", "{clause:simple_clause} [,] and vice versa")
def both_ways(clause: Link) -> Statements:
    return [clause, Link(clause.effects, clause.causes)]


@grammar.rule(
    "simple_clause", "{a:item} <adverb>* {link_verb} {b:item}", "it is {a:item} that {link_verb} {b:item}"
)
def simple_clause(a: Group, link_verb: bool, b: Group) -> Link:
    if a.asides or b.asides:
        raise Unreadable("It says too much at once.")
    return Link(b.names, a.names, passive=True) if link_verb else Link(a.names, b.names)


@grammar.rule("premise", "{reported}", cost=3)
def hearsay(reported: Statements) -> Statements:
    return [*reported, Hearsay()]
