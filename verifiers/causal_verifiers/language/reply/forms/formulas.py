"""Finds the formula in a reply. It is returned as written, for the formula parser to read."""

from __future__ import annotations

import re
from collections.abc import Iterator

from causal_verifiers.answers import NONE_EXISTS, Answer
from causal_verifiers.language.reply import cues
from causal_verifiers.language.reply.clauses import Clause
from causal_verifiers.language.reply.forms.listing import REJECTED_AFTER, says_none_exists
from causal_verifiers.language.reply.reader import HEDGE, Reader, Statement, Weight

_DELIMITERS = re.compile(
    r"\*\*|`++(?:latex|math|text)?|\$++|\\[()]|(?<!\\)\\[\[\]]|&|\\(?:begin|end)\{\w+\*?\}|\\displaystyle"
    r"|\\boxed(?=\{)|</?answer>|\\\\(?:\[\w+\])?"
)
_CONTINUED_LINE = re.compile(r"\n(?=[=×*/]|\\cdot|\\times)(?!\* )|(?<=[=×])\n")
_SPACING = r"(?:\s|\\[,;:! ]|\\(?:left|right|[bB]igg?[lr]?|q?quad)\b)"
_ARGUMENTS = r"[(\[](?:[^()\[\]]|\((?:[^()]|\([^()]{0,80}\)){0,200}+\)){1,1000}+[)\]]"
_LETTER = (
    r"(?:\\(?:mathbb|mathrm|mathbf|text|operatorname) ?\{(?:Pr?|E)\}|\\Pr|(?<![A-Za-z])(?:Pr|Prob|P|p|E))"
)
_INDEX = (
    r"(?:\{(?:[^{}]|\{[^{}]{0,80}\}){0,300}+\}|\([^()|]{0,80}\)"
    r"|[^\W_][^\W_]{0,40}?(?:_[^\W_]{1,20}){0,4}?(?:\b|(?=P\())['′]*)"
)
_TERM = rf"{_LETTER}(?:_{_INDEX})?{_SPACING}*+{_ARGUMENTS}"
_NAME = r"(?!P\()\w+'?"
_SUM = (
    rf"(?:\\sum|\\int|\\Sigma|[Σ∑∫]|\b[sS]um)(?:\\limits)?"
    rf"(?: over (?:all )?(?:[\w']+,? ){{1,8}}?(?:of )?(?=P ?\(|sum|[(\[])"
    rf"|_ ?{_INDEX}|(?<=[Σ∑]){_NAME}(?:,{_NAME})*+|(?= ?[(\[]))"
)
_GLUE = rf"{_SPACING}|\\(?:[dt]?frac|cdot|times)\b|\\[{{}}]|[-+*/×·⋅=(){{}}\[\]]|\d++(?!\.\s)"
_STRETCH = re.compile(rf"(?:{_TERM}|{_SUM}|{_GLUE})++")
_HAS_TERM = re.compile(_TERM)
_HAS_SUM = re.compile(_SUM)
_BRACKET_OR_EQUALS = re.compile(r"[(){}\[\]=]")
_INTERVENES = re.compile(r"(?<![A-Za-z])do\W{0,8}\(|do\}?\\left")
_NOT_IDENTIFIED = cues.phrases(
    r"(?:not|n't|cannot be|can't be) (?:[\w-]+ly |point[- ])?"
    r"(?:identifi(?:ed|able)|expressed|expressible|written)"
    r"(?! (?:by|via|through|with|using) (?:the )?(?:back|adjust|simple))|(?:un|non-?)identifi(?:ed|able)"
    r"|(?:cannot|can't) be (?:determined|computed|estimated) from (?:the )?observ\w+|^\W*none(?=\W*$)"
)
_REJECTED_BEFORE = re.compile(
    r"(?:\bnot|n't|\bnor|≠|\\neq?|\binstead of|\bdiffer\w* from|\bunlike|\bthan"
    r"|[<≤≥∝]|(?<![-=])(?<=.)>|\\(?:[lg]eq?|propto)|\b(?:log|ln|exp|sqrt|max|min))"
    r"(?: (?:simply|just|equal|to|use|be))* ?$"
)
_GOES_ON = re.compile(r"[\^²³]|[A-Za-z]\(")  # with a power, or with a factor that is no probability


