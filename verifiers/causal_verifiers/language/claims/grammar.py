"""The grammar of claims: a copy of the question grammar, so that adding to it changes no question."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.claims.wording import THE_SET, VARIABLE
from causal_verifiers.language.parsing.chart import parse
from causal_verifiers.language.parsing.grammar import Category, Grammar, Shape
from causal_verifiers.language.question import constructions, sentence
from causal_verifiers.language.question.constructions.names import one_word

if TYPE_CHECKING:
    from causal_verifiers.language.claims.scene import Scene

Meaning = Callable[["Scene"], Any]

# A phrase for a value needs the whole question to be tied to its variable.
_ABOUT_VALUES = frozenset(
    module.__name__
    for module in (
        constructions.counterfactuals,
        constructions.effects,
        constructions.events,
        constructions.probabilities,
    )
)


def _without_open_vocabulary(source: Grammar) -> Grammar:
    copy = Grammar()
    for name, category in source.categories.items():
        rules = [r for r in category.rules if not r.scanner and r.meaning.__module__ not in _ABOUT_VALUES]
        copy.categories[name] = Category(copy, rules)
    return copy


grammar = _without_open_vocabulary(sentence.grammar)


@grammar.scanned("variable", *one_word(VARIABLE.__eq__))
@grammar.scanned("called_hidden", *one_word(VARIABLE.__eq__))
def variable(scene: Scene, start: int, end: int) -> str:
    return scene.clause.tokens[start]


@grammar.scanned("numeral", *one_word(sentence.NUMBER.__eq__))
def numeral(scene: Scene, start: int, end: int) -> int:
    if not scene.clause.tokens[start].isdecimal():
        raise Unreadable("It is not a count.")
    return int(scene.clause.tokens[start])


@cache
def vocabulary() -> frozenset[str]:
    return frozenset([*grammar.vocabulary(), THE_SET, VARIABLE, sentence.NUMBER])


@lru_cache(maxsize=1 << 14)
def meanings(words: tuple[str, ...]) -> tuple[Meaning, ...]:
    """The cheapest parses of a clause; none if it is no claim."""
    try:
        return tuple(tree.compile() for tree in parse(grammar, "assertion", Shape(words))[1])
    except Unreadable:
        return ()
