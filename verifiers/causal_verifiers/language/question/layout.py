"""Cuts a text into sentences, embedded graphs and the options of a multiple-choice question."""

from __future__ import annotations

import re
from typing import NamedTuple

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats import GraphFile, embedded_graphs
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.refusals import quoting
from causal_verifiers.language.question.tables import adjacency_lists_as_sentences, tables_as_sentences

# Each begins with the mark itself, which the search can skip to.
_END_OF_QUESTION = re.compile(r"\?(?<![?!]\?)[?!]*+(?:\s+|$)")
_STOP = re.compile(r"[.!;](?:(?<=;)\s*|(?<!% vs.)(?<!i\.e.|e\.g.)(?<!w\.r\.t.)(?<![.!].)[.!]*+(?:\s+|$))")
_BULLET = re.compile(r"(?:[-*•+‣◦▪–>]|\d{1,3}[.)]|\(\d{1,3}\)|\(?[a-z]\))\s+|```\w*$|[-=_*]{3,}$")
_OPTION = re.compile(
    r"(?:^|(?<=\s))(?:(?:Option|Choice) (\w)[:.)]|\(([A-Ha-h1-9])\)|([A-Ha-h1-9])[.):])\s+", re.MULTILINE
)
_OFFERS_OPTIONS = re.compile(r"\b(?:which|options?|choices?|choose|select)\b", re.IGNORECASE)
_SET_DEFINITION = re.compile(r"([A-Z]\d?) ?= ?(\{[^{}>]{0,1000}\})")
_SET_DEFINITIONS = re.compile(
    rf"(?:[Ll]et |[Tt]ake |[Cc]onsider )?(?:{_SET_DEFINITION.pattern}(?:, and |, | and )?)+"
)
_SET_NAME = re.compile(r"\{[^{}]{0,1000}\}|\b([A-Z]\d?)\b")
_TWO_HEADED_HEADING = re.compile(r"bi-?directed \w+:$", re.IGNORECASE)
_COMMENT_ON_HIDING = re.compile(
    r"(?://|#|%%)[^\n]{0,200}?\b(?:unobserved|unmeasured|hidden|latent)\b", re.IGNORECASE
)
_ARROW = re.compile("->|<-|[→←↔]")
_ARROW_IN_A_COMMENT = re.compile(r"^[ \t]*+#[^\n:]{0,200}?(?:->|<-|[→←↔])[^\n]{0,200}", re.MULTILINE)
# A tab or several spaces between two edges on one line: "rain -> floods   heat -> drought".
_GAP_BETWEEN_EDGES = re.compile(
    r"((?:->|<-|[→←↔]) ?\w++(?: \w++){0,5}+)(?:\t|  | \t)[ \t]*+(?=\w++(?: \w++){0,5}+ ?(?:->|<-|[→←↔]))"
)
_WORD = re.compile(r"[a-z]+")
_VERBS = lexicon.VERBS - lexicon.NOUN_LIKE_VERBS | lexicon.SINGULAR_VERBS | {"are", "have", "do"}
_JOINING = lexicon.LINKS | {"and", "or", "by", "which", "than", "given"}
_CONTINUING = _JOINING - {"for", "which", "given", "in", "with"}
_UNFINISHED = _JOINING | _VERBS - lexicon.NOUN_LIKE_VERBS | {"the", "an", "both", "that", "if"}
_WRAPPED_LINE = 40  # a line this long may have been broken only for its length


class Layout(NamedTuple):
    sentences: list[str]
    graphs: list[GraphFile]
    options: list[tuple[str, str]]  # label and text


def lay_out(text: str) -> Layout:
    graphs, pieces, position = [], [], 0
    for start, end, graph in embedded_graphs(text):
        if remark := _COMMENT_ON_HIDING.search(text, start, end):
            raise quoting(remark[0], "A comment cannot mark a variable as hidden. Say so after the graph.")
        graphs.append(graph)
        pieces.append(text[position:start])
        position = end
    text = ".\n".join([*pieces, text[position:]])
    if "#" in text and (comment := _ARROW_IN_A_COMMENT.search(text)):
        raise quoting(comment[0], "It is not clear whether this edge is commented out. Remove it or the #.")
    if "\t" in text or "  " in text:
        text = _GAP_BETWEEN_EDGES.sub(r"\1, ", text)
    text, options = _split_options(text)
    lines = _lines(text) if "\n" in text or "\r" in text else [_unbulleted(text.strip())]
    sentences = (sentence.strip(" \t,") for line in lines for sentence in _sentences(line))
    kept = [sentence for sentence in sentences if sentence]
    return Layout(_with_sets_spelled_out(kept) if "{" in text and "=" in text else kept, graphs, options)


