"""Turns a text's probabilities and mechanisms, which are about phrases, into premises about variables."""

from dataclasses import replace
from itertools import chain, combinations
from math import prod

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.language.question.choices import Choices
from causal_verifiers.language.question.statements import Mechanism, StatedChance
from causal_verifiers.language.question.values.phrases import Phrases, assignment, together
from causal_verifiers.language.question.values.sides import TRUTH
from causal_verifiers.premises import BINARY, Equation, Probability

_MOST_ROWS_COMPARED = 64
_MOST_CAUSES_COMBINED = 64


def completed(chance: StatedChance, earlier: list[StatedChance]) -> StatedChance:
    """In "Without it, it is 15%", the event is that of the probability before."""
    if chance.otherwise:
        if not earlier or len(earlier[-1].given) != 1 or earlier[-1].do or earlier[-1].otherwise:
            raise Unreadable('It is not clear what "otherwise" refers to.')
        chance = replace(chance, given=(earlier[-1].given[0].negated(),))
    if chance.event:
        return chance
    if not earlier:
        raise Unreadable('It is not clear what "it" is the probability of.')
    together(*earlier[-1].event, *chance.given)
    return replace(chance, event=earlier[-1].event)


def note_clues(phrases: Phrases, chances: list[StatedChance], mechanisms: list[Mechanism]) -> None:
    """Notes what these statements show about loose phrases, before they are bound."""
    for chance in chances:
        phrases.has_chances = True
        if len(chance.event) == 1 and not chance.event[0].flipped:
            phrases.reported.add(chance.event[0].phrase)
        phrases.ordered += ((given.phrase, event.phrase) for given in chance.given for event in chance.event)
    for mechanism in mechanisms:
        effect = mechanism.effect.phrase
        phrases.direct += ((cause.phrase, effect) for causes in mechanism.causes for cause in causes)
    # Two rows of one table that differ in one phrase probably give the two values of one variable.
    for first, second in combinations(chances[:_MOST_ROWS_COMPARED], 2):
        if first.given and first.event == second.event:
            rows = first.given, second.given
        elif len(first.event) > 1 and not first.given and not second.given:
            rows = first.event, second.event
        else:
            continue
        differing = [(a, b) for a, b in zip(*rows, strict=False) if a != b]
        if len(differing) == 1 and len(rows[0]) == len(rows[1]):
            phrases.unlike += differing


def probabilities_of(chances: list[StatedChance], phrases: Phrases) -> tuple[Probability, ...]:
    stated = tuple(
        Probability(assignment(chance.event), chance.value, assignment(chance.given), assignment(chance.do))
        for chance in chances
    )
    counted = [
        (probability, chance.cases)
        for probability, chance in zip(stated, chances, strict=True)
        if chance.cases
    ]
    return stated + _group_sizes(counted, stated, phrases) if counted else stated


def _group_sizes(
    counted: list[tuple[Probability, int]], stated: tuple[Probability, ...], phrases: Phrases
) -> tuple[Probability, ...]:
    """Counts for every cell of a table also say how common each cell is, unless the text says so itself."""
    variables = counted[0][0].given.keys()
    cells = {frozenset(probability.given.items()): cases for probability, cases in counted}
    whole_table = (
        len(cells) == len(counted) == prod(len(phrases.values.get(name, BINARY)) for name in variables)
    )
    one_table = all(
        probability.given.keys() == variables and not probability.do for probability, _ in counted
    )
    if (
        len(variables) < 2
        or not whole_table
        or not one_table
        or any(variables & p.event.keys() for p in stated)
    ):
        return ()
    phrases.notes.append("The groups that were counted make up the whole population.")
    total = sum(cells.values())
    return tuple(Probability(probability.given, cases / total) for probability, cases in counted)


def check_none_is_left_to_chance(mechanisms: list[Mechanism], chances: list[StatedChance]) -> None:
    """A cause is not the whole equation of an effect that is given a probability, in whatever notation."""
    decided = {mechanism.effect.variable for mechanism in mechanisms if not mechanism.defines}
    for chance in chances:
        for event in chance.event:
            if event.variable in decided:
                raise Unreadable(
                    f"{event.variable} is left to chance. Ask for the probability that it would occur."
                )


def equations_of(mechanisms: list[Mechanism], choices: Choices) -> tuple[Equation, ...]:
    """One equation a variable. Causes given in separate sentences are each enough, unless all are needed."""
    equations: dict[str, Equation] = {}
    defined = {mechanism.effect.variable for mechanism in mechanisms if mechanism.defines}
    for mechanism in mechanisms:
        _check_true_or_false(mechanism)
        if mechanism.effect.variable in defined and not mechanism.defines:
            continue
        variable, value = mechanism.effect.variable, mechanism.effect.value
        when = tuple(map(assignment, mechanism.causes))
        earlier = equations.get(variable)
        if earlier and earlier.value != value:
            raise Unreadable(f"The text gives both a cause of {variable} and a cause of its absence.")
        if earlier and earlier.when != when:
            if mechanism.defines:
                raise Invalid(f"The text gives two equations for {variable}.")
            if choices.suspect(f"it is not clear whether {variable} needs all of its causes"):
                when = tuple(a | b for a in earlier.when for b in when)[:_MOST_CAUSES_COMBINED]
            else:
                when = earlier.when + when
        equations[variable] = Equation(variable, when, value)
    return tuple(equations.values())


def _check_true_or_false(mechanism: Mechanism) -> None:
    """Beside "pumping causes flow", it is not known whether "pumping is broken" means that it is on."""
    for phrase, _ in chain([mechanism.effect], *mechanism.causes):
        values = phrase.phrases.values.get(phrase.variable, ())
        others = [value for value in values if value.lower() not in TRUTH]
        word = min(others, key=len, default="")
        if not phrase.words and others and (f"not {word}" in values or len(others) < len(values)):
            raise Unreadable(f'It is not clear whether "{word}" makes {phrase.variable} true or false.')
