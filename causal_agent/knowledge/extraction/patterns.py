"""Finds the relations that a plain connective states. It misses much, and is seldom wrong."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from causal_agent.knowledge.extraction import connectives as words
from causal_agent.knowledge.extraction.connectives import AUXILIARY, BE, SAYS, VERB_HELPER
from causal_agent.knowledge.extraction.marks import marked
from causal_agent.knowledge.extraction.relation import Relation, Span
from causal_agent.knowledge.extraction.wording import Wording

REACH = 400  # characters on each side of a connective, which bounds the work on a text without full stops


class _Kind(NamedTuple):
    connective: str
    cause_is_first: bool
    is_verb: bool  # it takes the nearest phrase as its subject, where the others join whole clauses
    confidence: float = 0.8


# At one position the first that matches is taken.
_KINDS = {
    "comes_from": _Kind(f"{words.COMES_FROM}|{words.PREVENTED_BY}", cause_is_first=False, is_verb=True),
    "because": _Kind(f"{words.BECAUSE_OF}|{words.BECAUSE}", cause_is_first=False, is_verb=False),
    "aim": _Kind(words.IN_ORDER_TO, cause_is_first=False, is_verb=False),
    "therefore": _Kind(words.THEREFORE, cause_is_first=True, is_verb=False, confidence=0.7),
    "is_the_cause": _Kind(words.IS_THE_CAUSE, cause_is_first=True, is_verb=True),
    "brings_about": _Kind(words.BRINGS_ABOUT, cause_is_first=True, is_verb=True),
    "prevents": _Kind(words.PREVENTS, cause_is_first=True, is_verb=True, confidence=0.6),
    "changes": _Kind(f"{words.RAISES}|{words.LOWERS}", cause_is_first=True, is_verb=True, confidence=0.5),
}
_CONNECTIVE = re.compile(
    r"(?<![\w-])(?:{})(?![\w-])".format("|".join(f"(?P<{n}>{it.connective})" for n, it in _KINDS.items())),
    re.I,
)
_PART = r"[^,;:\"—]{1,200}?"
_SPLIT_CONNECTIVES = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"\b(?P<signal>blam(?:es?|ed|ing)) (?!for |on )(?P<cause>{_PART}) for (?P<effect>)",
        rf"\b(?P<signal>blam(?:es?|ed|ing)) (?!for |on )(?P<effect>(?:(?! for )[^,;:—]){{1,200}}?) on (?P<cause>)",
        rf"\b(?P<signal>cause of|reason for) (?P<effect>{_PART}) (?:{VERB_HELPER} ){{0,3}}{BE} "
        r"(?!(?:\w+ly |yet |still |not |being )*(?:\w+(?:ed|ing)|(?:un)?(?:known|clear|certain)|under|yet|to)\b)(?P<cause>)",
    )
]

_PREPOSITION = r"(?:of|in|on|at|for|from|to|with|by|over|as|after|about|against|between|during|without)"
_BEFORE_A_NOUN = re.compile(
    rf"(?:\b(?:the|an?|its|their|his|her|our|my|your|any|no|some|other|such|{_PREPOSITION}|main|root|good|common|"
    r"natural|exact|possible|probable|major|unknown|roads?|streets?|paths?|doors?|stairs|routes?|"
    r"test|election|poll)|'s|s'|\d) $",
    re.I,
)
_NO_OBJECT = re.compile(rf" (?:{_PREPOSITION}|{AUXILIARY}|and|or|when|since|than)\b", re.I)
_PASSIVE = re.compile(rf"\b{BE} (?:\w+ly |not |also )?$", re.I)
_ABOUT_RISK = re.compile(r" (?:\w+ ){0,2}(?:risks?|chances?|likelihood|odds) of\b", re.I)
_NO_REASON = re.compile(
    rf"due to (?:be|start|begin|end|take|go|meet|appear|arrive|leave|open|close|expire|visit|hold|face|make)\b|"
    r"due to [a-z]+(?<!ing) (?:next|the|an?|his|her|its|their)\b",
    re.I,
)
_CLAUSE_START = re.compile(
    rf"[;:—] |, (?:but|while|although|though|yet) |\b(?:{SAYS}|found|show(?:s|ed|n)?|evidence|proof) that |"
    rf"(?<!\ba )(?<!the )\b{SAYS},? (?!to |by |[,.])|\bwhether |^(?:if|when|although|while|after|according to) [^,]*, ",
    re.I,
)
_CLAUSE_END = re.compile(
    rf"[;—]|: |,? (?:but|although|though|whereas|according to)\b|,\"|,(?: \"| [\w.'-]+){{0,7}} {SAYS}\b|"
    r", (?:which|who|while|with|as|so|and (?:the|an?|it|he|she|they|we|there)|[a-z]+ing)\b"
)
_MAIN_VERB = re.compile(rf" (?:{AUXILIARY})\b")
_LEADING = re.compile(r"(?:[\s,\"':]|(?:and|but|however|yet|that(?= the)|off)\b(?!-))*", re.I)
_TRAILING = re.compile(rf"(?:[\s,.!?\"(—;:]|\b(?:{VERB_HELPER}|and|but|which|that|who))$", re.I)
_MARKS_AND_JOINERS = re.compile(
    r"(?:[\s,.!?\"(—;:]|\b(?:and|but|not|partly|largely|mainly|only|just))$", re.I
)
_ONLY_A_PRONOUN = re.compile(r"(?:it|this|that|these|they|he|she|we|i|you|what|there|which)(?:'s)?", re.I)


class Patterns:
    name = "patterns"

    def extract(self, sentences: Sequence[str]) -> list[list[Relation]]:
        return [
            [wording.as_written(marked(wording.text, it)) for it in stated_relations(wording.text)]
            for wording in map(Wording, sentences)
        ]


def stated_relations(text: str) -> list[Relation]:
    """The relations in a `Wording`'s text, not yet marked."""
    matches = [match for match in _CONNECTIVE.finditer(text) if _links(text, match)]
    relations: list[Relation] = []
    subject: Span | None = None
    for index, match in enumerate(matches):
        kind = _KINDS[str(match.lastgroup)]
        previous = matches[index - 1].end() if index and kind.is_verb else 0
        following = matches[index + 1].start() if index + 1 < len(matches) else len(text)
        before = _phrase_before(text, previous, match.start(), kind)
        if (
            kind.is_verb
            and subject
            and re.search(rf"\b(?:and|but) (?:{VERB_HELPER} ){{0,4}}$", _lead(text, match))
        ):
            before = subject
        after = _phrase_after(text, match.end(), following if kind.is_verb else len(text))
        if (
            not before and not kind.is_verb and not kind.cause_is_first
        ):  # "Because of the rain, play stopped."
            comma = text.find(", ", match.end(), match.end() + REACH)
            after = _trimmed(text, match.end(), comma)
            before = after and _phrase_after(text, comma + 1, len(text))
        elif after and kind.is_verb and not kind.cause_is_first:  # "Floods caused by rain have closed roads."
            verb = _MAIN_VERB.search(text, *after)
            after = _trimmed(text, after[0], verb.start()) if verb else after
        subject = before
        if before and after:
            cause, effect = (before, after) if kind.cause_is_first else (after, before)
            relations.append(
                Relation(cause, effect, match.span(), confidence=kind.confidence, found_by="patterns")
            )
    return [*relations, *_split_relations(text)]


