"""Plain text, cut into sentences and then into clauses that know how they are meant."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from causal_verifiers.language.reply import cues
from causal_verifiers.language.reply.names import VARIABLE

# A full stop after an option's label or a list's number ("B. ...", "1. ...") ends nothing.
_SENTENCE_END = re.compile(
    r"\n|(?:(?<=[.!?])|(?<=[.!?][\"')]))(?<!^[A-H\d]\.)(?<!\b[ie]\.[eg]\.)(?<!\bvs\.)(?<!\\!) +", re.MULTILINE
)
_CLAUSE_START = re.compile(
    rf"(?<!\\); |=> |(?: ?— ?+| -- )(?!{VARIABLE}(?:$|[,;.]))"
    rf"|(?<=\S),? (?=(?:but|because|since|although|even though|whereas|therefore|hence|thus"
    r"|rather than|where|so(?! that| far))\b)|(?<=\S), "
    r"(?=(?:as(?! well)|not|though|while|yet|which|meaning|i\.e|e\.g|compared|then)\b)",
    re.IGNORECASE,
)
_LEADING_REASON = re.compile(
    rf"(?!as a result){cues.REASON.pattern}(?: [^ ,]+){{2}} "
    rf"(?:[^,({{]|\([^()]{{0,200}}\)|\{{[^{{}}]{{0,200}}\}}|, (?=.,|. and ))*+, ",
    re.IGNORECASE,
)
_OPENER = re.compile(r"[^\w{\[∅\x80-\U0010ffff]*+(?:(?:and|but|okay|ok|well|now|then)\b,? )*+", re.IGNORECASE)
BULLET = re.compile(r"[ \t]*+(?:[-*•+]|\(?\d{1,3}[.)])[ \t]+")
_ITEM_LABEL = re.compile(r"(?:[\w-]+ ){0,3}#?\d{1,3}: ")
_CONTEXT = 600
_NOISE = re.compile(r"[\W_]+")
_SPACES = re.compile(r"[^\S\n]+")


@dataclass(frozen=True)
class Clause:
    text: str
    start: int  # counts characters from the start of the passage, without those between sentences
    sentence: str  # no more than its first _CONTEXT characters
    opens_sentence: bool
    follows: str  # the question of the reply's own that this clause answers, if any
    concluding: bool
    supporting: bool  # a reason or a concession
    tentative: bool  # holds under a condition, or is said in passing
    doubtful: bool


def sentences(text: str) -> list[str]:
    return [sentence for piece in _SENTENCE_END.split(_SPACES.sub(" ", text)) if (sentence := piece.strip())]


def fingerprint(sentence: str) -> str:
    """Equal for two sentences that differ only in case and punctuation."""
    return _NOISE.sub("", sentence.lower())


def clauses(own_sentences: list[str]) -> Iterator[Clause]:
    """Every clause that asserts something. Offsets are into the sentences joined by spaces."""
    offset, question, heading = 0, "", False
    for sentence in own_sentences:
        asks = sentence.rstrip("\"')").endswith("?")
        pieces = _pieces(sentence)
        if asks:  # "No, it doesn't; shall I draw it?" asserts all but its last clause
            pieces = pieces[:-1]
        conditional = False
        for start, text in pieces:
            lead = _OPENER.match(text)
            opening = lead.end() if lead else 0
            conditional = conditional or bool(cues.CONDITION.match(text, opening))
            concluding = bool(cues.CONCLUSION.match(text, opening)) or sentence.endswith("=> ", 0, start)
            yield Clause(
                text,
                offset + start,
                sentence[:_CONTEXT],
                opens_sentence=start == 0,
                follows=question if start == 0 else "",
                concluding=concluding or heading,
                supporting=bool(cues.REASON.match(text, opening)) and not concluding and ", " not in text,
                tentative=(conditional and not concluding) or bool(cues.ASIDE.search(text)),
                doubtful=bool(cues.DOUBT.search(text)),
            )
        question = sentence if asks else ""
        heading = bool(cues.CONCLUSION.fullmatch(BULLET.sub("", sentence, 1).strip(":, ")))
        offset += len(sentence) + 1


def _pieces(sentence: str) -> list[tuple[int, str]]:
    pieces, start = [], 0
    for boundary in _CLAUSE_START.finditer(sentence):
        pieces.append((start, sentence[start : boundary.start()]))
        start = boundary.end()
    pieces.append((start, sentence[start:]))
    return [part for piece in pieces for part in _reason_apart(*piece)]


def _reason_apart(start: int, text: str) -> list[tuple[int, str]]:
    """Splits "Since A causes B, ..." at its comma."""
    reason = _LEADING_REASON.match(text)
    if not reason:
        return [(start, text)]
    return [(start, reason[0].removesuffix(", ")), (start + reason.end(), text[reason.end() :])]


def fold_lists(text: str, item: Callable[[str], str | None]) -> str:
    """Rewrites each list of items, one a line, as a single sentence after its heading.

    `item` gives the item that a line starts with: "" for one that the line rejects, None for no item.
    """
    lines: list[list[str]] = []
    depth: int | None = None  # the indentation of the list being folded
    for line in filter(str.strip, text.splitlines()):
        indent = len(line) - len(line.lstrip())
        bullet = BULLET.match(line)
        content = line[bullet.end() if bullet else indent :]
        label = _ITEM_LABEL.match(content)
        content = content[label.end() :] if label else content
        found = item(content)
        if found is None or not (bullet or label or content.rstrip(" ,.;") == found):
            if depth is None or indent <= depth:  # otherwise a remark on the item above
                lines.append([line])
                depth = None
        elif depth is not None:
            lines[-1] += [", ", found] if found else []
        elif found:
            if not (lines and lines[-1][-1].rstrip().endswith(":")):
                lines.append([])
            lines[-1] += [" ", found]
            depth = indent
    return "\n".join(map("".join, lines))
