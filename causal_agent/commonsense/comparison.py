"""All that a method says of two events, as JSON data."""

from collections.abc import Sequence
from typing import Any

from causal_agent.commonsense.events import Pair, check_event
from causal_agent.commonsense.judge import BothWays, Judge


def compare_events(judge: Judge, pair: Pair, circumstances: Sequence[str] = ()) -> dict[str, Any]:
    """The strength each way, and how each circumstance changes that of the way given."""
    qualified = [pair.given(check_event(text, "A circumstance")) for text in circumstances]
    forward, backward, *others = judge.estimate([pair, pair.reversed(), *qualified])
    return {
        "status": "estimate",
        "estimated_by": judge.name,
        "a": pair.cause,
        "b": pair.effect,
        "strength": forward.strength,
        "reverse_strength": backward.strength,
        "direction": BothWays(forward, backward).direction,
        "given": [
            {"circumstance": text, "strength": it.strength, "change": it.strength - forward.strength}
            for text, it in zip(circumstances, others, strict=True)
        ],
        "grounds": forward.grounds,
    }
