"""Ties each number of a text to an event. The model never writes a number: it is copied from the text."""

from __future__ import annotations

import re
from collections.abc import Sequence

from causal_agent.models.concurrency import concurrently
from causal_agent.reading.asking import Asker, list_of, one_of
from causal_agent.reading.statements import Choice, Span, Statement
from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question.refusals import quoting

MOST_NUMBERS = 16
NUMBER = re.compile(
    r"(?<![\w.])(?:\d{1,9} (?:out )?of \d{1,9}|\d{1,3}(?:\.\d{1,9})? ?(?:%|percent)|0\.\d{1,9})"
)


def read_numbers(
    text: str, sentences: Sequence[Span], variables: Sequence[str], asker: Asker
) -> list[Choice[tuple[Statement, ...]]]:
    """Each number is asked about twice, with the variables in opposite orders."""
    numbers = [(span, number) for span in sentences for number in NUMBER.findall(span.text)]
    if len(numbers) > MOST_NUMBERS:
        raise Unreadable(f"A model reads at most {MOST_NUMBERS} numbers.")
    events = {f"not {name}": (name, 0) for name in variables} | {name: (name, 1) for name in variables}

    def read(span: Span, number: str, order: Sequence[str]) -> Statement:
        asked = f"Variables: {', '.join(order)}\n{text[: span.end]}\nNumber: {number}"
        reply = asker.ask("number", asked, of=one_of([*events]), among=list_of(one_of([*events]), 3))
        parts = [events[reply["of"]], *sorted({events[it] for it in reply["among"]})]
        event, *given = (f"{{{index}}}={value}" for index, (_, value) in enumerate(parts))
        value = re.sub(" (?:out )?of ", "/", number).replace("percent", "%")
        template = f"P({event}{' | ' * bool(given)}{', '.join(given)}) = {value}."
        return Statement(template, tuple(name for name, _ in parts), span)

    def read_twice(found: tuple[Span, str]) -> Choice[tuple[Statement, ...]]:
        span, number = found
        if NUMBER.findall(span.text).count(number) > 1:
            raise quoting(span.text, f"It has {number} twice. Give each a sentence of its own.")
        statement = read(span, number, variables)
        if statement != read(span, number, variables[::-1]):
            raise quoting(span.text, f"It is not clear what {number} is the probability of.")
        return Choice(((statement,),))

    return concurrently(read_twice, numbers)
