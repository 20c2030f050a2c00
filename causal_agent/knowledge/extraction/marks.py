"""Reads from the words around a relation its sign, and whether it is denied, hedged or an aim."""

import re
from dataclasses import replace

from causal_agent.knowledge.extraction import connectives as words
from causal_agent.knowledge.extraction.connectives import MODAL, NOT, VERB_HELPER
from causal_agent.knowledge.extraction.relation import Relation

_CONTEXT = 200  # characters before and after a relation


def _pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.I)


_VERB = rf"(?:{words.BRINGS_ABOUT}|{words.PREVENTS}|{words.RAISES}|{words.LOWERS})"
_OPENING_VERB = _pattern(rf"(?:{VERB_HELPER} ){{0,4}}({_VERB}) (?!(?:by|in|to|from|of|on|at)\b)(?=\w)")
_LESSENS = _pattern(
    rf"\b(?:{words.PREVENTS}|{words.LOWERS}|(?:stop|halt|block|end|curtail|slow)(?:s|p?ed|p?ing)|cuts?|unless|until|till)\b"
)
_CONCEDES = _pattern(r"\b(?:despite|in spite of|(?:al)?though|even (?:as|if|after)|regardless of)\b")
_ENDS_IN_NOT = _pattern(rf"\b{NOT}(?! (?:only|just)\b) (?:{VERB_HELPER} ){{0,3}}$|\brather than $")
_NOT_IN_LINK = _pattern(
    rf"\b(?:{NOT}(?! (?:only|just)\b)|nothing to do|no (?:effect|impact|link)|unrelated)\b"
)
_NOTHING = _pattern(r"(?:no(?! (?:fewer|less|more)\b)|neither|none|nothing) ")
_DENIAL = _pattern(
    r"\b(?:(?:no|little|without|any) (?:\w+ ){0,2}(?:evidence|proof|indications?|signs?|suggestion)|"
    r"(?:den(?:y|ies|ied|ying)|reject(?:s|ed)|dismiss(?:es|ed)|refuted|disputed)(?: \w+){0,3} that|"
    r"den(?:y|ies|ied|ying)(?= (?:the|it|he|she|they|his|her|its|their) (?:\w+ ){1,3}(?:was|were|had|is|caused)\b)|"
    r"(?:not true|untrue|false|a myth) that|ruled out|(?:not|n't) (?:believe|think))\b"
)
_HEDGE = _pattern(
    r"\b(?:alleg(?:e[sd]?|edly|ing|ations?)|reportedly|apparently|possibl[ey]|probabl[ey]|perhaps|maybe|"
    r"potentially|(?:un)?likely|suspect(?:ed|s? that)|believe[sd]?|thought to|claim(?:s|ed|ing)? that|"
    r"fear(?:s|ed)? that|suggest(?:s|ed)?|expected to|(?:appear|seem)(?:s|ed)? to|threaten(?:s|ed)? to|"
    r"if|unless|whether|blam(?:es?|ed|ing))\b"
)
_HEDGE_BEFORE = _pattern(r"\b(?:claim(?:s|ed)?|fear(?:s|ed)?|suspects?|thinks?|speculated?)\b")
_MODAL = re.compile(rf"\b(?:{MODAL}\b(?! not\b|'t)|(?:may|might) not\b)|'ll\b")
_AIM = (
    rf"(?:{words.IN_ORDER_TO}|to|demanding|seeking|urging|calling (?:for|on)|aim(?:ed|ing) (?:at|to)|"
    r"hoping|in (?:the )?hopes? of|in support of|(?:trying|designed|intended) to)"
)
_OPENS_WITH_AIM, _ENDS_IN_AIM = _pattern(rf"{_AIM}\b"), _pattern(rf"\b{_AIM}(?: that)? $")
_ENDS_IN_REASON = _pattern(
    rf"\b(?:{words.BECAUSE_OF}|(?:attribut\w+|linked|related|objecting|according) to) $"
)
_NEW_CLAUSE = _pattern(r";|\b(?:but|however|although|while)\b")


def marked(text: str, relation: Relation) -> Relation:
    """The relation, whose offsets are into a `Wording`'s text, with its sign and marks set."""
    relation = _without_opening_verb(text, relation)
    cause, effect = relation.cause, relation.effect
    first, second = sorted([cause, effect])
    signal = relation.signal or (second[0], second[0])
    frame = _NEW_CLAUSE.split(text[max(first[0] - _CONTEXT, 0) : first[0]])[-1]
    between = text[first[1] : second[0]]
    # A connective that stands inside the effect is part of what comes about, and sets no sign.
    connective = "" if effect[0] <= signal[0] < effect[1] else text[slice(*signal)]
    link = connective or " ".join(between.split()[-4:])
    concedes = bool(_CONCEDES.search(link))  # "Despite the rain, they played": rain did not prevent play.
    before_cause = text[max(cause[0] - 40, 0) : cause[0]]
    purpose = bool(
        (_OPENS_WITH_AIM.match(text, *cause) or _ENDS_IN_AIM.search(before_cause))
        and not _ENDS_IN_REASON.search(
            text[max(cause[0] - 40, 0) : cause[0] + 3 * text.startswith("to ", cause[0])]
        )
    )
    is_verb = re.search(rf"\b{_VERB}\b", connective, re.I)
    negated = (
        concedes
        or _ENDS_IN_NOT.search(text[max(signal[0] - 60, 0) : signal[0]])
        or _NOT_IN_LINK.search(link)
        or _DENIAL.search(frame + text[first[0] : second[0]])
        or (is_verb and (_NOTHING.match(text, first[0]) or _NOTHING.match(text, second[0])))
    )
    possible = (
        purpose
        or _HEDGE.search(frame + text[first[0] : second[1]])
        or _HEDGE_BEFORE.search(frame)
        or _MODAL.search(f"{between} {text[slice(*effect)]}")
        or text[second[1] : second[1] + _CONTEXT].rstrip('" ').endswith("?")
    )
    sign = -1 if concedes or _LESSENS.search(link) else 1
    return replace(relation, sign=sign, negated=bool(negated), possible=bool(possible), purpose=purpose)


def _without_opening_verb(text: str, relation: Relation) -> Relation:
    """In "rain | has reduced the harvest" the effect is the harvest, and the verb is the signal."""
    verb = _OPENING_VERB.match(text, *relation.effect)
    has_signal = (
        relation.signal and relation.signal[1] <= relation.effect[0] and relation.found_by == "patterns"
    )
    if not verb or has_signal or relation.effect < relation.cause:
        return relation
    return replace(relation, effect=(verb.end(), relation.effect[1]), signal=verb.span(1))
