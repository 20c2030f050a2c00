"""A model answers, the verifier judges, and a wrong answer goes back with the proof."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from causal_agent.models.chat import ChatModel, Reply
from causal_agent.prompts import render_prompt
from causal_verifiers import Judge, Result, Solution

# The most characters of a reply or a certificate that go back to the model, whose context may be small.
LONGEST_QUOTE = 2000


@dataclass(frozen=True)
class Attempt:
    """One reply of a model, and the verdict on it."""

    reply: Reply
    result: Result

    @property
    def note(self) -> str | None:
        """What went wrong with the reply itself, if anything."""
        if self.reply.cut_off:
            return "The server cut the reply off. Raise --max-tokens, or the server's context length."
        return None if self.reply.text.strip() else "The model's reply was empty."

    def to_json(self) -> dict[str, object]:
        return {
            "reply": self.reply.text,
            "cut_off": self.reply.cut_off,
            "note": self.note,
            **self.result.to_json(),
        }


class AnswerCheck:
    """Judges replies to one question, and writes what to send back after a failed one."""

    def __init__(self, question: str, solution: Solution) -> None:
        self.solution = solution
        self.form = solution.problem.query.form.value if solution.problem else None
        self._judge = Judge(solution, text=question)

    def attempt(self, reply: Reply) -> Attempt:
        return Attempt(reply, self._judge.verify(reply.text, cut_off=reply.cut_off))

    def correction(self, attempt: Attempt) -> list[BaseMessage]:
        """The failed reply and the feedback on it; nothing if it is right, or cannot be checked."""
        reply, result = attempt.reply, attempt.result
        if result.verdict in ("correct", "unverifiable"):
            return []
        if result.verdict == "incorrect":
            certificate = json.dumps(self.solution.certificate, ensure_ascii=False)
            fits = self.solution.certificate and len(certificate) <= LONGEST_QUOTE
            feedback = render_prompt(
                "wrong_answer", explanation=result.explanation, certificate=certificate if fits else None
            )
        else:
            feedback = render_prompt("no_answer", cut_off=reply.cut_off, form=self.form)
        # Some servers reject an empty message, and some chat templates two user turns in a row.
        return [AIMessage(reply.text.strip()[-LONGEST_QUOTE:] or "..."), HumanMessage(feedback)]


def checked_attempts(model: ChatModel, question: str, solution: Solution, retries: int) -> Iterator[Attempt]:
    """The model's replies to `question`, until one is right or `retries` further ones have failed.

    A question with no proof is asked once, and its verdict is "unverifiable". Raises `ModelError`.
    """
    check = AnswerCheck(question, solution)
    messages: list[BaseMessage] = [
        SystemMessage(render_prompt("system", form=check.form)),
        HumanMessage(question),
    ]
    for _ in range(1 + retries):
        attempt = check.attempt(model.reply(messages))
        yield attempt
        if not (correction := check.correction(attempt)):
            return
        messages += correction
