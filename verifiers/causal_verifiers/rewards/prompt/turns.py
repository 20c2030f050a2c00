"""Cuts a prompt into turns, whether it comes as chat messages or as a rendered template."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from causal_verifiers.language.reply import visible_reply

Role = Literal["system", "user", "assistant"]
Prompt = str | Iterable[Mapping[str, Any]]


class Turn(NamedTuple):
    role: Role
    text: str


# A tool's result is part of the assistant's work. Any other speaker sets the scene, as the system does.
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("user", "human", "inst", "instruction", "input"), "user"),
    **dict.fromkeys(("assistant", "model", "chatbot", "response", "/inst", "tool", "ipython"), "assistant"),
}
_SPEAKER = "system|developer|user|assistant|model|chatbot|tool|ipython"
# In each pattern, the group that matches names the speaker.
_TOKEN_HEADER = re.compile(
    "|".join(
        (
            rf"<(?:\|im_start\||\|start\||start_of_turn|\|turn)>({_SPEAKER})\b:?",  # ChatML, gpt-oss, Gemma
            rf"<\|(?:start_header_id|header_start|start_of_role)\|>({_SPEAKER})<\|\w+\|>",  # Llama, Granite
            rf"<[|｜](?:message_|im_)?({_SPEAKER})(?:_token)?[|｜]>",  # Phi, GLM, DeepSeek, Command
            r"\[(/?INST|SYSTEM_PROMPT)\]",  # Mistral, Llama 2
        )
    ),
    re.IGNORECASE,
)
_WORD_HEADER = re.compile(
    r"(?<!\S)(System|SYSTEM|User|USER|Human|HUMAN|Assistant|ASSISTANT):"
    r"|^### (System|Instruction|Input|Response):"
    r"|<(system|user|assistant)>",
    re.MULTILINE,
)
_TEMPLATE_TOKEN = re.compile(
    r"[<〈][|｜][^<>\s]{1,40}[|｜][>〉]"
    r"|</?(?:s|bos|eos|sop|pad|end_of_turn|end_of_utterance|turn\||system|user|assistant)>"
    r"|<</?SYS>>|\[(?:gMASK|/SYSTEM_PROMPT)\]|\[MODEL_SETTINGS\][^\[]*\[/MODEL_SETTINGS\]"
)
_MARK_OF_A_TEMPLATE = re.compile(r"[<〈\[:]")  # every header and token has one
_OPENING_TAG_AT_END = re.compile(r"(?:\n|[.?:] )(<[^<>\s]{1,30}>)\s*\Z")


def turns_of(prompt: Prompt) -> tuple[Turn, ...]:
    """The prompt's turns. If the last is the assistant's, the completion goes on from it."""
    if isinstance(prompt, str):
        return _rendered_turns(prompt)
    if not isinstance(prompt, list) and (not isinstance(prompt, Iterable) or isinstance(prompt, Mapping)):
        raise TypeError(f"A prompt is text or a list of chat messages, not {type(prompt).__name__}.")
    return tuple(map(turn_of, prompt))


def turn_of(message: Mapping[str, Any]) -> Turn:
    if not isinstance(message, (dict, Mapping)) or "role" not in message:
        raise TypeError(f'A chat message is a mapping with "role" and "content", not {message!r:.60}.')
    content = message.get("content")
    if content is not None and not isinstance(content, str):
        # A part that is not text may hold premises, so it leaves a mark that cannot be read.
        content = "\n".join(part.get("text") or _mark(part.get("type")) for part in content)
    return Turn(_role(message["role"]), content or "")


def opens_thinking(turns: tuple[Turn, ...]) -> bool:
    """Whether the prompt ends inside a thinking block, so that what comes next is hidden."""
    return bool(turns) and turns[-1].role == "assistant" and _hides_what_follows(turns[-1].text)


def _hides_what_follows(text: str) -> bool:
    return not visible_reply(f"{text} next").endswith("next")


def _mark(kind: object) -> str:
    return "" if kind == "text" else f"[{kind}]"


def _role(speaker: str) -> Role:
    return _ROLES.get(speaker.lower(), "system")


@lru_cache(maxsize=64)  # a prompt comes once with each of its completions
def _rendered_turns(prompt: str) -> tuple[Turn, ...]:
    if not _MARK_OF_A_TEMPLATE.search(prompt):
        return (Turn("user", prompt.strip()),)
    for pattern in (_TOKEN_HEADER, _WORD_HEADER):
        headers = list(pattern.finditer(prompt))
        roles = [_role(header[header.lastindex or 0]) for header in headers]
        if "assistant" in roles or (roles and pattern is _TOKEN_HEADER):
            starts = [0, *(header.end() for header in headers)]
            ends = [*(header.start() for header in headers), len(prompt)]
            first: Role = "system" if "user" in roles else "user"
            return tuple(
                Turn(role, prompt[start:end] if role == "assistant" else _without_tokens(prompt[start:end]))
                for role, start, end in zip([first, *roles], starts, ends, strict=True)
            )
    tag = _OPENING_TAG_AT_END.search(prompt, max(len(prompt) - 80, 0))
    if tag and _hides_what_follows(tag[1]):
        return Turn("user", _without_tokens(prompt[: tag.start(1)])), Turn("assistant", tag[1])
    return (Turn("user", _without_tokens(prompt)),)


def _without_tokens(text: str) -> str:
    return _TEMPLATE_TOKEN.sub("\n", text).strip()
