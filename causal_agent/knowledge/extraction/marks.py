"""Reads from the words around a relation its sign, and whether it is denied, hedged or an aim."""

import re
from dataclasses import replace

from causal_agent.knowledge.extraction import connectives as words
from causal_agent.knowledge.extraction.connectives import MODAL, NOT, VERB_HELPER
from causal_agent.knowledge.extraction.relation import Relation, Span

_CONTEXT = 200  # characters before and after a relation


def _pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.I)


_VERB = rf"(?:{words.BRINGS_ABOUT}|{words.PREVENTS}|{words.RAISES}|{words.LOWERS})"
_HAS_VERB = _pattern(rf"\b{_VERB}\b")
_OPENING_VERB = _pattern(rf"(?:{VERB_HELPER} ){{0,4}}({_VERB}) (?!(?:by|in|to|from|of|on|at)\b)(?=\w)")
_LESSENS = _pattern(
    rf"\b(?:{words.PREVENTS}|{words.LOWERS}|{words.HOLDS_BACK}|keeps?|kept|"
    r"(?:stop|halt|block|end|curtail|slow)(?:s|p?ed|p?ing)|unless|until|till)\b"
)
_CONCEDES = _pattern(r"\b(?:despite|in spite of|(?:al)?though|even (?:as|if|after)|regardless of)\b")
_ENDS_IN_NOT = _pattern(rf"\b{NOT}(?! (?:only|just)\b) (?:{VERB_HELPER} ){{0,3}}$|\brather than $")
_NOT_IN_LINK = _pattern(
    rf"\b(?:{NOT}(?! (?:only|just)\b)|nothing to do|unrelated|"
    r"no (?:\w+ )?(?:effect|impact|influence|link|role|part))\b"
)
_NOTHING = _pattern(r"(?:no(?! (?:fewer|less|more)\b)|neither|none|nothing) ")
_DENIAL = _pattern(
    r"\b(?:(?:no|little|without|any) (?:\w+ ){0,2}(?:evidence|proof|indications?|signs?|suggestion)|"
    r"(?:den(?:y|ies|ied|ying)|reject(?:s|ed)|dismiss(?:es|ed)|refuted|disputed)(?: \w+){0,3} that|"
    r"den(?:y|ies|ied|ying)(?= (?:the|it|he|she|they|his|her|its|their) "
    r"(?:\w+ ){1,3}(?:was|were|had|is|caused)\b)|"
    r"(?:not true|untrue|false|a myth) that|ruled out|(?:not|n't) (?:believe|think))\b"
)
_HEDGE = _pattern(
    r"\b(?:alleg(?:e[sd]?|edly|ing|ations?)|reportedly|apparently|possibl[ey]|probabl[ey]|perhaps|maybe|"
    r"potentially|(?:un)?likely|suspect(?:ed|s? that)|believe[sd]?|thought to|claim(?:s|ed|ing)? that|"
    r"fear(?:s|ed)? that|suggest(?:s|ed)?|expected to|(?:appear|seem)(?:s|ed)? to|threaten(?:s|ed)? to|"
    r"if|unless|whether|(?<!to )blam(?:es?|ed|ing))\b"
)
_HEDGE_BEFORE = _pattern(r"\b(?:claim(?:s|ed)?|fear(?:s|ed)?|suspects?|thinks?|speculated?)\b")
_MODAL = re.compile(rf"\b(?:{MODAL}\b(?! not\b|'t)|(?:may|might) not\b)|'ll\b")
_AIM = (
    rf"(?:{words.IN_ORDER_TO}|to|demanding|seeking|urging|calling (?:for|on)|aim(?:ed|ing) (?:at|to)|"
    r"hoping|in (?:the )?hopes? of|in support of|(?:trying|designed|intended) to)"
)
_OPENS_WITH_AIM, _ENDS_IN_AIM = _pattern(rf"{_AIM}\b"), _pattern(rf"\b{_AIM}(?: that)? $")
_ENDS_IN_REASON = _pattern(
    rf"\b(?:{words.BECAUSE_OF}|{words.BRINGS_ABOUT}|{words.COMES_FROM}|"
    r"(?:attribut\w+|linked|related|objecting|according) to) $"
)
_NEW_CLAUSE = _pattern(r";|\b(?:but|however|although|while)\b")


def marked(text: str, relation: Relation) -> Relation:
    """The relation, whose offsets are into a `Wording`'s text, with its sign and marks set."""
    scene = _Scene(text, relation)
    concedes = bool(_CONCEDES.search(scene.link))  # "Despite the rain, they played": it did not prevent play.
    purpose = _is_aim(text, relation.cause)
    return replace(
        relation,
        sign=-1 if concedes or _LESSENS.search(scene.link) else 1,
        negated=concedes or scene.is_denied(),
        possible=purpose or scene.is_hedged(),
        purpose=purpose,
    )


def without_opening_verb(text: str, relation: Relation) -> Relation:
    """In the tagger's "rain | has reduced the harvest", the verb becomes the signal."""
    start, end = relation.effect
    if start < relation.cause[0]:
        return relation
    if verb := _OPENING_VERB.match(text, start, end):
        return replace(relation, effect=(verb.end(), end), signal=verb.span(1))
    signal = relation.signal
    if signal and start < signal[0] < end and _ENDS_IN_NOT.search(text[start : signal[0]]):
        return replace(relation, effect=(signal[0], end))  # or the one "not" would count twice
    return relation


class _Scene:
    """The stretches of text that can qualify a relation."""

    def __init__(self, text: str, relation: Relation) -> None:
        first, second = sorted([relation.cause, relation.effect])
        signal = relation.signal or (second[0], second[0])
        self._first, self._second = text[slice(*first)], text[slice(*second)]
        self._effect = text[slice(*relation.effect)]
        self._frame = _NEW_CLAUSE.split(_before(text, first[0]))[-1]  # such as "There is no evidence that"
        self._between = text[first[1] : second[0]]
        self._before_signal = _before(text, signal[0], 60)
        self._rest = text[second[1] : second[1] + _CONTEXT]
        # A connective that stands inside the effect is part of what comes about, and sets no sign.
        connective = "" if relation.effect[0] <= signal[0] < relation.effect[1] else text[slice(*signal)]
        self.link = connective or " ".join(self._between.split()[-4:])

    def is_denied(self) -> bool:
        names_nothing = _NOTHING.match(self._first) or _NOTHING.match(self._second)
        return bool(
            _ENDS_IN_NOT.search(self._before_signal)
            or _NOT_IN_LINK.search(self.link)
            or _DENIAL.search(f"{self._frame}{self._first}{self._between}")
            or (names_nothing and _HAS_VERB.search(self.link))
        )

    def is_hedged(self) -> bool:
        return bool(
            _HEDGE.search(f"{self._frame}{self._first}{self._between}{_opening(self._second)}")
            or _HEDGE_BEFORE.search(self._frame)
            or _MODAL.search(f"{self._between} {self._effect}")
            or self._rest.rstrip('" ').endswith("?")
        )


def _is_aim(text: str, cause: Span) -> bool:
    start = cause[0] + 3 * text.startswith("to ", cause[0])
    lead = _before(text, start, 40)
    return bool(
        _OPENS_WITH_AIM.match(text, *cause) or _ENDS_IN_AIM.search(lead)
    ) and not _ENDS_IN_REASON.search(lead)


def _before(text: str, end: int, length: int = _CONTEXT) -> str:
    return text[max(end - length, 0) : end]


def _opening(phrase: str) -> str:
    return " ".join(phrase.split()[:6])
