"""The part of a completion that a user would see: no thinking, no tool calls, no special tokens."""

import re

_HIDDEN = r"(?:seed:)?think(?:ing)?|thoughts?|reasoning|scratchpad|tool_call|tool_response"
_HIDDEN_TAG = re.compile(rf"<(/?)(?:{_HIDDEN})>", re.IGNORECASE)
_OTHER_SPELLINGS = {
    "[THINK]": "<think>",
    "[/THINK]": "</think>",
    "◁think▷": "<think>",
    "◁/think▷": "</think>",
    "<|begin_of_thought|>": "<think>",
    "<|end_of_thought|>": "</think>",
    "<|begin_of_box|>": "<answer>",
    "<|end_of_box|>": "</answer>",
}
_FINAL_CHANNEL = re.compile(r"<\|channel\|>\s?final\b(?:[^\n]{0,40}?<\|message\|>)?|assistantfinal")
_ANALYSIS_CHANNEL = re.compile(r"\s*(?:(?:<\|start\|>assistant)?<\|channel\|>|analysis[A-Z])")
_OWN_HEADER = re.compile(r"\A\s*<(?:\|im_start\||\|start_header_id\||start_of_turn)>(?:assistant|model)")
_END_OF_TURN = re.compile(
    r"<(?:\|(?:im_end|eot_id|eom_id|endoftext|end_of_text|end|return)\||｜end▁of▁sentence｜|/s|eos"
    r"|end_of_turn)>"
)
_TOKEN_START = re.compile(r"<(?:[|｜]|(?:/?s|[be]os|pad|(?:start|end)_of_turn)>)")
_SPECIAL_TOKEN = re.compile(r"<(?:[|｜][^<>\s]{1,40}[|｜]|s|bos|pad)>")


def visible_reply(completion: str, *, thinking_open: bool = False) -> str:
    """The reply itself; empty if the model never finished thinking.

    `thinking_open` says that the prompt's template opened the thinking block.
    """
    text = completion
    if "THINK]" in text or "◁" in text:
        text = _respelt(text)
    if "<" in text and _TOKEN_START.search(text, text.find("<")):
        text = _respelt(text)
    elif "assistantfinal" not in text and not _ANALYSIS_CHANNEL.match(text):  # the usual reply
        return _without_thinking(text, thinking_open).strip()
    if ("<" in text or text.startswith(("analysis", "assistant"))) and (
        channels := _FINAL_CHANNEL.split(text)[1:]
    ):
        text, thinking_open = channels[-1], False
    elif _ANALYSIS_CHANNEL.match(text):
        return ""
    # What follows the end of the turn is padding, or a conversation that the model made up.
    text = _END_OF_TURN.split(_OWN_HEADER.sub("", text), maxsplit=1)[0]
    return _SPECIAL_TOKEN.sub("", _without_thinking(text, thinking_open)).strip()


def _respelt(text: str) -> str:
    for spelling, tag in _OTHER_SPELLINGS.items():
        text = text.replace(spelling, tag)
    return text


def _without_thinking(text: str, thinking: bool) -> str:
    if "<" not in text or not (first := _HIDDEN_TAG.search(text, text.find("<"))):
        return "" if thinking else text
    shown: list[str] = []
    start = 0
    for tag in _HIDDEN_TAG.finditer(text, first.start()):
        if not tag[1]:
            if not thinking:
                shown.append(text[start : tag.start()])
            thinking = True
            continue
        if not thinking:  # the template opened this block, so everything so far was thinking
            shown.clear()
        thinking, start = False, tag.end()
    return "" if thinking else "\n".join([*shown, text[start:]])
