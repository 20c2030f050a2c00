"""Finds the equations and comparisons in a sentence: sums, stated probabilities and do-calculus."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple, cast

from causal_verifiers.language.claims.arithmetic import OPERATORS, Amount, Number, Piece, evaluate, number
from causal_verifiers.language.claims.claim import Calculation, Interval, Reading, StatedValue
from causal_verifiers.language.claims.terms import quantity_named
from causal_verifiers.language.claims.topic import Topic
from causal_verifiers.language.claims.wording import word_set
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.do_calculus import DoCalculusStep
from causal_verifiers.queries.quantities import Chance

# A derived probability may have been worked out from numbers rounded to two places.
_CARRIED_ROUNDING = Fraction(6, 1000)
_ROUGHLY = Fraction(1, 100)

_PIECE = re.compile(
    r"(?P<term>\b(?:P|Pr|E) ?[(\[](?:[^()\[\]]|\([^()]{0,80}\)){1,200}+[)\]]|\b(?:ATE|ACE)\b)"
    r"|(?P<sum>(?:\bsum|[Σ∑])(?: ?_? ?\{[^{}]{1,40}\}| ?_ ?[\w']{1,20}|[^\W\d]'?)?)"
    r"|(?P<number>(?<![\w.])(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15}|(?=\.\d))"
    r"(?:\.\d{1,20})?(?!\w|\.\d)(?: ?%)?)"
    r"|<?->|<-|[<>!]=|\bdivided by\b|\bis (?:equal to|about|approximately|roughly|above|below)\b"
    r"|\b(?:is )?(?:greater|larger|higher|more|less|smaller|lower) than\b|\w+|\S"
)
_SPELLINGS = {
    **dict.fromkeys(["*", "·", "⋅", "times", "x"], "×"),
    **dict.fromkeys(["÷", "divided by"], "/"),
    **dict.fromkeys(["is", "equals", "is equal to", "gives"], "is"),
    **dict.fromkeys(["is about", "is approximately", "is roughly"], "≈"),
    **dict.fromkeys(
        ["is greater than", "is larger than", "is higher than", "is more than", "is above", "exceeds"], ">"
    ),
    **dict.fromkeys(["is less than", "is smaller than", "is lower than", "is below"], "<"),
    "plus": "+",
    "minus": "-",
    "[": "(",
    "]": ")",
}
_RELATIONS = frozenset(["=", "≈", "is", "<", ">"])
_STOPS = frozenset([",", ";", ":", ".", "—", "->", "{", "}", "", *_RELATIONS])
# Next to a sum, one of these words means that the sum is only part of the side.
_CONTINUING = word_set("""
    of by over sqrt log ln exp min max step rule than squared twice half negative mod out million
