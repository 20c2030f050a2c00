"""Reading a formula as people and models write it, in plain text or LaTeX."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from causal_verifiers.errors import Unreadable
from causal_verifiers.quantities.formula import (
    COPIES_PER_LETTER,
    Addition,
    Constant,
    Formula,
    Ratio,
    SumOver,
    Symbol,
    Term,
    product_of,
)
from causal_verifiers.quantities.formula_names import NameTable
from causal_verifiers.quantities.formula_tokens import CLOSERS, members_of_chain, tokenize

MAX_NESTING = 70
MAX_PARTS = 6000

_NUMBER = re.compile(r"[0-9]{0,15}\.[0-9]{1,15}|[0-9]{1,15}")
_PROBABILITY = ("P", "p", "Pr", "pr", "Prob", "prob", "f")
_SUM = ("sum", "Sum", "SUM", "int", "integral")
# Marks other than primes make further copies of a variable. The numbers only have to differ.
_STARRED = 4
_ACCENTS = {r"\tilde": 8, r"\widetilde": 8, r"\bar": 12, r"\overline": 12}


def read_formula(text: str, variables: Iterable[str]) -> Formula:
    """The formula in `text`, or the last member of a chain of equalities. Raises `Unreadable`.

    E[Y | ...] is read as P(Y | ...), its value for an indicator of Y.
    """
    return read_equation(text, variables)[1]


def read_equation(text: str, variables: Iterable[str]) -> tuple[Term | None, Formula]:
    """The probability that a chain of equalities starts with, if it does, and the chain's last member."""
    tokens = tokenize(text)
    names = NameTable(variables, tokens)
    *earlier, last = members_of_chain(tokens)
    formula = _Reader(last, names).whole()
    first = earlier[0] if earlier else []
    start = next((index for index, token in enumerate(first) if token in (*_PROBABILITY, "E")), 0)
    try:
        head = _Reader(first[start:], names).whole()
    except Unreadable:  # such as "effect = ...", which claims nothing about the symbols
        return None, formula
    return head if isinstance(head, Term) else None, formula


class _Written(NamedTuple):
    """A variable's name or any other word, and which copy its marks make it."""

    word: str
    copy: int
    is_variable: bool


class _Use(NamedTuple):
    """A symbol, and a word by which a sum may refer to it: `k` in `Z = k`, or `i` in `z_i`."""

    word: str
    copy: int
    symbol: Symbol


