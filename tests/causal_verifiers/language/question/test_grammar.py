"""Slips in a pattern would otherwise show only on the sentence that reaches it."""

import inspect

import pytest

from causal_verifiers.language.parsing.notation import first_positions
from causal_verifiers.language.question.sentence import grammar


def positions(pattern):
    found = list(first_positions(pattern))
    for position in found:
        found += [following for following in position.following if following not in found]
    return found


@pytest.mark.parametrize("name", sorted(grammar.categories))
def test_patterns_name_real_categories_slots_and_words(name):
    for rule in grammar.categories[name].rules:
        parameters = inspect.signature(rule.meaning).parameters
        takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
        for position in positions(rule.pattern):
            assert not position.category or position.category in grammar.categories, rule.pattern
            assert not position.slot or takes_any or position.slot in parameters, rule.pattern
            assert all(word and word == word.lower() for word in position.words), rule.pattern
