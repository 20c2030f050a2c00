"""From a question to a target.

The core's grammar does the reading. It knows effects between two-valued variables, so a variable with
other values is lent the two values `LESS` and `MORE`, and a few wordings that make sense only with data
are first put in its terms.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from causal_agent.batch.columns import plain_name
from causal_agent.estimation.column import Column
from causal_agent.estimation.dataset import Dataset
from causal_agent.estimation.target import Setting, Target, written
from causal_verifiers import Solution, solve
from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.language.question.values.sides import only_values_note
from causal_verifiers.premises import Assignment
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.quantities import Chance, Difference, Effect

LESS, MORE = "less", "more"
_CATEGORY = "9000"  # followed by its position, a category is a number that no question would use

_WORDS = r"((?:[^.?!\n]|\.(?=\d)){1,120}?)"
_CHANCE_OF = r"(?:(?:the|their) (?:average |(?:risk|chances?|probability|likelihood|rate) of ))?"
_RAISE, _LOWER = "increase|raise|boost", "decrease|reduce|lower"
_REWORDINGS = [
    (re.compile(pattern, re.IGNORECASE), wording)
    for pattern, wording in (
        (r"^([PE][(\[].{1,500}[)\]])\??$", r"What is \1?"),
        (
            rf"\b(?:by )?how much (?:does|do|would|will) {_WORDS} (?:affect|change|influence|{_RAISE}) "
            rf"{_CHANCE_OF}{_WORDS}\??$",
            r"What is the effect of \1 on \2?",
        ),
        *(
            (
                rf"(?:^|(?<=[.\n])\s*)(?:does|do|would|will) {_WORDS} (?:{verbs}) {_CHANCE_OF}{_WORDS}\??$",
                rf" Is the effect of \1 on \2 {sign}?",
            )
            for verbs, sign in ((_RAISE, "positive"), (_LOWER, "negative"))
        ),
    )
]
# The grammar drops these from a variable's name, which would lose the sign of the effect.
_LESS_OF = (
    r"less|fewer|low(?:er(?:ing|ed)?)?|(?:decreas|reduc)(?:ing|ed|e in|tion in)|(?:drop|fall) in"
    r"|cutting|smaller"
)
_VALUE = r'("[^"]{1,80}"|[-+]?\w+(?:[-.]\w+)*)'
_VERSUS = r"(?:versus|vs\.?|rather than|instead of|compared (?:with|to))"


def reworded(text: str) -> str:
    for pattern, wording in _REWORDINGS:
        text = pattern.sub(wording, text.strip())
    return text


class DataQuestion:
    """`solution` is what the graph alone says. `notes` are the choices made in fitting values to the data."""

    def __init__(self, text: str, file: GraphFile, data: Dataset) -> None:
        self.notes: list[str] = []
        self._data = data
        self._contrasts: dict[str, dict[str, str]] = {}
        values: dict[str, tuple[str, ...]] = {}
        text = reworded(text)
        for name, column in data.columns.items():
            spelled = rf"(?<!\w){'[ _-]'.join(map(re.escape, plain_name(name).split('_')))}"
            less_of = rf"\b(?:of|on) (?:an? |the )?(?:{_LESS_OF}) (?:the )?(?:\w+ of )?{spelled}\b"
            if less := re.search(less_of, text, re.IGNORECASE):
                raise Unreadable(f'Ask about {name} itself, not "{less[0][3:]}", or name two of its values.')
            text = self._without_contrast(text, name, spelled)
            if column.labels and not column.is_yes_or_no:
                text = _with_numbered_categories(text, column, spelled)
            has_value = re.search(rf"{spelled} ?=", text, re.IGNORECASE)
            if not column.labels and len(column.levels) == 2:
                _require_stated_values(text, column, spelled)
            if name in self._contrasts or not (has_value or column.is_yes_or_no):
                values[name] = (LESS, MORE)
            if not re.search(r"identif|formula|estimand|in terms of", text, re.IGNORECASE):
                value = MORE if name in values else "1"
                text = re.sub(rf"do\(({spelled})\)", rf"do(\1={value})", text, flags=re.IGNORECASE)
        self.solution: Solution = solve(text, replace(file, values=values, probabilities=()))

    @property
    def assumptions(self) -> list[str]:
        """The grammar's, but not that a variable has only the values in the question: the data say more."""
        values = self.solution.problem.values if self.solution.problem else {}
        closed = {only_values_note(name, named) for name, named in values.items()}
        return [it for it in self.solution.assumptions if it not in closed]

    def _without_contrast(self, text: str, name: str, spelled: str) -> str:
        """Takes the values out of "dose = high versus low", and remembers them."""
        versus = rf"({spelled}) ?(?:= ?|\(){_VALUE} {_VERSUS} (?:{spelled} ?= ?)?{_VALUE}\)?"
        if not (contrast := re.search(versus, text, re.IGNORECASE)):
            return text
        self._contrasts[name] = {MORE: contrast[2].strip('"'), LESS: contrast[3].strip('"')}
        return text.replace(contrast[0], contrast[1])

    def target(self, query: Query) -> Target:
        """Raises `Invalid` or `Unreadable` for what is not estimated."""
        match query:
            case Effect(effect="ate" | "ett") | Effect(effect="cde", mediators=()) if (
                query.held or query.effect != "cde"
            ):
                target = self._effect(query)
            case Chance(event, given, do):
                target = Target(*self._event(event), (self._setting(do),), given=self._group(given))
            case Difference(Chance() as left, Chance() as right) if left.do.keys() == right.do.keys() and (
                replace(left, do={}) == replace(right, do={})
            ):
                target = replace(self.target(left), arms=(self._setting(left.do), self._setting(right.do)))
            case _:
                raise Invalid(
                    "That is not estimated from data. Ask for an average effect, the effect on the treated, "
                    "a controlled direct effect, or P(y | do(x))."
                )
        _require_distinct([*target.treatments, target.outcome, *target.given])
        if len(target.arms) == 2 and target.arms[0] == target.arms[1]:
            raise Invalid("The question compares a treatment with itself.")
        return target

    def _effect(self, effect: Effect) -> Target:
        x, column = effect.x, self._data[effect.x]
        outcome = self._event({effect.y: effect.outcome or MORE})
        on_treated = effect.effect == "ett" or x in effect.given
        given = self._group({name: value for name, value in effect.given.items() if name != x})
        treated, control = effect.treated or MORE, effect.control or LESS
        if len(column.levels) < 2:
            raise Invalid(f"{x} is {column.listing()} in every row, so the data cannot show its effect.")
        if x in effect.given and effect.given[x] != treated:
            raise Invalid("Ask for the effect on the treated, with the group's own value as the treatment.")
        if len(column.levels) == 2 and x not in self._contrasts:
            first = self._level(x, treated)
            second = float(column.levels[int(first == column.levels[0])])
        elif x in self._contrasts:
            first, second = self._level(x, treated), self._level(x, control)
        elif treated == MORE and not (column.labels or on_treated or effect.held):
            return Target(*outcome, slope_of=x, given=given)
        elif not column.is_discrete and (on_treated or effect.held):
            raise Invalid(f"{x} is continuous, so only its average effect on everyone is estimated.")
        else:
            example = f"{x} = {column.label(column.levels[-1])} versus {column.label(column.levels[0])}"
            raise Unreadable(
                f'{x} has the values {column.listing()}. Say which to compare, as in "{example}".'
            )
        held = self._setting(effect.held)
        return Target(*outcome, ({x: first} | held, {x: second} | held), given=given, on_treated=on_treated)

    def _event(self, event: Assignment) -> tuple[str, float | None]:
        """The outcome, and the level whose chance is wanted; None for its mean."""
        if len(event) != 1:
            raise Invalid("Only one outcome is estimated at a time.")
        ((name, value),) = event.items()
        column = self._data[name]
        if name in self._contrasts:
            raise Unreadable(
                f'Name one value of the outcome, as in "{name} = {self._contrasts[name][MORE]}".'
            )
        if value == MORE and not column.labels:
            return name, None
        return name, self._group(event)[name]

    def _group(self, assignment: Assignment) -> Setting:
        if continuous := [name for name in assignment if not self._data[name].is_discrete]:
            raise Invalid(
                f"{continuous[0]} is continuous, so too few rows share a value. Put it into groups."
            )
        return self._setting(assignment)

    def _setting(self, assignment: Assignment) -> Setting:
        return {name: self._level(name, value) for name, value in assignment.items()}

    def _level(self, name: str, value: str) -> float:
        column = self._data[name]
        if value in (numbered := [f"{_CATEGORY}{index}" for index in range(len(column.labels))]):
            return float(numbered.index(value))
        if value not in (LESS, MORE) or name in self._contrasts:
            return column.level_named(self._contrasts.get(name, {}).get(value, value))
        if len(column.levels) != 2:
            example = f"{name} = {column.label(column.levels[0])}"
            raise Unreadable(
                f'{name} has the values {column.listing()}. Say which is meant, as in "{example}".'
            )
        level = float(column.levels[int(value == MORE)])
        if column.labels:
            self.notes.append(
                f"The question names no value of {name}, so {written({name: level}, self._data)} is taken. "
                "The other value would reverse the answer."
            )
        return level


def _with_numbered_categories(text: str, column: Column, spelled: str) -> str:
    """A category may be called anything, and the grammar would take "sex = F" for an equation."""
    for index, label in sorted(enumerate(column.labels), key=lambda it: -len(it[1])):
        stated = rf'({spelled})(?: ?= ?| is )"?{re.escape(label)}"?(?![\w-])'
        text = re.sub(stated, rf"\1 = {_CATEGORY}{index}", text, flags=re.IGNORECASE)
    return text


def _require_stated_values(text: str, column: Column, spelled: str) -> None:
    """The grammar's 1 stands for "yes", whatever the column calls that. The user's 1 is the number."""
    if re.search(rf"{spelled} ?= ?1(?![.,]?\d)", text, re.IGNORECASE) and 1 not in column.levels:
        raise Invalid(f"{column.name} is never 1 in the data. Its values are {column.listing()}.")


def _require_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise Invalid(
                f"{name} has two parts in the question. It can be only one of cause, effect and group."
            )
        seen.add(name)
