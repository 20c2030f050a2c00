"""Phrases that qualify a question: "given Z", "for the effect of X on Y", "in this graph"."""

from typing import Any, cast

from causal_verifiers.graph.path import Path
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting, effect_of, two
from causal_verifiers.language.question.statements import Detail
from causal_verifiers.queries.base import Names

Details = list[Detail]


def fixed(aspect: str, value: Any) -> Details:
    return [Detail(aspect, value)]


# The effect that a question is about.

grammar.phrase(
    "whole_effect",
    "[total/causal/overall/true/full/average/population/unbiased/treatment/joint/combined/right/correct]*"
    " effect/effects/impact/influence"
    " ['(' ate/ace ')']",
    "ate/ace | [average] causal risk difference",
    means=[],
)
for _measure, _pattern in {
    "nde": "(natural/pure direct effect ['(' nde ')'] | nde)",
    "nie": "([natural] indirect effect ['(' nie ')'] | nie)",
    "cde": "(controlled direct effect ['(' cde ')'] | cde)",
    "direct": "direct [causal] effect",
    "ett": "([average] [treatment] effect [of [the] treatment] on the treated ['(' ett/att ')'] | ett/att)",
    "necessity": "(probability of necessity ['(' pn ')'] | pn)",
    "sufficiency": "(probability of sufficiency ['(' ps ')'] | ps)",
    "both": "(probability of necessity and sufficiency ['(' pns ')'] | pns)",
}.items():
    grammar.phrase("measure_noun", _pattern, means=fixed("measure", _measure))
grammar.same("measure_noun", "{whole_effect}")
grammar.phrase("p", "p/pr/prob")


@grammar.rule(
    "the_effect",
    "[<article>] {measure:measure_noun} of/for/from {x:mentions} on/upon/to/for {y:mentions}",
    "[<article>] {measure:measure_noun} on {y:mentions} of {x:mentions}",
    "[the] {measure:measure_noun} [that] {x:mentions} has/have on {y:mentions}",
    "{x:mentions} 's {measure:measure_noun} on {y:mentions}",
    "[the] {measure:measure_noun} [of] {x:mentions} '->' {y:mentions}",
    "the {x:mentions} '->'/-/on/to {y:mentions} {measure:measure_noun}",
    "[the] [interventional distribution | query/distribution] <p>"
    " '(' {y:mentions} '|' do '(' {x:mentions} ')' ')'",
    "the interventional distribution of {y:mentions} given/under [do] {x:mentions}",
    "how [much] {x:mentions} affect/affects/influence/influences {y:mentions}",
)
def the_effect(x: Names, y: Names, measure: Details | None = None) -> Details:
    return effect_of(x, y) + (measure or [])


@grammar.rule("the_effect", "<p> '(' {y:mentions} '|' do '(' {x:mentions} ')' , {given:mentions} ')'")
def conditional_effect(x: Names, y: Names, given: Names) -> Details:
    return effect_of(x, y) + fixed("stratum", given)


grammar.same("the_effect", "(the/that/this/its/their/a/an) {measure_noun}", cost=1)


@grammar.rule("the_effect", "its {measure:measure_noun} on {y:mentions}")
def its_effect(measure: Details, y: Names) -> Details:
    return fixed("y", y) + measure


grammar.phrase(
    "relation_noun", "[causal] relationship/relation/association/link/correlation/path/pathway/route/chain"
)
grammar.same("ends", "{the_effect}", cost=-1)


@grammar.rule(
    "ends",
    "[the] [<relation_noun> [of/from]] {x:mentions} (on/to | '->') {y:mentions}",
    "[the | <article> ordered] [pair [of variables]] '(' {x:mention_alone} , {y:mention_alone} ')'",
    "[the] treatment/treatments/exposure/exposures [= | :] {x:mentions} [,] [and/on] [the]"
    " outcome/outcomes [= | :] {y:mentions}",
    "{x:mentions} as [the/my/our] [joint] treatment/treatments/exposure/exposures [,] and {y:mentions} as"
    " [the/my/our] outcome/outcomes",
    "[the [ordered] pair | the <relation_noun> of] {x:mention_alone} and/with/, {y:mention_alone}",
    "the {x:mention_alone} -/and {y:mention_alone} <relation_noun>",
    "'{' {x:mentions} '}' and '{' {y:mentions} '}'",
)
def ends(x: Names, y: Names) -> Details:
    return effect_of(x, y)


