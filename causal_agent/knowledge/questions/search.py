"""Finds the spans that a user's words are about.

Each span is judged by itself, not by its topic, so that a broad topic adds no stray sentences to an answer.
"""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.tables import CAUSE, EFFECT, PREVENTS, Mask, Tables
from causal_agent.knowledge.topics.change import SHORTAGE
from causal_agent.knowledge.topics.embedding import Embedder, Vectors
from causal_agent.knowledge.topics.events import KIND_OF
from causal_agent.knowledge.topics.phrase import phrase_of
from causal_agent.knowledge.topics.subjects import OTHER_WORDS
from causal_agent.knowledge.topics.words import terms_in

LONGEST_QUERY = 300
# The least similarity of a span that has all the query's words, and of one that has not.
WITH_THE_WORDS = 0.3
BY_MEANING = 0.55
_BELOW_THE_BEST = 0.07
_WORDS_BONUS = 0.1


@dataclass(frozen=True)
class Match:
    text: str
    direction: int  # the sign of the change that the words ask about
    score: Vectors  # for each end of each claim; 0 where it does not match
    note: str | None = None  # a warning that only something else was found

    def as_cause(self, tables: Tables) -> Mask:
        """Plain "rain" is taken for more rain, and never for less."""
        direction = tables.direction[:, CAUSE]
        agrees = direction < 0 if self.direction < 0 else direction * self.direction >= 0
        matches: Mask = (self.score[:, CAUSE] > 0) & agrees
        return matches

    def as_effect(self, tables: Tables) -> Mask:
        """To reduce prices is to cause their fall. To prevent a rise is not."""
        direction, prevents = tables.direction[:, EFFECT], tables.relation == PREVENTS
        outcome = np.where(prevents, np.where(direction == 0, -1, 0), np.where(direction == 0, 1, direction))
        matches: Mask = (self.score[:, EFFECT] > 0) & ((outcome == self.direction) | (self.direction == 0))
        return matches


def search(tables: Tables, embedder: Embedder, text: str) -> Match:
    text = " ".join(text.encode(errors="replace").decode().split())
    if not 0 < len(text) <= LONGEST_QUERY:
        raise KnowledgeError(f"Name the topic in 1 to {LONGEST_QUERY} characters, such as: food prices")
    match, phrase = _match(tables, embedder, text), phrase_of(text.lower())
    if match.score.any() or not phrase or phrase.subject not in KIND_OF:
        return match
    kind = phrase.change.of(
        KIND_OF[phrase.subject]
    )  # to a small encoder, "tremors" are far from "earthquake"
    broader = _match(tables, embedder, kind)
    note = f'No claim has the words "{text}". This is about "{kind}", which is broader.'
    return replace(broader, text=text, note=note) if broader.score.any() else match


def _match(tables: Tables, embedder: Embedder, text: str) -> Match:
    phrase = phrase_of(text.lower())
    if not phrase or not tables.topics:
        return Match(text, 0, np.zeros(tables.topic.shape, np.float32))
    (vector,) = embedder.embed([phrase.subject])
    # A span has its names and its details. Its subject has neither.
    own = tables.span_vectors @ vector
    similarity = np.maximum(own, (tables.subject_vectors @ vector)[tables.subject.ravel()])
    rows = (tables.spans_with.get(term, np.zeros(0, np.int64)) for term in terms_in(phrase.subject))
    worded = np.zeros(len(similarity), bool)
    worded[reduce(lambda a, b: np.intersect1d(a, b, assume_unique=True), rows)] = True
    worded &= similarity >= WITH_THE_WORDS
    best = int(similarity.argmax())
    matches = worded | (similarity >= np.clip(similarity[best] - _BELOW_THE_BEST, BY_MEANING, OTHER_WORDS))
    score = np.where(matches, (similarity + np.maximum(own, 0)) / 2 + _WORDS_BONUS * worded, 0)
    note = None
    if matches.any() and not worded.any():
        claim, end = divmod(best, 2)
        nearest = tables.sentences[tables.sentence[claim]].text[slice(*tables.span[claim, end])]
        note = f'No claim has the words "{text}". This is about the nearest in meaning, such as "{nearest}".'
    direction = -1 if SHORTAGE.fullmatch(phrase.subject) else phrase.change.sign
    return Match(text, direction, score.reshape(-1, 2).astype(np.float32), note)
