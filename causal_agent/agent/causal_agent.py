"""A chat agent whose answers come with a proof, or say that they do not."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import openai
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.tools import BaseTool
from langgraph.errors import GraphRecursionError

from causal_agent.agent.conversation import Turn, last_turn
from causal_agent.agent.middleware import CausalCheckMiddleware
from causal_agent.agent.reply_text import reply_text, reported_text
from causal_agent.display.premises import premise_lines
from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.graph import GraphSource, KnowledgeGraph, as_graph
from causal_agent.knowledge.questions.answers import Answer
from causal_agent.models.chat import SHORTEST_KEY, ChatModel
from causal_agent.models.checking import Attempt
from causal_agent.models.endpoint import DEFAULT_TIMEOUT, ModelError, find_endpoint
from causal_agent.prompts import render_prompt
from causal_agent.reading.reader import read_with_model
from causal_agent.reading.solution import rests_on_a_model
from causal_agent.tools.for_langchain import causal_tools
from causal_verifiers import Result, Solution, solve
from causal_verifiers.language.reply import visible_reply

MOST_STEPS = 12  # calls of the model and rounds of tool calls, together
REMEMBERED_READINGS = 256
REPORTED_LINKS = 5


@dataclass(frozen=True)
class AgentReply:
    """`text` is for the user. `solution` is that of the user's last message, given the earlier ones.

    `attempts` are the model's final answers, with their verdicts. `error` says why the model failed.
    `reported` is the knowledge graph's answer, if the message was a question for it.
    """

    text: str
    solution: Solution
    attempts: tuple[Attempt, ...] = ()
    error: str | None = None
    reported: Answer | None = None

    @property
    def result(self) -> Result | None:
        """The verdict on the model's last answer; None if no model answered."""
        return self.attempts[-1].result if self.attempts else None

    @property
    def checked(self) -> bool:
        """Whether the answer in `text` is proved, for a question that was read without a model."""
        return self.solution.status in ("solved", "undetermined") and not rests_on_a_model(self.solution)


class CausalAgent:
    """Answers causal questions by proof. A model, if one is given, adds a reply of its own, which is checked.

    `model` is a LangChain chat model, or the name of one on the OpenAI-compatible server at `base_url`.
    With `model_reading`, it also helps to read a question that the grammar refuses.
    `knowledge`, a knowledge graph or its file, answers the questions that come with no premises.
    Threads may share `respond`. `chat` keeps one conversation, in `history`.
    """

    def __init__(
        self,
        model: str | BaseChatModel | None = None,
        base_url: str | None = None,
        *,
        retries: int = 2,
        model_reading: bool = True,
        max_tokens: int | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        knowledge: GraphSource | None = None,
    ) -> None:
        if base_url is not None and not isinstance(model, str):
            raise ValueError("base_url needs the name of a model on that server.")
        self._served: ChatModel | None = None
        reader: ChatModel | BaseChatModel | None
        if isinstance(model, str):
            served = partial(
                ChatModel, model, find_endpoint(base_url), timeout=timeout, max_tokens=max_tokens
            )
            self._served, reader = served(), served(temperature=0)
            model = self._served.client
        else:
            reader = model
        self._model = model
        self._read: Callable[[str], Solution] = solve
        if reader and model_reading:
            # Each reply goes through the whole conversation, in which a message must keep its reading.
            self._read = lru_cache(REMEMBERED_READINGS)(partial(read_with_model, model=reader))
        self._retries = retries
        self.knowledge = None if knowledge is None else as_graph(knowledge)
        self._tools = causal_tools(knowledge=self.knowledge)
        self._takes_tools = True
        self.history: list[dict[str, str]] = []

    def chat(self, message: str) -> AgentReply:
        """The reply to one more message. `history.clear()` starts again."""
        asked = {"role": "user", "content": message}
        reply = self.respond([*self.history, asked])
        self.history += [asked, {"role": "assistant", "content": reply.text}]
        return reply

    def respond(self, messages: Sequence[Mapping[str, Any]]) -> AgentReply:
        """The reply to OpenAI-style messages. If the model fails, the proof answers alone.

        Raises `ValueError` if the messages are malformed, or none is the user's.
        """
        history = _history(messages)
        asked = [message.text for message in history if isinstance(message, HumanMessage)]
        if self.knowledge and (
            from_articles := self._from_articles(self.knowledge, history, last_turn(asked))
        ):
            return from_articles
        try:
            turn = last_turn(asked, self._read)
            if self._model is None or turn.premises:
                return AgentReply(reply_text(turn, None), turn.solution)
        except ModelError as error:
            return _despite(error, last_turn(asked), ())
        check = _KnownTurnCheck(turn, self._retries)
        try:
            self._call(self._model, history, check)
        except ModelError as error:
            return _despite(error, turn, check.attempts)
        attempts = tuple(check.attempts)
        if not attempts or attempts[-1].result.verdict not in ("correct", "unverifiable"):
            remark = "The model did not reach a right answer, so its reply is left out."
            return AgentReply(reply_text(turn, None, remark), turn.solution, attempts)
        return AgentReply(
            reply_text(turn, self._said(attempts[-1]), attempts[-1].note), turn.solution, attempts
        )

    def _from_articles(
        self, graph: KnowledgeGraph, history: list[BaseMessage], turn: Turn
    ) -> AgentReply | None:
        """The graph's own answer, with whatever a model makes of it. The user's premises outrank it."""
        if turn.solution.problem or turn.premises:
            return None
        try:
            answer = graph.ask(turn.text, REPORTED_LINKS, citations=2)
        except KnowledgeError:
            return None
        check, failure = _KnownTurnCheck(turn, retries=0), None
        if self._model:
            try:
                self._call(self._model, history, check)
            except ModelError as error:
                failure = str(error)
        said = self._said(check.attempts[-1]) if check.attempts else None
        return AgentReply(
            reported_text(answer, said, failure), turn.solution, tuple(check.attempts), failure, answer
        )

    def _said(self, attempt: Attempt) -> str:
        said = visible_reply(attempt.reply.text)
        return self._served.endpoint.redact(said, SHORTEST_KEY) if self._served else said

    def _call(self, model: BaseChatModel, history: list[BaseMessage], check: _KnownTurnCheck) -> None:
        with self._served.calling() if self._served else nullcontext():
            self._run(model, history, check)

    def _run(self, model: BaseChatModel, history: list[BaseMessage], check: _KnownTurnCheck) -> None:
        """With tools if the model takes them and comes to an end, and otherwise without."""
        refused = False
        if self._takes_tools:
            try:
                return _run_agent(model, history, check, self._tools)
            except (NotImplementedError, openai.BadRequestError) as error:
                refused = isinstance(error, NotImplementedError) or "tool" in str(error).lower()
            except GraphRecursionError:
                pass
        _run_agent(model, history, check, [])
        if refused:
            self._takes_tools = False
        return None


