"""Follows a user's messages, and says which problem the last one poses.

Only the user's own words count. Nothing that a model wrote changes the graph or the question.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from textwrap import shorten

from causal_agent.display.premises import premise_sections
from causal_agent.reading.premises_alone import ANY_QUESTION, premises_in
from causal_verifiers import Problem, Solution, solve
from causal_verifiers.errors import Refusal, Unreadable
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.language.question.layout import lay_out
from causal_verifiers.rewards.prompt.follow_ups import (
    ADDS,
    STARTS_OVER,
    covers_old_ground,
    opens_with,
    shares_no_variable,
)
from causal_verifiers.solving import is_json

_AMENDS = re.compile(
    r"(?:and|but|actually|correction|sorry|wait|add|remove|what if)\b|.*\b(?:now|also|too|instead|as well)\b",
    re.IGNORECASE,
)
_WHAT_IF = re.compile(r"(?:(?:and|but|now|ok|okay),? )?what if ([^?]+)\??", re.IGNORECASE)
_SUPPOSING = re.compile(
    r"^(?:(?:and|but|now|ok|okay|actually|instead|suppose|assume|imagine|say|let's|that),? )+| instead$",
    re.IGNORECASE,
)
_ASKS_AGAIN = re.compile(
    r"(?:why(?: not)?|how come|explain(?: that| why)?|show (?:me )?the (?:graph|proof))[?.!]*", re.IGNORECASE
)
_ONE_QUESTION = re.compile(r"[^.?!\n]*\?")
_UNCHANGED = "The earlier premises stand as they were."
_NEW_OR_ADDED = (
    'The answer depends on whether the earlier premises still hold. Start with "Also," or "New problem:".'
)
_KEPT = "The premises of the earlier messages were kept."
_REPLACED = "This was read as a new problem: the earlier premises were dropped."


@dataclass(frozen=True)
class Turn:
    """What one message comes to. `premises` is set when it states some, and there is no question yet."""

    text: str
    solution: Solution
    premises: Problem | None = None
    notes: tuple[str, ...] = ()
    small_talk: bool = False  # a greeting or thanks, with no premise and no question


def last_turn(messages: Iterable[str], read: Callable[[str], Solution] = solve) -> Turn:
    """The last of a user's messages, in the light of the others. `read` takes what the grammar refuses."""
    conversation = _Conversation(read)
    turns = [conversation.hear(message.strip()) for message in messages]
    if not turns:
        raise ValueError("The conversation has no message from the user.")
    last = turns[-1]
    return (
        last
        if last.solution.problem or last.premises
        else replace(last, small_talk=_is_small_talk(last.text))
    )


class _Conversation:
    def __init__(self, read: Callable[[str], Solution]) -> None:
        self._read = read
        self._problem: Problem | None = None
        self._asked = False  # whether the problem's query is the user's
        self._unread: list[str] = []

    def hear(self, message: str) -> Turn:
        text = message
        if restart := STARTS_OVER.match(text):
            text, self._problem, self._asked, self._unread = text[restart.end() :], None, False, []
        if what_if := _WHAT_IF.fullmatch(text):
            text = f"Now suppose that {what_if[1]}."
        if self._asked and self._problem and _ASKS_AGAIN.fullmatch(text):
            return Turn(message, solve(self._problem), None, self._notes())
        alone = solve(text)
        stated = alone.problem or premises_in(text)
        if stated and self._stands_alone(text, stated, asks=alone.problem is not None):
            return self._start(message, alone, stated)
        if self._problem and alone.status == "solved" and _has_links(stated) and not _continues(text):
            added = _on_premises(self._problem, text)
            if added.status == "invalid" and stated:
                return self._start(message, alone, stated)
            if added.answer != alone.answer:
                self._unread.append(message)
                return Turn(message, Solution(None, Unreadable(_NEW_OR_ADDED)), None, (_UNCHANGED,))
        turn = self._follow(message, text, self._problem) if self._problem else Turn(message, alone)
        may_be_new = not stated and not (self._problem and _continues(text))
        if turn.solution.status == "unreadable" and not turn.premises and may_be_new:
            reread = self._read(text)
            if reread.problem:
                return self._start(message, reread, reread.problem)
        if not self._problem and not _is_small_talk(text) and not _ONE_QUESTION.fullmatch(text):
            self._unread.append(message)
        return turn

    def _stands_alone(self, text: str, stated: Problem, asks: bool) -> bool:
        if is_json(text) or not self._problem:
            return bool(stated.graph.nodes)
        if not _has_links(stated):
            return False
        if shares_no_variable(stated.graph, self._problem.graph):
            return not opens_with(ADDS, text) if asks else not _continues(text)
        return asks and covers_old_ground(stated.graph, self._problem.graph) and not _continues(text)

    def _start(self, message: str, solution: Solution, stated: Problem) -> Turn:
        if self._problem or not _continues(message):
            self._unread = []
        notes = (_REPLACED,) if self._problem else self._unread_notes()
        self._problem, self._asked = stated, solution.problem is not None
        return Turn(message, solution, None if self._asked else stated, notes)

    def _follow(self, message: str, text: str, earlier: Problem) -> Turn:
        """A new question on the earlier premises, or the earlier question on amended ones."""
        solution = _on_premises(earlier, text)
        if not solution.problem:
            amended = _on_premises(earlier, text, ANY_QUESTION).problem
            if amended and not self._asked:
                self._problem = amended
                return Turn(message, solution, amended, self._notes())
            if self._asked and "?" not in text and not _is_small_talk(text):
                solution = _asked_again(earlier, text, amended) or solution
        if solution.problem and solution.status != "invalid":
            self._problem, self._asked = solution.problem, True
        elif not _is_small_talk(text) and not _ONE_QUESTION.fullmatch(text):
            self._unread.append(message)
            return Turn(message, solution, None, (_UNCHANGED,))
        return Turn(message, solution, None, self._notes() if solution.problem else ())

    def _notes(self) -> tuple[str, ...]:
        return (_KEPT, *self._unread_notes())

    def _unread_notes(self) -> tuple[str, ...]:
        return tuple(
            f'"{shorten(text, 80)}" was not understood, and plays no part.' for text in self._unread[-3:]
        )


