"""Restates the question. Its words decide the kind; a model confirms that, and names the variables."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from causal_agent.reading import cues
from causal_agent.reading.asking import TEXT, Asker, list_of, one_of
from causal_agent.reading.kinds import CAUSES, DIRECT, METHODS, UNKNOWN_KIND, Kind, main_clause
from causal_agent.reading.names import Names
from causal_agent.reading.statements import Choice, Span, Statement
from causal_agent.reading.words import as_name, places, shared_words, stems
from causal_verifiers.language.question.refusals import quoting

_OTHER = "something else"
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


def read_question(span: Span, kind: Kind, asker: Asker) -> Question:
    fields = {"cause": TEXT, "effect": TEXT, "others": list_of(TEXT, 4)}
    reply = asker.ask("question", span.text, asks=one_of([kind.name, _OTHER]), **fields)
    question = Question(span, kind, reply["cause"], reply["effect"], tuple(reply["others"]))
    rest = re.sub(rf"\w*(?:{kind.cue})\w*", "", main_clause(span.text), flags=re.IGNORECASE)
    known = " ".join(question.phrases)
    unexplained = sum(not shared_words(word, known) for word in stems(cues.PLAIN.sub("", rest)))
    # "Does x affect y" has more near neighbours than a named method has.
    allowed = (2 if kind in METHODS else 1) * (1 if reply["asks"] == _OTHER else 2)
    if unexplained > allowed or not all(map(as_name, question.phrases)):
        raise quoting(span.text, UNKNOWN_KIND)
    return question


def restated(question: Question, names: Names) -> Choice[tuple[Statement, ...]]:
    """The question's variables in their places. The text's own word order comes before the model's."""
    text, kind = question.span.text, question.kind
    phrases = {name: name for name in names.mentioned(text, ())}
    phrases |= {names.likeliest(phrase): phrase for phrase in reversed(question.phrases)}
    for phrase in names.stated_in(main_clause(text), [*phrases, *phrases.values()]):
        phrases.setdefault(names.likeliest(phrase), phrase)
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
    # Where no effect is presupposed, nothing in the graph would show that a synonym was misjudged.
    is_guess = not kind.about_an_effect and not all(map(names.is_in_premises, pairs.rivals[0]))
    if is_guess or len(ends) < 2 or not _fit(kind, others, text):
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
    if kind in (CAUSES, DIRECT) and x in last and y in last and last[x] > last[y]:
        return Choice(
            ((x, y), (y, x)) if cues.REVERSING.search(text, last[y].end, last[x].start) else ((y, x),)
        )
    return Choice(((x, y),), ((y, x),) if kind in METHODS and kind.about_an_effect else ())


def _fit(kind: Kind, others: list[str], text: str) -> bool:
    """Whether the question has a place for each of its variables, and a variable for each place."""
    spare = len(others) - ("{one}" in kind.wording)
    if "given" in kind.wording:
        if spare > 0:
            return not cues.LEAVING_OUT.search(text)
        return spare == 0 and not cues.SELECTING.search(cues.NO_CONTROLS.sub("", text))
    if "{rest}" in kind.wording and cues.LEAVING_OUT.search(main_clause(text)):
        return False
    return spare > bool(cues.SEVERAL.search(main_clause(text))) if "{rest}" in kind.wording else spare == 0


def _statement(question: Question, phrases: tuple[str, ...]) -> Statement:
    x, y, *others = (f"{{{index}}}" for index in range(len(phrases)))
    one = others.pop(0) if "{one}" in question.kind.wording else ""
    template = question.kind.wording.format(x=x, y=y, one=one, rest="{{" + ", ".join(others) + "}}")
    return Statement(template, phrases, question.span)
