"""What would have happened, and the mechanisms that decide it.

"A and B cause C" is read as C's whole equation only in a text that asks what would have happened.
The reader tells that by the `what_if` category, and then reads such sentences as `mechanisms`.
"""

from collections.abc import Callable, Iterable
from typing import Any

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import Scanned, Shape
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.constructions.names import may_start_name, names_scanner
from causal_verifiers.language.question.constructions.questions import asking
from causal_verifiers.language.question.sentence import NUMBER, Context, grammar, is_symbol
from causal_verifiers.language.question.setting import Setting, effect_of
from causal_verifiers.language.question.statements import (
    Ask,
    Either,
    Mechanism,
    Statements,
    joined,
)
from causal_verifiers.language.question.values.phrases import (
    Event,
    Events,
    Phrase,
    assignment,
    contrast,
    together,
)
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.composite import AllOf, AnyOf
from causal_verifiers.queries.quantities import CounterfactualChance, ProbabilityOfCausation, World, WouldHold

Holds = Callable[[Event, Events], Query]  # whether an event holds under these changes


def _switches(sentence: Scanned, start: int) -> Iterable[tuple[int, int]]:
    """In "A = 1" the 1 is a value, though elsewhere a number can name a variable."""
    return () if sentence.words[start] in (NUMBER, "true", "false") else names_scanner(0)(sentence, start)


@grammar.scanned("switch", _switches, may_start_name)
def switch(context: Context, start: int, end: int) -> Event:
    """A variable that a mechanism introduces."""
    return context.phrases.event(context.variables.require(context.sentence, start, end), "")


grammar.same("named_event", "[<article>] {switch}", "[<article>] {switch} is true/on/present")
grammar.same(
    "named_event",
    "[<article>] {switch} occurs/happens/holds/occur/happen",
    "there is/are [<article>] {switch}",
    cost=-1,
)


@grammar.rule(
    "named_event",
    "not/no {switch}",
    "[<article>] {switch} (is false/off/absent | does not occur/happen/hold)",
)
def switched_off(switch: Event) -> Event:
    return switch.negated()


def _add_mechanisms(prefix: str, event: str) -> None:
    """The same sentences, over new names (`named_`) or over phrases for variables already in a graph."""

    @grammar.rule(
        f"{prefix}conjunction",
        f"[both] {{parts:{event}}} ([(, {{parts:{event}}})+ [,]] and {{parts:{event}}})*",
    )
    @grammar.rule(f"{prefix}conjunction", f"{{parts:{event}}} (, [and] {{parts:{event}}})+", cost=3)
    def conjunction(parts: list[Event]) -> Events:
        return together(*parts)

    @grammar.rule(
        f"{prefix}condition", f"[either] {{parts:{prefix}conjunction}} (or {{parts:{prefix}conjunction}})*"
    )
    def condition(parts: list[Events]) -> tuple[Events, ...]:
        return tuple(parts)

    grammar.rule(
        f"{prefix}mechanism",
        f"{{causes:{prefix}condition}} [together/jointly] cause/causes {{effects:{prefix}conjunction}}",
    )(mechanism)
    if prefix:
        grammar.rule(
            f"{prefix}mechanism",
            "{effects:named_conjunction} when/whenever/if {causes:named_condition}",
            cost=2,
        )(mechanism)
    grammar.rule(
        f"{prefix}mechanisms",
        f"<lead_in>* [let] {{parts:{prefix}mechanism}} (, [and] [we know that] {{parts:{prefix}mechanism}})*",
    )(joined)
    grammar.rule(
        f"{prefix}mechanisms",
        f"<lead_in>* {{parts:{prefix}mechanism}} ((, [and] | and) {{parts:{prefix}mechanism}})+",
        cost=2,
    )(joined)


