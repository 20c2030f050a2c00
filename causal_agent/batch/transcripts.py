"""Text in the shapes that chat APIs give it."""

import re
from typing import Any

from causal_agent.batch.columns import dig
from causal_agent.batch.rows import BadRow, list_in
from causal_agent.models.finish_reasons import is_cut_off
from causal_verifiers.rewards.prompt.turns import Turn, turn_of

_SHAREGPT_ROLES = {"gpt": "assistant", "ai": "assistant"}
_MESSAGES_AS_TEXT = re.compile(r"""\[\s*\{\s*(["'])(?:role|content|from|value)\1""")


def turns_in(cell: object) -> tuple[Turn, ...]:
    """The cell's chat messages, if that is what it holds. A table's cell holds them as text."""
    if isinstance(cell, str):
        cell = list_in(cell) if _MESSAGES_AS_TEXT.match(cell) else None
    items: list[Any] = cell if isinstance(cell, list) else [cell]
    if not all(isinstance(item, dict) and ("role" in item or "from" in item) for item in items):
        return ()
    turns = []
    for item in items:
        role, content = str(item.get("role") or item.get("from")), item.get("content") or item.get("value")
        role = _SHAREGPT_ROLES.get(role.lower(), role)
        try:
            # A reply's thinking and tool calls are left out. A picture in a question is not: it may matter.
            turns.append(
                turn_of({"role": role, "content": _text(content) if role == "assistant" else content})
            )
        except (TypeError, AttributeError):
            raise BadRow("A chat message's content must be text, or a list of typed parts.") from None
    return tuple(turns)


def split_reply(turns: tuple[Turn, ...]) -> tuple[tuple[Turn, ...], str | None]:
    """The turns up to the user's last, and the assistant's last words after that, if it spoke."""
    end = max((index + 1 for index, turn in enumerate(turns) if turn.role == "user"), default=0)
    replies = [turn.text for turn in turns[end:] if turn.role == "assistant"]
    return (turns[:end], replies[-1]) if replies else (turns, None)


def api_reply(body: object) -> tuple[str, bool] | None:
    """The first choice in a chat, completions or responses API's body, and whether it was cut off."""
    if (choice := dig(body, "choices", "0")) is not None:
        text = _text(dig(choice, "message", "content") or dig(choice, "text"))
        return text, is_cut_off(dig(choice, "finish_reason"))
    if isinstance(output := dig(body, "output"), list):
        said = [_text(dig(item, "content")) for item in output if dig(item, "type") == "message"]
        return said[-1] if said else "", dig(body, "status") == "incomplete"
    return None


def _text(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(
            part if isinstance(part, str) else str(dig(part, "text") or "")
            for part in content
            if dig(part, "type") in (None, "text", "output_text")
        )
    return "" if content is None else str(content)