def _lines(text: str) -> list[str]:
    lines = adjacency_lists_as_sentences(text.splitlines())
    return _join_lines(tables_as_sentences(lines) if "|" in text else lines)


def _sentences(line: str) -> list[str]:
    """Of the marks that end them, only a question mark is kept."""
    return _STOP.split(_END_OF_QUESTION.sub("?;", line) if "?" in line else line)


def _with_sets_spelled_out(sentences: list[str]) -> list[str]:
    """After "Let Z = {A, B}", a Z in the question stands for that set."""
    sets: dict[str, str] = {}
    kept = []
    for sentence in sentences:
        if _SET_DEFINITIONS.fullmatch(sentence) and not sentence.startswith(("V", "E")):
            sets.update(_SET_DEFINITION.findall(sentence))
        elif sets and sentence.endswith("?"):
            kept.append(
                _SET_NAME.sub(lambda name: sets.get(name[1], name[0]) if name[1] else name[0], sentence)
            )
        elif sets and not sets.keys().isdisjoint(_SET_NAME.findall(sentence)):
            raise quoting(sentence, "The name of a set can be used only in the question.")
        else:
            kept.append(sentence)
    return kept


def _unbulleted(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def _split_options(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Takes out two or more labelled options, A to D or 1 to 4, that follow the question."""
    asked = text.find("?")
    if asked < 0 or len(text) - asked < 8:
        return text, []
    run: list[tuple[str, re.Match[str]]] = []
    for match in _OPTION.finditer(text, asked + 1):
        label = match[1] or match[2] or match[3]
        before = text[run[-1][1].end() if run else asked : match.start()].rstrip(" \t")
        if (
            run
            and label == chr(ord(run[-1][0]) + 1)
            and (before.endswith("\n") or "\n" not in before)
            and before
        ):
            run.append((label, match))
        elif len(run) < 2 and label in "Aa1" and before.endswith(("\n", "?", ":", ".")):
            run = [(label, match)]
    if len(run) < 2 or (run[0][0] == "1" and not _OFFERS_OPTIONS.search(text)):
        return text, []
    last = re.compile(r"\n|\.\s|$").search(text, run[-1][1].end())
    ends = [match.start() for _, match in run[1:]] + [last.start() if last else len(text)]
    options = [
        (label, text[match.end() : end].strip(" \t\r\n.,;"))
        for (label, match), end in zip(run, ends, strict=True)
    ]
    if not all(content for _, content in options):
        raise Unreadable("One of the options is empty.")
    return f"{text[: run[0][1].start()]}\n{text[ends[-1] :]}", options


def _join_lines(lines: list[str]) -> list[str]:
    """A line break ends a sentence, unless the sentence plainly goes on."""
    joined: list[list[str]] = []
    previous, listing = "", False
    for raw in lines:
        line = _unbulleted(raw.strip())
        bulleted = line != raw.strip()
        if line and previous.endswith(":") and _TWO_HEADED_HEADING.search(previous):
            joined[-1].append(line)  # this heading changes what follows, so it may not stand alone
            listing = not _says_something(line)
        elif line and bulleted and (listing or previous.endswith(":")) and not _says_something(line):
            joined[-1].append(f", {line}" if listing else line)
            listing = True
        else:
            listing = False
            if line and previous and not bulleted and _goes_on(previous, line):
                joined[-1].append(line)
            elif line:
                joined.append([line])
        previous = line
    return [" ".join(parts) for parts in joined]


def _says_something(line: str) -> bool:
    return bool(
        _ARROW.search(line)
        or "=" in line
        or "%" in line
        or not _VERBS.isdisjoint(_WORD.findall(line.lower()))
    )


def _goes_on(previous: str, line: str) -> bool:
    if previous[-1] in ".?!;" or (previous.endswith(":") and _says_something(line)):
        return False
    last, first = previous.split()[-1], line.split()[0]
    if previous[-1] in ",:([{=" or line[0] in ")]}=" or _ARROW.fullmatch(last) or _ARROW.fullmatch(first):
        return True
    if previous[-1] == ")" and line[0] == "(" and not _says_something(line):
        return True
    if last in _UNFINISHED or first in _CONTINUING:
        return True
    if not line[0].islower():
        return False
    tail = _sentences(previous)[-1]
    wrapped = len(previous) >= _WRAPPED_LINE and tail[:1].isupper() and not _ARROW.search(tail)
    head = _sentences(line)[0]
    return wrapped or (not _says_something(head) and tail[:1].isupper())