def mechanism(causes: tuple[Events, ...], effects: Events) -> Statements:
    inputs = dict.fromkeys(event for events in causes for event in events)
    for effect in effects:
        together(effect, *inputs)
    as_written: Statements = [Mechanism(causes, effect) for effect in effects]
    if not effects[0].flipped or all(effect.flipped for effect in effects):
        return as_written
    all_negated: Statements = [Mechanism(causes, Event(effect.phrase, flipped=True)) for effect in effects]
    return [Either((as_written, all_negated), 'it is not clear how far "not" reaches')]


_add_mechanisms("named_", "named_event")
_add_mechanisms("", "event")
grammar.rule("named_mechanism", "{effects:named_conjunction} is/are caused by {causes:named_condition}")(
    mechanism
)


@grammar.rule(
    "named_conjunction",
    "{first:switch} and {second:switch} (both happen/occur/hold | are [both] true/present/on)",
    cost=-3,
)
def both_hold(first: Event, second: Event) -> Events:
    return first, second


def _unless_logical(shape: Shape, start: int, end: int) -> int:
    """Sets equations apart from "X = smoking", which abbreviates a name, and "Y = 1"."""
    words = shape.words[start:end]
    logical = "=" not in words or not {"and", "or", "not"}.isdisjoint(words) or is_symbol(words[-1])
    return 2 if logical else 40


@grammar.rule(
    "clause",
    "{effect:named_event} (= | (if and only if | iff | exactly when)) {causes:named_condition}",
    cost=_unless_logical,
)
@grammar.rule(
    "named_mechanism",
    "{effect:named_event} (= | if and only if | iff | exactly when) {causes:named_condition}",
)
def equation(effect: Event, causes: tuple[Events, ...]) -> Statements:
    return [Mechanism(causes, effect, defines=True)]


@grammar.rule(
    "named_mechanism", "{effect:named_event} = {first:named_event} xor {second:named_event}", cost=-1
)
@grammar.rule("clause", "{effect:named_event} = {first:named_event} xor {second:named_event}")
def exclusive_or(effect: Event, first: Event, second: Event) -> Statements:
    return equation(effect, ((first, second.negated()), (first.negated(), second)))


@grammar.rule(
    "observation",
    "(<we> [have] observed/saw | in fact [,] | in reality [,] | it was observed) [that] {events}",
    "<we> observe/see/know [that] {events}",
)
def observed(events: Events) -> Details:
    return fixed("observed", events)


grammar.same("evidence", "{observation}", cost=6)
grammar.same("what_if_context", "<lead_in>* {observation}", "{supposition}")
grammar.rule(
    "what_if_context",
    "[(actual/observed [values] | facts/observations/evidence) : | currently/actually/today [,]] [both]"
    " {events:exact_events}"
    " [both] [occurred/happened]",
    cost=3,
)(observed)


@grammar.rule("change", "{event} [[,] (instead of | rather than) {actual:event}]")
def change(event: Event, actual: Event | None = None) -> Event:
    """What follows "instead of" only names the other value. It is not an observation."""
    if actual:
        contrast(event, actual)
    return event


@grammar.rule("change", "{variable:bare_variable} <copula> {value} (instead of | rather than) {actual:value}")
def change_of_value(variable: Phrase, value: str, actual: str = "") -> Event:
    return change(variable.with_value(value), variable.with_value(actual) if actual else None)


@grammar.rule("changes", "{parts:change} ([,] and {parts:change})*")
def changes(parts: list[Event]) -> Events:
    return together(*parts)


@grammar.rule("changes", "[there <copula>] neither {first:bare_variable} nor {second:bare_variable}")
def neither(first: Phrase, second: Phrase) -> Events:
    return Event(first, flipped=True), Event(second, flipped=True)


@grammar.rule("changes", "both {first:bare_variable} and {second:bare_variable} <copula> {value}")
def both_have_value(first: Phrase, second: Phrase, value: str) -> Events:
    return first.with_value(value), second.with_value(value)


