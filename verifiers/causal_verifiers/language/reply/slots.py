"""The places where a reply marks its answer: a box, a tag, a JSON field or a label such as "Answer:".

Slots are found from the end backwards, so the usual reply costs a few searches for a substring.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

MOST_MARKS = 40  # how many mentions of "answer" or a box are tried, counting from the end

_MARKS = ("boxed", "nswer", "NSWER", "fbox", "####")
_LEAD = 40  # the most characters between the start of a slot and its mark
_BOX = re.compile(r"(?:boxed|fbox)\s?\{")
_TAG = re.compile(r"<(?:final[_ -]?)?answer>\Z", re.IGNORECASE)
_CLOSING_TAG = re.compile(r"</(?:final[_ -]?)?answer>", re.IGNORECASE)
_ANSWER_KEY = re.compile(r"[\"'](?:final[_ ]?|correct[_ ]?)?answer\Z", re.IGNORECASE)
_KEY_END = re.compile(r"[\"']\s*:\s*")
_LABEL_END = re.compile(
    r"(?:[*_]{0,3}\s?(?:is|\([^()\n]{1,30}\)))?[*_}]{0,3} ?(?:[:：=]|[-–—] )[*_}]{0,3}", re.I
)
_HEADING_END = re.compile(r"[*_ ]*(?:\n|\Z)")
_HEADING_START = re.compile(r"(?:\A|\n)[#*_ \d.]*(?:(?:final|short|the|my) )?answer\Z", re.IGNORECASE)
_FINAL_IS = re.compile(r"final answer is\b", re.IGNORECASE)
_HASHES = re.compile(r"#### ?(?=[^\n]{1,30}\Z)")
_BRACKET = re.compile(r"\\.|[{}\[\]]")
_STRING = re.compile(r""""((?:\\.|[^"\\])*+)"|'((?:\\.|[^'\\])*+)'|([^,}\n]*)""")
_ESCAPE = re.compile(r"""\\(?:u([0-9a-fA-F]{4})|(["'\\/]|n(?![eo])))""")
_KEY = re.compile(r'"([\w -]{1,40})"\s*:\s*')
_JSON_OBJECT = re.compile(r'\{\s*"[\w -]{1,40}"\s*:')
_COMMENTARY_KEY = re.compile(
    r"reason|expla|thought|think|step|justif|rationale|confiden|exclu|note|question|analy"
)
_PLAIN_KEY = re.compile(r"result|verdict|conclusion|output|response|label|value|decision|prediction")
# A block runs to a blank line, unless what follows is the list or formula that it announced.
_BLOCK_END = re.compile(r"(?<![:\n])\n[ \t]*+\n(?!\s{0,40}+(?:[-*•+] |\d{1,3}[.)] |\\\[|\$\$))|\Z")


class Slot(NamedTuple):
    start: int
    end: int
    content: str
    labelled: bool = False  # its end is only guessed, and the label may be no more than a heading


def slots(text: str) -> Iterator[Slot]:
    """The slots, the last one first."""
    before = len(text)
    for _ in range(MOST_MARKS):
        position, found = -1, ""
        for mark in _MARKS:
            if (at := text.rfind(mark, position + 1, before)) >= 0:
                position, found = at, mark
        if not found:
            return
        slot = _slot_at(text, position, found)
        if slot:
            yield slot
        before = min(position, slot.start) if slot else position


def lone_ending(text: str) -> str | None:
    """The content of a short tag or "Answer:" sentence that ends the text, if it has no other slot."""
    before, _, content = text.rpartition("<answer>" if text.endswith("</answer>") else "Answer: ")
    if len(content) > _LEAD or len(content) == len(text) or not (before or "\n").endswith(("\n", ". ")):
        return None
    if "nswer" in before or "box" in before or "NSWER" in before or "####" in before:
        return None
    return content.removesuffix("</answer>")


def json_fields(text: str) -> Iterator[Slot]:
    """The fields that could hold the answer, in a JSON object that has none called "answer"."""
    opening = _JSON_OBJECT.search(text)
    position = opening.start() if opening else len(text)
    for _ in range(MOST_MARKS):
        if not (key := _KEY.search(text, position)):
            return
        content, position = _json_value(text, key.end())
        name = key[1].lower().replace("_", " ")
        if content in ("true", "false") and not _PLAIN_KEY.search(name):  # "d_separated": false
            content = f"It is {'' if content == 'true' else 'not '}{name.replace('d sep', 'd-sep')}."
        if not _COMMENTARY_KEY.search(name):
            yield Slot(key.start(), position, content)


def _slot_at(text: str, position: int, mark: str) -> Slot | None:
    if mark == "####":  # the last line of a worked solution
        hashes = _HASHES.match(text, position)
        return Slot(position, len(text), text[hashes.end() :], labelled=True) if hashes else None
    if box := _BOX.match(text, position):
        end = _closing(text, box.end() - 1)
        return Slot(position, end or len(text), text[box.end() : end - 1] if end else "")
    if mark not in ("nswer", "NSWER"):
        return None
    lead, after = max(position - _LEAD, 0), position + len(mark)
    if label := _LABEL_END.match(text, after):
        return _labelled(text, position - 1, label.end())
    if text.startswith(">", after) and (tag := _TAG.search(text, lead, after + 1)):
        closing = _CLOSING_TAG.search(text, tag.end())  # a stop sequence may have swallowed it
        stop, end = closing.span() if closing else (len(text), len(text))
        return Slot(tag.start(), end, text[tag.end() : stop])
    if (colon := _KEY_END.match(text, after)) and (key := _ANSWER_KEY.search(text, lead, after)):
        content, end = _json_value(text, colon.end())
        return Slot(key.start(), end, content)
    if phrase := _FINAL_IS.match(text, max(position - len("final a"), 0)):
        return _labelled(text, phrase.start(), phrase.end())
    if _HEADING_END.match(text, after) and _HEADING_START.search(text, lead, after):
        return _labelled(text, position - 1, after)
    return None


def _labelled(text: str, start: int, after: int) -> Slot:
    """The rest of the label's line or, if that only announces the answer, the block below."""
    line_end = text.find("\n", after) % (len(text) + 1)
    rest = text[after:line_end].strip(" *_\r")
    if rest and not rest.endswith((":", ",", "[", "$$", "{")):
        return Slot(start, line_end, rest, labelled=True)
    first = len(text) - len(text[after:].lstrip(" *_\r\n\t"))
    block_end = _BLOCK_END.search(text, first)
    end = block_end.start() if block_end else len(text)
    return Slot(start, end, text[after:end].lstrip("*_"), labelled=True)


def _closing(text: str, opening: int) -> int:
    """The position after the bracket that closes the one at `opening`; 0 if it is never closed."""
    depth = 0
    kinds = "{}" if text[opening] == "{" else "[]"
    for bracket in _BRACKET.finditer(text, opening):
        if bracket[0] in kinds:
            depth += 1 if bracket[0] == kinds[0] else -1
            if not depth:
                return bracket.end()
    return 0


def _json_value(text: str, start: int) -> tuple[str, int]:
    """A value as text, and its end. Models write JSON too loosely for a real parser."""
    if text.startswith(("[", "{"), start):
        end = _closing(text, start)
        return text[start:end], end or len(text)
    value = _STRING.match(text, start)
    if not value or value[0].strip() == "null":
        return "", value.end() if value else start
    content = value[1] or value[2] or value[3] or ""
    unescaped = _ESCAPE.sub(
        lambda code: chr(int(code[1], 16)) if code[1] else code[2].replace("n", "\n"), content
    )
    return unescaped.strip(), value.end()
