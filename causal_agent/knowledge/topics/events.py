"""The kinds of event that news is made of, from events.ini."""

from configparser import ConfigParser
from importlib.resources import files

from causal_agent.knowledge.topics.grammar import is_past

_FAMILIES = ConfigParser()
_FAMILIES.read_string(files(__package__).joinpath("events.ini").read_text(encoding="utf-8"))


def _forms(word: str) -> list[str]:
    """More than English has, which does no harm. "charged" does not stand for "charge"."""
    if is_past(word):
        return []
    bases = (word, word.removesuffix("e"), word + word[-1], word.removesuffix("y") + "i")
    endings = () if word.endswith("ing") else ("es", "ed", "ing")
    return [f"{word}s", *(base + ending for base in bases for ending in endings)]


_ENTRIES = [(family, kind, words) for family, kinds in _FAMILIES.items() for kind, words in kinds.items()]
_LISTED = {word: kind for _, kind, words in _ENTRIES for word in words.split()}
KIND_OF = {form: kind for word, kind in _LISTED.items() for form in _forms(word)} | _LISTED
FAMILY_OF = {kind: family for family, kind, _ in _ENTRIES if family not in ("no family", "vague", kind)}
KINDS = frozenset(KIND_OF.values())
FAMILIES = frozenset(FAMILY_OF.values()) - KINDS
VAGUE = frozenset(_FAMILIES["vague"])
# What follows these does not come about: "to end the violence" is not violence.
_UNDOING_KINDS = "prevention ending blocking cancellation suspension ban rejection denial opposition limits"
_UNDOING_VERBS = (
    "end slow ease fight stop reverse lift abandon contain tackle eliminate mitigate extinguish overturn"
)
UNDOING = frozenset(
    [word for word, kind in KIND_OF.items() if kind in _UNDOING_KINDS.split()]
    + [form for word in _UNDOING_VERBS.split() for form in (word, *_forms(word))]
)
