"""Premises about which variables are measured."""

from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.noun_phrases import Group, Predication
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.statements import (
    IT,
    Link,
    OthersVisibility,
    Statements,
    Visibility,
)

grammar.phrase(
    "measured", "measured/recorded/observed/observable/measurable/available/collected/logged/tracked"
)
grammar.phrase("in_the_data", "in (the/our/my/this) (data/dataset/study/survey/records | data set)")
grammar.phrase("measure", "measure/measured/record/recorded/observe/observed/collect/collected/track/log/see")
grammar.phrase(
    "hidden",
    "<hidden_adjective> [<in_the_data>]",
    "(not/never) [directly] <measured> [directly] [<in_the_data>]",
    "not <in_the_data> | unavailable | missing from (the/our) data/dataset | impossible to measure/observe",
)


@grammar.rule(
    "predicate",
    "(<be> | remain/remains/go/goes/went) [also/both/all/itself] <hidden> [too | as well]",
    "<be> [also/both] [a/an/the] [only] <hidden_adjective>"
    " variable/variables/node/nodes/factor/factors/confounder/one",
    "(can/could not | <have> not/never) be/been [directly] <measured> [directly]",
)
def is_hidden() -> Predication:
    return lambda subject: [Visibility(subject, hidden=True)]


@grammar.rule(
    "predicate",
    "(<be> | can be | <have> been) [also/both/all/fully/now] <measured> [<in_the_data> | for everyone"
    " | for every/each/all <topic_words>]",
    cost=1,
)
def is_measured() -> Predication:
    return lambda subject: [Visibility(subject, hidden=False)]


@grammar.rule("predicate", "(<be> | <have> been) observed/known")
def is_observed() -> Predication:
    return lambda subject: [Visibility(subject, hidden=False, may_condition=True)]


@grammar.rule(
    "predicate",
    "<be> [also] [a/an/the] <hidden_adjective> [shared/common] <cause_noun> of/for/between/affecting"
    " {object}",
    "<be> [also] [a/an/the] common <hidden_adjective> cause of {object}",
)
def is_hidden_cause(object: Group) -> Predication:
    return lambda subject: [Link(subject, object.names), Visibility(subject, hidden=True), *object.asides]


@grammar.rule(
    "predicate",
    "<be> [also] [a/an/the] observed/measured (common cause/causes | confounder/confounders)"
    " of/for/between {object}",
)
def is_measured_cause(object: Group) -> Predication:
    return lambda subject: [Link(subject, object.names), Visibility(subject, hidden=False), *object.asides]


@grammar.rule("clause", "{subject:item} , <article> <hidden_adjective> <cause_noun> of {object}")
def hidden_cause_in_apposition(subject: Group, object: Group) -> Statements:
    return is_hidden_cause(object)(subject.bare)


@grammar.rule(
    "predicate",
    "<be> a/an <hidden_adjective> <cause_noun> ([,] that/which {predicates} | {predicates:participial})",
    cost=-1,
)
def is_hidden_and(predicates: Predication) -> Predication:
    return lambda subject: [Visibility(subject, hidden=True), *predicates(subject)]


@grammar.rule("participial", f"({lexicon.gerunds(lexicon.AFFECTING)}) {{object}}")
def participial(object: Group) -> Predication:
    return lambda subject: [Link(subject, object.names), *object.asides]


@grammar.rule(
    "clause",
    "(<we_do_not_measure> it | <we> have no data on it | it (<be> <hidden> | can not be <measured>))",
)
def it_is_hidden() -> Statements:
    return [Visibility((IT,), hidden=True)]


grammar.phrase(
    "clause",
    "(<we_measure> | <we> [do] have) it [for everyone | after all]",
    means=[Visibility((IT,), hidden=False)],
)