@grammar.rule(
    "changes",
    "<we> [had] set/force/forced {variables:bare_variable} to {values:value}"
    " (and {variables:bare_variable} to {values:value})*",
    cost=-3,
)
def forced(variables: list[Phrase], values: list[str]) -> Events:
    return tuple(map(Phrase.with_value, variables, values))


@grammar.rule(
    "supposition",
    "assume/suppose [that] {first:changes}"
    " [[,] and [, based on this assumption ,] [based on this assumption ,] [then/further] assume/suppose"
    " [that] {second:changes}]",
)
def supposition(first: Events, second: Events = ()) -> Details:
    return fixed("do", together(*first, *second))


@grammar.rule(
    "would_hold",
    "would {outcome:event} [still] [occur/happen/hold | have occurred/happened] [,] if/had {do:changes}",
    "would {outcome:event} [still] (occur/happen/hold | have occurred/happened)",
    "would {outcome:exact_event} [still] (occur/happen | have occurred/happened) (even with | even if)"
    " {do:changes}",
    "would there [still] (be | have been) {outcome:event} [,] if/had {do:changes}",
    "if/had {do:changes} , would there [still] (be | have been) {outcome:event}",
    "if/had {do:changes} , would {outcome:event} [still] [occur/happen/hold | have occurred/happened]",
)
def would_hold(outcome: Event, do: Events = ()) -> Statements:
    def build(setting: Setting) -> Query:
        supposed, observed = setting.take("do", ()), setting.take("observed", ())
        if do and supposed and setting.choices.suspect("what is supposed may be what actually happened"):
            supposed, observed = (), observed + supposed
        return WouldHold(assignment((outcome,)), assignment(do + supposed), assignment(observed))

    together(outcome, *do)
    return [asking(build)]


@grammar.rule(
    "would_hold",
    "would {outcome:event} [still] (occur/happen | have occurred/happened) [even] without"
    " {cause:exact_event}",
    "without {cause:exact_event} , would {outcome:event} [still] (occur/happen | have occurred/happened)",
    "would there [still] (be | have been) {outcome:exact_event} without {cause:exact_event}",
    "without {cause:exact_event} , would there [still] (be | have been) {outcome:exact_event}",
)
def would_hold_without(outcome: Event, cause: Event) -> Statements:
    return would_hold(outcome, (cause.negated(),))


@grammar.rule(
    "would_hold",
    "would {variable:bare_variable} [still] (be | have been) {value}"
    " [if/had {do:changes} | under {do:intervention}]",
)
@grammar.rule(
    "would_hold", "if/had {do:changes} , would {variable:bare_variable} [still] (be | have been) {value}"
)
def would_have_value(variable: Phrase, value: str, do: Events = ()) -> Statements:
    return would_hold(variable.with_value(value), do)


@grammar.rule(
    "would_hold",
    "without {cause:bare_variable} , would {variable:bare_variable} [still] (be | have been) {value}",
    "would {variable:bare_variable} [still] (be | have been) {value} [even] without {cause:bare_variable}",
    cost=-2,
)
def would_have_value_without(variable: Phrase, value: str, cause: Phrase) -> Statements:
    return would_have_value(variable, value, (Event(cause, flipped=True),))


@grammar.rule("would_hold", "would {change:set_value} make {variable:bare_variable} {value:truth}", cost=-5)
def would_make(change: Event, variable: Phrase, value: str) -> Statements:
    return would_have_value(variable, value, (change,))


grammar.table("truth", {"1": "true", "0": "false"})
grammar.same("truth", "[=] {label}")


@grammar.rule("what_happened", "[under {do:intervention} ,] is {variable:bare_variable} {value:truth}")
def is_true(variable: Phrase, value: str, do: Events = ()) -> Statements:
    return _in_fact_and_otherwise(lambda holds: holds(variable.with_value(value), do))


def _in_fact_and_otherwise(cases: Callable[[Holds], Query]) -> Statements:
    """A question that compares what happened with what would have."""

    def build(setting: Setting) -> Query:
        observed = assignment(setting.take("observed", ()))
        setting.choices.unless_solved = "State the equations, and what was observed."
        return cases(lambda event, do: WouldHold(assignment((event,)), assignment(do), observed))

    return [asking(build)]