@grammar.rule("mention_alone", "{mention}")
def mention_alone(mention: str) -> Names:
    return (mention,)


grammar.phrase(
    "to_estimate",
    "estimate/identify/get/obtain/recover/find/measure/compute/calculate/study/isolate/assess/learn/understand/know",
    "give/gives/yield/yields/provide/provides/produce/produces/deliver/delivers [me/us]",
    "identifies/recovers/isolates",
    "correctly/consistently/properly/validly <to_estimate>",
)
grammar.phrase(
    "estimating", "estimating/identifying/getting/studying/measuring/computing/assessing/finding/recovering"
)
grammar.phrase(
    "an_estimate",
    "[<article>] [unbiased/valid/correct/consistent/unconfounded/causal/right/good]*"
    " estimate/estimates/estimator",
)
grammar.same(
    "estimand",
    "[<an_estimate> of/for] {the_effect} [correctly/consistently/right | without bias]",
)
grammar.phrase("estimand", "<an_estimate>", means=[])
grammar.same(
    "detail",
    "(for/of/in/from/regarding/concerning/with/on/to | relative to | with respect/regard to"
    " | w.r.t./wrt) {ends}",
    "([in order] to <to_estimate> | (for/when/in/while | when/if <we> am/are) <estimating>) {estimand}",
    "(when/if/so [that] <we> [can] [want to] <to_estimate> | for [the] estimation/identification of)"
    " {estimand}",
    "when/if <we> want/need/seek {estimand}",
    "for {estimand} [to be identified/unbiased]",
)


class EitherEnd(Names):
    """The first of two variables after "between", which does not say that it is the cause."""


@grammar.rule("ends", "the <relation_noun> between {x:mention_alone} and/with/, {y:mention_alone}")
def relation_between(x: Names, y: Names) -> Details:
    return between(effect_of(x, y))


@grammar.rule("detail", "between {ends}")
def between(ends: Details) -> Details:
    return [Detail("x", EitherEnd(cast(Names, end.value))) if end.aspect == "x" else end for end in ends]


def directed_pair(setting: Setting) -> tuple[str, str]:
    """The cause and the effect, for a question in which their order matters."""
    x, y = setting.pair()
    unordered = isinstance(setting.peek("x"), EitherEnd)
    return (
        (y, x)
        if unordered and setting.choices.suspect('"between" may be meant in either direction')
        else (x, y)
    )


# What is conditioned on.

grammar.phrase(
    "adjust_for",
    "[only/just/also] (adjust/control/account/correct [only/just] for"
    " | condition/stratify/match [only/just] on/by)",
)
grammar.phrase(
    "adjusting_for",
    "[only/just/simply] (adjusting/controlling/accounting/correcting [only/just] for"
    " | conditioning/stratifying/matching [only/just] on/by)",
    "[an] adjustment for",
)
grammar.phrase(
    "held_fixed",
    "known/observed/given/fixed/controlled | held/kept fixed/constant | controlled/adjusted/accounted for"
    " | conditioned on",
)
grammar.phrase("when", "if/when/once/after/provided/assuming | given that | even if/when/after")
grammar.same(
    "conditioning",
    "(given | conditional/conditioned/conditionally on/upon | adjusted/controlled for | knowing/observing)"
    " [:] {variables}",
    "[after/when/by/once/upon/on/while | even after] <adjusting_for> {variables}",
    "(after/when/upon observing/fixing/knowing | given [knowledge of | the value/values of]) {variables}",
    "[when/while/after] holding/keeping {variables} fixed/constant",
    "<when> (<we> | one) (<adjust_for> | conditions on | adjusts/controls for"
    " | [already] know/observe/fix/learn)"
    " [the value/values of] {variables}",
    "<when> <we> (have (adjusted/controlled for | conditioned on | observed) | am/are <adjusting_for>)"
    " {variables}",
    "<when> <we> hold/keep {variables} fixed/constant",
    "(<when> {variables} (<be> | <have> been) | with {variables}) <held_fixed>",
    "(<when> <we> include/add/use | after/by including/adding) {variables}"
    " (as [a] covariate/covariates/control/controls | in/to the regression/model)",
    "(among/for/in/between <topic_words> (of/with | who have) | at/for) the same {variables}",
    "at/for (a/any fixed/given | each/every) [value/level of] {variables}",
    "within [each] level/levels/stratum/strata of {variables}",
    "with/using {variables} as [a/the] [only] (covariate/covariates/control/controls | <set_noun>)",
)
grammar.phrase(
    "conditioning",
    "marginally/unconditionally/unadjusted | a priori | with nothing <held_fixed>"
    " | given no [other] information/evidence",
    "(without | with no) [any] (conditioning/adjustment/adjusting/controlling/covariates/controls"
    " | <adjusting_for> anything [else]) [at all]",
    "<when> <we> <do> not (<adjust_for> | observe) anything [at all | else]",
    means=(),
)


