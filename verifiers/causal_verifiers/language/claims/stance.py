"""Tells what a reply asserts from what it supposes, asks, reports, states as a rule or takes back."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from causal_verifiers.language.claims.passages import Passage
from causal_verifiers.language.claims.wording import VARIABLE, word_set

# Each of these puts the rest of its sentence in another world.
_SUPPOSING = word_set("""
    if suppose supposing supposed assume assuming assumed imagine pretend hypothetically hypothetical
    iff otherwise contradiction counterfactual counterfactually reversed reverse reversing flipped
    add adding added alternatively alternative example e.g. instance
""")
_OPENS_A_SUPPOSITION = word_set("suppose supposing assume imagine pretend")
_SUPPOSES_AT_THE_START = word_set("were had should say case scenario consider")
# These make a condition of what came before them, too.
_RESTRICTING = word_set("if unless when whenever provided assuming except until once only iff")
# What follows one of these is someone's view, or is in doubt.
_REPORTING = word_set("""
    whether seem seems seemed appear appears tempting tempted naive naively think thinks thought believe
    believes guess guessed argue argues claim claims claimed hypothesis say someone sceptic skeptic
    wrong wrongly false incorrect incorrectly mistake mistakenly misread error earlier initially said wrote
""")
_HEDGING = word_set("""
    would could might may maybe perhaps possibly probably unless when whenever ask asks asked asking question
    goal try option options candidate candidates expect possible potential potentially unlike rather like
""")
# What follows one of these is a requirement or a rule, until the sentence comes to this graph.
_GENERALISING = word_set("general generally typically usually definition defined")
_LEGISLATING = _GENERALISING | word_set(
    "need needs needed require requires required requirement must should want wants"
)
_TRYING_A_SET = word_set("adding including conditioning adjusting controlling dropping omitting")
_CHANGING_THE_GRAPH = word_set("edge edges arrow arrows link links -> <- <-> node variable graph path")
_INQUIRING = word_set("check checking test verify determine decide show prove confirm such")
_DENYING = word_set(
    "no not never neither nor nothing none without lack lacks absent absence missing nonexistent"
)
_CUTTING = word_set("""
    remove removing removed removes delete deleting deleted cut cutting sever severs severed mutilated
    intervene intervening intervention surgery manipulated modified overline underline bar fiat
    randomize randomizing randomized randomization randomise randomising randomised randomisation
""")
_CUTTING_AN_EDGE = word_set("""
    cuts drop dropping dropped erase erasing erased prune pruned strip stripped ignoring break breaking breaks
""")
_SETTING_APART = word_set("""
    when would could might claim hypothesis options candidates possible general definition rule requires
