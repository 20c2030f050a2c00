"""The frames "Which ...?", "Find a ...", "List all ..." and "How many ...?", with or without options."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from causal_verifiers.answers import NO, YES, Answer, Form, WrittenNumber
from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.path import Path
from causal_verifiers.language.question.constructions.questions import Property, asking
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.composite import AnyOf, Choice, Count, IsAnswer, Not, Option

_NONE_OF_THEM = "none of them"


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
        return setting.for_part(content)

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