def _has_links(stated: Problem | None) -> bool:
    return stated is not None and bool(stated.graph.edges or stated.graph.bidirected or stated.independences)


def _continues(text: str) -> bool:
    return opens_with(ADDS, text) or _AMENDS.match(text) is not None


def _is_small_talk(text: str) -> bool:
    """Whether the grammar reads the text, and finds nothing in it."""
    stated = premises_in(text)
    return stated is not None and not stated.graph.nodes


def _asked_again(earlier: Problem, text: str, amended: Problem | None) -> Solution | None:
    """In words where the grammar can read them, so that "we condition on B" can change the question."""
    wording = earlier.query.describe().replace(" given nothing", "")
    if (same := _on_premises(earlier, wording).problem) and same.query == earlier.query:
        return _on_premises(earlier, text, wording)
    return solve(replace(amended, query=earlier.query)) if amended else None


def _on_premises(earlier: Problem, text: str, question: str = "") -> Solution:
    """The text, read after the earlier premises, which it overrides where it contradicts them."""
    file = GraphFile(earlier.graph, values=dict(earlier.values), notes=earlier.assumptions)
    file = replace(file, probabilities=earlier.probabilities)
    restated = [f'Perhaps "{doubt.source}" {doubt.arrow} "{doubt.target}".' for doubt in earlier.doubts]
    if earlier.independences:
        restated = [
            f"{line}."
            for line in premise_sections(replace(earlier, all_independences=False))["Independences"]
        ]
        restated.insert(0, f"The variables are {', '.join(earlier.graph.nodes)}.")

    def read(words: str) -> Solution:
        return solve("\n\n".join([*restated, words, question]), None if earlier.independences else file)

    solution = read(text)
    if not solution.problem and (overriding := read(_as_corrections(text))).problem:
        solution = overriding
    if not (problem := solution.problem):
        return solution
    latest = {(*map(_key, (p.event, p.given, p.do)),): p for p in problem.probabilities}
    unchanged = (
        equation
        for equation in earlier.equations
        if set(earlier.graph.parents[equation.variable]) == set(problem.graph.parents[equation.variable])
        and all(equation.variable != other.variable for other in problem.equations)
    )
    complete = replace(
        problem,
        probabilities=tuple(latest.values()),
        equations=(*unchanged, *problem.equations),
        all_independences=earlier.all_independences or problem.all_independences,
        assumptions=tuple(dict.fromkeys(problem.assumptions)),
    )
    return solution if complete == problem else solve(complete)


def _key(assignment: dict[str, str]) -> frozenset[tuple[str, str]]:
    return frozenset(assignment.items())


def _as_corrections(text: str) -> str:
    """Each premise of the text, in the words that make it override an earlier one."""
    try:
        layout = lay_out(text)
    except Refusal:
        return text
    if layout.graphs or layout.options:
        return text
    return "\n".join(
        sentence if sentence.endswith("?") else f"Actually, {_SUPPOSING.sub('', sentence)}."
        for sentence in layout.sentences
    )
