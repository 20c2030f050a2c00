"""Cuts worked examples that are written in one text, such as "Q: ... A: ... Q: ...", into turns."""

import re
from collections.abc import Iterator, Sequence

from causal_verifiers.rewards.prompt.asides import sentences
from causal_verifiers.rewards.prompt.turns import Turn

_SHOWN_ANSWER = re.compile(
    r"(?:^|(?<=[?.] ))(?:(?:Final )?[Aa]nswer|Solution|Output|Response|Label|(A)):[ \t]*(?=\S)"
    r"|(?<=\?)\s{1,4}(?=(?i:yes|no)\.?$)",
    re.MULTILINE,
)
_NEXT_EXAMPLE = re.compile(r"\n[ \t]*\n|\n(?=(?:Q|Question|Example|Problem|Premises?|Input)\b[ \d]{0,4}:)")
_BARE_ANSWER = re.compile(r"(?:yes|no)\.?$", re.IGNORECASE | re.MULTILINE)
_HEADING = re.compile(r"^(?:#+ )?Example(?: \d{1,3})?(?::|$)", re.MULTILINE)


def with_examples_apart(turns: Sequence[Turn]) -> list[Turn]:
    """The turns that say anything, with each example as a question and its answer."""
    if len(turns) == 1 and turns[0].text.endswith("?") and turns[0].text.count("?") == 1:
        return [*turns]  # nothing follows the question
    last = max((at for at, turn in enumerate(turns) if turn.role == "user"), default=0)
    parts = (part for at, turn in enumerate(turns) for part in _examples(turn, is_last=at >= last))
    return [part for part in parts if part.text.strip()]


def _examples(turn: Turn, *, is_last: bool) -> Iterator[Turn]:
    text, start = turn.text, 0
    asked, last_asked, has_q = text.find("?"), text.rfind("?"), "Q:" in text
    for label in _SHOWN_ANSWER.finditer(text, asked) if turn.role != "assistant" and asked >= 0 else ():
        if not 0 <= asked < label.start() or (label[1] and not has_q):
            continue
        if bare := _BARE_ANSWER.match(text, label.end()):
            end = bare.end()
        else:
            following = _NEXT_EXAMPLE.search(text, label.end())
            end = following.start() if following else len(text)
        if end > last_asked and (is_last or len(sentences(text[label.end() : end].strip())) > 1):
            break  # this may be an instruction, or hold one
        *before, example = _HEADING.split(text[start : label.start()])
        yield Turn("system", "\n".join(before))
        yield Turn("user", example)
        yield Turn("assistant", text[label.end() : end])
        start, asked = end, text.find("?", end)
    yield Turn(turn.role, _HEADING.sub("", text[start:]) if start else text)
