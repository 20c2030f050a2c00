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
    "identifiable": (
        "identifiable identified identify identifiability identification pointidentified pointidentifiable "
        "estimable recoverable",
        "unidentifiable nonidentifiable unidentified unrecoverable",
    ),
    "equivalent": ("equivalent markovequivalent", "inequivalent nonequivalent"),
    "instrument": ("instrument instrumental iv", ""),
    "independent": (
        "independent independence dseparated dseparation mseparated separated ⊥ "
        "uncorrelated unrelated unassociated",
        "dependent dependence dconnected mconnected correlated associated correlation association",
    ),
    "valid": (
        "valid sufficient suffices enough satisfy meets fulfils fulfills works admissible adequate qualify "
        "good met unbiased legitimate acceptable fine passes",
        "invalid insufficient fails violates inadmissible inadequate biased unsuitable",
    ),
    "necessary": ("necessary need required essential butfor", "unnecessary needless"),
    "more": (
        "more increase raise higher larger greater bigger positive positively boost "
        "improve rise better helps",
        "less decrease reduce lower smaller negative negatively lessen drop fall worse hurts harms",
    ),
    "blocked": ("blocked closed inactive", "open active unblocked"),
    "acyclic": ("acyclic dag", "cyclic cycle loop"),
    "confounder": ("confounder confound commoncause", "unconfounded"),
    "mediator": ("mediator mediate", ""),
    "collider": ("collider", "noncollider"),
    "adjacent": ("adjacent neighbour neighbor", "nonadjacent"),
    "cause": ("cause affect influence impact lead drive produce ancestor upstream reach parent change", ""),
}
_REVERSED = "descendant downstream consequence child"
ROLES = frozenset(["instrument", "confounder", "mediator", "collider"])
OF_A_SUBJECT = ROLES | {"valid", "necessary"}  # said of one variable or set, which "it" may stand for
# In a question about one of these, "the effect of X on Y" only says which effect is meant.
CRITERIA = frozenset(["valid", "necessary", "identifiable", "instrument"])
DIRECT = frozenset(["direct", "directly", "immediate", "parent", "child"])
INDIRECT = frozenset(["indirect", "indirectly"])
NEGATORS = frozenset(["not", "no", "never", "neither", "cannot", "without", "false", "none"])
# Each of these words starts the part of a clause that it is filed under.
PARTS = {
    **dict.fromkeys(
        ["if", "when", "given", "conditional", "conditioned", "conditioning", "once", "after", "|"],
        "condition",
    ),
    **dict.fromkeys(["through", "via", "instead"], "manner"),
    **dict.fromkeys(["despite", "due", "owing", "thanks"], "reason"),
    "than": "comparison",
    "regarding": "setting",
}
# Words that cannot turn a claim round or weaken it. A sentence with any other strange word is not read.
_FUNCTION_WORDS = """
    a an the is are was were be been being am do does did would will can shall should must has have had
    it its they them their this that these those there here we i you which s re ve ll d m
    of to in on at for from by with and or nor as so but also then any all each both two one
    indeed still therefore thus hence consequently accordingly however overall ultimately finally
    really truly actually clearly certainly definitely obviously evidently plainly simply just only alone
    already together itself eventually completely entirely fully perfectly safely unfortunately sadly
    conditionally statistically significantly slightly strictly nonparametrically causally whatsoever
    very much always way fact case true correct appropriate suitable accurate proper genuine
    conclude conclusion verdict answer result means meaning follows shows implies
    short summary wait hmm oops sorry based think believe say
    variable node graph model scenario situation world hypothetical causal set criterion pair
    remain become stay hold make render act serve count give yield see use occur happen exist observe
    chance probability likelihood likely risk rate effect average net treatment ate estimate
    lie sit induce create between under requirement three contrary even used
    infer deduce deduced confirm indicate demonstrate establish prove find found tell us clear evident obvious
    premise information data analysis calculation structure diagram relationship
    proposed candidate form constitute represent provide turn percentage percent point about
    approximately substantially markedly strongly exert experience having getting developing
    adjust adjustment conditioning control controlled controlling choice fixed held constant known know value
"""


def stem(word: str) -> str:
    """Enough of a word to match its other forms."""
    for ending in ("ies", "ied", "ing", "es", "ed", "s", "e", "y"):
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("ss"):
            return word[: -len(ending)]
    return word


FUNCTION_WORDS = frozenset(map(stem, _FUNCTION_WORDS.split()))
OF_A_CASE = FUNCTION_WORDS | set(map(stem, [*PARTS, *NEGATORS, "intervene", "force", "fix"]))
_OFFERING = """
    go going try pick choose select take get recommend suggest propose need leave left valid minimal smallest
    optimal sufficient best right final possible option my our example instance such like namely either plus
    achieved blocked identified via e g enough suffices necessary want ought thing instead step solution
    sure advise
"""
OFFERING = FUNCTION_WORDS | set(map(stem, _OFFERING.split()))
RANKS = {relation: rank for rank, relation in enumerate(_RELATIONS)}
SENSES = {
    stem(word): Sense(relation, sign)
    for relation, sides in _RELATIONS.items()
    for sign, words in zip((1, -1), sides, strict=True)
    for word in words.split()
} | {stem(word): Sense("cause", reverses=True) for word in _REVERSED.split()}
