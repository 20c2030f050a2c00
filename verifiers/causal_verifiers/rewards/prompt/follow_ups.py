"""The signs that a message adds to an earlier problem, or starts a new one.

The rewards and the chat agent both go by them. They differ in what they do when the signs are unclear: the
agent tells its user what it assumed, while a reward has nobody to tell, and refuses.
"""

import re
from collections.abc import Iterable

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.rewards.prompt.asides import sentences

STARTS_OVER = re.compile(
    r"\A\s*(?:an? )?(?:(?:new|another|different|next) (?:problem|graph|example)|start over)[.:,!]\s*",
    re.IGNORECASE,
)
ADDS = re.compile(
    r"\b(?:also|additionally|in addition|as well|furthermore|moreover|on top of that)\b|\A(?:plus|besides),"
    r"|\bsame (?:causal )?(?:graph|dag|admg|world|system|model|setting|setup|premises|as (?:before|above))\b",
    re.IGNORECASE,
)


def opens_with(cue: re.Pattern[str], message: str) -> bool:
    """Whether the cue is in the message's first sentence."""
    return cue.search(sentences(message.strip())[0]) is not None


def shares_no_variable(new: CausalGraph, old: CausalGraph) -> bool:
    return _folded(new.nodes).isdisjoint(_folded(old.nodes))


def covers_old_ground(new: CausalGraph, old: CausalGraph) -> bool:
    """Whether it has just the old variables, or joins a pair that is joined already, either way round."""
    joins_again = not set(map(_folded, new.edges)).isdisjoint(map(_folded, old.edges))
    return joins_again or _folded(new.nodes) == _folded(old.nodes)


def _folded(names: Iterable[str]) -> frozenset[str]:
    return frozenset(name.casefold() for name in names)
