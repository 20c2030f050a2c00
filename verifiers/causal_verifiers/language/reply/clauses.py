"""Plain text, cut into sentences and then into clauses that know how they are meant."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from causal_verifiers.language.reply import cues
from causal_verifiers.language.reply.names import VARIABLE

# A full stop after an option's label or a list's number ("B. ...", "1. ...") ends nothing.
_SENTENCE_END = re.compile(
    r"\n|(?:(?<=[.!?])|(?<=[.!?][\"')])(?! is\b))(?<!^[A-H\d]\.)(?<!\b[ie]\.[eg]\.)(?<!\bvs\.)(?<!\\!) +",
    re.MULTILINE,
)
_CLAUSE_START = re.compile(
    rf"(?<!\\); |=> |(?: ?— ?+| -- )(?!{VARIABLE}(?:$|[,;.]))"
    rf"|(?<=\S)(?<!thing)(?<! all),? (?=(?:but(?!-for| only (?:through|via|indirectly))|because|since"
    rf"|although|even though|whereas|therefore|hence|thus"
    r"|rather than|albeit|otherwise(?=\W*\w)|where"
    r"|so(?! that| far| long|\W*$|,| (?:in)?directly| only))\b)|(?<=\S), "
    r"(?=(?:as(?! well)|not|though|while|yet|which|meaning|making|i\.e|e\.g|compared|then)\b)",
    re.IGNORECASE,
)
_LEADING_REASON = re.compile(
    rf"(?!as a result){cues.REASON.pattern}(?: [^ ,]+){{2}} "
    rf"(?:[^,({{]|\([^()]{{0,200}}\)|\{{[^{{}}]{{0,200}}\}}"
    r"|, (?=(?:.,|. and ).{0,200}?, ))*+, ",
    re.IGNORECASE,
)
_OPENER = re.compile(r"[^\w{\[∅\x80-\U0010ffff]*+(?:(?:and|but|okay|ok|well|now|then)\b,? )*+", re.IGNORECASE)
BULLET = re.compile(r"[ \t]*+(?:[-*•+]|\(?\d{1,3}[.)])[ \t]+")
_ITEM_LABEL = re.compile(r"(?:[\w-]+ ){0,3}#?\d{1,3}: ")
_PAUSE = re.compile(r"[,(:]")
_TURN = re.compile(r"(?:but|yet|however)\b", re.IGNORECASE)
_QUOTING = re.compile(r'\A[^"]*+"(?=[^"]*+"\Z)')  # You asked: "..."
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
    previous: str  # the end of the clause before it
    condition: str  # "if ..." or the like, here or earlier in the sentence
    conditional_from: int  # the offset in `text` from which the condition governs
    doubtful: bool


def sentences(text: str) -> list[str]:
    return [sentence for piece in _SENTENCE_END.split(_SPACES.sub(" ", text)) if (sentence := piece.strip())]


def fingerprint(sentence: str) -> str:
    """Equal for two sentences that differ only in case and punctuation."""
    return _NOISE.sub("", sentence.lower())


def clauses(own_sentences: list[str]) -> Iterator[Clause]:
    """Every clause that asserts something. Offsets are into the sentences joined by spaces."""
    offset, question, previous, heading = 0, "", "", False
    for sentence in own_sentences:
        asks = sentence.rstrip("\"')").endswith("?")
        pieces = _pieces(sentence)
        if asks:  # "No, it doesn't; shall I draw it?" asserts all but its last clause
            pieces = pieces[:-1]
        carried = ""
        for start, text in pieces:
            lead = _OPENER.match(text)
            opening = lead.end() if lead else 0
            if _TURN.match(text) or sentence.endswith("; ", 0, start):
                carried = ""
            supporting = bool(cues.REASON.match(text, opening))
            condition, conditional_from = (carried, 0) if carried else _condition(text)
            carried = condition if conditional_from <= opening and not supporting else carried
            concluding = bool(cues.CONCLUSION.match(text, opening)) or sentence.endswith("=> ", 0, start)
            yield Clause(
                text,
                offset + start,
                sentence[:_CONTEXT],
                opens_sentence=start == 0,
                follows=question if start == 0 else "",
                concluding=concluding or heading,
                supporting=supporting and not concluding and ", " not in text,
                previous=previous,
                condition=condition,
                conditional_from=conditional_from,
                doubtful=bool(cues.DOUBT.search(text)),
            )
            previous = text[-_CONTEXT:]
        question = _QUOTING.sub("", sentence) if asks else ""
        heading = bool(cues.CONCLUSION.fullmatch(_after_bullet(sentence).strip(":, ")))
        offset += len(sentence) + 1


def _after_bullet(sentence: str) -> str:
    bullet = BULLET.match(sentence)
    return sentence[bullet.end() :] if bullet else sentence


def stretch_start(text: str, position: int) -> int:
    """Where the stretch between commas that holds this position starts."""
    return max(text.rfind(mark, 0, position) for mark in ",(:") + 1


def _condition(text: str) -> tuple[str, int]:
    """A clause's condition and where its reach starts: "No, it is valid if ..." keeps its no."""
    cue = cues.CONDITION.search(text)
    if not cue:
        return "", len(text)
    end = _PAUSE.search(text, cue.end())
    governed = text[: cue.start()].removesuffix("only ").rstrip(" ,(")
    return text[cue.start() : end.start() if end else None][:_CONTEXT], stretch_start(text, len(governed))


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
