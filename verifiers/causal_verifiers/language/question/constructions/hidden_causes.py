"""Premises about common causes that have no name."""

from causal_verifiers.language.question.constructions.causing import links
from causal_verifiers.language.question.constructions.noun_phrases import (
    Group,
    Predication,
)
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.statements import (
    ANONYMOUS,
    LAST_PAIR,
    Link,
    Statements,
)
from causal_verifiers.queries.base import Names

grammar.phrase("a_hidden_cause", "[a/an/some/one] <hidden_adjective> [shared/common] <cause_noun>")
grammar.phrase("a_hidden_cause", "[a] common/shared <hidden_adjective> <cause_noun>")
grammar.phrase("a_hidden_cause", "a <cause_noun> that <be> <hidden>")
grammar.phrase(
    "two_headed_edge",
    "[a] (bidirected/bi-directed/bidirectional/two-headed/double-headed) <edge_noun>",
)
grammar.phrase(
    "are_confounded",
    "<adverb>* share/shares/have/has <a_hidden_cause> [in common]",
    "<be> <adverb>* confounded [by <a_hidden_cause>]",
    "<be> <adverb>* joined/linked/connected by (<two_headed_edge> | <a_hidden_cause>)",
    cost=-3,
)


@grammar.rule("predicate", "<are_confounded>")
def share_hidden_cause() -> Predication:
    return lambda subject: [Link((ANONYMOUS,), subject)]


@grammar.rule("predicate", "<are_confounded> with {object}")
def share_hidden_cause_with(object: Group) -> Predication:
    return lambda subject: [Link(subject, object.names, arrow="<->"), *object.asides]


@grammar.rule(
    "predicate", "<adverb>* share/have/has [a/an/the] common/shared cause/parent [, | : | in | namely] {item}"
)
def share_cause(item: Group) -> Predication:
    return links(True, item, [])


@grammar.rule("pair", "{a:item} and {b:item}", "'(' {a:item} , {b:item} ')'")
def pair(a: Group, b: Group) -> Names:
    return a.bare + b.bare


@grammar.rule(
    "clause",
    "[there (<be> | exist/exists) [also]] (<a_hidden_cause> | <two_headed_edge>) [exists/exist]"
    " (between/of/for/affecting/linking/joining/connecting | that affects/affect) [:] [both] {pairs:pair}"
    " ((, [and] | [,] and between) {pairs:pair})*",
    "<two_headed_edge> joins/links/connects {pairs:pair} (, {pairs:pair})*",
    cost=-3,
)
def hidden_causes_between(pairs: list[Names]) -> Statements:
    return [Link(names[:1], names[1:], arrow="<->") for names in pairs]


@grammar.rule("clause", "there <be> no (<a_hidden_cause> | confounding) between/of {pair}", cost=-3)
def no_hidden_cause(pair: Names) -> Statements:
    return [Link(pair[:1], pair[1:], False, "<->")]


grammar.phrase(
    "clause",
    "(they | the two [variables]) <are_confounded>",
    means=[Link((ANONYMOUS,), (LAST_PAIR,))],
    cost=-3,
)