class Given(Names):
    """Variables after a plain "given", which in a question on a probability are events."""


@grammar.rule("conditioning", "given {mentions}", cost=-1)
def plainly_given(mentions: Names) -> Names:
    return Given(mentions)


@grammar.rule("detail", "{conditioning}")
def conditioning(conditioning: Names) -> Details:
    return fixed("given", conditioning)


@grammar.rule("detail", "(by/with/using/through/via | by/when using) {variables}", cost=4)
def by_means_of(variables: Names) -> Details:
    return fixed("by", variables)


@grammar.rule("detail", "on/in/along {the_path}")
def on_the_path(the_path: Path) -> Details:
    return fixed("path", the_path)


@grammar.rule(
    "detail",
    "(other than | except | not | apart from) through/via {mentions}",
    "(without going/passing | that does not go/pass) through {mentions}",
    "(avoiding/bypassing | that avoids/bypasses) {mentions}",
)
def other_than_through(mentions: Names) -> Details:
    return fixed("avoiding", mentions)


@grammar.rule(
    "detail", "only/solely/entirely/exclusively through/via {mentions}", "through/via {mentions} only/alone"
)
def only_through(mentions: Names) -> Details:
    return fixed("only_through", mentions)


@grammar.rule("detail", "(without <adjusting_for> | <when> <we> <do> not <adjust_for>) {mentions}")
def not_conditioning(mentions: Names) -> Details:
    return fixed("not_given", mentions)


grammar.table(
    "route",
    {
        "direct": "directly",
        "any": "(either/whether/even) directly or (indirectly | not)"
        " | [either] directly or (indirectly | otherwise | not"
        " | through/via (other/intermediate <thing> | something else))"
        " | [whether] direct or indirect/not | even/perhaps/possibly indirectly | at all | in any way"
        " | ultimately/eventually/causally/somehow"
        " | (through/via/by/along) any/some [directed/causal] path/route/pathway/chain | in the end",
        "indirect": "indirectly | (through/via) (something else | other/another/intermediate <thing>)",
        "only_indirect": "only indirectly | indirectly only | [indirectly] [,] but not directly",
    },
)


@grammar.rule("detail", "{route}", "'(' {route} ')'")
def route(route: str) -> Details:
    return fixed("route", route)


grammar.table(
    "criterion",
    {
        "backdoor": "[the] [pearl 's] (back-door | back door) [adjustment]"
        " criterion/criteria/condition/conditions/test/rule | pearl 's criterion",
        "adjustment": "[the] [complete/generalized/generalised] adjustment criterion",
        "front_door": "[the] [pearl 's] (front-door | front door) [adjustment]"
        " criterion/criteria/condition/conditions/test",
        "instrument": "[the] [graphical] (instrument/iv | instrumental variable)"
        " criterion/criteria/conditions/assumptions",
    },
)


@grammar.rule(
    "detail", "[strictly] (by/under/using/per/with/via | according to | in the sense of) {criterion}"
)
def under_criterion(criterion: str) -> Details:
    return fixed("criterion", criterion)


grammar.phrase(
    "detail",
    "(<in_the_graph> | here/then/now/still/really/actually"
    " | in this/that case/setting/setup/situation/scenario/world)",
    "(of/for/from/given/under/on | based on | according to) (the/this/that/these/my/our)"
    " [above/given/following/stated]"
    " (<graph_noun> | information/premises/assumptions/relationships/facts/statements/edges/numbers/data)"
    " [above/below]",
    "(given | based on | from) (this/that | the above) | if so | or not | yes or no",
    "(from/using/with/given) [the/purely/only] (observational/observed/measured/available)"
    " (data/variables/distribution/probabilities) [alone/only]",
    "(by/using/via/with/under) [the] [rules of] (do-calculus/d-separation | do calculus"
    " | [the] id algorithm)",
    "nonparametrically/non-parametrically/graphically"
    " | without [any/making] [further/extra/parametric/additional]* assumptions",
    "in terms of [the] [only] observed/observational/observable"
    " (probabilities/quantities/variables/distribution/data) [only]",
    "ignoring/regardless [of] [edge/arrow] direction | in total | altogether | in/among these/the <thing>",
    "(that <we> can | to) (use | adjust/control for) | [that/which] (works | would work)",
    "assuming faithfulness | overall | on average | in general | (in/across) the [whole] population"
    " | [,] if any",
    means=[],
)
grammar.phrase("detail", "among/on/for the treated", means=fixed("measure", "ett"))
grammar.phrase("detail", "(assuming/under/given) monotonicity", means=fixed("monotonic", True))


