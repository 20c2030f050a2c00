"""Boolean equations with brackets: "Alert = (cpu or memory) and not maintenance"."""

from itertools import product
from math import prod

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import Shape
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.values.phrases import Event, Events

MAX_ALTERNATIVES = 64

Alternatives = tuple[Events, ...]  # true when all the events of any one of them hold


@grammar.rule("logical_term", "{named_event}")
def single(named_event: Event) -> Alternatives:
    return ((named_event,),)


grammar.same("logical_term", "'(' {logical_sum} ')'")


@grammar.rule("logical_term", "not '(' {logical_sum} ')'")
def opposite(logical_sum: Alternatives) -> Alternatives:
    return all_hold([tuple((event.negated(),) for event in events) for events in logical_sum])


@grammar.rule("logical_product", "{terms:logical_term} (and {terms:logical_term})*")
def all_hold(terms: list[Alternatives]) -> Alternatives:
    if prod(map(len, terms)) > MAX_ALTERNATIVES:
        raise Unreadable(f"Without its brackets it has more than {MAX_ALTERNATIVES} alternatives, the limit.")
    joined = (
        tuple(dict.fromkeys(event for events in choice for event in events)) for choice in product(*terms)
    )
    possible = tuple(events for events in joined if not any(event.negated() in events for event in events))
    if not possible:
        raise Unreadable("Part of it can never hold.")
    return possible


@grammar.rule("logical_sum", "{parts:logical_product} ((or | '|') {parts:logical_product})*")
def any_holds(parts: list[Alternatives]) -> Alternatives:
    return sum(parts, ())


def _if_in_notation(shape: Shape, start: int, end: int) -> int | None:
    words = shape.words[start:end]
    is_logical = not {"and", "or", "not", "|"}.isdisjoint(words)
    return 0 if is_logical and ("(" in words or "|" in words) else None


grammar.same("named_condition", "{logical_sum}", cost=_if_in_notation)
