"""Takes names, dates and amounts out of a phrase, so that floods in Kenya and in Peru are one topic.

Capital letters mark the names. That needs no model, and the rest of the article settles a first word.
"""

from collections.abc import Iterable

from causal_agent.knowledge.extraction import Span
from causal_agent.knowledge.topics.grammar import is_past
from causal_agent.knowledge.topics.words import PREPOSITIONS, TOKEN, is_content, tokens_in
from causal_verifiers.language.question.lexicon import word_set

_AMOUNTS = word_set("""
    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety dozen dozens hundred hundreds tens
    thousand thousands million millions billion billions trillion percent cent dollars euros % $ £ € ¥
    today yesterday tomorrow tonight hour hours day days week weeks weekend month months year years decade
    decades morning afternoon evening night minutes
""")
# These keep their meaning with a capital: "Hurricane Dorian", "GDP".
_NO_NAMES = word_set("""
    hurricane typhoon cyclone storm earthquake flood fire war crisis recession depression revolution
    pandemic covid coronavirus ebola zika sars aids hiv flu brexit internet gdp cpi vat ai dna tv ptsd lng
""")
_BEFORE_A_NAME = PREPOSITIONS | word_set("the a an")
_OPENS_A_CLAUSE = word_set("\" “ ‘ ' : ( ) [ — -")


class Masker:
    """For the sentences of one article."""

    def __init__(self, sentences: Iterable[str]) -> None:
        inside: set[str] = set()
        for tokens in map(tokens_in, sentences):
            if not _is_headline(tokens):
                inside.update(token for n, token in enumerate(tokens) if not _opens(tokens, n))
        self._names = {word for word in inside if word[0].isupper() and word.lower() not in inside}

    def masked(self, sentence: str, span: Span) -> str:
        """The span's words in lower case. If it is nothing but a name, the name stays."""
        matches = list(TOKEN.finditer(sentence))
        tokens = [match[0] for match in matches]
        inside = [n for n, match in enumerate(matches) if span[0] < match.end() and match.start() < span[1]]
        is_headline = _is_headline(tokens)
        kept: list[str] = []
        for n in inside:
            if not (_is_amount(tokens[n]) or self._is_name(tokens, n, is_headline)):
                kept.append(tokens[n])
            elif not _goes_on(tokens, n, inside[-1]):
                while kept and kept[-1].lower() in _BEFORE_A_NAME:
                    kept.pop()
        if not any(map(is_content, kept)):
            kept = [tokens[n] for n in inside if not _is_amount(tokens[n])]
        return " ".join(kept).lower()

    def _is_name(self, tokens: list[str], n: int, is_headline: bool) -> bool:
        word = tokens[n].removesuffix("'s").removesuffix("’s")
        if not word[:1].isupper() or len(word) == 1 or word.lower() in _NO_NAMES or _has_digit(word):
            return False
        if is_headline:
            return word in self._names
        if not _opens(tokens, n) or word.isupper():
            return True
        opens_a_name = (
            n + 1 < len(tokens)
            and tokens[n + 1][0].isupper()
            and not tokens[n + 1].isupper()
            and tokens[n + 1].lower() not in _NO_NAMES
        )
        return is_content(word) and (word in self._names or opens_a_name)


def _goes_on(tokens: list[str], n: int, last: int) -> bool:
    """Whether the name describes a noun, as in "of Kenyan tea", which still needs the words before it."""
    rest = (
        token
        for token in tokens[n + 1 : min(last + 1, n + 8)]
        if not token[0].isupper() and not _is_amount(token)
    )
    following = next(rest, "")
    return is_content(following) and not is_past(following)


def _opens(tokens: list[str], n: int) -> bool:
    return n == 0 or tokens[n - 1] in _OPENS_A_CLAUSE


def _is_headline(tokens: list[str]) -> bool:
    """Whether Every Word Has A Capital."""
    return not any(token.islower() and is_content(token) for token in tokens)


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))


def _is_amount(token: str) -> bool:
    return token[0].isdigit() or token.lower().split("-")[0] in _AMOUNTS
