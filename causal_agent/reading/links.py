"""Weighs a model's two readings of one sentence's links against each other and against its wording."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from causal_agent.reading import cues
from causal_agent.reading.names import Names
from causal_agent.reading.statements import LINK, Choice, Link, Span, Statement, Statements
from causal_agent.reading.words import places

_BOTH = re.compile(r" (?:and|or) (?:by )?(?:the |their |its )?")

Order = Literal["cause first", "effect first", "side by side", "unknown"]


def weighed(
    span: Span, own_words: Sequence[Link], second: Sequence[Link], names: Names
) -> Iterator[Choice[Statements]]:
    """A link is certain if both readings have it, the word order allows it, and no word casts doubt."""
    text = span.text

    def stated(link: Link) -> Statements:
        return (Statement(LINK, link, span),)

    first = {(names.likeliest(a), names.likeliest(b)): (a, b) for a, b in own_words}
    if chain := _sole_route(text, names.mentioned(text, (end for link in own_words for end in link)), names):
        yield from (Choice((stated(link),)) for link in chain)
        return
    # Small models add a shortcut to a chain.
    shortcuts = {(a, c) for a, b in first for other, c in first if b == other}
    worded = first | {link: link for link in second if link not in {*first, *shortcuts}}
    is_unsure = cues.UNSURE.search(text)
    done: set[Link] = set()
    for (a, b), phrases in worded.items():
        order = _word_order(phrases, text)
        if a == b or (b, a) in done or order == "side by side":
            continue
        done.add((a, b))
        forward, backward = stated(phrases), stated(phrases[::-1])
        votes = [(link in first) + (link in second) for link in ((a, b), (b, a))]
        if is_unsure and cues.NEGATION.search(text):  # "has no cause but"
            options = [forward, backward]
        elif order == "effect first":
            options = [backward] if votes[1] else [backward, forward]
        else:
            options = [forward, backward] if votes[1] and order == "unknown" else [forward]
        options += map(stated, _forks(phrases, own_words, text))
        if is_unsure or (a, b) not in first:
            options.insert(0, ())
        elif sum(votes) < 2:
            options.append(())
        yield Choice(tuple(options))


def _sole_route(text: str, mentioned: Sequence[str], names: Names) -> list[Link]:
    """The two links of a sentence that is no more than "x moves y only through m"."""
    route = cues.SOLE_ROUTE.search(text)
    if not route or len(mentioned) != 3 or cues.NEGATION.search(text) or cues.UNSURE.search(text):
        return []
    x, y, m = mentioned
    before, after = text[: route.start()], text[route.end() :]
    if cues.REVERSING.search(before) or cues.CLAUSE_BREAK.search(before):
        return []
    is_plain = names.mentioned(before, ()) == [x, y] and names.mentioned(after, ()) == [m]
    return [(x, m), (m, y)] if is_plain else []


def _forks(link: Link, links: Sequence[Link], text: str) -> list[Link]:
    """Small models read "x does a and does b" as a chain. These are the links that it may be instead."""
    cause, effect = (places(phrase, text, link) for phrase in link)
    if not cause or not effect or not cues.SAME_SUBJECT.search(text, cause[-1][1], effect[-1][0]):
        return []
    return [(subject, link[1]) for subject, it in links if it == link[0] and subject != link[1]]


def _word_order(link: Link, text: str) -> Order:
    """English puts the cause first, unless a word such as "because" lies between."""
    cause, effect = (places(phrase, text, link) for phrase in link)
    if not cause or not effect:
        return "unknown"
    earlier, later = sorted((cause, effect))
    if len(text) - later[-1][1] < 2 and _BOTH.fullmatch(text, earlier[-1][1], later[0][0]):
        return "side by side"
    between = text[earlier[0][0] : later[0][0]]
    if cues.BEFORE_A_CAUSE.search(between):
        return "cause first" if cause > effect else "effect first"
    if cues.REVERSING.search(between):
        return "unknown"
    return "cause first" if cause < effect else "effect first"