class _Reader:
    """A recursive-descent parser. A sum reaches to the end of its product."""

    def __init__(self, tokens: list[str], names: NameTable) -> None:
        self._tokens, self._names = tokens, names
        self._at = self._depth = self._parts = self._integrals = 0
        self._uses: list[_Use] = []
        self._averaged: list[Symbol] = []  # the Y of each E[Y | ...]
        self._differentials: list[_Written] = []

    def whole(self) -> Formula:
        formula = self._addition()
        if self._peek() or self._differentials:
            raise self._error("the end")
        return formula

    def _addition(self) -> Formula:
        signed: dict[str, list[Formula]] = {"+": [], "-": []}
        sign = self._take("-") or "+"
        while sign:
            signed[sign].append(self._product())
            sign = self._take("+", "-")
        added, subtracted = signed.values()
        return added[0] if len(added) == 1 and not subtracted else Addition(tuple(added), tuple(subtracted))

    def _product(self) -> Formula:
        above, below = [self._factor()], []
        while self._peek() not in ("", "+", "-", *CLOSERS.values()):
            if self._take("/"):
                below.append(self._factor())
            else:
                self._take("*")
                above += self._differential() if self._peek().startswith("d") else [self._factor()]
        return Ratio(product_of(above), product_of(below)) if below else product_of(above)

    def _factor(self) -> Formula:
        self._depth += 1
        self._parts += 1
        if self._depth > MAX_NESTING or self._parts > MAX_PARTS:
            raise Unreadable(f"A formula may have at most {MAX_PARTS:,} parts and {MAX_NESTING} levels.")
        formula: Formula
        if opener := self._take(*CLOSERS):
            formula = self._addition()
            self._expect(CLOSERS[opener])
        elif self._take(*_PROBABILITY):
            formula = self._term()
        elif self._take("E"):
            formula = self._expectation()
        elif self._take(*_SUM):
            formula = self._sum()
        elif self._take(r"\frac"):
            formula = Ratio(self._factor(), self._factor())
        elif _NUMBER.fullmatch(self._peek()):
            formula = Constant(float(self._next()))
        else:
            raise self._error("a probability, a sum or a number")
        self._depth -= 1
        return formula

    def _sum(self) -> Formula:
        is_integral = self._tokens[self._at - 1].startswith("int")
        first_use, first_averaged = len(self._uses), len(self._averaged)
        indices = [] if is_integral and self._peek() not in ("_", "over") else self._indices()
        self._integrals += is_integral
        body = self._product()
        self._integrals -= is_integral
        if is_integral:  # the innermost integral takes the first differential, and the outermost the rest
            own = 1 if self._integrals else len(self._differentials)
            indices += self._differentials[:own]
            del self._differentials[:own]
        if not indices:
            raise self._error("the variable of integration")
        symbols = _bound_by(indices, self._uses[first_use:])
        if not set(symbols).isdisjoint(self._averaged[first_averaged:]):
            raise Unreadable("The formula sums over a variable whose expectation it also takes.")
        return SumOver(symbols, body)

    def _indices(self) -> list[_Written]:
        self._take("_", "over")
        opener = self._take(*CLOSERS)
        indices: list[_Written] = []
        first_value = ""
        while not indices or self._take(",", "and"):
            self._take("all")
            indices.append(self._written())
            if self._take("∈", "in"):
                if "".join(self._range()).isdigit():
                    raise self._error("a sum over every value")
            elif self._take("="):
                first_value = self._expect("0", "1")
        if opener:
            self._expect(CLOSERS[opener])
        if first_value and self._expect("^") and self._range() == [first_value]:
            raise self._error("a sum over every value")
        self._take("of")
        return indices

    def _range(self) -> list[str]:
        """The tokens of what names a variable's values, or the last of them: `Z`, `{0, 1}`, `dom(Z)`."""
        words = [] if self._peek() == "{" else [self._written().word]
        if self._peek() == "{" or (words[0].islower() and self._peek() == "("):
            closer = CLOSERS[self._next()]
            while not self._take(closer):
                words.append(self._next())
        return words

    def _differential(self) -> list[Formula]:
        """`dz` names what to integrate over, and `dP(z)` is also a factor."""
        self._tokens[self._at : self._at + 1] = filter(None, [self._peek()[1:]])
        if self._peek(1) == "(" and self._take("F", *_PROBABILITY):
            term = self._term()
            self._differentials += (_Written(s.variable, s.primes, True) for s in term.event)
            return [term]
        self._differentials.append(self._written())
        return []

    def _expectation(self) -> Formula:
        if not self._take("_"):
            term = self._term()
            self._averaged += term.event
            return term
        # E_Z[...], E_{Z | x}[...] and E_{z ~ P(z)}[...] are sums weighted by a probability.
        weight = self._term(tilde=True) if self._peek() == "{" else Term((self._symbol_of(self._written()),))
        return SumOver(weight.event, product_of([weight, self._factor()]))

    def _term(self, tilde: bool = False) -> Term:
        closer = CLOSERS[self._expect(*CLOSERS)]
        event = self._symbols()
        given: list[Symbol] = []
        do: list[Symbol] = []
        if tilde and self._take("~"):
            self._expect(*_PROBABILITY)
            weight = self._term()
            self._expect(closer)
            return weight
        more = self._take("|", "given")
        while more:
            if self._peek(1) == "(" and self._take("do", "Do"):
                self._expect("(")
                do += self._symbols()
                self._expect(")")
            elif self._take(r"\hat", r"\widehat"):
                do.append(self._symbol())
            else:
                given.append(self._symbol())
            more = self._take(",", "and")
        self._expect(closer)
        term = Term(tuple(event), tuple(given), tuple(do))
        if len({symbol.variable for symbol in term.symbols}) < len(term.symbols):
            raise Unreadable("A probability in the formula names the same variable twice.")
        return term

    def _symbols(self) -> list[Symbol]:
        symbols = [self._symbol()]
        while self._take(",", "and", "∩", r"\cap"):
            symbols.append(self._symbol())
        return symbols

    def _symbol(self) -> Symbol:
        symbol = self._symbol_of(self._written())
        if not self._take("="):
            return symbol
        value = self._written()
        if value.is_variable and value.word == symbol.variable:
            return replace(symbol, primes=value.copy)
        if len(value.word) > 1 or not value.word.isalpha():
            return Symbol(symbol.variable, value=value.word)
        is_initial = value.word.casefold() == symbol.variable[0].casefold()
        symbol = replace(symbol, primes=value.copy + (0 if is_initial else _lettered(value.word)))
        self._uses.append(_Use(value.word, value.copy, symbol))
        return symbol

    def _symbol_of(self, written: _Written) -> Symbol:
        if not written.is_variable:
            raise Unreadable(f"The formula names {written.word!r}, which is not a variable of the graph.")
        return Symbol(written.word, written.copy)

    def _written(self) -> _Written:
        copy = _ACCENTS.get(self._take(*_ACCENTS), 0)
        braced = self._take("{")
        if found := self._names.match(self._tokens, self._at):
            word, self._at = found
        elif self._peek()[-1:].isalnum():
            word = self._next()
        else:
            raise self._error("a variable")
        if braced:
            self._expect("}")
        index = ""
        while mark := self._take("'", "^") or (not index and self._take("_")):
            if mark == "'":
                copy += 1
            elif mark == "^":
                copy += self._superscript()
            else:
                index = self._subscript()
                copy += _lettered(index)
        if index and found:
            self._uses.append(_Use(index, 0, Symbol(word, copy)))
        return _Written(word, copy, bool(found))

    def _superscript(self) -> int:
        braced = self._take("{")
        copy = _STARRED if self._expect("*", "'") == "*" else 1
        while self._take("'"):
            copy += 1
        if braced:
            self._expect("}")
        return copy

    def _subscript(self) -> str:
        """One letter or digit. A variable here would make a counterfactual, as in Y_x."""
        braced = self._take("{")
        if len(self._peek()) != 1 or not self._peek().isalnum() or self._names.match(self._tokens, self._at):
            raise self._error("an index such as i")
        index = self._next()
        if braced:
            self._expect("}")
        return index

    def _peek(self, ahead: int = 0) -> str:
        return self._tokens[self._at + ahead] if self._at + ahead < len(self._tokens) else ""

    def _next(self) -> str:
        if not self._peek():
            raise self._error("more")
        self._at += 1
        return self._tokens[self._at - 1]

    def _take(self, *choices: str) -> str:
        return self._next() if self._peek() in choices else ""

    def _expect(self, *choices: str) -> str:
        if self._peek() not in choices:
            raise self._error(repr(choices[0]))
        return self._next()

    def _error(self, wanted: str) -> Unreadable:
        rest = " ".join(self._tokens[self._at : self._at + 8])[:80]
        return Unreadable(
            f"Could not read the formula at {repr(rest) if rest else 'its end'}: expected {wanted}. "
            "Write it like sum_z P(y | x, z) P(z)."
        )


def _lettered(letter: str) -> int:
    return COPIES_PER_LETTER * ord(letter)


def _bound_by(indices: list[_Written], uses: list[_Use]) -> tuple[Symbol, ...]:
    """What each index of a sum stands for: the variable that the body ties to that letter, or itself."""
    tied: dict[tuple[str, int], set[Symbol]] = {}
    for use in uses:
        tied.setdefault((use.word, use.copy), set()).add(use.symbol)
    symbols: list[Symbol] = []
    for word, copy, is_variable in indices:
        meanings = tied.get((word, copy), {Symbol(word, copy)} if is_variable else set())
        if len(meanings) != 1:
            raise Unreadable(f"The formula sums over {word!r}, which does not stand for one variable.")
        symbols += meanings
    return tuple(dict.fromkeys(symbols))
