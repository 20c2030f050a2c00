"""Cuts a completion into verbatim sentences, each with its plain text and its place in the layout."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from causal_verifiers.language.claims.tables import cells_of, row_as_text
from causal_verifiers.language.reply.markup import plain_text

_LINE = re.compile(r"[^\n]+")
_MARKER = re.compile(r"[ \t]*+(?:#{1,6} ++|[-*+•] ++)?(?:\*\*)?(?:\(?\d{1,3}[.)](?:\*\*)? ++)?")
_TAG = r"</?(?:think|thinking|reasoning|answer)>"
# A quotation is passed over whole, so that its sentences stay inside it.
_BREAK = re.compile(
    rf"""(?P<tag>{_TAG})|(?P<end>"[^"\n]{{1,400}}[.?!]"|“[^”\n]{{1,400}}[.?!]”)(?= [A-Z])"""
    r"""|"[^"\n]{1,400}"|“[^”\n]{1,400}”|\b(?:i\.e|e\.g|vs|etc|w\.r\.t|cf)\."""
    r"|(?P<stop>[.?!]{1,3}+[*_)$]{0,3}+)(?=\s)"
)
_NOT_ARROW = re.compile(r"\\not ?\\(?:to|rightarrow)\b|\\nrightarrow|↛|-/->")
_DOUBLE_PERP = re.compile(r"⊥ ?⊥")


class Passage(NamedTuple):
    text: str
    plain: str
    indent: int
    starts_line: bool
    starts_paragraph: bool
    is_item: bool
    is_heading: bool


def passages(completion: str) -> Iterator[Passage]:
    header: list[str] = []
    previous_end = 0
    for match in _LINE.finditer(completion):
        line = match[0].rstrip()
        if not line or line.lstrip().startswith("> "):
            continue
        after_gap = completion.count("\n", previous_end, match.start()) > 1
        previous_end = match.end()
        indent = len(line) - len(line.lstrip())
        if line.lstrip().startswith("|"):
            cells = cells_of(line, _plain)
            yield Passage(line.strip(), row_as_text(header, cells), indent, True, after_gap, True, False)
            header = header or cells
            continue
        header = []
        marker = _MARKER.match(line)
        body = marker.end() if marker else 0
        is_item = bool(line[:body].strip(" \t#")) and line[:body].strip() != "**"
        for start, end in _sentences(line, body):
            text, plain = line[start:end].strip(), _plain(line[max(start, body) : end])
            titled = text.startswith("#") or (text.startswith("**") and text.endswith("**") and not start)
            is_heading = end == len(line) and (plain.endswith(":") or (titled and not plain.endswith(".")))
            if plain:
                yield Passage(text, plain, indent, not start, after_gap and not start, is_item, is_heading)


def _sentences(line: str, body: int) -> Iterator[tuple[int, int]]:
    start = 0
    for match in _BREAK.finditer(line, body):
        if match.lastgroup:
            yield start, match.start() if match["tag"] else match.end()
            start = match.end()
    yield start, len(line)


def _plain(text: str) -> str:
    text = _NOT_ARROW.sub(" does not point to ", text)
    if "\\" in text:
        text = text.replace("&", " ")  # it aligns equations
    return _DOUBLE_PERP.sub("⊥", plain_text(text)).replace("=>", ", so ").replace("⟹", ", so ")
