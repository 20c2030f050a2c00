"""The agent's replies, in Markdown. The first line says what was checked, and is never a model's."""

from __future__ import annotations

import re

from causal_agent.agent.conversation import Turn
from causal_agent.display.answers import abridged, answer_line
from causal_agent.display.premises import premise_sections
from causal_agent.knowledge.questions.answer_text import answer_text
from causal_agent.knowledge.questions.answers import Answer
from causal_verifiers import Problem, Solution

_INVITATION = (
    'Tell me what causes what, and ask: "Rain causes mud. Mud causes delays. Does rain cause delays?"'
)


def proof_text(solution: Solution) -> str:
    return f"{solution.explanation}\n\n{answer_line(solution)}"


def reply_text(turn: Turn, said: str | None, remark: str | None = None) -> str:
    """`said` is the model's answer, if it was right or could not be checked."""
    solution = turn.solution
    if turn.premises:
        return _blocks(
            "Noted. What would you like to know?", _reading(turn.premises, asked=False), *turn.notes
        )
    if turn.small_talk and not said:
        return _blocks(_INVITATION, remark)
    blocks = [f"**{answer_line(solution)}**", solution.explanation]
    if said and solution.status in ("solved", "undetermined"):
        blocks += [
            "The model's final answer agrees with the proof. Its reasoning was not checked:",
            _quoted(said),
        ]
    elif said:
        warning = "**Not checked.** There is no proof for this message, so the model's reply may be wrong."
        blocks = [warning, _quoted(said), f"Why there is no proof: {solution.explanation}"]
    if solution.problem:
        blocks.append(_reading(solution.problem, asked=True))
    return _blocks(*blocks, *solution.assumptions, *turn.notes, remark)


def reported_text(answer: Answer, said: str | None, failure: str | None) -> str:
    """A knowledge graph's answer. An article's words cannot become a link, an image or a tag."""
    return _blocks(
        "**Reported, not proved.**",
        re.sub(r"<|(?<=\])\(|\\", r"\\\g<0>", answer_text(answer)),
        said and f"The model's own reply, which was not checked:\n\n{_quoted(said)}",
        failure and f"The model gave no reply. {failure}",
    )


def _reading(problem: Problem, asked: bool) -> str:
    lines = [f"Question: {problem.query.describe()}"] if asked else []
    lines += (
        f"{heading}: {'; '.join(abridged(items))}" for heading, items in premise_sections(problem).items()
    )
    return "\n".join(["As read:", *(f"- {line}" for line in lines)])


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.strip().splitlines())


def _blocks(*blocks: str | None) -> str:
    return "\n\n".join(filter(None, blocks))
