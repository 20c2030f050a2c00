"""Finds the sentences of news prose."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import get_sentence_boundaries

from causal_agent.knowledge.extraction.relation import Span

_WIDEST_WRAP = 120
_QUOTES = '"“”'
_PARAGRAPH = re.compile(r"\S[^\r\n]*(?:(?:\r\n?|\n)[ \t]*\S[^\r\n]*)*")
_LINE = re.compile(r"\S[^\r\n]*")
# The splitter would keep a long quotation whole, and cannot take half of a surrogate pair.
# It also lacks a few titles, after whose full stop no sentence starts.
_HIDDEN_FROM_SPLITTER = re.compile(
    rf"[{_QUOTES}\s\ud800-\udfff]|(?:(?<=\b(?:Ms|Mx|Ft))|(?<=\b(?:Pte|Smt))|(?<=\bCllr))\."
)


def sentence_spans(text: str) -> list[Span]:
    """In order, without the space around them. A line break ends one, unless the text is hard-wrapped."""
    spans = []
    for offset, end in _unwrapped_lines(text):
        line = text[offset:end]
        found = get_sentence_boundaries("en", _HIDDEN_FROM_SPLITTER.sub(" ", line))
        starts = [_with_opening_quote(line, it["start_index"]) for it in found[1:] if _opens(it["text"])]
        for start, stop in pairwise([0, *starts, len(line)]):
            sentence = line[start:stop]
            spans.append((offset + stop - len(sentence.lstrip()), offset + start + len(sentence.rstrip())))
    return spans


def _opens(sentence: str) -> bool:
    """What starts in lower case goes on, as in: "Why?" he asked."""
    return any(not word.islower() for word in sentence.split(maxsplit=1)[:1])


def _with_opening_quote(line: str, start: int) -> int:
    opens = start > 1 and line[start - 1] in _QUOTES and line[start - 2].isspace()
    return start - 1 if opens else start


def _unwrapped_lines(text: str) -> Iterator[Span]:
    for paragraph in _PARAGRAPH.finditer(text):
        lines = list(_LINE.finditer(text, *paragraph.span()))
        width = max(len(line[0]) for line in lines)
        is_wrapped = width <= _WIDEST_WRAP and any(line[0][0].islower() for line in lines[1:])
        start = paragraph.start()
        for line, following in pairwise(lines):
            is_full = len(line[0]) + len(following[0].split()[0]) >= 0.9 * width
            if not (following[0][0].islower() or line[0].endswith(",") or (is_wrapped and is_full)):
                yield start, line.end()
                start = following.start()
        yield start, paragraph.end()
