"""Tells what a reply asserts from what it supposes, asks, reports, states as a rule or takes back."""

from __future__ import annotations

import re
from collections.abc import Sequence

from causal_verifiers.language.claims.passages import Passage


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each of these puts the rest of its sentence, and the sentences that carry on from it, in another world.
_SUPPOSING = _words("""
    if suppose supposing supposed assume assuming assumed imagine pretend hypothetically hypothetical
    were had otherwise contradiction counterfactual counterfactually reversed reverse reversing flipped
    add adding added alternatively alternative instead scenario case example e.g. instance
""")
# These make a condition of what came before them, too.
_RESTRICTING = _words("if unless when whenever provided assuming except until once only iff")
# What follows one of these is not asserted.
_DISTANCING = _words("""
    would could might may maybe perhaps possibly probably whether unless when whenever seem seems seemed
    appear appears tempting tempted naive naively think thinks thought believe believes guess guessed argue
    argues claim claims claimed hypothesis say someone sceptic skeptic need needs needed require requires
    required requirement must should want wants ask asks asked asking question check checking test verify
    determine decide show prove goal try option options candidate candidates general generally typically
    usually definition defined wrong wrongly false incorrect incorrectly mistake mistakenly misread error
    earlier initially said wrote expect possible potential potentially unlike rather like such
""")
_DENYING = _words(
    "no not never neither nor nothing none without lack lacks absent absence missing nonexistent"
)
_CUTTING = _words("""
    remove removing removed removes delete deleting deleted cut cutting sever severs severed mutilated
    intervene intervening intervention surgery manipulated modified overline bar
""")
_TURNING = _words("but however yet ; whereas")
_CONCLUDING = _words("so because since which meaning")
_REFUTING = _words("wrong false incorrect untrue mistaken impossible contradicts contradiction")

_CARRIES_ON = re.compile(
    r"(?:then|so|thus|hence|therefore|and|now|this|that|it|we|in (?:that|this|such)|under|together)\b",
    re.IGNORECASE,
)
_COMES_BACK = re.compile(
    r"(?:but|however|yet|in (?:fact|reality|truth)|actually|here)\b|.{0,40}\b(?:actual|real|stated|given|original) (?:graph|dag)",
    re.IGNORECASE,
)
_ADMITS_ERROR = re.compile(
    r"\b(?:correction|oops|whoops|sorry|scratch that|strike that|my (?:mistake|bad|error)|typo|a slip|I meant?"
    r"|mis(?:read|spoke|stated|calculated|copied|counted|remembered)|I (?:was wrong|made (?:a|an) \w+|erred|slipped)"
    r"|I (?:had|got|have|wrote) (?:\w+ ){1,3}(?:wrong|backwards?|reversed)|I (?:forgot|missed|overlooked|mixed)"
    r"|(?:that|this|which|it)(?:'s| is| was) (?:wrong|false|incorrect|backwards?|a mistake|an error|not (?:right|true|correct|so))"
    r"|(?:that|this) (?:isn't|can't be|cannot be) (?:right|true|correct)|other way (?:round|around)"
    r"|let me (?:correct|fix|redo)|take that back|ignore that|retract|wait,? no|no,? wait|actually,? no)\b",
    re.IGNORECASE,
)
_RECONSIDERS = re.compile(
    r"\b(?:wait|actually|hold on|hang on|hmm+|rather|on second thoughts?|on reflection|in fact|looking again"
    r"|re-?(?:read|check|comput|calculat|consider|examin)\w*|double-check\w*|correct(?:ed|ing))\b|^no\b(?!\W*$)",
    re.IGNORECASE,
)


def admits_error(plain: str) -> bool:
    return _ADMITS_ERROR.search(plain) is not None


def reconsiders(plain: str) -> bool:
    return _RECONSIDERS.search(plain) is not None


def cuts_arrows(words: Sequence[str]) -> bool:
    return not _CUTTING.isdisjoint(words) or any(word.startswith("g_") for word in words)


def denies(words: Sequence[str]) -> bool:
    return not _DENYING.isdisjoint(words)


def is_asserted(unread: Sequence[str], start: int, end: int) -> bool:
    """Whether the words around a clause leave it asserted. `unread` is blank wherever a claim was read."""
    if "?" in unread or not _SUPPOSING.isdisjoint(unread[:start]):
        return False
    before = unread[max((i + 1 for i in range(start) if unread[i] in _TURNING), default=0) : start]
    stop = next((i for i in range(end, len(unread)) if unread[i] in _TURNING | _CONCLUDING), len(unread))
    denied = denies(before[-5:]) and before[-1] in ("that", "means", "see")
    return not (
        denied
        or _DISTANCING.intersection(before)
        or _RESTRICTING.intersection(unread[end:stop])
        or (_REFUTING.intersection(unread[end : end + 6]) and "so" not in unread[end : end + 6])
        or (unread[end : end + 1] == ["but"] and "only" in unread[end : end + 2])
    )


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
        supposes = not _SUPPOSING.isdisjoint(unread)
        if passage.is_heading and not self._heading and (supposes or _sets_apart(unread)):
            self._heading, self._under_heading = passage, 0
        # "If A, then B" is complete in itself; "Suppose A" waits for its consequence.
        self._just_opened = (
            supposes and not passage.is_heading and "would" not in unread and "if" not in unread
        )
        self._just_opened &= not {"suppose", "assume", "imagine", "pretend", "supposing"}.isdisjoint(unread)
        self._open |= self._just_opened or ("if" in unread[:2] and not passage.is_heading)
        return covered

    def _leaves(self, heading: Passage, passage: Passage) -> bool:
        if not passage.starts_line or passage.indent > heading.indent or not self._under_heading:
            return False
        if heading.text.startswith("#"):
            return passage.text.startswith("#")
        return heading.is_item or (not passage.is_item and (passage.starts_paragraph or passage.is_heading))


def _sets_apart(heading: Sequence[str]) -> bool:
    return denies(heading) or not _words(
        "when would could might claim hypothesis options candidates possible general definition rule criterion formula"
    ).isdisjoint(heading)