@grammar.rule(
    "would_hold",
    "would {variable:bare_variable} (change | be different | have changed | have been different) if/had"
    " {do:changes}",
    "if/had {do:changes} , would {variable:bare_variable} (change | be different | have changed"
    " | have been different)",
    cost=-5,
)
def would_differ(variable: Phrase, do: Events) -> Statements:
    on, off = Event(variable), Event(variable, flipped=True)
    return _in_fact_and_otherwise(
        lambda holds: AnyOf(tuple(AllOf((holds(was, ()), holds(was.negated(), do))) for was in (on, off)))
    )


@grammar.rule(
    "what_happened",
    "was/were {cause:bare_variable} necessary for {outcome:bare_variable}",
    "is/was {cause:bare_variable} a/the but-for cause of {outcome:bare_variable}",
)
def but_for(cause: Phrase, outcome: Phrase) -> Statements:
    x, y = Event(cause), Event(outcome)
    return _in_fact_and_otherwise(
        lambda holds: AllOf((holds(x, ()), holds(y, ()), holds(y.negated(), (x.negated(),))))
    )


@grammar.rule(
    "what_happened", "was/were there {variable:bare_variable}", "did {variable:bare_variable} occur/happen"
)
def happened(variable: Phrase) -> Statements:
    return _in_fact_and_otherwise(lambda holds: holds(Event(variable), ()))


grammar.same("what_if", "<question_lead_in>* {what_happened} [?] <tail>*")


@grammar.rule(
    "what_if",
    "<question_lead_in>* [({facts:observation} | {facts:supposition}) [,]] {would_hold} [?] <tail>*",
)
def what_if(would_hold: Statements, facts: Statements | None = None) -> Statements:
    return (facts or []) + would_hold


# With probabilities.


@grammar.rule("would_be", "{bare_variable} would (be | have been) {value}")
def would_be(bare_variable: Phrase, value: str) -> Event:
    return bare_variable.with_value(value)


@grammar.rule("would_be", "{bare_variable} would [still] (occur/happen | have occurred/happened)")
def would_occur(bare_variable: Phrase) -> Event:
    return Event(bare_variable)


@grammar.rule("would_be", "{bare_variable} would not (occur/happen | have occurred/happened)")
def would_not_occur(bare_variable: Phrase) -> Event:
    return Event(bare_variable, flipped=True)


@grammar.rule("quantity", "the <chance_noun> of/that {outcome:would_be} if/had {do:changes}", cost=-2)
def counterfactual_chance(outcome: Event, do: Events) -> Ask:
    def build(setting: Setting) -> Query:
        observed: Events = setting.take("subgroup", ()) + setting.take("observed", ())
        if setting.has("bound") or setting.has("measure"):
            return _causation(outcome, do, observed, setting)
        return CounterfactualChance((World(assignment((outcome,)), assignment(do)),), assignment(observed))

    together(outcome, *do)
    return asking(build)


def _causation(outcome: Event, do: Events, observed: Events, setting: Setting) -> Query:
    """With both facts reversed, this is a probability of necessity, or of sufficiency for the opposites."""
    if len(do) != 1 or assignment(observed) != assignment((do[0].negated(), outcome.negated())):
        raise Unreadable("Bounds are given only where the cause and the outcome were both otherwise.")
    x, y = do[0].variable, outcome.variable
    setting.add(effect_of((x,), (y,)))
    setting.effect()
    measure: Any = setting.take("measure", "necessity")
    if measure not in ("necessity", "sufficiency"):
        raise Unreadable("The question is not about the quantity that the text names.")
    values = (do[0].value, outcome.value) if measure == "sufficiency" else (do[0].other, outcome.other)
    return ProbabilityOfCausation(
        x, y, measure, *values, setting.take("bound"), setting.take("monotonic", False)
    )
