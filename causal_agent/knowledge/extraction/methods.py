"""Chooses an extractor."""

from enum import StrEnum

from causal_agent.knowledge.extraction.relation import Extractor


class Method(StrEnum):
    JOINED = "joined"
    PATTERNS = "patterns"
    TAGGER = "tagger"


def load_extractor(
    method: Method | str = Method.JOINED, model: str | None = None, base_url: str | None = None
) -> Extractor:
    from causal_agent.knowledge.extraction.patterns import Patterns

    if model or base_url or Method(method) is not Method.PATTERNS:
        raise NotImplementedError("So far there is only the method patterns.")
    return Patterns()
