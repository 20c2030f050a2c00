"""Joins the patterns with the tagger, and keeps what is likely enough."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from causal_agent.knowledge.extraction.phrases import is_plain
from causal_agent.knowledge.extraction.relation import Extractor, Relation, agree, distinct, overlap
from causal_agent.knowledge.extraction.wording import Wording

_UNCONFIRMED = 0.75  # the share of its confidence that a pattern keeps where the tagger sees nothing


@dataclass(frozen=True)
class Joined:
    patterns: Extractor
    tagger: Extractor
    name = "joined"

    def extract(self, sentences: Sequence[str]) -> list[list[Relation]]:
        stated, tagged = self.patterns.extract(sentences), self.tagger.extract(sentences)
        return list(map(join, stated, tagged, (is_plain(Wording(it).text) for it in sentences)))


def join(stated: Sequence[Relation], tagged: Sequence[Relation], plain: bool) -> list[Relation]:
    """A connective settles the direction, the sign and a denial. What both find is surer than either.

    The tagger's corpus has hardly any denials or plain sentences, so there the patterns have the last word.
    """
    stated = [
        it if plain or it.negated else replace(it, confidence=it.confidence * _UNCONFIRMED) for it in stated
    ]
    relations = list(stated)
    for guess in tagged:
        backwards = replace(guess, cause=guess.effect, effect=guess.cause)
        if same := next((it for it in stated if agree(it, guess)), None):
            relations.append(_merged(same, guess, plain))
        elif not any(agree(it, backwards) or (plain and _share_a_signal(it, guess)) for it in stated):
            relations.append(guess)
    return distinct(relations)


def _share_a_signal(first: Relation, second: Relation) -> bool:
    return bool(first.signal and second.signal and overlap(first.signal, second.signal))


def _merged(stated: Relation, tagged: Relation, plain: bool) -> Relation:
    """In a long sentence, a confident tagger is the better judge of where a span ends."""
    reads_alike = (tagged.sign, tagged.negated) == (stated.sign, stated.negated)
    spans = tagged if reads_alike and not plain and tagged.confidence > stated.confidence else stated
    return replace(
        stated,
        cause=spans.cause,
        effect=spans.effect,
        possible=stated.possible or spans.possible,
        purpose=stated.purpose or spans.purpose,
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
