"""The frames of a question, into which every property fits.

A property such as "parent of Y" or "d-separate X and Y" is written once. These frames then ask it
as "Is X a ...?", "Which ...?", "Find a ...", "List all ...", "How many ...?", "Is there ...?", as a
claim to be checked, and as a multiple-choice question.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from causal_verifiers.answers import NO, YES, Answer, Form, WrittenNumber
from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.path import Path
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import Ask, Detail, FollowUp, Statements
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import AllOf, AnyOf, Choice, Count, Exists, IsAnswer, Not, Option

_NONE_OF_THEM = "none of them"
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
    return replace(ask, details=(*ask.details, *(before or ()), *(after or ())))


grammar.phrase(
    "tell",
    "tell/show me/us | determine/decide/check/verify/say/state/assess/confirm/explain | find/work/figure out",
)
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
    "(true or false | yes or no | 'true/false' | 'yes/no') [: | , | ? | -] {qualified_claim}",
    "<do> {qualified_claim} hold [true]",
    "<be> {qualified_claim} true/correct/implied",
    "is (this/the [following] claim/statement | the following | this) true/correct/right/valid [or false]"
    " :/? {qualified_claim}",
)
grammar.rule("polar", "is it (false/wrong | wrong/incorrect to say) that {ask:qualified_claim}")(negation)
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


# Which, and how many.


def choice(setting: Setting, query_for: Callable[[Any], Query]) -> Query:
    """The question as a choice among the options of the text."""
    options = setting.take("options")
    if not options:
        raise Unreadable('It has no options. List them on lines of their own: "A. ...", "B. ...".')
    prefer = {"minimal": "minimal", "smallest": "minimal", "maximal": "maximal"}.get(
        setting.remove("want", "")
    )
    listed = [
        Option(label, query_for(content), content if isinstance(content, tuple) else (), text)
        for label, content, text in options
        if content != _NONE_OF_THEM
    ]
    any_holds = AnyOf(tuple(option.query for option in listed))
    listed += (
        Option(label, Not(any_holds), (), text)
        for label, content, text in options
        if content == _NONE_OF_THEM
    )
    return Choice(tuple(listed), prefer)  # type: ignore[arg-type]


def seek(property: Property, every: bool) -> Ask:
    def build(setting: Setting) -> Query:
        if setting.has("options") and all(
            isinstance(option[1], tuple | Path) or option[1] == _NONE_OF_THEM
            for option in setting.peek("options")
        ):
            return choice(setting, lambda subject: property.holds_of(subject, setting))
        return property.find(setting, every)

    return asking(build, property.details)


grammar.phrase(
    "give",
    "[<request>] (give/find/name/provide/identify/suggest/propose/state/list/show/enumerate"
    " | determine/compute/tell/return/output/write/report/print/specify/choose/pick/select) [me/us/down/out]",
)
grammar.phrase("of_the_following", "[one] of (the following | these) [options | <some_variables>]")


@grammar.rule(
    "open_question",
    "(<give> | what/which (is | would be)) (a/an/one/any/the | an example of a/an) [single/possible]"
    " {property:nominal}",
    "(which/what (<a_set> | <of_the_following>)) [that] {property:finite_property}",
    "which/what {property:nominal} ((should/can/could | would) <we> use | works | would work)",
    "which/what [<some_variables>] (should/must/can/could/do/would) (<we> | one) [need/have to] <adjust_for>"
    " [in order] to {property:verb}",
)
def find_one(property: Property) -> Ask:
    return seek(property, every=False)


grammar.rule("fragment", "[<article>] {property:nominal}")(find_one)


@grammar.rule(
    "open_question",
    "which/what [other] (<thing> | covariates)"
    " [, (if any | if/when conditioned on | if/when adjusted/controlled for) ,] {property:finite_property}",
    "<give> (everything | all | anything) [that/which] {property:finite_property}",
    "<give> everything {property:adjective}",
    "what/who is/are/lies {property:bare_adjective}",
    "what {property:verb}",
    cost=1,
)
def which_variables(property: Property) -> Ask:
    return seek(property, every=False)


@grammar.rule(
    "open_question",
    "(<give> | what/which are) (all [[of] the] | every) [possible] {property:nominal}",
    "<give> the (full/complete list/set | list/set) of [all] [the] {property:nominal}",
    "(list/enumerate [the] | what/which are the) {property:nominal}",
    "which/what {property:nominal} (are there | exist | does the/this <graph_noun> have/contain)",
    cost=-1,
)
def find_all(property: Property) -> Ask:
    return seek(property, every=True)


@grammar.rule(
    "open_question",
    "how many [distinct/different] {nominal} [<be> [there] | exist/lead/run/go"
    " | <do> (the/this <graph_noun> | we) have/contain]",
    "(count [all] the | (what is | <give>) the [total] number of) [distinct] {nominal}",
)
def how_many(nominal: Property) -> Ask:
    return asking(lambda setting: Count(nominal.find(setting, True)), nominal.details)


@grammar.rule(
    "open_question", "which <of_the_following> [statements/claims] (is true/correct | holds/follows)"
)
@grammar.rule("open_question", "which statement/claim (is true/correct | holds/follows)")
def which_is_true() -> Ask:
    def claimed(content: object, setting: Setting) -> Query:
        if not isinstance(content, Ask):
            raise Unreadable("Its options are not statements.")
        own = Setting(content.details, (), setting.phrases)
        query = content.build(own)
        own.check_all_taken()
        return query

    return asking(lambda setting: choice(setting, lambda content: claimed(content, setting)))


def among_answers(query: Query, setting: Setting) -> Query:
    """A question whose options are its possible answers, such as yes and no, or numbers."""

    def is_answer(content: Answer) -> Query:
        if content in (YES, NO) and query.form is Form.YES_NO:
            return query if content == YES else Not(query)
        if isinstance(content, WrittenNumber) and query.form is Form.NUMBER:
            return IsAnswer(query, content)
        raise Unreadable("Its options do not fit the question.")

    return choice(setting, is_answer)


grammar.same("option", "{variables}", "{the_path}", "{qualified_claim}", "{written_number}")
grammar.table(
    "option", {YES: "yes/true", NO: "no/false", _NONE_OF_THEM: "none of (the above/others | these/them)"}
)
