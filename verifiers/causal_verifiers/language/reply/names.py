"""Finds a question's variables in a reply, however they are cased or spaced.

Masking replaces each variable by one code point that Unicode leaves unassigned. Patterns then match
any variable with `VARIABLE`, and a variable called No or Wait cannot be taken for the word.
"""

import re
from collections.abc import Sequence

_FIRST, _LAST = 0x40000, 0xDFFFD
VARIABLE = f"[{chr(_FIRST)}-{chr(_LAST)}]"
ANY_VARIABLE = re.compile(VARIABLE)

_MOST_PIECES = 50  # words and numbers in a name
_WORD = re.compile(r"[^\W_]+")
_PIECE = re.compile(r"[^\W\d_]+|\d+")
_JOINERS = frozenset([" ", "_", "-", "'", ".", "/", " (", "' "])
# These name a variable only when written exactly as the question wrote them.
_COMMON_WORD = re.compile(
    "a[nst]?|i[fnst]?|b[ey]|[dnst]o|o[fnr]|we|and|are|not|the|yes|for|maybe|answer|none"
)
_AFTER_ARTICLE = re.compile(
    r" (?:valid|minimal|suitable|possible|sufficient|correct|single|simple|good|direct(?:ed)?|causal|common"
    r"|back-?door|path|set|chain|fork|collider|confounder|mediator|variable)\b"
)
_AFTER_PRONOUN = re.compile(
    r"'[mdvl]| (?:am|do|don't|can|cannot|can't|think|would|will|have|was|need|made|believe)\b"
)


class Names:
    def __init__(self, variables: Sequence[str]) -> None:
        self._exact = {name: chr(code) for name, code in zip(variables, range(_FIRST, _LAST), strict=False)}
        self._by_mark = {mark: name for name, mark in self._exact.items()}
        self._loose: dict[str, str] = {}
        self._beginnings: set[str] = set()
        for name, mark in self._exact.items():
            key = ""
            pieces = _PIECE.findall(name.lower())
            for piece in pieces[:_MOST_PIECES]:
                key += piece
                self._beginnings.add(key)
            self._loose.setdefault("".join(pieces), mark)

    def mask(self, text: str) -> str:
        """The text with each variable replaced by its mark; the longest name wins."""
        text = ANY_VARIABLE.sub("\ufffd", text)
        words = list(_WORD.finditer(text))
        pieces: list[str] = []
        done = 0
        for index, word in enumerate(words):
            if word[0].lower() in self._beginnings and word.start() >= done:
                end, mark = self._longest_name(text, words, index)
                if mark:
                    pieces += [text[done : word.start()], mark]
                    done = end
        return "".join(pieces) + text[done:]

    def unmask(self, text: str) -> str:
        """Text that was never masked may hold such a code point of its own, which stays."""
        return ANY_VARIABLE.sub(lambda mark: self._by_mark.get(mark[0], mark[0]), text)

    def resolve(self, written: str) -> str:
        """The variable that stands where only a variable can. An unknown name is returned as written."""
        name = self.unmask(written)
        mark = self._exact.get(name) or self._loose.get("".join(_PIECE.findall(name.lower())))
        return self.unmask(mark) if mark else name

    def _longest_name(self, text: str, words: list[re.Match[str]], first: int) -> tuple[int, str]:
        start = end = words[first].start()
        key, found = "", (start, "")
        for index in range(first, len(words)):
            word = words[index]
            key += word[0].lower()
            if key not in self._beginnings or (index > first and text[end : word.start()] not in _JOINERS):
                break
            end = word.end()
            if end < len(text) and text[start : end + 1] in self._exact:  # X' or dose (mg)
                found = end + 1, self._exact[text[start : end + 1]]
            elif mark := self._exact.get(text[start:end]):
                english = {"A": _AFTER_ARTICLE, "a": _AFTER_ARTICLE, "I": _AFTER_PRONOUN}.get(text[start:end])
                if not (english and english.match(text, end)):
                    found = end, mark
            elif key in self._loose and not _COMMON_WORD.fullmatch(key):
                found = end, self._loose[key]
        # The d of "d-separated" and the t of "don't" are parts of words.
        in_word = start > 1 and text[start - 1] == "'" and text[start - 2].isalpha()
        in_term = text.startswith(("-sep", "-conn", "-struct"), found[0])
        return (start, "") if in_word or in_term else found
