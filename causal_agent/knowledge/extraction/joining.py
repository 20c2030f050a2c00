"""Joins the patterns with the tagger, and keeps what is likely enough."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from causal_agent.knowledge.extraction.relation import Extractor, Relation, agree, distinct

_UNCONFIRMED = 0.75  # the share of its confidence that a pattern keeps where the tagger sees nothing
_PLAIN_LENGTH = 50  # characters from the start of one span to the end of the other


@dataclass(frozen=True)
class Joined:
    patterns: Extractor
    tagger: Extractor
    name = "joined"

    def extract(self, sentences: Sequence[str]) -> list[list[Relation]]:
        return list(map(join, self.patterns.extract(sentences), self.tagger.extract(sentences)))


def join(stated: Sequence[Relation], tagged: Sequence[Relation]) -> list[Relation]:
    """A connective settles the direction, the sign and a denial. What both find is surer than either."""
    stated = list(map(_until_confirmed, stated))
    relations = list(stated)
    for guess in tagged:
        backwards = replace(guess, cause=guess.effect, effect=guess.cause)
        if same := next((it for it in stated if agree(it, guess)), None):
            relations.append(_merged(same, guess))
        elif not any(agree(it, backwards) for it in stated):
            relations.append(guess)
    return distinct(relations)


def _until_confirmed(stated: Relation) -> Relation:
    """The tagger's silence says little about a denial or a short statement, which its corpus hardly has."""
    first, second = sorted([stated.cause, stated.effect])
    if stated.negated or second[1] - first[0] <= _PLAIN_LENGTH:
        return stated
    return replace(stated, confidence=stated.confidence * _UNCONFIRMED)


def _merged(stated: Relation, tagged: Relation) -> Relation:
    """A confident tagger is the better judge of where a span ends."""
    reads_alike = (tagged.sign, tagged.negated) == (stated.sign, stated.negated)
    spans = tagged if reads_alike and tagged.confidence > stated.confidence else stated
    return replace(
        stated,
        cause=spans.cause,
        effect=spans.effect,
        possible=stated.possible or tagged.possible,
        purpose=stated.purpose or tagged.purpose,
        confidence=1 - (1 - stated.confidence) * (1 - tagged.confidence),
        found_by="both",
    )


@dataclass(frozen=True)
class Confident:
    """Another extractor, without the relations whose confidence is below `least`."""

    extractor: Extractor
    least: float

    @property
    def name(self) -> str:
        return self.extractor.name

    def extract(self, sentences: Sequence[str]) -> list[list[Relation]]:
        found = self.extractor.extract(sentences)
        return [[it for it in relations if it.confidence >= self.least] for relations in found]
