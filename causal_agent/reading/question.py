"""Restates the question. Its words decide the kind; a model confirms that, and names the variables."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from causal_agent.reading import cues
from causal_agent.reading.asking import TEXT, Asker, list_of, one_of
from causal_agent.reading.names import Names
from causal_agent.reading.statements import Choice, Span, Statement
from causal_agent.reading.words import as_name, places, shared_words, stems
from causal_verifiers.language.question.refusals import quoting


@dataclass(frozen=True)
class Kind:
    """`wording` has the fields {x}, {y}, and {one} or {rest} for the other variables."""

    name: str
    cue: str
    wording: str
    about_an_effect: bool = True  # the question makes sense only if x affects y


_EFFECT = "the effect of {x} on {y}"
_METHODS = (
    Kind("instrument", r"instrument|\bIV\b", f"Is {{one}} an instrument for {_EFFECT} given {{rest}}?"),
    Kind("front door", r"front.?door", f"Does {{rest}} satisfy the front-door criterion for {_EFFECT}?"),
    Kind("back door", r"back.?door criteri", f"Does {{rest}} satisfy the back-door criterion for {_EFFECT}?"),
    Kind("identifiable", r"identif", f"Is {_EFFECT} identifiable?"),
    Kind("independent", r"independent\b|d-separated", "Are {x} and {y} independent given {rest}?", False),
    Kind("collider", r"collider|common effect", "Is {one} a collider between {x} and {y}?", False),
    Kind("mediator", r"mediat", "Is {one} a mediator between {x} and {y}?", False),
    Kind("confounder", r"confounder|confound\b|common cause", "Is {one} a confounder of {x} and {y}?", False),
    Kind(
        "adjustment",
        r"adjust|control(?:l|s? for)|covariate|regression|condition(?:ing)? on|back.?door",
        f"Is {{rest}} a valid adjustment set for {_EFFECT}?",
    ),
)
_DIRECT = Kind("direct cause", r"\bdirect", "Does {x} directly cause {y}?", False)
_CAUSES = Kind("causes", cues.CAUSING.pattern, "Does {x} cause {y}?", False)
SIGNS = (
    Kind("raises", cues.RAISING.pattern, "Is the average effect of {x} on {y} positive?"),
    Kind("lowers", cues.LOWERING.pattern, "Is the average effect of {x} on {y} negative?"),
)
_OTHER = "something else"
_UNKNOWN_KIND = "It is not a kind of question that a model may restate."
_BEFORE_MAIN_CLAUSE = re.compile(
    r"[.,:;] (?=(?:so )?(?:is|are|do|does|did|can|could|would|should|will|have|has)\b)", re.IGNORECASE
)
# What lies between x and y in "for x on y" and "x's effect on y".
_ONTO = re.compile(r"(?:['’]s?)?(?: \w+)?(?: (?:effect|impact))? on (?:\S+ ){0,2}")
_CONDITIONED = re.compile(rf"{cues.CONDITIONING.pattern}(?: \w+){{0,3}} $", re.IGNORECASE)


class Mention(NamedTuple):
    start: int
    end: int
    phrase: str


@dataclass(frozen=True)
class Question:
    """`span` may start before the question, at a sentence that it refers to."""

    span: Span
    kind: Kind
    cause: str
    effect: str
    others: tuple[str, ...]

    @property
    def phrases(self) -> tuple[str, ...]:
        return (self.cause, self.effect, *self.others)


def kind_of(question: str, context: str, has_numbers: bool) -> Kind:
    """Raises `Unreadable` unless this is a plain yes-or-no question of a known kind."""
    asked = _main_clause(question)
    plain = (_DIRECT, *SIGNS) if has_numbers else (_DIRECT, _CAUSES)
    tries = [(_METHODS, question), (_METHODS, context), (plain, asked)]
    kind = next((it for kinds, text in tries for it in kinds if re.search(it.cue, text, re.IGNORECASE)), None)
    if not kind or cues.OTHER_QUESTION.search(asked) or cues.NEGATION.search(asked):
        raise quoting(question, _UNKNOWN_KIND)
    return kind


def _main_clause(text: str) -> str:
    return _BEFORE_MAIN_CLAUSE.split(text)[-1]


def read_question(span: Span, kind: Kind, asker: Asker) -> Question:
    fields = {"cause": TEXT, "effect": TEXT, "others": list_of(TEXT, 4)}
    reply = asker.ask("question", span.text, asks=one_of([kind.name, _OTHER]), **fields)
    question = Question(span, kind, reply["cause"], reply["effect"], tuple(reply["others"]))
    asked = re.sub(rf"\w*(?:{kind.cue})\w*", "", _main_clause(span.text), flags=re.IGNORECASE)
    unexplained = [
        word
        for word in stems(cues.PLAIN.sub("", asked))
        if not shared_words(word, " ".join(question.phrases))
    ]
    # The model's word is enough for a named method. "Does x affect y" has too many near neighbours.
    allowed = 0 if reply["asks"] == _OTHER else len(unexplained) if kind in _METHODS else 1
    if len(unexplained) > allowed or not all(map(as_name, question.phrases)):
        raise quoting(span.text, _UNKNOWN_KIND)
    return question


def restated(question: Question, names: Names) -> Choice[tuple[Statement, ...]]:
    """The question's variables in their places. The text's own word order comes before the model's."""
    text, kind = question.span.text, question.kind
    phrases = {name: name for name in names.mentioned(text, ())}
    phrases |= {names.likeliest(phrase): phrase for phrase in reversed(question.phrases)}
    mentions = sorted(
        {
            Mention(*span, phrase)
            for name, phrase in phrases.items()
            for span in places(phrase, text, [*phrases.values()]) + places(name, text, names.variables)
        }
    )
    pairs = _ends(question, mentions, [*phrases.values()])
    ends = {names.likeliest(phrase) for phrase in pairs.rivals[0]}
    others = [phrase for name, phrase in phrases.items() if name not in ends]
    if "{one}" in kind.wording:
        conditioned = {it.phrase for it in mentions if _CONDITIONED.search(text, 0, it.start)}
        others.sort(key=conditioned.__contains__)
    if len(ends) < 2 or not _fit(kind, others, text):
        raise quoting(text, "It is not clear which variables the question is about.")
    return Choice(
        tuple((_statement(question, (*pair, *others)),) for pair in pairs.rivals),
        tuple((_statement(question, (*pair, *others)),) for pair in pairs.fallbacks),
    )


