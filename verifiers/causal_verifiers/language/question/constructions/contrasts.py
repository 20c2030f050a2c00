"""Risk differences and ratios, and other comparisons that may be causal or merely observed.

Each is read both ways. Where nothing confounds they agree, and elsewhere the question has to say which.
"""

from fractions import Fraction
from typing import Any

from causal_verifiers.language.question.constructions.details import Details
from causal_verifiers.language.question.constructions.effects import size_of
from causal_verifiers.language.question.constructions.questions import all_of, asking
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.language.question.values.phrases import Event, assignment, together
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.composite import AnyOf, Not
from causal_verifiers.queries.quantities import Chance, Compare, Difference, Ratio
from causal_verifiers.queries.structure import Causes


def _contrast(measure: str, x: Event, y: Event, causal: bool | None, setting: Setting) -> Query:
    """The chance of `y` with `x`, against that without it."""
    if causal is None:
        reason = 'it is not clear whether the comparison is causal; say "causal" or "observed"'
        causal = setting.choices.pick((False, True), reason, "peer")
    setting.choices.unless_solved = "A comparison is worked out only from exact probabilities."

    def chance(outcome: Event, arm: Event) -> Query:
        event, condition = assignment((outcome,)), assignment((arm,))
        return Chance(event, do=condition) if causal else Chance(event, condition)

    treated, untreated = (
        Ratio(chance(y, arm), chance(y.negated(), arm)) if measure == "odds" else chance(y, arm)
        for arm in (x, x.negated())
    )
    return Difference(treated, untreated) if measure == "difference" else Ratio(treated, untreated)


grammar.table(
    "contrast_noun",
    {
        "difference": "[absolute] risk difference ['(' rd ')']",
        "ratio": "(risk ratio | relative risk) ['(' rr ')']",
        "odds": "odds ratio",
    },
)
grammar.table(
    "causal_or_not", {True: "causal", False: "observed/crude/unadjusted/associational/observational"}
)


@grammar.rule(
    "quantity",
    "the [{causal:causal_or_not}] {measure:contrast_noun}"
    " [(of/for {x:mention} on | between {x:mention} and) {y:mention}]",
    cost=1,
)
def contrast_of(measure: str, causal: bool | None = None, x: str = "", y: str = "") -> Ask:
    def build(setting: Setting) -> Query:
        treatment, outcome = map(setting.phrases.positive, (x, y) if x else setting.pair_or_the_obvious())
        return _contrast(measure, treatment, outcome, causal, setting)

    return asking(build)


grammar.table("multiply", {Fraction(2): "double", Fraction(3): "triple", Fraction(1, 2): "halve"})


@grammar.rule(
    "polar", "<auxiliary> {x:event} [{inclusive}] {factor:multiply} the <chance_noun> of {y:event}", cost=-20
)
def multiplies(x: Event, factor: Fraction, y: Event, inclusive: bool | None = None) -> Ask:
    def build(setting: Setting) -> Query:
        relation: Any = (">" if factor > 1 else "<") + "=" * (inclusive is not False)
        if inclusive is None and setting.choices.suspect("the factor may be meant exactly, or as a bound"):
            relation = "="
        return Compare(_contrast("ratio", x, y, True, setting), relation, float(factor))

    together(x, y)
    return asking(build)


@grammar.rule(
    "polar",
    "<be> {y:exact_event} {relation:more_or_less} likely/common/probable with/under {x:exact_event}",
    "is the <chance_noun> of {y:exact_event} {relation:direction} with/under {x:exact_event}",
    cost=-10,
)
def likelier_with(y: Event, relation: Any, x: Event) -> Ask:
    return asking(lambda setting: Compare(_contrast("difference", x, y, None, setting), relation))


@grammar.rule(
    "polar",
    "<be> {y:exact_event} {relation:more_or_less} likely/common/probable without {x:exact_event}",
    cost=-10,
)
def likelier_without(y: Event, relation: str, x: Event) -> Ask:
    return likelier_with(y, relation, x.negated())


@grammar.rule(
    "polar", "<auxiliary> {x:exact_event} change/alter the <chance_noun> of {y:exact_event}", cost=-5
)
def changes_the_chance(x: Event, y: Event) -> Ask:
    def build(setting: Setting) -> Query:
        if not setting.has_numbers:
            return Causes(x.variable, y.variable, setting.take("route", "any"))
        return Compare(_contrast("difference", x, y, True, setting), "!=")

    return asking(build)


@grammar.rule("polar", "is {left:the_effect} {relation} {right:the_effect}")
def effects_compared(left: Details, relation: Any, right: Details) -> Ask:
    def build(setting: Setting) -> Query:
        first, second = (setting.for_part(size_of(effect)) for effect in (left, right))
        compared = Compare(Difference(first, second), relation)
        positive = all_of([Compare(first, ">="), Compare(second, ">=")])
        doubt = setting.choices.pick((0, 1, 2), "a negative effect may be compared by its size", "doubt")
        return (compared, all_of([compared, positive]), AnyOf((compared, Not(positive))))[doubt]

    return asking(build)


grammar.table("times", {Fraction(2): "twice", Fraction(1, 2): "half"})
grammar.same("times", "{count} times")


@grammar.rule(
    "polar",
    "<be> {y:exact_event} {inclusive} {times} as likely/common with {x:exact_event} [as without [it]]",
    cost=-10,
)
def times_as_likely(y: Event, inclusive: bool, times: Fraction, x: Event) -> Ask:
    relation: Any = ">=" if inclusive else ">"
    return asking(lambda setting: Compare(_contrast("ratio", x, y, None, setting), relation, float(times)))


@grammar.rule(
    "polar",
    "<auxiliary> {x:exact_event} cut/reduce/lower the <chance_noun> of {y:exact_event} by {inclusive} half",
    cost=-20,
)
def more_than_halves(x: Event, y: Event, inclusive: bool) -> Ask:
    return multiplies(x, Fraction(1, 2), y, inclusive)