""")
_GLOSS = re.compile(
    r"(?<=\d) {1,3}\((?:or)? ?-?[\d.]{1,20} ?% ?\)"  # 0.66 (66%)
    r"|(?<=%) {1,3}\((?:or)? ?-?0?\.\d{1,20} ?\)"
    r"|(?<=[\d%]) {1,3}\((?=[A-Za-z ]{0,20}[A-Za-z]{4})[A-Za-z ]{4,60}\)"  # 4% (men) < 5%
    r"(?= {0,3}(?:[-+<>=]|is ))"
    r"|(?<=[\d%]), which(?= is \w+ than| is (?:above|below)| exceeds)"
)
_SIZE_OF_A_FALL = re.compile(r"[^.;=]{0,25}?\b(?:decrease|drop|fall|reduction|lower|less|decline|difference)")
_BY_SIZE = re.compile(r"\b(?:size|magnitude|absolute)\b")
_VALUE = re.compile(r"\b(\w++) ?= ?(\d+|[a-z]{2,})")
_SUM = re.compile("sum|[Σ∑]")
_RULE = re.compile(r"\b[Rr]ule ([123])\b")


class _Term(str):
    """A probability, or a summation sign."""


class _Side(NamedTuple):
    pieces: list[Piece]
    start: int  # in the plain text
    end: int

    @property
    def numbers(self) -> list[Number]:
        return [piece for piece in self.pieces if isinstance(piece, Number)]

    @property
    def is_symbolic(self) -> bool:
        return any(isinstance(piece, _Term) for piece in self.pieces)

    @property
    def is_one_number(self) -> bool:
        return len(self.numbers) == 1 and not self.is_symbolic


class Equation(NamedTuple):
    start: int
    end: int
    reading: Reading


def equations(plain: str, topic: Topic | None) -> Iterator[Equation]:
    """Without a topic, only arithmetic."""
    subject: _Side | None = None  # the probability that a chain of equalities started with
    previous: _Side | None = None
    for left, relation, right, goes_on in _relations(plain):
        if left != previous or relation in "<>":
            subject = left if len(left.pieces) == 1 and left.is_symbolic and relation not in "<>" else None
        previous = right
        reading: Reading | None = None
        if not left.is_symbolic and not right.is_symbolic:
            reading = _calculation(plain, left, relation, right, goes_on)
        elif topic and relation == "=" and left.is_symbolic and right.is_symbolic:
            reading = _derivation(plain, left, right, topic)
        if reading:
            yield Equation(left.start, right.end, reading)
        if topic and subject and right.is_one_number and (value := _stated_value(subject, right, topic)):
            yield Equation(subject.start, right.end, value)


def _relations(plain: str) -> Iterator[tuple[_Side, str, _Side, bool]]:
    """Each relation whose two sides can be told whole, and whether another follows it."""
    matches = list(_PIECE.finditer(_GLOSS.sub(lambda gloss: " " * len(gloss[0]), plain)))
    pieces = [_piece(match) for match in matches]
    for index, piece in enumerate(pieces):
        if piece not in _RELATIONS:
            continue
        start, end = _reach(pieces, index, -1), _reach(pieces, index, 1)
        if start is not None and end is not None:
            left = _Side(pieces[start:index], matches[start].start(), matches[index - 1].end())
            right = _Side(pieces[index + 1 : end + 1], matches[index + 1].start(), matches[end].end())
            yield left, str(piece), right, pieces[end + 1 : end + 2] in (["="], ["≈"])


def _piece(match: re.Match[str]) -> Piece:
    if match["number"]:
        return number(match[0])
    return _Term(match[0]) if match.lastgroup in ("term", "sum") else _SPELLINGS.get(match[0], match[0])


def _reach(pieces: list[Piece], relation: int, step: int) -> int | None:
    """The far end of the side on the left (-1) or right (1) of a relation."""
    opening, closing = ("(", ")")[::step]
    depth, index, last = 0, relation + step, None
    while 0 <= index < len(pieces):
        piece = pieces[index]
        if not isinstance(piece, Number | _Term) and piece not in OPERATORS and piece not in ("(", ")"):
            break
        depth += (piece == opening) - (piece == closing)
        if depth < 0:
            # A bracket round the whole equation, unless it multiplies or calls something.
            return last if step == 1 or not index or not isinstance(pieces[index - 1], Number) else None
        if not depth:
            last = index
        index += step
    if last is None:
        return None
    if depth:  # a remark in brackets, as in "= 0.3 (rounded)"
        return (
            last
            if step == 1 and index == last + 2 and len(str(pieces[min(index, len(pieces) - 1)])) > 3
            else None
        )
    neighbour = str(pieces[index]) if 0 <= index < len(pieces) else ""
    is_english = neighbour.isalpha() and len(neighbour) > 1 and neighbour.lower() not in _CONTINUING
    dangles = pieces[last] in OPERATORS and (step == 1 or neighbour not in _STOPS | {"of"})
    return last if (neighbour in _STOPS or is_english) and not dangles else None


def _calculation(plain: str, left: _Side, relation: str, right: _Side, goes_on: bool) -> Calculation | None:
    numbers = left.numbers + right.numbers
    compares = relation in "<>"
    if all(n.text in ("0", "1") for n in numbers) or (left.is_one_number and not compares):
        return None  # logic, or a label
    if compares and left.is_one_number and not left.numbers[0].places and not left.numbers[0].percent:
        return None
    if compares and _BY_SIZE.search(plain):
        return None
    exact, claimed = evaluate(left.pieces, 3), evaluate(right.pieces, 2)
    if not exact or not claimed or (relation == "is" and not right.is_one_number):
        return None
    scales = [(True, True)]  # whether "20%" is 0.2 or 20, on each side
    if compares:
        scales += [(False, False)] * all(n.percent or n.digits >= 1 for n in numbers)
    elif "%" in plain or "percent" in plain:
        scales += [(True, False), (False, True), (False, False)]
    # "0.3 × 0.5 = 0.15 + 0.2 = 0.35" runs on from its first result.
    rights = [right, right._replace(pieces=[right.numbers[0]])] if goes_on else [right]
    if right.pieces[1:2] == ["("]:  # the brackets may hold a remark
        rights.append(right._replace(pieces=right.pieces[:1]))
    if right.is_one_number and _SIZE_OF_A_FALL.match(plain, right.end):
        rights.append(right._replace(pieces=["-", *right.pieces]))
    holds = any(
        _related(amount, relation, side, scaled_right)
        for side in rights
        for scaled_left, scaled_right in scales
        if (amount := evaluate(left.pieces, 2 if relation == "≈" else 3, scaled_left))
    )
    return Calculation(
        plain[left.start : left.end],
        "=" if relation == "is" else relation,
        plain[right.start : right.end],
        holds,
        exact.value,
        tuple(n.value() for n in left.numbers),
        tuple(n.value() for n in right.numbers),
    )


def _related(left: Amount, relation: str, side: _Side, scaled: bool) -> bool:
    right = evaluate(side.pieces, 2, scaled)
    if right is None:
        return False
    if relation in "<>":
        return left.value <= right.value if relation == "<" else left.value >= right.value
    allowed = _rounded_from(side.numbers[0], right.value, scaled) if side.is_one_number else right.range
    return left.range.meets(_widened(allowed, abs(right.value) * _ROUGHLY * (relation == "≈")))


def _rounded_from(written: Number, value: Fraction, scaled: bool = True) -> Interval:
    """What rounds to the number or, if it has two or more significant digits, is cut short to it."""
    unit = written.unit(scaled)
    outward = unit * Fraction(999, 1000) if abs(value) >= 10 * unit else unit / 2
    return (
        Interval(value - outward, value + unit / 2)
        if value < 0
        else Interval(value - unit / 2, value + outward)
    )


def _widened(interval: Interval, slack: Fraction) -> Interval:
    return Interval(interval.low - slack, interval.high + slack)


def _stated_value(subject: _Side, side: _Side, topic: Topic) -> StatedValue | None:
    named, amount = quantity_named(str(subject.pieces[0]), topic), evaluate(side.pieces, 2)
    if not named or not amount or abs(amount.value) > 1:
        return None
    return stated_value(named, side.numbers[0], amount.value, topic)


def stated_value(quantity: Query, written: Number, value: Fraction, topic: Topic) -> StatedValue:
    allowed = _rounded_from(written, value)
    is_premise = any(Chance(p.event, p.given, p.do) == quantity for p in topic.problem.probabilities)
    return StatedValue(quantity, value, allowed if is_premise else _widened(allowed, _CARRIED_ROUNDING))


def leaves_out_conditions(stated: StatedValue, topic: Topic) -> bool:
    """Whether it is one of the question's numbers for the same event, with only some of its conditions."""
    chance = stated.quantity
    return isinstance(chance, Chance) and any(
        (p.event, p.do) == (chance.event, chance.do)
        and chance.given.items() < p.given.items()
        and p.value == float(stated.written)
        for p in topic.problem.probabilities
    )


def _derivation(plain: str, left: _Side, right: _Side, topic: Topic) -> Reading | None:
    before, after = plain[left.start : left.end], plain[right.start : right.end]
    if left.numbers or right.numbers or (topic.has_values and "do(" not in before + after):
        return None
    # A sum written out value by value is not a formula over variables; its numbers are checked instead.
    values = [set(_VALUE.findall(side)) for side in (before, after)]
    if "+" in left.pieces + right.pieces or not (values[0] <= values[1] or values[1] <= values[0]):
        return None
    if any(values) and len(left.pieces) + len(right.pieces) > 2 and not _SUM.search(before + after):
        return None
    rules = set(_RULE.findall(plain))
    single = len(rules) == 1 and len(left.pieces) == len(right.pieces) == 1 and plain.count(") =") == 1
    return DoCalculusStep(before, after, cast(Literal[1, 2, 3], int(rules.pop())) if single else None)
