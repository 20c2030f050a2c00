"""The check of a final answer, as middleware for any LangChain agent."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.runnables import run_in_executor

from causal_agent.agent.conversation import Turn, last_turn
from causal_agent.agent.reply_text import proof_text
from causal_agent.models.chat import Reply
from causal_agent.models.checking import AnswerCheck, Attempt

METADATA_KEY = "causal_check"


class CausalCheckMiddleware(AgentMiddleware):
    """Checks an agent's final answer against a proof of the user's own question.

    A wrong or missing answer goes back to the model, up to `retries` times, and is then replaced by the
    proved one. The final message's `response_metadata["causal_check"]` says what happened. An answer to a
    question that has no proof is left as it is, with `checked` false.
    """

    def __init__(self, retries: int = 2) -> None:
        super().__init__()
        if retries < 0:
            raise ValueError(f"retries must be 0 or more, not {retries}.")
        self.retries = retries

    def turn(self, messages: Sequence[BaseMessage]) -> Turn:
        """The question that the answer is checked against."""
        asked = [message.text for message in messages if isinstance(message, HumanMessage)]
        return last_turn(asked or [""])

    def on_attempt(self, attempt: Attempt) -> None:
        """Called with each final answer and its verdict. Override it to log them."""

    def wrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]
    ) -> ModelResponse:
        review = _Review(self, request)
        while not (final := review.consider(handler(review.request))):
            continue
        return final

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        review = _Review(self, request)
        while not (final := await run_in_executor(None, review.consider, await handler(review.request))):
            continue
        return final


class _Review:
    """One step of an agent. Failed answers and feedback go to the model, and stay out of the history."""

    def __init__(self, middleware: CausalCheckMiddleware, request: ModelRequest) -> None:
        self.request = request
        self._middleware = middleware
        self._check: AnswerCheck | None = None
        self._verdicts: list[str] = []

    def consider(self, response: ModelResponse) -> ModelResponse | None:
        """The step's result, or None if `request` is to be sent, with the feedback that it now has."""
        message = response.result[-1]
        if (
            not isinstance(message, AIMessage)
            or message.tool_calls
            or response.structured_response is not None
        ):
            return response
        if not self._check:
            # The state has every message, even where other middleware has trimmed the request.
            turn = self._middleware.turn(self.request.state["messages"])
            self._check = AnswerCheck(turn.text, turn.solution)
        attempt = self._check.attempt(Reply.of(message))
        self._middleware.on_attempt(attempt)
        self._verdicts.append(attempt.result.verdict)
        correction: list[Any] = self._check.correction(attempt)
        if correction and len(self._verdicts) <= self._middleware.retries:
            self.request = self.request.override(messages=[*self.request.messages, *correction])
            return None
        if correction:
            message = AIMessage(proof_text(self._check.solution), id=message.id)
        report = {
            "checked": attempt.result.verdict != "unverifiable",
            "replaced": bool(correction),
            "verdicts": self._verdicts,
            "expected": attempt.result.expected,
        }
        metadata = message.response_metadata | {METADATA_KEY: report}
        return ModelResponse(
            [*response.result[:-1], message.model_copy(update={"response_metadata": metadata})]
        )
