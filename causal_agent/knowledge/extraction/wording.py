"""One spelling of a sentence, so that "Sunday ’ s clash ," and "Sunday's clash," are read alike."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

from causal_agent.knowledge.extraction.relation import Relation, Span, overlap

_WORD = re.compile(r"\w+(?:(?:[.&/\u0300-\u036f]|(?<=\d)[,:](?=\d))\w+)*|``|''|--+|\S")
_FIRST_TO_LAST_WORD = re.compile(r"[$£€#]?\w(?:.*\w)?[%)]?")
_PLAIN_MARKS = {
    **dict.fromkeys(["``", "''", "“", "”", "\x93", "\x94"], '"'),
    **dict.fromkeys("`‘’\x91\x92", "'"),
    **dict.fromkeys(["--", "---", "–", "\x96", "\x97"], "—"),
}
_NO_SPACE_BEFORE = frozenset(",.;:!?)]%'-")
_NO_SPACE_AFTER = frozenset("([-$£€#")
_CLITICS = frozenset(["s", "t", "d", "m", "re", "ve", "ll"])


class Wording:
    """`text` has plain quotation marks, and spaces that depend on the words alone."""

    def __init__(self, sentence: str) -> None:
        self._written = [match.span() for match in _WORD.finditer(sentence)]
        words = [_PLAIN_MARKS.get(sentence[a:b], sentence[a:b]) for a, b in self._written]
        self._respelt: list[Span] = []
        parts, end = [], 0
        for index, word in enumerate(words):
            parts.append(f" {word}" if _follows_a_space(words, index) else word)
            end += len(parts[-1])
            self._respelt.append((end - len(word), end))
        self.text = "".join(parts).encode(errors="replace").decode()  # no half of a surrogate pair

    def respelt(self, span: Span) -> Span:
        """Where a span of the sentence lies in `text`."""
        return _carried_over(span, self._written, self._respelt)

    def in_whole_words(self, relation: Relation) -> Relation | None:
        """A relation in `text`, without marks at the ends of its spans. None unless two are left, apart."""
        cause, effect, signal = (
            span and self._whole_words(span) for span in (relation.cause, relation.effect, relation.signal)
        )
        if not cause or not effect or overlap(cause, effect):
            return None
        return replace(relation, cause=cause, effect=effect, signal=signal)

    def _whole_words(self, span: Span) -> Span | None:
        if not self.text[slice(*span)].strip():
            return None
        words = _FIRST_TO_LAST_WORD.search(self.text, *_carried_over(span, self._respelt, self._respelt))
        return words.span() if words else None

    def as_written(self, relation: Relation) -> Relation:
        """A relation in `text`, with offsets into the sentence instead."""
        return relation.with_spans(lambda span: _carried_over(span, self._respelt, self._written))


def _follows_a_space(words: list[str], index: int) -> bool:
    if index == 0 or words[index] in _NO_SPACE_BEFORE or words[index - 1] in _NO_SPACE_AFTER:
        return False
    is_clitic = words[index - 1] == "'" and words[index] in _CLITICS
    return not is_clitic and words[index : index + 3] != ["n", "'", "t"]


def _carried_over(span: Span, source: list[Span], target: list[Span]) -> Span:
    """The span is widened to whole words."""
    first = bisect_right(source, span[0], key=lambda word: word[1])
    last = bisect_left(source, span[1], key=lambda word: word[0]) - 1
    return target[first][0], target[last][1]