def _lead(text: str, match: re.Match[str]) -> str:
    return text[max(match.start() - 60, 0) : match.start()]


def _links(text: str, match: re.Match[str]) -> bool:
    """Not so in "the cause is unknown", "prices increased by 5%" or "due to start on Monday"."""
    lead, word = _lead(text, match), match[0].lower()
    if match.lastgroup not in ("brings_about", "prevents", "changes"):
        return not _NO_REASON.match(text, match.start())
    if word.endswith("ing") and not (
        lead.endswith(", ") or _PASSIVE.search(lead) or word.endswith("causing")
    ):
        return False
    if match.lastgroup == "changes" and not _ABOUT_RISK.match(text, match.end()):
        is_general = word.endswith("s") or re.search(r"\b(?:can|may|could|does|do)(?: not|n't)? $", lead)
        if not is_general:  # "The bank raised rates" tells of an act, not of a cause.
            return False
    has_helper = re.search(rf"\b{VERB_HELPER} $", lead, re.I) and not _PASSIVE.search(lead)
    is_noun = not has_helper and _BEFORE_A_NOUN.search(lead) and not re.search(r"\d $", lead)
    is_passive = _PASSIVE.search(lead) and not word.endswith(("ing", "ing to", "ing in"))
    return not (is_noun or is_passive or _NO_OBJECT.match(text, match.end()))


def _split_relations(text: str) -> Iterator[Relation]:
    """As in "blamed X for Y". The last of the two groups is empty, and marks where its phrase starts."""
    for pattern in _SPLIT_CONNECTIVES:
        for match in pattern.finditer(text):
            cause, effect = (
                _trimmed(text, *match.span(role))
                if match[role]
                else _phrase_after(text, match.end(), len(text))
                for role in ("cause", "effect")
            )
            if cause and effect:
                yield Relation(cause, effect, match.span("signal"), confidence=0.7, found_by="patterns")


def _phrase_before(text: str, start: int, end: int, kind: _Kind) -> Span | None:
    start = max(start, end - REACH)
    trailing = _TRAILING if kind.is_verb else _MARKS_AND_JOINERS
    if kind.cause_is_first:  # its phrase may lie beyond a semicolon: "It rained; therefore we left."
        end = _without_trailing(text, start, end, trailing)
    for boundary in _CLAUSE_START.finditer(text, start, end):
        start = boundary.end()
    span = _trimmed(text, start, _without_trailing(text, start, end, trailing))
    if span and not kind.is_verb:  # "The delay was due to fog."
        copula = re.search(rf" (?:{VERB_HELPER} ){{0,3}}{BE}(?:n't)?$", text[slice(*span)])
        span = (span[0], span[0] + copula.start()) if copula else span
    return None if not span or _ONLY_A_PRONOUN.fullmatch(text, *span) else span


def _phrase_after(text: str, start: int, end: int) -> Span | None:
    is_cut_short = end < len(text)
    end = min(end, start + REACH)
    if boundary := _CLAUSE_END.search(text, start + 1, end):
        return _trimmed(text, start, boundary.start())
    return _trimmed(text, start, _without_trailing(text, start, end, _TRAILING) if is_cut_short else end)


def _trimmed(text: str, start: int, end: int) -> Span | None:
    if leading := _LEADING.match(text, start, end):
        start = leading.end()
    end = _without_trailing(text, start, end, _MARKS_AND_JOINERS)
    return (start, end) if any(map(str.isalnum, text[start : max(start, end)])) else None


def _without_trailing(text: str, start: int, end: int, trailing: re.Pattern[str]) -> int:
    while last := trailing.search(text, max(start, end - 24), end):
        end = last.start()
    return end
