"""Turns a text's probabilities and mechanisms, which are about phrases, into premises about variables."""

from dataclasses import replace
from itertools import combinations

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question.choices import Choices
from causal_verifiers.language.question.statements import Mechanism, StatedChance
from causal_verifiers.language.question.values.phrases import Phrases, assignment, together
from causal_verifiers.premises import Equation, Probability

_MOST_ROWS_COMPARED = 64
_MOST_CAUSES_COMBINED = 64


def completed(chance: StatedChance, earlier: list[StatedChance]) -> StatedChance:
    """In "Without it, it is 15%", the event is that of the probability before."""
    if chance.event:
        return chance
    if not earlier:
        raise Unreadable('It is not clear what "it" is the probability of.')
    together(*earlier[-1].event, *chance.given)
    return replace(chance, event=earlier[-1].event)


def note_clues(phrases: Phrases, chances: list[StatedChance], mechanisms: list[Mechanism]) -> None:
    """Notes what these statements show about loose phrases, before they are bound."""
    for chance in chances:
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


def probabilities_of(chances: list[StatedChance]) -> tuple[Probability, ...]:
    return tuple(
        Probability(assignment(chance.event), chance.value, assignment(chance.given), assignment(chance.do))
        for chance in chances
    )


def equations_of(mechanisms: list[Mechanism], choices: Choices) -> tuple[Equation, ...]:
    """One equation a variable. Causes given in separate sentences are each enough, unless all are needed."""
    equations: dict[str, Equation] = {}
    for mechanism in mechanisms:
        variable, value = mechanism.effect.variable, mechanism.effect.value
        when = tuple(map(assignment, mechanism.causes))
        earlier = equations.get(variable)
        if earlier and earlier.value != value:
            raise Unreadable(f"The text gives both a cause of {variable} and a cause of its absence.")
        if earlier and earlier.when != when:
            if choices.suspect(f"it is not clear whether {variable} needs all of its causes"):
                when = tuple(a | b for a in earlier.when for b in when)[:_MOST_CAUSES_COMBINED]
            else:
                when = earlier.when + when
        equations[variable] = Equation(variable, when, value)
    return tuple(equations.values())
