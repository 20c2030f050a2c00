"""Chooses an extractor, and imports only what that one needs."""

from enum import StrEnum
from pathlib import Path

from causal_agent.knowledge.extraction.joining import Confident, Joined
from causal_agent.knowledge.extraction.relation import CannotExtract, Extractor
from causal_agent.models.endpoint import DEFAULT_TIMEOUT, find_endpoint
from causal_agent.models.hub import Hub

HUB = Hub("knowledge", "Extraction with the neural tagger", CannotExtract, "causal-agent extract IN -o OUT")
MIN_CONFIDENCE = 0.35  # near the best F1 on the held-out part of the training corpus


class Method(StrEnum):
    JOINED = "joined"
    PATTERNS = "patterns"
    TAGGER = "tagger"


def load_extractor(
    method: Method | str = Method.JOINED,
    model: str | None = None,
    base_url: str | None = None,
    *,
    min_confidence: float = MIN_CONFIDENCE,
    weights: Path | None = None,
    download: bool = True,
    timeout: float = DEFAULT_TIMEOUT,
    max_tokens: int | None = None,
) -> Extractor:
    """A named chat `model` replaces `method`. Raises `CannotExtract`, `MissingExtra` or `ModelError`."""
    if method not in list(Method):
        raise CannotExtract(f"There is no method {method!r}. Choose from {', '.join(Method)}.")
    if model:
        from causal_agent.knowledge.extraction.chat import ChatExtractor
        from causal_agent.models.chat import ChatModel

        return ChatExtractor(
            ChatModel(model, find_endpoint(base_url), timeout=timeout, max_tokens=max_tokens)
        )
    if base_url:
        raise CannotExtract("A server's address needs the name of a model on it.")
    from causal_agent.knowledge.extraction.patterns import Patterns

    if method == Method.PATTERNS:
        return Confident(Patterns(), min_confidence)
    HUB.require_libraries()
    from causal_agent.knowledge.extraction.tagger import Tagger
    from causal_agent.knowledge.extraction.weights import WEIGHTS, read_weights

    # The surer a relation must be, the sooner a doubtful sentence can be given up.
    tagger = Tagger(read_weights(weights or WEIGHTS), min_confidence**2 / 2, download=download)
    return Confident(tagger if method == Method.TAGGER else Joined(Patterns(), tagger), min_confidence)