@grammar.rule(
    "detail",
    "for/under [the/a] [joint] intervention on {names:mentions}",
    "(for/with/when [the] treatment/treatments/exposure [is/are]) {names:mentions}",
    cost=1,
)
def treatment_is(names: Names) -> Details:
    return fixed("x", names)


@grammar.rule("detail", "for/with/on [the] outcome {names:mentions}", cost=1)
def outcome_is(names: Names) -> Details:
    return fixed("y", names)


grammar.same("detail", "'(' {details} ')'", "'(' {ends} ')'")
grammar.same("detail", "when/if/where {parts_played}", "taking/treating/using {ends}")
grammar.rule(
    "parts_played",
    "(intervening | <we> intervene) on {x:mentions} [,] (with | and [the]) outcome [is] {y:mentions}",
)(ends)
grammar.rule(
    "parts_played",
    "{x:mentions} <be> the treatment/treatments/exposure/exposures and {y:mentions} [<be>] the outcome",
)(ends)


@grammar.rule("details", "{parts:detail} ([,] [and] {parts:detail})*")
def details(parts: list[Details]) -> Details:
    return [detail for part in parts for detail in part]


# The same, in a sentence of their own.

grammar.same(
    "evidence",
    "(<we> (want/need/wish/aim/plan/hope to | would like to | am/are trying to)"
    " | (our/my/the) goal/aim is to) <to_estimate> {estimand}",
    "(consider/take | <we> (study/examine/investigate/estimate"
    " | am/are (studying/examining/investigating | looking at) | am/are interested in | care about"
    " | want/need | am/are <estimating>))"
    " {the_effect}",
    "the (effect/quantity of interest | target [effect] | estimand) (is | :) {ends}",
    "use/apply {detail:used_criterion}",
)
grammar.rule("used_criterion", "{criterion}")(under_criterion)
grammar.rule("evidence", "(consider/take/on | look at) {the_path}")(on_the_path)


@grammar.rule(
    "evidence",
    "[<we> [will | plan/want/intend/propose/decide to | would like to]] <adjust_for> {variables}"
    " [[,] {details}]",
    "<we> (am/are <adjusting_for> | [have] (adjusted/controlled for | conditioned on)) {variables}"
    " [[,] {details}]",
    "[the/my/our] ([proposed/candidate] adjustment/conditioning | proposed/candidate) set (is | : | =)"
    " {variables}",
    "(covariates/controls | adjusting for | adjust for | given | conditioning on) : {variables}",
    "(given | conditional/conditioning on) {variables}",
    "{variables} <be> (held fixed/constant | controlled/adjusted for | conditioned on)",
)
def we_condition(variables: Names, details: Details | None = None) -> Details:
    return fixed("given", variables) + (details or [])


@grammar.rule(
    "regression",
    "(<we> (regress/regressed | am/are regressing | plan/want to regress) | regressing) {y:mentions} on"
    " {x:mention_alone}"
    " [,] ((and <adjust_for> | <adjusting_for> | and) {given:variables} | alone/only)",
)
def regression(x: Names, y: Names, given: Names = ()) -> Details:
    return effect_of(x, y) + fixed("given", given)


grammar.same("evidence", "{regression}")
grammar.same("detail", "if/when {regression}")
grammar.phrase("evidence", "[assume] monotonicity [holds | is assumed]", means=fixed("monotonic", True))
grammar.table(
    "want",
    {
        "minimal": "minimal",
        "smallest": "smallest/minimum/minimum-size/minimum-cardinality",
        "maximal": "maximal",
        "optimal": "[asymptotically] optimal | most efficient",
        "shortest": "shortest",
        "longest": "longest",
    },
)


@grammar.rule("evidence", "give/name/find/provide/state a/one/the {want} set/one [only]")
def wanted(want: str) -> Details:
    return fixed("want", want)


def pair_of(names: Names) -> Details:
    x, y = two(names)
    return effect_of((x,), (y,))
