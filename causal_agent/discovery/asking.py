"""Puts a lettered choice to a model, and reads how sure it is."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from typing import Any

from langchain_core.messages import BaseMessage, HumanMessage

from causal_agent.models.chat import ChatModel, Reply
from causal_agent.models.endpoint import ModelError
from causal_verifiers.language.reply.visible import visible_reply

LETTERS = "ABC"
_CHOICE = re.compile(r"\W{0,4}(?i:answer\W{0,4})?([ABC])(?![\w']| [a-z])(?:\W{1,4}(\d{1,3}) ?%?\W{0,3}$)?")


class Chooser:
    """Confidence is the letters' token probabilities. If the server gives none, it is what the model says."""

    def __init__(self, model: ChatModel, on_reply: Callable[[int], None] = lambda count: None) -> None:
        self.model = model
        self._on_reply = on_reply
        self.readable: list[bool] = []  # of each reply
        self._options: dict[str, Any] = {"logprobs": True, "top_logprobs": 5}

    def weights(self, prompt: str, options: int) -> list[float]:
        """A weight for each option. A reply that chooses none gives all zeros. Raises `ModelError`."""
        weights = _weights(self._reply(prompt), LETTERS[:options])
        self.readable.append(any(weights))
        self._on_reply(len(self.readable))
        return weights

    def _reply(self, prompt: str) -> BaseMessage:
        options = self._options
        try:
            with self.model.calling():
                return self.model.client.invoke([HumanMessage(prompt)], **options)
        except ModelError as error:
            if not options or error.http_status not in (400, 403, 422):
                raise
        self._options = {}  # reasoning models refuse to give token probabilities
        return self._reply(prompt)


def _weights(message: BaseMessage, letters: Sequence[str]) -> list[float]:
    lines = visible_reply(Reply.of(message).text).splitlines() or [""]
    choices = [found for line in (lines[0], lines[-1]) if (found := _CHOICE.match(line.strip()))]
    if not choices or choices[0][1] != choices[-1][1] or choices[0][1] not in letters:
        return [0.0] * len(letters)
    letter, percent = choices[0].groups()
    tokens = (message.response_metadata.get("logprobs") or {}).get("content") or [{}]
    if tokens[0].get("token", "").strip() == letter:
        top = tokens[0].get("top_logprobs") or []
        mass = [sum(math.exp(it["logprob"]) for it in top if it["token"].strip() == each) for each in letters]
        if sum(mass):
            return [share / sum(mass) for share in mass]
    sure = max(min(int(percent or 100), 100) / 100, 1 / len(letters))
    return [sure if each == letter else (1 - sure) / (len(letters) - 1) for each in letters]