grammar.phrase("we", "we/i/you | the researcher/researchers/analyst/study")
grammar.phrase(
    "we_do_not_measure", "(<we> ((<do> | can/could) not | never | have not) | nobody) [directly] <measure>"
)
grammar.phrase(
    "we_do_not_measure",
    "(<we> (have no | <do> not have [any] | lack) | there is no) data/measurements/measure on/for/of/about",
)


@grammar.rule(
    "clause",
    "<we_do_not_measure> {denied}",
    "[the] [only] <hidden_adjective> [<thing> | one/ones] (: | <be> [:] | =) {denied:group}",
    "{denied:neither_group} (<be> | can be) <measured>",
    cost=-1,
)
def not_measured(denied: Group) -> Statements:
    return [Visibility(denied.bare, hidden=True)]


@grammar.rule("clause", "{group} [being] <hidden_adjective>", cost=6)
def hidden_without_verb(group: Group) -> Statements:
    return not_measured(group)


@grammar.rule("relative", "[,] (which/that <we_do_not_measure> | for/on which <we> have no data)")
def which_is_not_measured() -> Predication:
    return lambda names: [Visibility(names[-1:], hidden=True)]


@grammar.rule(
    "item", "{introduced} (, which <we_do_not_measure> , | '(' which <we_do_not_measure> ')')", cost=1
)
def unmeasured_item(introduced: str) -> Group:
    return Group((introduced,), (Visibility((introduced,), hidden=True),))


grammar.phrase(
    "we_measure", "<we> [can/do/did/have] [also] <measure>", "<we> have data/measurements on/for/of"
)


@grammar.rule("clause", "<we_measure> {group} [{denial}]", cost=1)
def we_measure(group: Group, denial: Group | None = None) -> Statements:
    """Listing what is measured may or may not say that the rest is not."""
    if denial:
        return [Visibility(group.bare, hidden=False), *not_measured(denial)]
    return [Visibility(group.bare, hidden=False, may_condition=True)]


@grammar.rule(
    "clause",
    "only {group} (<be> | can be) <measured>",
    "(<we> [can] only <measure> | <we_measure> only | <we> only have data on) {group}",
    "<we_measure> {group} (only | [,] and nothing else)",
    "[the] [only] <measured> [<thing>] (: | <be> [:] | =) {group}",
    cost=-1,
)
def only_measured(group: Group) -> Statements:
    return [Visibility(group.bare, hidden=False), OthersVisibility(group.bare, hidden=True)]


grammar.phrase(
    "everything", "everything", "all [[of] the] [<count>] [<thing> | of them/these]", "every/each <thing>"
)
grammar.phrase(
    "the_rest", "everything else", "the rest", "[all] [the] other/remaining <thing>", "[all] [the] others"
)
grammar.phrase("the_rest", "every other <thing>", "all else")
grammar.phrase("except", "[,] (except [for] | but | apart from | other than | besides)")


@grammar.rule(
    "clause",
    "<everything> <be> <measured> <except> {group}",
    "<everything> <except> {group} [,] <be> <measured>",
    "<we_measure> <everything> <except> {group}",
    "only {group} <be> <hidden>",
    cost=-1,
)
def all_but(group: Group) -> Statements:
    return [Visibility(group.bare, hidden=True), OthersVisibility(group.bare, hidden=False)]


@grammar.rule(
    "clause",
    "<everything> [here] <be> [fully] <measured>",
    "<we_measure> <everything>",
    "(nothing | no <thing>) <be> <hidden>",
    "there <be> no <hidden_adjective> <thing>",
    cost=-1,
)
def all_measured() -> Statements:
    return [OthersVisibility((), hidden=False)]


grammar.phrase(
    "clause",
    "<the_rest> <be> [all] <measured>",
    "<we_measure> <the_rest>",
    "nothing else is <hidden>",
    means=[OthersVisibility(None, hidden=False)],
    cost=-1,
)
grammar.phrase(
    "clause", "<the_rest> <be> [all] <hidden>", means=[OthersVisibility(None, hidden=True)], cost=-1
)