def _ends(question: Question, mentions: list[Mention], phrases: list[str]) -> Choice[tuple[str, str]]:
    """The cause and the effect that the question is about."""
    text, kind, x, y = question.span.text, question.kind, question.cause, question.effect
    if kind.about_an_effect:
        for before, after in reversed([*pairwise(mentions)]):
            if before.phrase != after.phrase and _ONTO.fullmatch(text, before.end, after.start):
                return Choice(((before.phrase, after.phrase),))
    if "{one}" in kind.wording:
        in_the_role = re.compile(rf" (?:\w+ ){{0,2}}an? (?:\w+ )?(?:{kind.cue})", re.IGNORECASE)
        named = [it.phrase for it in mentions if in_the_role.match(text, it.end)][-1:]
        if named in ([x], [y]) and len(phrases) == 3:
            x, y = sorted({*phrases} - {*named}, key=lambda it: (places(it, text, phrases)[-1:], it))
    last = {it.phrase: it for it in mentions}
    if kind in (_CAUSES, _DIRECT) and x in last and y in last and last[x] > last[y]:
        return Choice(
            ((x, y), (y, x)) if cues.REVERSING.search(text, last[y].end, last[x].start) else ((y, x),)
        )
    return Choice(((x, y),), ((y, x),) if kind in _METHODS and kind.about_an_effect else ())


def _fit(kind: Kind, others: list[str], text: str) -> bool:
    """Whether the question has a place for each of its variables, and a variable for each place."""
    spare = len(others) - ("{one}" in kind.wording)
    if "given" in kind.wording:
        return spare >= 0 and bool(spare) == bool(cues.SELECTING.search(cues.NO_CONTROLS.sub("", text)))
    return spare > bool(cues.SEVERAL.search(_main_clause(text))) if "{rest}" in kind.wording else spare == 0


def _statement(question: Question, phrases: tuple[str, ...]) -> Statement:
    x, y, *others = (f"{{{index}}}" for index in range(len(phrases)))
    one = others.pop(0) if "{one}" in question.kind.wording else ""
    template = question.kind.wording.format(x=x, y=y, one=one, rest="{{" + ", ".join(others) + "}}")
    return Statement(template, phrases, question.span)
