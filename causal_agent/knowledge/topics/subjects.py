"""Clusters phrases that name one thing, as they arrive. No phrase is ever moved, so adding costs little."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from causal_agent.knowledge.topics.embedding import Vectors
from causal_agent.knowledge.topics.events import UNDOING
from causal_agent.knowledge.topics.keywords import Keyword
from causal_agent.knowledge.topics.phrase import Phrase
from causal_verifiers.language.question.values.word_senses import sense_of

# The least similarity at which two phrases are one subject, by how their words compare.
SAME_WORDS = 0.3
FEWER_WORDS = 0.6  # "the strike" and "the dock strike"
OTHER_WORDS = 0.78  # "oil prices" and "gas prices" are at 0.74
# Two long phrases are alike as soon as they are on one matter, whatever each says of it.
LONG_PHRASE_TERMS, LONG_PHRASES = 5, 0.88
_RIVALS = 12
_PHRASES_AT_ONCE = 256


@dataclass
class Subject:
    """One thing, whether it rises or falls. Its vector is that of its first phrase."""

    core: str  # its shortest
    terms: tuple[str, ...]  # its most specific, so that "prices" does not take in both oil and food
    keywords: Sequence[Keyword] = ()


class Subjects:
    """A subject's number is its place in `all`."""

    def __init__(self) -> None:
        self.all: list[Subject] = []
        self._vectors: Vectors = np.zeros((0, 0), np.float32)
        self._with_terms: dict[frozenset[str], int] = {}

    def vector(self, number: int) -> Vectors:
        vector: Vectors = self._vectors[number]
        return vector

    def append(self, subject: Subject, vector: Vectors) -> int:
        number = len(self.all)
        if number == len(self._vectors):
            self._vectors = np.resize(self._vectors, (2 * number + 64, len(vector)))
        self._vectors[number] = vector
        self.all.append(subject)
        self._with_terms.setdefault(frozenset(subject.terms), number)
        return number

    def place(self, phrases: Sequence[Phrase], vectors: Vectors) -> Iterator[int]:
        """The subject of each phrase. They come in pairs, a cause and its effect, which are kept apart."""
        number = -1
        self._vectors = self._vectors.reshape(len(self._vectors), vectors.shape[1])
        for start in range(0, len(phrases), _PHRASES_AT_ONCE):
            known, chunk = len(self.all), vectors[start : start + _PHRASES_AT_ONCE]
            for index, row in enumerate(chunk @ self._vectors[:known].T, start):
                vector = vectors[index]
                similarities = np.concatenate([row, self._vectors[known : len(self.all)] @ vector])
                number = self._place(phrases[index], vector, similarities, number if index % 2 else None)
                yield number

    def _place(self, phrase: Phrase, vector: Vectors, similarities: Vectors, cause: int | None) -> int:
        terms = phrase.terms
        number = self._with_terms.get(frozenset(terms))
        if number is None or similarities[number] < SAME_WORDS:
            near = np.flatnonzero(similarities >= FEWER_WORDS)
            rivals: Iterable[int] = near[np.argsort(-similarities[near], kind="stable")[:_RIVALS]].tolist()
            fitting = (n for n in rivals if n != cause and _fits(phrase, self.all[n], similarities[n]))
            number = next(fitting, None)
        if number is None:
            return self.append(Subject(phrase.core, terms), vector)
        subject = self.all[number]
        if set(terms) > set(subject.terms):
            subject.terms = terms
        if len(phrase.core.split()) < len(subject.core.split()):
            subject.core = phrase.core
        return number


def _fits(phrase: Phrase, subject: Subject, similarity: float) -> bool:
    fewer, more = sorted([phrase.terms, subject.terms], key=len)
    is_shortened = set(fewer) <= set(more) and len(more) - len(fewer) <= 1 and more[-1] in fewer
    least = LONG_PHRASES if len(more) >= LONG_PHRASE_TERMS else OTHER_WORDS
    return (is_shortened or similarity >= least) and not _are_opposed(phrase.core, subject.core)


def _are_opposed(first: str, second: str) -> bool:
    """As "employment" and "unemployment", or "fraud" and "prevent fraud", which an encoder puts together."""
    if UNDOING.isdisjoint(first.split()) != UNDOING.isdisjoint(second.split()):
        return True
    one = sense_of(first, sense_of(second).stems)
    other = sense_of(second, sense_of(first).stems)
    return one.sign != other.sign or any((scale, -end) in other.scales for scale, end in one.scales)
