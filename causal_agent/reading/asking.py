"""Puts one small task to a model, with examples, under a JSON Schema."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.utils.json import parse_json_markdown

from causal_agent.models.chat import ChatModel
from causal_agent.prompts import render_prompt
from causal_verifiers.errors import Unreadable

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}


def one_of(choices: Sequence[str]) -> Schema:
    return {"type": "string", "enum": list(choices)}


def list_of(items: Schema, most: int) -> Schema:
    return {"type": "array", "items": items, "maxItems": most}


class Asker:
    """A named model is held to each schema by its server. Any other is only checked against it."""

    def __init__(self, model: ChatModel | BaseChatModel) -> None:
        self._model = model

    def ask(self, task: str, text: str, **fields: Schema) -> dict[str, Any]:
        """The fields of the reply to prompts/reading_`task`. Raises `Unreadable` if they do not fit."""
        messages = [*_examples(task), HumanMessage(text)]
        schema = {
            "type": "object",
            "properties": fields,
            "required": [*fields],
            "additionalProperties": False,
        }
        if isinstance(self._model, ChatModel):
            said = self._model.reply(messages, schema).text
        else:
            said = self._model.invoke(messages).text
        try:
            reply = parse_json_markdown(said, parser=json.loads)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict) or not all(_fits(reply.get(key), it) for key, it in fields.items()):
            raise Unreadable("The model's reply was not in the form that it was asked for.")
        return reply


@cache
def _examples(task: str) -> tuple[BaseMessage, ...]:
    instruction, *examples = render_prompt(f"reading_{task}").split("\n\n")
    messages: list[BaseMessage] = [SystemMessage(instruction)]
    for example in examples:
        asked, _, reply = example.rpartition("\n")
        messages += [HumanMessage(asked), AIMessage(reply)]
    return tuple(messages)


def _fits(value: object, schema: Schema) -> bool:
    if schema["type"] == "array":
        short = isinstance(value, list) and len(value) <= schema["maxItems"]
        return short and isinstance(value, list) and all(_fits(item, schema["items"]) for item in value)
    return isinstance(value, str) and value in schema.get("enum", [value])