def _despite(error: ModelError, turn: Turn, attempts: Sequence[Attempt]) -> AgentReply:
    text = reply_text(turn, None, f"The model gave no reply. {error}")
    return AgentReply(text, turn.solution, tuple(attempts), str(error))


class _KnownTurnCheck(CausalCheckMiddleware):
    """The check for one reply, whose question has been solved already."""

    def __init__(self, turn: Turn, retries: int) -> None:
        super().__init__(retries)
        self.known = turn
        self.attempts: list[Attempt] = []

    def turn(self, messages: Sequence[BaseMessage]) -> Turn:
        return self.known

    def on_attempt(self, attempt: Attempt) -> None:
        self.attempts.append(attempt)


def _run_agent(
    model: BaseChatModel, history: list[BaseMessage], check: _KnownTurnCheck, tools: list[BaseTool]
) -> None:
    problem = check.known.solution.problem
    prompt = render_prompt(
        "agent",
        form=problem.query.form.value if problem else None,
        tools=bool(tools),
        premises=premise_lines(problem) if problem and check.known.notes else [],  # said in earlier turns
        question=problem.query.describe() if problem else None,
        instructions=[message.text for message in history if isinstance(message, SystemMessage)],
    )
    agent = create_agent(model, tools, system_prompt=prompt, middleware=[check])
    spoken: list[Any] = [message for message in history if not isinstance(message, SystemMessage)]
    agent.invoke({"messages": spoken}, {"recursion_limit": MOST_STEPS})


def _history(messages: Sequence[Mapping[str, Any]]) -> list[BaseMessage]:
    """The text of the messages, up to the user's last. A client's own tool calls are left out."""
    kinds = {
        "system": SystemMessage,
        "developer": SystemMessage,
        "user": HumanMessage,
        "assistant": AIMessage,
    }
    history: list[BaseMessage] = []
    for message in messages:
        if not isinstance(message, Mapping) or message.get("role") not in (*kinds, "tool", "function"):
            raise ValueError('Each message needs a "role": system, developer, user, assistant or tool.')
        if kind := kinds.get(message["role"]):
            text = str(kind(message.get("content") or "").text)
            if text or kind is HumanMessage:
                history.append(kind(text))
    while history and isinstance(history[-1], AIMessage):
        history.pop()
    return history
