"""The frames of a question, into which every property fits.

A property such as "parent of Y" or "d-separate X and Y" is written once. These frames then ask it
as "Is X a ...?", as "Is there ...?" and as a claim to be checked; open_questions.py has the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from causal_verifiers.answers import Form
from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.path import Path
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import Ask, Detail, FollowUp, Statements
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import AllOf, AnyOf, Exists, Not

Build = Callable[[Setting], Query]


@dataclass(frozen=True)
class Property:
    """Something that variables, or a path, can be or do."""

    test: Callable[[Any, Setting], Query]  # whether a subject has it
    search: Callable[[Setting, bool], Query] | None = None  # one thing that has it or, if asked, all
    details: tuple[Detail, ...] = ()
    of_paths: bool = False

    def holds_of(self, subject: Names | Path, setting: Setting) -> Query:
        if isinstance(subject, Path) != self.of_paths:
            raise Unreadable("It mixes up a path and a variable.")
        return self.test(subject, setting)

    def find(self, setting: Setting, every: bool) -> Query:
        if not self.search:
            raise Unreadable("This can be asked only as a yes-or-no question.")
        return self.search(setting, every)

    def qualified(self, details: Details | None) -> Property:
        return replace(self, details=(*self.details, *details)) if details else self

    def negated(self) -> Property:
        return replace(self, test=lambda subject, setting: Not(self.test(subject, setting)), search=None)


class AnyOfThem(NamedTuple):
    """A subject such as "A or B"."""

    names: Names


def all_of(queries: list[Query]) -> Query:
    return queries[0] if len(queries) == 1 else AllOf(tuple(queries))


def asking(build: Build, *details: Details | tuple[Detail, ...] | None) -> Ask:
    return Ask(build, tuple(detail for some in details for detail in some or ()))


def asking_for(query: Query) -> Ask:
    return Ask(lambda setting: query)


def negation(ask: Ask) -> Ask:
    return replace(ask, build=lambda setting: Not(ask.build(setting)))


grammar.same(
    "asked_subject",
    "{variables}",
    "{the_path}",
    "(<adjusting_for> | a/the model/regression/analysis (adjusted/adjusting/controlling"
    " | that adjusts/controls) for | observing/knowing/fixing/including/using) {variables}",
)
grammar.same("asked_subject", "holding/keeping {variables} fixed/constant")
grammar.phrase("asked_subject", "no adjustment [at all] | not <adjusting_for> anything", means=())
grammar.rule("asked_subject", "{names:either_mention}")(AnyOfThem)
grammar.phrase(
    "pointing",
    "that/this/it | (that/this | the/my [proposed/candidate]) <set_noun> | that/this adjustment/regression"
    " | they/these",
)


@grammar.rule("nominal", "{noun} {details}", "{noun}")
def nominal(noun: Property, details: Details | None = None) -> Property:
    return noun.qualified(details)


@grammar.rule("noun", "{want} [valid/sufficient] {noun}")
def wanted(want: str, noun: Property) -> Property:
    return noun.qualified(fixed("want", want))


grammar.phrase(
    "a_set",
    "[valid/conditioning] set/sets/nodeset/nodesets/subset/subsets [of [observed/measured] <thing>"
    " | of covariates/controls]",
)
grammar.phrase("some_variables", "[other/observed/measured] (<thing> | covariate/covariates) | <a_set>")
grammar.same(
    "noun", "<some_variables> [that/which] {finite_property}", "<some_variables> {adjective}", cost=1
)
grammar.same("noun", "<some_variables> (under/given which | such that) {separation_claim}")
grammar.same("finite_property", "[can/would/will] {verb}", "(<be> | would be) {adjective}")
grammar.same("adjective", "[<article> | one of [the] | among the] {noun}")
grammar.same(
    "verb",
    "(act/acts/serve/serves/count/counts/qualify/qualifies/work/works/function/functions | be used) as"
    " [<article>] {noun}",
    "(be | form/forms/constitute/constitutes/make/makes | lie/lies/sit/sits) {adjective}",
    "play/plays the role/part of [<article>] {noun}",
)
grammar.same(
    "adjective",
    "(acting/serving/functioning/working as | considered/called/deemed [to be]"
    " | regarded/classified/described/treated/seen as"
    " | usable as) [<article>] {noun}",
    "(a/an/the <thing> | something) that/which {finite_property}",
)


@grammar.rule("verb", "{details} {verb:bare_verb}", "{verb:bare_verb}")
@grammar.rule("adjective", "{details} {verb:bare_adjective}", "{verb:bare_adjective}")
def with_adverb(verb: Property, details: Details | None = None) -> Property:
    return verb.qualified(details)


# Yes or no.


@grammar.rule(
    "polar",
    "(<do> | will/would/can/could/should/must) {subject:asked_subject} [, {details} ,] {property:verb}",
    "<be> {subject:asked_subject} [, {details} , | {details}] [both/all/also/each/already]"
    " {property:adjective}",
    "can/could/would/should <we> (use/treat/regard/describe/classify {subject:asked_subject} as"
    " | call/consider {subject:asked_subject} | expect {subject:asked_subject} to be) {property:adjective}",
)
@grammar.rule(
    "claim",
    "{subject:asked_subject} [<do>] {property:verb}",
    "{subject:asked_subject} <be> {property:adjective}",
)
def has_property(
    subject: Names | Path | AnyOfThem, property: Property, details: Details | None = None
) -> Ask:
    def build(setting: Setting) -> Query:
        if isinstance(subject, AnyOfThem):
            return AnyOf(tuple(property.holds_of((name,), setting) for name in subject.names))
        return property.holds_of(subject, setting)

    return asking(build, property.details, details)


@grammar.rule(
    "claim",
    "{subject:asked_subject} (<do> | can) not {property:verb}",
    "{subject:asked_subject} <be> not {property:adjective}",
)
def lacks_property(subject: Names | Path | AnyOfThem, property: Property) -> Ask:
    return negation(has_property(subject, property))


@grammar.rule(
    "polar", "(<do> | will/would) <pointing> {property:verb}", "<be> <pointing> {property:adjective}", cost=1
)
def that_has_property(property: Property) -> Ask:
    """In "We adjust for Z. Is that enough?", the subject is what was conditioned on."""

    def build(setting: Setting) -> Query:
        if property.of_paths:
            return property.holds_of(setting.need("path"), setting)
        return property.holds_of(setting.remove("given"), setting)

    return asking(build, property.details)


grammar.phrase("some", "a/an/any/some | at least one")


@grammar.rule(
    "polar",
    "<be> there [<some>] {nominal}",
    "<do> there exist [<some>] {nominal}",
    "<do> <some> {nominal} exist",
    "<do> (the/this <graph_noun>) have/contain [<some>] {nominal}",
    "can <we> find <some> {nominal}",
)
@grammar.rule("claim", "there (<be> | exist/exists) [<some>] {nominal}")
def there_is(nominal: Property) -> Ask:
    def build(setting: Setting) -> Query:
        found = nominal.find(setting, False)
        return found if found.form is Form.YES_NO else Exists(found)

    return asking(build, nominal.details)


@grammar.rule(
    "polar",
    "(<do> | can) any <some_variables> {property:verb}",
    "<be> any <some_variables> {property:adjective}",
)
def any_has(property: Property) -> Ask:
    return there_is(property)


@grammar.rule("claim", "there (<be> | exist/exists) no {nominal}", "no {nominal} exist/exists")
def there_is_no(nominal: Property) -> Ask:
    return negation(there_is(nominal))


@grammar.rule("qualified_claim", "[{before:details} [,]] {ask:claim} [[,] {after:details}]")
@grammar.rule("whole_question", "[{before:details} [, | :]] {ask:core} [[,] {after:details}]")
def qualified(ask: Ask, before: Details | None = None, after: Details | None = None) -> Ask:
    if not before and not after:
        return ask
    return replace(ask, details=(*ask.details, *(before or ()), *(after or ())))


grammar.phrase(
    "tell",
    "tell/show me/us | determine/decide/check/verify/say/state/assess/confirm/explain | find/work/figure out",
)
grammar.phrase("true_or_false", "(true or false | yes or no | 'true/false' | 'yes/no') [: | , | ? | -]")
grammar.phrase("request", "please | can/could/would you [please] | <we> (want/need | would like) [you] to")
grammar.same(
    "polar",
    "is it (true/correct/right | the case | correct/right/fair/safe/valid to say/conclude/claim/infer)"
    " [that] {qualified_claim}",
    "(am i right/correct (that | in thinking/saying [that] | to say/think [that])"
    " | do/would you agree/think/say [that]"
    " | do <we> have [that] | (i am | we are) wondering/asking whether/if | <request> confirm that)"
    " {qualified_claim}",
    "(the/my question is | what i want to know is) [: | ,] whether/if {qualified_claim}",
    "(does it follow | (can/may/should) (<we> | one) conclude/say/infer/deduce/claim) [that]"
    " {qualified_claim}",
    "(does (this/that/it | the/this <graph_noun>) | do the/these premises/facts/statements)"
    " mean/imply/entail/show [that] {qualified_claim}",
    "([<request>] <tell> | <we> wonder | <we> (want/need | would like) to know) whether/if [or not]"
    " {qualified_claim}",
    "whether {qualified_claim}",
    "<true_or_false> {qualified_claim}",
    "<do> {qualified_claim} hold [true]",
    "<be> {qualified_claim} true/correct/implied",
    "is (this/the [following] claim/statement | the following | this) true/correct/right/valid [or false]"
    " :/? {qualified_claim}",
)
grammar.rule("polar", "is it (false/wrong | wrong/incorrect to say) that {ask:qualified_claim}")(negation)


@grammar.rule(
    "core", "is it true [both] that {parts:qualified_claim} ([,] and that {parts:qualified_claim})+", cost=-1
)
def all_true(parts: list[Ask]) -> Ask:
    return asking(lambda setting: all_of([setting.for_part(part) for part in parts]))


grammar.same("core", "{polar}", "{open_question}")


@grammar.rule("question", "{whole_question}")
def question(whole_question: Ask) -> Statements:
    return [whole_question]


@grammar.rule(
    "sentence",
    "(claim/conclusion/statement/query : | therefore/thus/hence [,]) {qualified_claim} [?]",
    "[so/then [,]] {qualified_claim} (? | [,] (right/correct | true or false | yes or no) ?) <tail>*",
    cost=3,
)
def claim_to_check(qualified_claim: Ask) -> Statements:
    return [qualified_claim]


@grammar.rule(
    "sentence",
    "<question_lead_in>* [{before:details} [, | :]] {ask:fragment} [[,] {after:details}] ? <tail>*",
    cost=8,
)
def asked_without_a_verb(ask: Ask, before: Details | None = None, after: Details | None = None) -> Statements:
    return [qualified(ask, before, after)]


grammar.rule("fragment", "{subject:asked_subject} {property:adjective}")(has_property)
grammar.rule("fragment", "any {nominal}")(there_is)


@grammar.rule(
    "sentence",
    "<true_or_false> ({graph:graph_phrase} | if {graph:clauses}) , [then] {qualified_claim} [?]",
    cost=-5,
)
def claim_about(graph: Statements, qualified_claim: Ask) -> Statements:
    return [*graph, qualified_claim]


@grammar.rule("sentence", "hypothesis : {qualified_claim} [?]")
def hypothesis(qualified_claim: Ask) -> Statements:
    return [replace(qualified_claim, hypothesis=True)]


grammar.phrase(
    "sentence",
    "<question_lead_in>* (is (that/this | the/this/that hypothesis/claim/conclusion/statement)"
    " true/right/correct/entailed"
    " [or false/not] | is the/this hypothesis/conclusion valid"
    " | does (that/this/it | the hypothesis/conclusion) follow/hold"
    " [from the premise/premises] | does the premise entail/imply the hypothesis) [?] <tail>*",
    means=[FollowUp()],
    cost=-1,
)