""")
_EXCEPTING = word_set("apart aside except besides excluding barring")
_TURNING = word_set("but however yet ; whereas")
_CONCLUDING = word_set("so because since which meaning")
_REFUTING = word_set("wrong false incorrect untrue mistaken impossible contradicts contradiction")

_CARRIES_ON = re.compile(
    r"(?:then|so|thus|hence|therefore|and|now|this|that|it|we|in (?:that|this|such)|under|together)\b"
    r"|.*\bthen\b",
    re.IGNORECASE,
)
_COMES_BACK = re.compile(
    r"(?:but|however|yet|in (?:fact|reality|truth)|actually|here)\b"
    r"|.{0,40}\b(?:actual|real|stated|given|original) (?:graph|dag)",
    re.IGNORECASE,
)
_ADMITS_ERROR = re.compile(
    r"\b(?:correction|oops|whoops|sorry|scratch that|strike that|my (?:mistake|bad|error)|typo|a slip"
    r"|mis(?:read|spoke|stated|calculated|copied|counted|remembered)|I meant?"
    r"|I (?:was wrong|made (?:a|an) \w+|erred|slipped|forgot|missed|overlooked|mixed)"
    r"|I (?:had|got|have|wrote) (?:\w+ ){1,3}(?:wrong|backwards?|reversed)"
    r"|(?:that|this|which|it)(?:'s| is| was) "
    r"(?:wrong|false|incorrect|backwards?|a mistake|an error|not (?:right|true|correct|so))"
    r"|(?:that|this) (?:isn't|can't be|cannot be) (?:right|true|correct)|other way (?:round|around)"
    r"|let me (?:correct|fix|redo)|take that back|ignore that|retract|wait,? no|no,? wait|actually,? no)\b",
    re.IGNORECASE,
)
# What follows "that is wrong:" is asserted again.
_ADMISSION = re.compile(
    r".*\b(?:is|was|i|my) (?:wrong|false|incorrect|misread|mistake|error)(?: [a-z]+)? [:,-] "
)
_REFUTES = re.compile(
    r"\W*(?:false|no|not true|(?:this|that|which|it) (?:\w+ )?(?:is (?:false|not)|does not|fails))\b",
    re.IGNORECASE,
)
_RECONSIDERS = re.compile(
    r"\b(?:wait|actually|hold on|hang on|hmm+|rather|on second thoughts?|on reflection|in fact|looking again"
    r"|re-?(?:read|check|comput|calculat|consider|examin)\w*|double-check\w*|correct(?:ed|ing))\b",
    re.IGNORECASE,
)


def admits_error(plain: str) -> bool:
    return _ADMITS_ERROR.search(plain) is not None


def refutes(plain: str) -> bool:
    return _REFUTES.match(plain) is not None


def reconsiders(plain: str) -> bool:
    return _RECONSIDERS.search(plain) is not None


def cuts_arrows(words: Sequence[str]) -> bool:
    if not _CUTTING_AN_EDGE.isdisjoint(words) and not _CHANGING_THE_GRAPH.isdisjoint(words):
        return True
    return not _CUTTING.isdisjoint(words) or any(word.startswith("g_") for word in words)


def makes_an_exception(unread: Sequence[str]) -> bool:
    """As in "apart from the causal path", or "no children but C"."""
    pairs = set(pairwise(unread))
    return (
        not _EXCEPTING.isdisjoint(unread) or ("other", "than") in pairs or [*unread[-2:]] == ["but", VARIABLE]
    )


def denies(words: Sequence[str]) -> bool:
    return not _DENYING.isdisjoint(words)


def _supposes(words: Sequence[str]) -> bool:
    starts = words[1:2] if words[:1] in (["but"], ["and"], ["now"]) else words[:1]
    is_consideration = words[:1] == ["consider"] and "graph" not in words[:4]
    return not _SUPPOSING.isdisjoint(words) or not (
        is_consideration or _SUPPOSES_AT_THE_START.isdisjoint(starts)
    )


def _since(words: Sequence[str], marks: Container[str]) -> Sequence[str]:
    return words[max((index + 1 for index, word in enumerate(words) if word in marks), default=0) :]


def is_own_view(unread: Sequence[str], start: int, end: int) -> bool:
    """Whether the words from `start` to `end` are not asked, reported or denied.

    `unread` is the sentence, with a blank wherever a claim was read.
    """
    before, after = _since(unread[:start], _TURNING), unread[end : end + 6]
    if admitted := _ADMISSION.match(" ".join(before) + " "):
        before = before[admitted[0].count(" ") :]
    denied = (denies(before[-5:]) and before[-1] in ("that", "means", "see")) or before[-2:] == [
        "not",
        "because",
    ]
    refuted = _REFUTING.intersection(after) and "so" not in after
    is_question = "?" in unread or unread[0] in ("is", "are", "does", "do", "can")
    return not (is_question or denied or refuted or _REPORTING.intersection(before))


def is_asserted(unread: Sequence[str], start: int, end: int) -> bool:
    """Whether they are also not supposed, hedged, required or restricted."""
    before = _since(unread[:start], _TURNING)
    stop = next((i for i in range(end, len(unread)) if unread[i] in _TURNING | _CONCLUDING), len(unread))
    is_a_test = unread[0] in ("to", "for")  # "To be a mediator, it must ..."
    resuming = ("so", "because", "since") if _GENERALISING.isdisjoint(before) and not is_a_test else ("so",)
    resumed = max(
        (i for i in range(len(before)) if before[i] in resuming or before[i - 1 : i + 1] == [",", "and"]),
        default=0,
    )
    return is_own_view(unread, start, end) and not (
        _supposes(unread[:start])
        or _HEDGING.intersection(before)
        or _LEGISLATING.intersection(before[resumed:])
        or (_INQUIRING.intersection(before[-2:]) and before[-1] in ("that", "as", *_INQUIRING))
        or _RESTRICTING.intersection(unread[end:stop])
        or unread[end : end + 2] == ["but", "only"]
    )


def explains_a_trial(unread: Sequence[str], start: int, end: int) -> bool:
    """Whether they give the reason in "Adding Z would do harm, since ...", which supposes only a set."""
    before = unread[:start]
    is_reason = before[-1:] in (["because"], ["since"]) or before[-2:] == [",", "as"]
    if not is_reason or unread[0] not in _TRYING_A_SET or not _CHANGING_THE_GRAPH.isdisjoint(before):
        return False
    return is_asserted(["" if word in ("adding", "would") else word for word in unread], start, end)


class Suppositions:
    """Follows a supposition into the sentences that carry on from it, and a heading into its list."""

    def __init__(self) -> None:
        self._open = False
        self._just_opened = False
        self._heading: Passage | None = None
        self._under_heading = 0

    def cover(self, passage: Passage, unread: Sequence[str]) -> bool:
        """Whether the passage stands under an earlier supposition. Call it on each passage in turn."""
        if self._heading and self._leaves(self._heading, passage):
            self._heading = None
        self._under_heading += 1
        comes_back = _COMES_BACK.match(passage.plain) is not None
        carries_on = self._just_opened or _CARRIES_ON.match(passage.plain) is not None
        self._open = self._open and carries_on and not comes_back and not passage.is_heading
        covered = self._open or self._heading is not None
        # In "To decide whether ..., let us look at the graph:", only the second part heads the list.
        title = _since(unread, ("let", "we")) if unread[:1] == ["to"] else unread
        if passage.is_heading and not self._heading and (_supposes(title) or _sets_apart(title)):
            self._heading, self._under_heading = passage, 0
        # "Suppose A, and B would follow" is complete in itself; "Suppose A" waits for its consequence.
        waits = not _OPENS_A_SUPPOSITION.isdisjoint(unread) and "would" not in unread
        waits |= passage.plain.startswith("What if ")
        self._just_opened = waits and not passage.is_heading
        self._open |= self._just_opened or (
            passage.plain.startswith(("If ", "But if ")) and not passage.is_heading
        )
        return covered

    def _leaves(self, heading: Passage, passage: Passage) -> bool:
        if not passage.starts_line or passage.indent > heading.indent or not self._under_heading:
            return False
        if heading.text.startswith("#"):
            return passage.text.startswith("#")
        return heading.is_item or (not passage.is_item and (passage.starts_paragraph or passage.is_heading))


def _sets_apart(heading: Sequence[str]) -> bool:
    return denies(heading) or not _SETTING_APART.isdisjoint(heading)
