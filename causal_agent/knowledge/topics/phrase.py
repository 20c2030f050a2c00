"""A cause or an effect, taken apart."""

from typing import NamedTuple

from causal_agent.knowledge.topics.change import Change, split_change
from causal_agent.knowledge.topics.grammar import OPENS_A_CLAUSE, is_clause, main_verb
from causal_agent.knowledge.topics.words import is_content, term_of, tokens_in, without_idioms
from causal_verifiers.language.question.lexicon import word_set

# What follows these says where, when or which one, and leaves the thing the same.
_PLACES = word_set("in across throughout at near during along around within since")


class Phrase(NamedTuple):
    """In "A sharp rise in oil prices across the region", the subject is "oil prices across the region"."""

    change: Change
    masked: str  # without names, and with the words of the change
    plain: str  # without either
    subject: str  # nor the small words at its ends
    core: str  # "oil prices"

    @property
    def terms(self) -> tuple[str, ...]:
        """Those of the core."""
        return tuple(dict.fromkeys(term_of(word) for word in self.core.split() if is_content(word)))

    @property
    def name(self) -> str:
        """A clause keeps its own words, since "no school did open" is no name."""
        if self.change is Change.NONE or not is_clause(self.core):
            return self.change.of(self.core)
        return self.masked


def phrase_of(masked: str) -> Phrase | None:
    """None if the words name nothing, as "this" and "what he did"."""
    change, subject = split_change(" ".join(tokens_in(without_idioms(masked))))
    words = _trimmed(subject.split())
    if not words:
        return None
    clause = next(
        (n for n, word in enumerate(words) if word in OPENS_A_CLAUSE or word == "including"), len(words)
    )
    place = next((n for n, word in enumerate(words[:clause]) if word in _PLACES), clause)
    end = clause if main_verb(words[place:clause]) is not None else place
    return Phrase(change, masked, subject, " ".join(words), " ".join(_trimmed(words[:end])))


def _trimmed(words: list[str]) -> list[str]:
    content = [n for n, word in enumerate(words) if is_content(word)]
    return words[content[0] : content[-1] + 1] if content else []
