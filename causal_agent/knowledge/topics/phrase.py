"""A cause or an effect, taken apart."""

import re
from typing import NamedTuple

from causal_agent.knowledge.topics.change import Change, split_change
from causal_agent.knowledge.topics.words import is_content, term_of, tokens_in, without_idioms
from causal_verifiers.language.question.lexicon import word_set

# What follows these says where, when or which one, and leaves the thing the same.
_PLACES = word_set("in across throughout at near during along around within since")
_CLAUSES = word_set("that which who whose where when while after before because as including but , ; : ( — –")
_VERB = re.compile(
    r"is|are|was|were|be|been|has|have|had|do|does|did|will|would|could|can|may|to|\w{2,}[^e]ed"
)


class Phrase(NamedTuple):
    """In "A sharp rise in oil prices across the region", the subject is "oil prices across the region"."""

    change: Change
    masked: str  # without names, and with the words of the change
    subject: str  # without either
    core: str  # "oil prices"

    @property
    def terms(self) -> tuple[str, ...]:
        """Those of the core."""
        return tuple(dict.fromkeys(term_of(word) for word in self.core.split() if is_content(word)))

    @property
    def name(self) -> str:
        """A clause keeps its own words, since "no school did open" is no name."""
        if self.change is Change.NONE or not _has_verb(self.core.split()[1:]):
            return self.change.of(self.core)
        return self.masked


def phrase_of(masked: str) -> Phrase | None:
    """None if the words name nothing, as "this" and "what he did"."""
    change, subject = split_change(" ".join(tokens_in(without_idioms(masked))))
    words = _trimmed(subject.split())
    if not words:
        return None
    clause = next((n for n, word in enumerate(words) if word in _CLAUSES), len(words))
    place = next((n for n, word in enumerate(words[:clause]) if word in _PLACES), clause)
    end = clause if _has_verb(words[place:clause]) else place
    return Phrase(change, masked, " ".join(words), " ".join(_trimmed(words[:end])))


def _trimmed(words: list[str]) -> list[str]:
    content = [n for n, word in enumerate(words) if is_content(word)]
    return words[content[0] : content[-1] + 1] if content else []


def _has_verb(words: list[str]) -> bool:
    return any(map(_VERB.fullmatch, words))
