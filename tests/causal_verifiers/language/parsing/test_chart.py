import random
import re
from itertools import product

import pytest

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.chart import parse
from causal_verifiers.language.parsing.grammar import Grammar, Shape


def meanings(grammar, text, category="top"):
    return [tree.compile()(None) for tree in parse(grammar, category, Shape(tuple(text.split())))[1]]


def random_pattern(rng, depth):
    """A pattern, and a regular expression for the same strings."""
    if not depth or rng.random() < 0.3:
        return rng.choice([("a", "a"), ("b", "b"), ("a/c", "[ac]"), ("<pair>", "(?:ab|c)")])
    (left, left_re), (right, right_re) = random_pattern(rng, depth - 1), random_pattern(rng, depth - 1)
    return rng.choice(
        [
            (f"{left} {right}", left_re + right_re),
            (f"({left} | {right})", f"(?:{left_re}|{right_re})"),
            (f"[{left}] {right}", f"(?:{left_re})?{right_re}"),
            (f"{left} ({right})*", f"{left_re}(?:{right_re})*"),
            (f"({left})+", f"(?:{left_re})+"),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_patterns_match_what_the_same_regular_expression_does(seed):
    pattern, expression = random_pattern(random.Random(seed), 3)
    grammar = Grammar()
    grammar.phrase("pair", "a b | c")
    grammar.phrase("top", pattern)
    for length in range(1, 6):
        for letters in product("abc", repeat=length):
            assert bool(meanings(grammar, " ".join(letters))) == bool(
                re.fullmatch(expression, "".join(letters))
            )


def test_the_cheapest_parse_wins_and_ties_are_all_kept():
    grammar = Grammar()
    grammar.phrase("top", "a b", means="first")
    grammar.phrase("top", "a [b]", means="second")
    grammar.phrase("top", "a b/c", means="dear", cost=1)
    assert sorted(meanings(grammar, "a b")) == ["first", "second"]
    assert meanings(grammar, "a c") == ["dear"]


def test_a_slot_that_any_pattern_repeats_is_always_a_list():
    grammar = Grammar()
    grammar.table("digit", {1: "one", 2: "two"})
    grammar.rule("top", "{digits:digit} (, {digits:digit})+", "just {digits:digit}")(lambda digits: digits)
    assert meanings(grammar, "one , two , one") == [[1, 2, 1]]
    assert meanings(grammar, "just two") == [[2]]
    assert meanings(grammar, "one" + " , two" * 5000) == [[1] + [2] * 5000]


def test_deep_nesting_is_refused():
    grammar = Grammar()
    grammar.phrase("top", "x | '(' <top> ')'")
    assert meanings(grammar, "( " * 50 + "x" + " )" * 50) == [None]
    with pytest.raises(Unreadable, match="too involved"):
        meanings(grammar, "( " * 500 + "x" + " )" * 500)
