"""The phrases on either side of a connective, found from punctuation and function words alone."""

import re

from causal_agent.knowledge.extraction.connectives import AUXILIARY, BE, SAYS, VERB_HELPER
from causal_agent.knowledge.extraction.relation import Span

REACH = 400  # characters on each side, which bounds the work on a text without full stops

_CLAUSE_START = re.compile(
    rf"[;:—] |\)\) |, (?:but|while|although|though|yet) |\b(?:{SAYS}|found|show(?:s|ed|n)?|"
    r"evidence|proof|true) that |"
    rf"(?<!\ba )(?<!the )\b{SAYS},? (?!to |by |[,.])|\bwhether |"
    r"^(?:if|when|although|while|after|according to) [^,]*, |^(?:do|does|did|can|could|will|might) ",
    re.I,
)
_CLAUSE_END = re.compile(
    rf"[;—]|: |,? (?:but|although|though|whereas|according to)\b|, \"$|,(?: \"| [\w.'-]+){{0,7}} {SAYS}\b|"
    r", (?:which|who|while|with|as|so|followed|and (?:the|an?|it|he|she|they|we|there)|[a-z]+ing)\b"
)
_MAIN_VERB = re.compile(rf" {AUXILIARY}\b")
_COPULA = re.compile(rf"(?:^| )(?:{VERB_HELPER} ){{0,3}}{BE}(?:n't)?$")
_LEADING = re.compile(r"(?:[\s,\"':—]|(?:and|but|so|however|yet|that(?= the)|off)\b(?!-))*", re.I)
_MARK = r"[\s,.!?\"(—;:]"
_JOINER = re.compile(
    rf"(?:{_MARK}|\b(?:and|but|not|also|partly|in part|largely|mainly|mostly|"
    r"possibly|probably|especially|only|just))$",
    re.I,
)
_BEFORE_A_VERB = re.compile(rf"(?:{_MARK}|\b(?:{VERB_HELPER}|and|but|or|which|that|who))$", re.I)
_NAMES_NOTHING = re.compile(
    r"(?:it|this|that|these|they|he|she|we|i|you|there|which|"
    r"how|why|both|ah|yes|yeah|well|oh|ok|okay|no|right|in fact)(?:'s)?|.*\b(?:what|to)",
    re.I,
)
_SHORT_SENTENCE = 110  # characters
_CONVERSATION = re.compile(r"\b(?:I|me|my|[Yy]eah|[Ii]t['’]s|[Tt]hat['’]s)\b|^(?:And|But|So|Okay|Well|\(\()")
_ACTOR = re.compile(
    r"\b(?:he|she|they|we|i|you|who|people|police|\w*m[ae]n|\w{3,}(?:ists?|ians?)|"
    r"(?:work|protest|lead|minist|offic|farm|teach|memb|manag|play|research|driv|own|soldi|lawy|writ|mak)ers?|"
    r"(?:bank|government|firm|council|court|judge|official|president|mayor|governor|group|team|club|union|"
    r"student|resident|doctor|author|actor|director|suspect|rebel|militant|troop|force|mob|crowd|board|"
    r"committee|department|school|state|parliament|organi[sz]ation|demonstrator|agitator|villager|attacker)s?|"
    r"(?:compan|part|arm|authorit|agenc|ministr|factor(?=y|ie)|countr|cit)(?:y|ies))$",
    re.I,
)
_PLAIN_SUBJECT = re.compile(r"[A-Za-z][a-z-]*(?: (?:[a-z][a-z'-]*|[A-Z]{1,3})){0,5}")
_MODIFIER = re.compile(r" (?:of|in|on|at|for|from|to|with|by) ")


def is_plain(sentence: str) -> bool:
    """Short, and not conversation. In such a sentence a connective is seldom misread."""
    return len(sentence) <= _SHORT_SENTENCE and not _CONVERSATION.search(sentence)


def names_a_thing(subject: str) -> bool:
    """A few words with no name, pronoun or verb, whose head is no person or body."""
    head = _MODIFIER.split(subject)[0]
    is_a_clause = _MAIN_VERB.search(subject) or re.match(r"(?:he|she|it|they|we|i|you) ", subject, re.I)
    return bool(_PLAIN_SUBJECT.fullmatch(subject)) and not is_a_clause and not _ACTOR.search(head)


def subject_before(text: str, start: int, end: int) -> Span | None:
    """What the verb at `end` is said of."""
    return _last_clause(text, start, _stripped(text, max(start, end - REACH), end, _BEFORE_A_VERB))


def clause_before(text: str, end: int, *, past_marks: bool) -> Span | None:
    """With `past_marks` it may lie beyond a semicolon, as in "It rained; therefore we left"."""
    span = _last_clause(text, 0, _stripped(text, max(end - REACH, 0), end, _JOINER) if past_marks else end)
    if span and (copula := _COPULA.search(text[slice(*span)])):  # "The delay was due to fog."
        return trimmed(text, span[0], span[0] + copula.start())
    return span


def phrase_after(text: str, start: int, next_connective: int | None = None) -> Span | None:
    end = min(next_connective or len(text), start + REACH)
    if boundary := _CLAUSE_END.search(text, start + 1, end):
        end = boundary.start()
    elif end < len(text):
        end = _stripped(text, start, text.rfind(" ", start, end + 1), _BEFORE_A_VERB)
    return trimmed(text, start, end)


def short_of_main_verb(text: str, span: Span) -> Span | None:
    """The cause in "Floods caused by rain have closed roads" ends at "have"."""
    verb = _MAIN_VERB.search(text, *span)
    return trimmed(text, span[0], verb.start()) if verb else span


def trimmed(text: str, start: int, end: int) -> Span | None:
    """Without the marks and joining words at its ends. None if what is left names nothing."""
    if leading := _LEADING.match(text, start, end):
        start = leading.end()
    end = _stripped(text, start, end, _JOINER)
    has_words = start < end and any(map(str.isalnum, text[start:end]))
    return (start, end) if has_words and not _NAMES_NOTHING.fullmatch(text, start, end) else None


def _last_clause(text: str, start: int, end: int) -> Span | None:
    start = max(start, end - REACH)
    for boundary in _CLAUSE_START.finditer(text, start, end):
        start = boundary.end()
    return trimmed(text, start, end)


def _stripped(text: str, start: int, end: int, trailing: re.Pattern[str]) -> int:
    while last := trailing.search(text, max(start, end - 24), end):
        end = last.start()
    return end
