"""Finds the last question of a conversation, and the premises that it rests on.

System prompts and turns that only state things always count. An earlier question is either a worked
example, whose premises end with it, or one that the last question follows up. Where the text does not
show which, both readings have to give the same answer.
"""

import re
from collections.abc import Iterator

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.problem import Problem
from causal_verifiers.rewards.prompt.asides import (
    read_past_asides,
    sentences,
    speaks_of_problems,
    stems,
    words,
)
from causal_verifiers.rewards.prompt.turns import Turn
from causal_verifiers.solution import Solution

MAX_TURNS = 256

_SHOWN_ANSWER = re.compile(
    r"(?:^|(?<=[?.] ))(?:(?:Final )?[Aa]nswer|Solution|(A)):[ \t]*(?=\S)", re.MULTILINE
)
_NEXT_EXAMPLE = re.compile(r"\n[ \t]*\n|\n(?=(?:Q|Question|Example|Problem|Premises?)\b[ \d]{0,4}:)")
_ADDS = re.compile(r"\b(?:also|additionally|in addition|as well|furthermore|moreover|same)\b", re.IGNORECASE)
_MAY_GO_ON = re.compile(
    r"^\W*(?:and|but|plus|so|then|what)\b"
    r"|\b(?:now|too|still|again|instead|actually|correction|above|before|earlier|previous|add|another|new)\b",
    re.IGNORECASE,
)
_HOLDS_PREMISES = re.compile(
    r"[,;:]|->|<-|[→←↔]|\b(?:if|when|where|since|assuming|suppose|that)\b", re.IGNORECASE
)


def last_question(turns: tuple[Turn, ...]) -> str:
    """The wording of the last question, for telling a reply from an echo of it."""
    return next((turn.text for turn in reversed(_with_examples_apart(turns)) if turn.role == "user"), "")


def read_conversation(turns: tuple[Turn, ...]) -> Solution:
    """The solution of the last question."""
    spoken = _with_examples_apart(turns)
    if len(spoken) > MAX_TURNS:
        return Solution(None, Invalid(f"The prompt has more than {MAX_TURNS} turns, the limit."))
    said, asked = _statements_and_questions(spoken)
    if not said:
        return Solution(None, Unreadable("No question was given."))

    def read(*, only: int | None = None, since: int = len(said)) -> Solution:
        """The question at `only`, or the last one, with the premises of the questions from `since`."""
        if only is not None:
            parts = [text for at, text in enumerate(said[: only + 1]) if at == only or at not in asked]
        else:
            parts = [
                _premises(text) if at in asked else text
                for at, text in enumerate(said)
                if at >= since or at not in asked
            ]
        return read_past_asides("\n\n".join(parts))

    alone = read()
    topic = stems(words(" ".join(alone.problem.graph.nodes))) if alone.problem else None
    earlier = [
        at for at in asked if topic is None or speaks_of_problems(said[at]) or topic & stems(words(said[at]))
    ]
    if not earlier:
        return alone
    opening = sentences(said[-1])[0]
    together = read(since=earlier[0])
    goes_on = bool(_ADDS.search(opening) or _MAY_GO_ON.search(opening))
    examples = [] if goes_on else [read(only=at) for at in earlier]
    if examples and all(map(_is_answered, examples)) and alone.problem:
        several = len(examples) > 1 and alone.status == "solved"
        if several or _restates(alone.problem, examples[-1].problem) or not _is_answered(together):
            return alone
    if not _is_answered(together):
        return together
    rivals = [read(since=at) for at in earlier[1:] if _is_answered(read(only=at))]
    rivals += [] if _ADDS.search(opening) else [alone]
    if any(_is_answered(rival) and rival.answer != together.answer for rival in rivals):
        return Solution(
            None,
            Unreadable("The answer depends on whether the premises of an earlier question still hold."),
        )
    return together


def _statements_and_questions(turns: list[Turn]) -> tuple[list[str], list[int]]:
    """What was said, and where the earlier questions stand in it. The answers to them are left out."""
    while turns and turns[-1].role == "assistant":
        turns = turns[:-1]
    said: list[str] = []
    asked: list[int] = []
    for turn in turns:
        answers = turn.role == "assistant" and bool(said)
        if answers and (asked[-1:] == [len(said) - 1] or "?" in said[-1] or _stands_alone(said[-1])):
            asked += [] if asked[-1:] == [len(said) - 1] else [len(said) - 1]
        else:
            said.append(turn.text)
    return said, asked


def _stands_alone(text: str) -> bool:
    return read_past_asides(text).problem is not None


def _is_answered(solution: Solution) -> bool:
    return solution.status in ("solved", "undetermined")


def _premises(text: str) -> str:
    """The text without its question. A question with premises inside it stays, and the grammar refuses it."""
    return "".join(
        piece
        for piece in sentences(text)
        if not piece.rstrip().endswith("?") or _HOLDS_PREMISES.search(re.sub(r"^\w+: ", "", piece))
    )


def _restates(problem: Problem, earlier: Problem | None) -> bool:
    """A follow-up adds to what is known. Only a new problem goes over the same ground again."""
    return earlier is not None and (
        set(problem.graph.nodes) == set(earlier.graph.nodes)
        or not set(map(frozenset, problem.graph.edges)).isdisjoint(map(frozenset, earlier.graph.edges))
    )


def _with_examples_apart(turns: tuple[Turn, ...]) -> list[Turn]:
    last = max((at for at, turn in enumerate(turns) if turn.role == "user"), default=0)
    parts = (part for at, turn in enumerate(turns) for part in _examples(turn, is_last=at >= last))
    return [part for part in parts if part.text.strip()]


def _examples(turn: Turn, *, is_last: bool) -> Iterator[Turn]:
    """Cuts a text such as "Q: ... A: ... Q: ..." into the turns that it shows."""
    text, start = turn.text, 0
    last_asked, has_q = text.rfind("?"), "Q:" in text
    for label in _SHOWN_ANSWER.finditer(text) if turn.role != "assistant" else ():
        if label.start() < start or text.find("?", start, label.start()) < 0 or (label[1] and not has_q):
            continue
        following = _NEXT_EXAMPLE.search(text, label.end())
        end = following.start() if following else len(text)
        if end > last_asked and (is_last or len(sentences(text[label.end() : end].strip())) > 1):
            break  # this may be an instruction, or hold one
        yield Turn("user", text[start : label.start()])
        yield Turn("assistant", text[label.end() : end])
        start = end
    yield Turn(turn.role, text[start:])
