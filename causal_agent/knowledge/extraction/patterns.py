"""Finds the relations that a plain connective states. It misses much, and is seldom wrong."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from causal_agent.knowledge.extraction import connectives as words
from causal_agent.knowledge.extraction import phrases
from causal_agent.knowledge.extraction.connectives import AUXILIARY, BE, VERB_HELPER
from causal_agent.knowledge.extraction.marks import marked
from causal_agent.knowledge.extraction.relation import Relation, Span, distinct
from causal_agent.knowledge.extraction.wording import Wording


class _Kind(NamedTuple):
    connective: str
    cause_is_first: bool
    is_verb: bool  # it takes the nearest phrase as its subject, where the others join whole clauses
    confidence: float = 0.8


_MERE_HINT = 0.5
# At one position the first that matches is taken.
_KINDS = {
    "comes_from": _Kind(f"{words.COMES_FROM}|{words.PREVENTED_BY}", cause_is_first=False, is_verb=True),
    "because": _Kind(
        f"{words.BECAUSE_OF}|{words.BECAUSE}|{words.DIES_OF}", cause_is_first=False, is_verb=False
    ),
    "aim": _Kind(words.IN_ORDER_TO, cause_is_first=False, is_verb=False),
    "therefore": _Kind(words.THEREFORE, cause_is_first=True, is_verb=False, confidence=0.7),
    "is_the_cause": _Kind(words.IS_THE_CAUSE, cause_is_first=True, is_verb=True),
    "brings_about": _Kind(words.BRINGS_ABOUT, cause_is_first=True, is_verb=True),
    "prevents": _Kind(words.PREVENTS, cause_is_first=True, is_verb=True, confidence=0.6),
    "changes": _Kind(f"{words.RAISES}|{words.LOWERS}", cause_is_first=True, is_verb=True, confidence=0.6),
    "acts": _Kind(
        f"{words.PRODUCES}|{words.HOLDS_BACK}|{words.COMPELS}",
        cause_is_first=True,
        is_verb=True,
        confidence=_MERE_HINT,
    ),
    "depends": _Kind(words.DEPENDS_ON, cause_is_first=False, is_verb=True, confidence=_MERE_HINT),
    "harms": _Kind(words.HARMS, cause_is_first=True, is_verb=True, confidence=_MERE_HINT),
}
_ALTERNATIVES = "|".join(f"(?P<{name}>{kind.connective})" for name, kind in _KINDS.items())
_CONNECTIVE = re.compile(rf"(?<![\w-])(?!(?<=')cause)(?:{_ALTERNATIVES})(?![\w'-])", re.I)

# Connectives in two parts. The empty group marks where the last phrase starts.
_PART = r"(?:(?! for )[^,;:\"—]){1,200}?"
_BLAMES = r"\b(?P<signal>blam(?:es?|ed|ing)) (?!for |on )"
_NO_PERSON = r"(?!(?:the )?(?-i:[A-Z])|(?:him|her|them|us|me|police|\w+sel(?:f|ves))\b)"
_NO_ANSWER = (
    r"(?:\w+ly |yet |still |not |being ){0,3}(?:\w+(?:ed|ing)|(?:un)?(?:known|clear|certain)|under|to)\b"
)
_SPLIT_CONNECTIVES = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"{_BLAMES}{_NO_PERSON}(?P<cause>{_PART}) for (?P<effect>)",
        rf"{_BLAMES}{_NO_PERSON}(?P<effect>{_PART}) on {_NO_PERSON}(?P<cause>)",
        rf"\b(?P<signal>cause of|reason for) (?P<effect>{_PART}) (?:{VERB_HELPER} ){{0,3}}{BE} "
        rf"(?!{_NO_ANSWER})(?P<cause>)",
    )
]

_PREPOSITION = r"(?:of|in|on|at|for|from|to|with|by|over|as|after|about|against|between|during|without)"
_BEFORE_A_NOUN = re.compile(
    rf"(?:\b(?:the|(?-i:a|an)|its|their|his|her|our|my|your|any|no|other|such|{_PREPOSITION}|main|root|good|"
    r"common|natural|exact|possible|probable|major|unknown|percent)|'s|s'|%) $",
    re.I,
)
_OTHER_SENSE = re.compile(
    r"\b(?:(?:road|street|path|door|stair|route|tunnel)s? (?:that |which )?(?:led|lead\w*) to|"
    r"(?:test|election|poll|exam)s? results in)$",
    re.I,
)
_NO_OBJECT = re.compile(rf"[,.;:]|(?: off)? (?:{_PREPOSITION}|{AUXILIARY}|and|or|when|since|than)\b", re.I)
_HELPED = re.compile(rf"\b{VERB_HELPER} $", re.I)
_AFTER_BE = re.compile(rf"\b{BE} (?:\w+ly |not |also )?$", re.I)
_PLURAL_OR_MODAL = re.compile(rf"(?:[a-z]s|\b(?:{words.MODAL}|{words.NOT}|people|children|\w*men)) $")
_COORDINATED = re.compile(rf"\b(?:and|but|or) (?:{VERB_HELPER} ){{0,4}}$")
_ALSO_A_NOUN = re.compile(
    r"prompt|spark|trigger|lower|increase|decrease|boost|curb|raise|influence|produce|drive|breed|slow|limit|"
    r"block|halt|stop|cure|ease|force|damage|harm|delay|ruin|spread"
)
# "Budget cuts caused delays" has its verb further on.
_VERB_FOLLOWS = re.compile(
    rf"(?: \w+ly)? (?:[a-z]{{2,}}[a-df-z]ed|{words.BRINGS_ABOUT}|{words.RAISES}|{words.LOWERS})\b(?<!s)"
)
_ASIDE = re.compile(rf" (?:{_PREPOSITION}|if|once|when|apart|often)\b")  # "Because in Iran, women ..."
_IS_A_SUBJECT = re.compile(rf" {words.BRINGS_ABOUT}\b")  # "Price increases cause unrest."
_ABOUT_RISK = re.compile(r" (?:\w+ ){0,2}(?:risks?|chances?|likelihood|odds) of\b", re.I)
_SCHEDULED = re.compile(
    r"due to (?:be|start|begin|end|take|go|meet|appear|arrive|leave|open|close|expire|visit|hold|face|make|"
    r"retire|resume|return|play|attend|launch|stand|speak|run|vote|"
    r"[a-z]+(?<!ing) (?:next|the|an?|his|her|its|their))\b",
    re.I,
)
# The longer the phrases, the likelier that they were cut in the wrong place.
_PLAIN_LENGTH, _DOUBT_PER_CHARACTER, _MOST_DOUBT = 80, 0.002, 0.3
_PLAIN_CONFIDENCE = 0.8


class Patterns:
    name = "patterns"

    def extract(self, sentences: Sequence[str]) -> list[list[Relation]]:
        return list(map(_relations, map(Wording, sentences)))


def _relations(wording: Wording) -> list[Relation]:
    found = distinct([*_whole_connectives(wording.text), *_split_connectives(wording.text)])
    return [wording.as_written(marked(wording.text, it)) for it in found]


def _whole_connectives(text: str) -> Iterator[Relation]:
    matches = [match for match in _CONNECTIVE.finditer(text) if _links(text, match)]
    subject: Span | None = None
    for index, match in enumerate(matches):
        kind = _KINDS[str(match.lastgroup)]
        if kind.is_verb:
            previous = matches[index - 1].end() if index else 0
            following = matches[index + 1].start() if index + 1 < len(matches) else None
            shares_subject = subject and _COORDINATED.search(_lead(text, match))
            before = subject if shares_subject else phrases.subject_before(text, previous, match.start())
            after = phrases.phrase_after(text, match.start() if match["harms"] else match.end(), following)
            if after and not kind.cause_is_first:
                after = phrases.short_of_main_verb(text, after)
        else:
            before, after = _clauses_around(text, match, kind)
        subject = before if kind.is_verb else None
        if before and after:
            cause, effect = (before, after) if kind.cause_is_first else (after, before)
            yield _relation(text, cause, effect, match.span(), kind.confidence)


def _clauses_around(text: str, match: re.Match[str], kind: _Kind) -> tuple[Span | None, Span | None]:
    """The main clause, and the one that the connective opens."""
    main = phrases.clause_before(text, match.start(), past_marks=kind.cause_is_first)
    if main or kind.cause_is_first:
        return main, phrases.phrase_after(text, match.end())
    comma = text.find(", ", match.end(), match.end() + phrases.REACH)  # "Because of the rain, play stopped."
    if match["because"] and _ASIDE.match(text, match.end()):
        return None, None
    if comma < 0 or re.search(rf"(?:\b{BE}|'s) (?:{VERB_HELPER} ){{0,3}}$", _lead(text, match)):
        return None, None
    return phrases.phrase_after(text, comma + 1), phrases.trimmed(text, match.end(), comma)


def _lead(text: str, match: re.Match[str]) -> str:
    return text[max(match.start() - 60, 0) : match.start()]


def _links(text: str, match: re.Match[str]) -> bool:
    """Not so in "the cause is unknown", "prices increased by 5%" or "due to start on Monday"."""
    if match["comes_from"] and re.match(r"results? ", match[0]):  # "the results from one site"
        return not _BEFORE_A_NOUN.search(_lead(text, match))
    if match["depends"]:
        return _is_said_plainly_of_a_thing(text, match)
    if match.lastgroup not in ("brings_about", "prevents", "changes", "acts", "harms"):
        return not _SCHEDULED.match(text, match.start())
    lead, verb = _lead(text, match), match[0].lower().split()[0]
    is_helped = _HELPED.search(lead)
    is_noun = _BEFORE_A_NOUN.search(lead) and not is_helped and not verb.endswith("ed")
    is_subject = match["changes"] and _IS_A_SUBJECT.match(text, match.end())
    if is_noun or is_subject or _NO_OBJECT.match(text, match.end()) or _OTHER_SENSE.search(lead + match[0]):
        return False
    if verb.endswith("ing"):
        is_active = lead.endswith(", ") or bool(is_helped) or verb == "causing"
    elif _ALSO_A_NOUN.fullmatch(verb):
        is_active = bool((is_helped and not _AFTER_BE.search(lead)) or _PLURAL_OR_MODAL.search(lead))
    else:
        is_active = not _AFTER_BE.search(lead) and not re.search(
            r"\b(?:[Tt]he|[Aa]n|a|^A) (?:\w+ly )?$", lead
        )
    # "The bank raised rates" tells of an act, and "The drought raised prices" of a cause.
    may_be_an_act = match.lastgroup in ("acts", "harms") or (
        match["changes"] and verb.endswith(("ed", "ing")) and not _ABOUT_RISK.match(text, match.end())
    )
    if may_be_an_act and is_active:
        return not verb.endswith("ing") and _is_said_plainly_of_a_thing(text, match)
    return is_active


def _is_said_plainly_of_a_thing(text: str, match: re.Match[str]) -> bool:
    if not phrases.is_plain(text) or _VERB_FOLLOWS.match(text, match.end()):
        return False
    subject = phrases.subject_before(text, 0, match.start())
    return subject is not None and phrases.names_a_thing(text[slice(*subject)])


def _split_connectives(text: str) -> Iterator[Relation]:
    for pattern in _SPLIT_CONNECTIVES:
        for match in pattern.finditer(text):
            cause, effect = (
                phrases.trimmed(text, *match.span(it))
                if match[it]
                else phrases.phrase_after(text, match.end())
                for it in ("cause", "effect")
            )
            if cause and effect:
                yield _relation(text, cause, effect, match.span("signal"), confidence=0.7)


def _relation(text: str, cause: Span, effect: Span, signal: Span, confidence: float) -> Relation:
    length = cause[1] - cause[0] + effect[1] - effect[0]
    doubt = min(max(length - _PLAIN_LENGTH, 0) * _DOUBT_PER_CHARACTER, _MOST_DOUBT)
    if phrases.is_plain(text) and confidence > _MERE_HINT:
        confidence = max(confidence, _PLAIN_CONFIDENCE)
    return Relation(cause, effect, signal, confidence=confidence * (1 - doubt), found_by="patterns")