class FormulaReader(Reader):
    shows_working = True

    def tidy(self, raw: str) -> str:
        lines = map(str.strip, _DELIMITERS.sub(" ", raw).split("\n"))
        return _CONTINUED_LINE.sub(" ", "\n".join(filter(None, lines)))

    def same(self, first: Answer, second: Answer) -> bool:
        return str(first).replace(" ", "") == str(second).replace(" ", "")

    def bare(self, text: str, *, marked: bool) -> Answer | None:
        text = text.rstrip(" .,")
        if "\n" in text or not (_STRETCH.fullmatch(text) and _HAS_TERM.search(text)):
            return None
        return _last_side(text) if marked or "=" in text or not _INTERVENES.search(text) else None

    def statements(self, clause: Clause) -> Iterator[Statement]:
        text = clause.text
        if none := _NOT_IDENTIFIED.search(text) or says_none_exists(text, ""):
            yield Statement.at(none, NONE_EXISTS, Weight.STATED)
            return
        first_term = _HAS_TERM.search(text)
        for stretch in _STRETCH.finditer(text):
            formula = _last_side(stretch[0]) if _HAS_TERM.search(stretch[0]) else None
            lead_in = text[max(stretch.start() - 40, 0) : stretch.start()]
            if not formula or _REJECTED_BEFORE.search(lead_in) or REJECTED_AFTER.match(text, stretch.end()):
                continue
            if _GOES_ON.match(text, stretch.end()):
                continue
            equation = len(_sides(stretch[0])) > 1
            if _INTERVENES.search(formula) and not equation and not _HAS_SUM.search(formula):
                continue  # it only names what was asked for
            names_target = equation and _INTERVENES.search(_sides(stretch[0])[0])
            offered = (
                names_target
                or _HAS_SUM.search(formula)
                or re.search(r"\b(?:is|equals|by)(?: \w+)?:?$", lead_in)
            )
            answer = (
                HEDGE
                if re.search(r"\bor$", lead_in) and first_term and first_term.end() <= stretch.start()
                else formula
            )
            weight = Weight.STATED if offered else Weight.MENTIONED
            solved = names_target and not _INTERVENES.search(formula)
            yield Statement.at(stretch, answer, Weight.CONCLUDED if solved else weight)


def _sides(stretch: str) -> list[str]:
    """The sides of an equation. An equals sign inside brackets gives a variable's value."""
    stretch = _trimmed(stretch)
    sides, start, depth = [], 0, 0
    for mark in _BRACKET_OR_EQUALS.finditer(stretch):
        if mark[0] != "=":
            depth += 1 if mark[0] in "({[" else -1
        elif depth <= 0:
            sides.append(stretch[start : mark.start()])
            start = mark.end()
    return [_trimmed(side) for side in [*sides, stretch[start:]]]


def _last_side(stretch: str) -> str | None:
    """The last side that is free of `do`, or else the last."""
    sides = _sides(stretch)
    if not _HAS_TERM.search(sides[-1]):
        return None
    return next((side for side in reversed(sides) if side and not _INTERVENES.search(side)), sides[-1])


def _trimmed(text: str) -> str:
    """Without the brackets, bullets and braces of the text around it."""
    text = text.strip().removeprefix("- ").strip("* ")
    for opening, closing in ("()", "{}", "[]"):
        surplus = text.count(opening) - text.count(closing)
        if surplus > 0:
            text = text.removesuffix(opening) if text.endswith(opening) else text.removeprefix(opening)
        elif surplus < 0:
            text = text.removeprefix(closing) if text.startswith(closing) else text.removesuffix(closing)
        text = text.strip()
    return text[1:-1].strip() if text.startswith("{") and text.endswith("}") else text
