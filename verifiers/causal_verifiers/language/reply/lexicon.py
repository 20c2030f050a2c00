"""The words that claims are made of. To teach the reader a synonym, add it here."""

from typing import NamedTuple


class Sense(NamedTuple):
    """A relation that a word names. `sign` is -1 for the opposite word, `reverses` swaps cause and effect."""

    relation: str
    sign: int = 1
    reverses: bool = False


# The words for each relation and for its opposite, most telling relation first: "the effect is
# identifiable" is about identifiability. Hyphens are dropped, and endings by `stem`.
_RELATIONS = {
    "identifiable": ("identifiable identified identify", "unidentifiable nonidentifiable unidentified"),
    "equivalent": ("equivalent markovequivalent", "inequivalent nonequivalent"),
    "instrument": ("instrument instrumental", ""),
    "independent": (
        "independent independence dseparated mseparated separated ⊥ uncorrelated unrelated unassociated",
        "dependent dependence dconnected mconnected correlated associated",
    ),
    "valid": (
        "valid sufficient suffices enough satisfy meets fulfils fulfills works admissible adequate qualify",
        "invalid insufficient fails violates inadmissible inadequate",
    ),
    "more": (
        "more increase raise higher larger greater bigger positive positively boost improve rise better",
        "less decrease reduce lower smaller negative negatively lessen drop fall worse",
    ),
    "blocked": ("blocked closed inactive", "open active unblocked"),
    "acyclic": ("acyclic dag", "cyclic cycle loop"),
    "confounder": ("confounder confound", "unconfounded"),
    "mediator": ("mediator mediate", ""),
    "collider": ("collider", "noncollider"),
    "adjacent": ("adjacent neighbour neighbor", "nonadjacent"),
    "cause": ("cause affect influence impact lead drive produce ancestor upstream reach parent", ""),
}
_REVERSED = "descendant downstream consequence child"
DIRECT = frozenset(["direct", "directly", "parent", "child"])
INDIRECT = frozenset(["indirect", "indirectly"])
NEGATORS = frozenset(["not", "no", "never", "neither", "cannot", "without", "false", "none"])
# Each of these words starts the part of a clause that it is filed under.
PARTS = {
    **dict.fromkeys(
        ["if", "when", "given", "conditional", "conditioned", "conditioning", "once", "after", "|"],
        "condition",
    ),
    **dict.fromkeys(["through", "via", "instead", "despite", "due"], "manner"),
    "than": "comparison",
    "regarding": "setting",
}
_FUNCTION_WORDS = (
    "a an the is are was were be been being am do does did would will can could shall should must has have "
    "had "
    "it its they them their this that these those there here we i you of to in on at for from by with and "
    "or nor "
    "as so but also indeed still therefore thus hence then any all each other both two one really truly "
    "actually "
    "clearly certainly definitely simply just only fact case true doubt conclude conclusion answer overall "
    "variable node graph scenario situation world hypothetical hypothesis causal causally whatsoever s "
    "remain become "
    "conditionally statistically significantly slightly much very always way chance probability likelihood "
    "likely "
    "see use occur happen set criterion effect consequently result means follows however short summary based "
    "correct appropriate suitable accurate exist risk rate observe think believe"
)


def stem(word: str) -> str:
    """Enough of a word to match its other forms."""
    for ending in ("ies", "ied", "ing", "es", "ed", "s", "e", "y"):
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("ss"):
            return word[: -len(ending)]
    return word


FUNCTION_WORDS = frozenset(map(stem, _FUNCTION_WORDS.split()))
RANKS = {relation: rank for rank, relation in enumerate(_RELATIONS)}
SENSES = {
    stem(word): Sense(relation, sign)
    for relation, sides in _RELATIONS.items()
    for sign, words in zip((1, -1), sides, strict=True)
    for word in words.split()
} | {stem(word): Sense("cause", reverses=True) for word in _REVERSED.split()}
