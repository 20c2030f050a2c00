"""Compiles a pattern into a finite automaton.

cause            this word                     cause/affect     either word
(a b | c)        either sequence               [a b | c]        the same, or nothing
<category>       a phrase of that category     '('              a character that the notation uses
{category}       the same, passed to the rule's function under the category's name
{slot:category}  the same, passed as `slot`    ...*  ...+       repetition; slots in it are lists
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

_PIECE = re.compile(r"'[^\s]+?'(?=[\s)\]|*+]|$)|\{[\w:]+\}|<\w+>|[()\[\]|*+]|[^\s()\[\]|*+]+")


@dataclass(eq=False, slots=True)
class Position:
    """One word or category of a pattern, with what may come after it."""

    words: tuple[str, ...] = ()
    category: str = ""
    slot: str = ""
    repeated: bool = False
    final: bool = False
    following: list[Position] = field(default_factory=list)


@dataclass(slots=True)
class _Fragment:
    optional: bool
    first: list[Position]
    last: list[Position]


def literal_words(pattern: str) -> set[str]:
    """Every word that the pattern names."""
    return {word for piece in set(_PIECE.findall(pattern)) for word in _position(piece).words}


def repeated_slots(pattern: str) -> set[str]:
    compiler = _Compiler(pattern)
    compiler.alternatives()
    return {position.slot for position in compiler.positions if position.repeated and position.slot}


def first_positions(pattern: str) -> list[Position]:
    """The positions at which a match can begin (Glushkov's construction)."""
    compiler = _Compiler(pattern)
    whole = compiler.alternatives()
    if compiler.pieces:
        raise ValueError(f"Unbalanced brackets in the pattern: {pattern}")
    for position in whole.last:
        position.final = True
    return whole.first


def _position(piece: str) -> Position:
    if piece[0] == "{":
        slot, _, category = piece[1:-1].rpartition(":")
        return Position(category=category, slot=slot or category)
    if piece[0] == "<" and piece[1:-1].isidentifier():
        return Position(category=piece[1:-1])
    if len(piece) > 2 and piece[0] == piece[-1] == "'":
        return Position(words=(piece[1:-1],))
    return Position(words=tuple(piece.split("/")))


class _Compiler:
    def __init__(self, pattern: str) -> None:
        self.pieces: list[str] = _PIECE.findall(pattern)[::-1]
        self.positions: list[Position] = []

    def alternatives(self) -> _Fragment:
        options = [self._sequence()]
        while self.pieces and self.pieces[-1] == "|":
            self.pieces.pop()
            options.append(self._sequence())
        return _Fragment(
            any(option.optional for option in options),
            [position for option in options for position in option.first],
            [position for option in options for position in option.last],
        )

    def _sequence(self) -> _Fragment:
        whole = _Fragment(True, [], [])
        while self.pieces and self.pieces[-1] not in ("|", ")", "]"):
            part = self._element()
            for position in whole.last:
                position.following += part.first
            whole = _Fragment(
                whole.optional and part.optional,
                whole.first + part.first if whole.optional else whole.first,
                whole.last + part.last if part.optional else part.last,
            )
        return whole

    def _element(self) -> _Fragment:
        piece, before = self.pieces.pop(), len(self.positions)
        if piece in ("(", "["):
            part = self.alternatives()
            self.pieces.pop()
            part.optional |= piece == "["
        else:
            self.positions.append(_position(piece))
            part = _Fragment(False, self.positions[-1:], self.positions[-1:])
        if self.pieces and self.pieces[-1] in ("*", "+"):
            part.optional |= self.pieces.pop() == "*"
            for position in part.last:
                position.following += part.first
            for position in self.positions[before:]:
                position.repeated = True
        return part
