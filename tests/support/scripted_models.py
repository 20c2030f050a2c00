"""LangChain chat models that follow a script, for control flow."""

import json
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult

from causal_agent.prompts import render_prompt

READING_TASKS = ("variables", "links", "known_links", "unmeasured", "synonym", "question", "number")


class Scripted(BaseChatModel):
    """Sends `script` in order and repeats its end. It cannot call tools."""

    script: list[Any]
    requests: list[Any] = []  # noqa: RUF012

    @property
    def _llm_type(self):
        return "scripted"

    def _next(self, messages):
        return self.script[min(len(self.requests), len(self.script) - 1)]

    def _generate(self, messages, stop=None, run_manager=None, **_):
        reply = self._next(messages)
        self.requests.append(messages)
        message = AIMessage(reply) if isinstance(reply, str) else reply.model_copy()
        return ChatResult(generations=[ChatGeneration(message=message)])


class ScriptedWithTools(Scripted):
    def bind_tools(self, tools, **_):
        return self


class ScriptedReader(Scripted):
    """Answers each reading task from `tasks`: its reply, or a function from the request to that."""

    script: list[Any] = ["Answer: yes"]  # noqa: RUF012
    tasks: dict[str, Any]

    def _next(self, messages):
        for task in READING_TASKS:
            if render_prompt(f"reading_{task}").startswith(messages[0].text):
                reply = self.tasks[task]
                return json.dumps(reply(messages[-1].text) if callable(reply) else reply)
        return super()._next(messages)


def links_by_word(**links):
    """A reply with the links whose key is a word of the sentence."""

    def reply(request):
        sentence = request.splitlines()[-1]
        return {"links": [link for word, found in links.items() if word in sentence for link in found]}

    return reply


PROSE = (
    "Whenever hail comes down, the vines get shredded. Shredded vines spell a thin vintage. "
    "Does hail cause the vintage?"
)


def prose_reader(**changes):
    """A model that reads PROSE rightly, apart from `changes`."""
    links = links_by_word(Whenever=["hail -> vines"], spell=["vines -> vintage"])
    tasks = {
        "variables": {"variables": ["hail", "vines", "vintage"]},
        "links": links,
        "known_links": links,
        "unmeasured": {"unmeasured": []},
        "question": {"asks": "causes", "cause": "hail", "effect": "vintage", "others": []},
    }
    return ScriptedReader(tasks=tasks | changes)
