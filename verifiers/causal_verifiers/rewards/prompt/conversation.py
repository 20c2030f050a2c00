"""Finds the last question of a conversation, and the premises that it rests on.

System prompts and turns that only state things always count. An earlier question is either a worked
example, whose premises end with it, or one that the last question follows up. Where the text does not
show which, both readings have to give the same answer.
"""

import re
from collections.abc import Sequence

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.problem import Problem
from causal_verifiers.rewards.prompt.asides import (
    read_past_asides,
    sentences,
    speaks_of_problems,
    stems,
    words,
)
from causal_verifiers.rewards.prompt.examples import with_examples_apart
from causal_verifiers.rewards.prompt.follow_ups import (
    ADDS,
    STARTS_OVER,
    covers_old_ground,
    opens_with,
    shares_no_variable,
)
from causal_verifiers.rewards.prompt.turns import Turn
from causal_verifiers.solution import Solution

MAX_TURNS = 256

_MAY_GO_ON = re.compile(
    rf"{ADDS.pattern}|^\W*(?:and|but|plus|so|then|what)\b"
    r"|\b(?:now|too|still|again|instead|actually|correction|above|before|same|earlier|previous|add|another|new)\b",
    re.IGNORECASE,
)
_NEW_WORLD = re.compile(
    r"\b(?:given|consider|imagine|there is|here is) (?:an?|another|the following) (?:[\w,-]+ ){0,3}"
    r"(?:graph|dag|admg|world|system|model)\b(?! where| in which)"
    r"(?!.{0,80}\b(?:also|same|above|before|extends?)\b)",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"\s*(?:\w+: )?(?:(?:is|are|do|does|can|will|would|what|which|how)\b.*\?"
    r"|(?:find|give|list|name|compute|calculate)\b.*)\s*",
    re.IGNORECASE,
)
_BRINGS_PREMISES = re.compile(r"->|<-|[→←↔:]|\b(?:if|when|where|since|assuming|suppose|given that)\b")
_TWO_READINGS = "The answer may depend on whether the premises of an earlier question still hold."


def last_question(turns: Sequence[Turn]) -> str:
    """The wording of the last question, for telling a reply from an echo of it."""
    return next((turn.text for turn in reversed(with_examples_apart(turns)) if turn.role == "user"), "")


def read_conversation(turns: Sequence[Turn]) -> Solution:
    """The solution of the last question."""
    spoken = with_examples_apart(turns)
    while spoken and spoken[-1].role == "assistant":
        spoken.pop()
    if not spoken:
        return Solution(None, Unreadable("No question was given."))
    if len(spoken) > MAX_TURNS:
        return Solution(None, Invalid(f"The prompt has more than {MAX_TURNS} turns, the limit."))
    if len(spoken) == 1:
        return read_past_asides(STARTS_OVER.sub("", spoken[0].text))
    solution = _Conversation(spoken).solution()
    afresh = _since_starting_over(spoken)
    if afresh != spoken and _is_answered(solution) and not _agree(solution, _Conversation(afresh).solution()):
        return Solution(None, Unreadable(_TWO_READINGS))
    return solution


def _since_starting_over(turns: list[Turn]) -> list[Turn]:
    """The system's turns, and all from the user's last "New problem:" on."""
    starts = (at for at, turn in enumerate(turns) if turn.role == "user" and STARTS_OVER.match(turn.text))
    start = max(starts, default=0)
    return [turn for at, turn in enumerate(turns) if at >= start or turn.role == "system"]


class _Conversation:
    """`said` is all but the answers to earlier questions, and `asked` is where those questions are in it."""

    def __init__(self, turns: list[Turn]) -> None:
        self.said: list[str] = []
        self.asked: list[int] = []
        for turn in turns:
            last = len(self.said) - 1
            if turn.role != "assistant" or last < 0 or not _asks(self.said[last]):
                self.said.append(turn.text)
            elif last not in self.asked:
                self.asked.append(last)

    def solution(self) -> Solution:
        last = len(self.said) - 1
        alone = self._read(last, since=last)
        earlier = [at for at in self.asked if _may_matter(self.said[at], alone.problem)]
        if not earlier or (alone.problem and self._are_examples(earlier, alone)):
            return alone
        for at in earlier:  # a question that cannot be read may say more than it asks
            if not (self._read(at, since=at).problem or (unread := self._read(at, since=0)).problem):
                return unread
        together = self._read(last, since=earlier[0])
        if not _is_answered(together):
            # Premises that contradict each other, or close a cycle, belong to different problems.
            apart = together.status == "invalid" and not self._opens_with(_MAY_GO_ON, last)
            return alone if apart and alone.status == "solved" else together
        starts = [at for at in [*earlier[1:], last] if not self._opens_with(ADDS, at)]
        rivals = (self._read(last, since=at) for at in starts)
        if any(_is_answered(rival) and not _agree(rival, together) for rival in rivals):
            return Solution(None, Unreadable(_TWO_READINGS))
        return together

    def _read(self, question: int, *, since: int) -> Solution:
        """A question, with the premises of those asked from `since` on."""
        parts = (
            _premises(text) if at in self.asked else text
            for at, text in enumerate(self.said[:question])
            if at >= since or at not in self.asked
        )
        return read_past_asides("\n\n".join(STARTS_OVER.sub("", it) for it in [*parts, self.said[question]]))

    def _opens_with(self, cue: re.Pattern[str], at: int) -> bool:
        return opens_with(cue, self.said[at])

    def _are_examples(self, earlier: list[int], alone: Solution) -> bool:
        """Whether every question plainly stands by itself."""
        last = len(self.said) - 1
        is_new = self._opens_with(_NEW_WORLD, last) or self._opens_with(STARTS_OVER, last)
        if not is_new and any(self._opens_with(_MAY_GO_ON, at) for at in [*earlier[1:], last]):
            return False
        examples = [self._read(at, since=at) for at in earlier]
        if not all(map(_is_answered, examples)):
            return False
        is_series = len(examples) > 1 and alone.status == "solved"
        return is_new or is_series or _starts_afresh(alone, examples[-1])


def _asks(text: str) -> bool:
    return "?" in text or any(map(_ASKS.fullmatch, sentences(text))) or bool(read_past_asides(text).problem)


def _may_matter(text: str, problem: Problem | None) -> bool:
    if problem is None or speaks_of_problems(text):
        return True
    return not stems(words(" ".join(problem.graph.nodes))).isdisjoint(stems(words(text)))


def _is_answered(solution: Solution) -> bool:
    return solution.status in ("solved", "undetermined")


def _agree(first: Solution, second: Solution) -> bool:
    """Two graphs may share one right answer and not the others, so an open question needs the same graph."""
    if first.answer != second.answer or first.problem is None or second.problem is None:
        return False
    return first.answer in ("yes", "no", None) or first.problem.graph == second.problem.graph


def _premises(text: str) -> str:
    """The text without its question. A question with premises inside it stays, and the grammar refuses it."""
    return "".join(
        piece
        for piece in sentences(text)
        if not _ASKS.fullmatch(piece) or _BRINGS_PREMISES.search(re.sub(r"^\s*\w+: ", "", piece))
    )


def _starts_afresh(later: Solution, earlier: Solution) -> bool:
    """A follow-up adds to what is known. A new problem has other variables, or goes over old ground."""
    if later.problem is None or earlier.problem is None:
        return False
    new, old = later.problem.graph, earlier.problem.graph
    return covers_old_ground(new, old) or shares_no_variable(new, old)
