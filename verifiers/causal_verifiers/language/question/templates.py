"""A shortcut for generated questions: one premise repeated over short names, and then a question.

"k2 causes B. B causes Zq. Does k2 cause Zq?" is the template "_ causes _. _ causes _. Does _ cause _?"
filled with names. The grammar reads a template once, over stand-ins. After that, a text only has to put its
own names in. No wording is known here, and where the names or the graph could change the reading, the answer
is None and the text goes to reader.py like any other.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import lru_cache
from operator import itemgetter
from string import ascii_lowercase
from typing import Any, NamedTuple, NoReturn

from causal_verifiers.errors import Refusal, Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph, Edge
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.language.question.choices import Choices
from causal_verifiers.language.question.layout import lay_out
from causal_verifiers.language.question.lexicon import FUNCTION_WORDS
from causal_verifiers.language.question.parsed_text import ParsedText
from causal_verifiers.language.question.plain_edges import edge_places
from causal_verifiers.language.question.reader import MAX_CHARACTERS, read_and_find
from causal_verifiers.language.question.sentence import SYMBOL, Context, Sentence, shape_word
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.spelling import look_arbitrary
from causal_verifiers.language.question.statements import Ask, Link
from causal_verifiers.language.question.structure import MAX_EDGES
from causal_verifiers.language.question.values.phrases import Phrases
from causal_verifiers.language.question.variables import Variables, keep_their_spelling
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Query

_LONGEST_WORD = 3  # a longer name may be a plural, an adverb or a slip, unless it is a letter with a number
_LETTER = re.compile(r"[A-Za-z][0-9]*+")
_NAME = rf"(?:[A-Za-z0-9]{{1,{_LONGEST_WORD}}}+\b|{_LETTER.pattern}\b)"
_FIRST_PREMISE = re.compile(rf"{_NAME}([^\w.;\n][^.;\n]{{0,40}}?)\b{_NAME}([.;] |[.;]?\n)", re.ASCII)
_WORD = re.compile(r"(\w++(?:[-‑/&'’.]\w++)*+)")
_LONGEST_QUESTION = 400  # characters

_STAND_IN = "7{}Z"  # a symbol that no writer would use
_ANY_STAND_IN = re.compile(_STAND_IN.format("[a-z]"), re.IGNORECASE)
_FIRST, _SECOND, _THIRD, *_STAND_INS = map(_STAND_IN.format, ascii_lowercase)
# A variable called "I" or "it" stands for itself, so that the grammar can weigh the pronoun against it.
_PRONOUNS = {
    spelling: (spelling,)
    for word in ("i", "we", "you", "it", "one", "all", "any")
    for spelling in (word, word.capitalize())
}

Wording = tuple[str | tuple[str] | None, ...]  # pieces of text, with None or a (pronoun,) for each name
Filler = Callable[[Sequence[str]], Any]


class _Premise(NamedTuple):
    """The repeated premise: a name, the verb, a name and the stop."""

    verb: str
    stop: str
    run: re.Pattern[str]  # any number of them, without the last stop
    cause_first: bool
    takes_any_word: bool  # among arbitrary names, even "or" and "no"

    def edges(self, names: Sequence[str]) -> list[Edge]:
        pairs = (names[::2], names[1::2]) if self.cause_first else (names[1::2], names[::2])
        return list(zip(*pairs, strict=True))


def read_by_template(text: str) -> Problem | None:
    """The problem that reader.py would find in the text, or None."""
    opening = _FIRST_PREMISE.match(text)
    premise = _premise(*opening.groups()) if opening else None
    run = premise.run.match(text) if premise and len(text) <= MAX_CHARACTERS else None
    if not premise or not run or len(text) - run.end() > _LONGEST_QUESTION:
        return None
    mentions = run[0].replace(premise.stop, premise.verb).split(premise.verb)
    blanks: dict[str, tuple[str] | None] = dict.fromkeys(mentions)
    question = text[run.end() :]
    pieces = _WORD.split(question)
    asked = list(filter(blanks.__contains__, pieces))
    for pronoun in _PRONOUNS.keys() & asked:
        blanks[pronoun] = _PRONOUNS[pronoun]
    query_about = _question(premise.verb, premise.stop, tuple(map(blanks.get, pieces, pieces)))
    if not query_about or len(mentions) > 2 * MAX_EDGES:
        return None
    if not (premise.takes_any_word and look_arbitrary(blanks)):
        names = _variables_named(mentions, premise, question)
        if not names:
            return None
        mentions, asked = list(map(names.__getitem__, mentions)), list(map(names.__getitem__, asked))
    if len(set(asked)) < len(asked):  # the stand-ins were all different
        return None
    graph = CausalGraph(premise.edges(mentions), nodes=() if premise.cause_first else mentions)
    return Problem(graph, query_about(asked))


@lru_cache(maxsize=256)
def _premise(verb: str, stop: str) -> _Premise | None:
    cause_first = _is_cause_first(_FIRST + verb + _SECOND)
    if cause_first is None:
        return None
    one = f"[A-Za-z0-9]++{re.escape(verb)}[A-Za-z0-9]++"
    run = re.compile(rf"{one}(?:{re.escape(stop)}{one})*+(?=[.;\n]| [A-Z])", re.ASCII)
    takes_any_word = stop != "\n" and bool(Sentence(_FIRST + verb + _SECOND).parse("bare_clause").meanings)
    return _Premise(verb, stop, run, cause_first, takes_any_word)


@lru_cache(maxsize=4096)
def _is_cause_first(text: str) -> bool | None:
    """Whether the edge runs from the first word to the last. None unless the text states just that edge."""
    sentence = Sentence(text)
    first, last = (0, 1), (len(sentence.words) - 1, len(sentence.words))
    edges = edge_places(sentence.parse("premises"))
    return True if edges == [(first, last)] else False if edges == [(last, first)] else None


def _variables_named(mentions: list[str], premise: _Premise, question: str) -> dict[str, str] | None:
    """The variable of each spelling. None if one could be something else, or another's misspelling."""
    names = dict(zip(mentions, mentions, strict=True))
    if max(map(len, names)) > _LONGEST_WORD and not all(map(_LETTER.fullmatch, names)):
        return None
    words = {name for name in names if len(name) <= _LONGEST_WORD and shape_word(name) != SYMBOL}
    for sentence in (
        *(word + premise.verb + _SECOND for word in words.intersection(mentions[::2])),
        *(_FIRST + premise.verb + word for word in words.intersection(mentions[1::2])),
    ):
        if _is_cause_first(sentence) != premise.cause_first:
            return None
    if keep_their_spelling(names, inner=set(mentions[1::2])):
        return names
    variables = Variables()
    for pair in zip(mentions[::2], mentions[1::2], strict=True):
        variables.introduce(pair, first=True)
    try:
        for sentence in lay_out(mentions[-1] + question).sentences:
            if sentence.endswith("?"):
                variables.note_references(Sentence(sentence).tokens)
        variables.settle()
    except Refusal:
        return None
    return None if any(variables.near_misses()) else {it: variables.find(it) or it for it in names}


@lru_cache(maxsize=4096)
def _question(verb: str, stop: str, wording: Wording) -> Filler | None:
    """A function from the names in the wording to its query; None if it says more than a question."""
    blanks = [piece for piece in wording if not isinstance(piece, str)]
    if len(blanks) > len(_STAND_INS) or _ANY_STAND_IN.search(str(wording)):
        return None
    names = [pronoun[0] if pronoun else name for pronoun, name in zip(blanks, _STAND_INS, strict=False)]
    unused = iter(names)
    question = "".join(piece if isinstance(piece, str) else next(unused) for piece in wording)
    if question[0] == " " and question.split()[0].lower() not in FUNCTION_WORDS:
        return None  # with no stop before it, the reader finds such a question only after some names
    text = f"{_FIRST}{verb}{_SECOND}{stop}{_SECOND}{verb}{_THIRD}{question}"
    file = GraphFile(CausalGraph(nodes=[*names, _FIRST, _SECOND, _THIRD]))
    try:
        query = _query_whatever_the_graph(ParsedText(text, file))
        filler = _filler(query, names)
    except Refusal:
        return None
    # The whole reader has to find these two edges and this query, and nothing else.
    premise = _premise(verb, stop)
    assert premise
    graph = CausalGraph(premise.edges([_FIRST, _SECOND, _SECOND, _THIRD]), nodes=names)
    agrees = read_and_find(text, file)[0] == Problem(graph, query)
    return filler if agrees and set(query.variables()) == set(names) else None


class _UnseenGraph(CausalGraph):
    def __init__(self) -> None:
        pass

    def __getattr__(self, name: str) -> NoReturn:
        raise Unreadable("What is asked depends on the graph.")


def _query_whatever_the_graph(parsed: ParsedText) -> Query:
    """Raises `Refusal` unless the text is two links and a question, and has only one reading."""
    phrases = Phrases(Choices())
    statements = [
        statement
        for sentence, parses in parsed.sentences
        for meaning in parses.meanings
        for statement in meaning(Context(sentence, parsed.variables, phrases))
    ]
    match statements:
        case [Link(), Link(), Ask() as ask] if all(len(it.meanings) == 1 for _, it in parsed.sentences):
            if not phrases.found:
                setting = Setting(ask.details, (), phrases)
                setting.graph = _UnseenGraph()
                query = ask.build(setting)
                if not phrases.choices.alternatives:
                    return query
    raise Unreadable("It is more than a plain question.")


def _filler(value: object, names: list[str]) -> Filler:
    """A function that makes `value` again, with other names for these."""
    match value:
        case str() if value in names:
            return itemgetter(names.index(value))
        case str() | int() | float() | None if not _ANY_STAND_IN.search(str(value)):
            return lambda _: value
        case tuple() if value and all(item in names for item in value):
            places = list(map(names.index, value))
            return itemgetter(*places) if places[1:] else lambda others: (others[places[0]],)
        case tuple():
            items = [_filler(item, names) for item in value]
            return lambda others: tuple([item(others) for item in items])
        case Query():
            kind, parts = type(value), [_filler(getattr(value, it.name), names) for it in fields(value)]
            return lambda others: kind(*[part(others) for part in parts])
    raise Unreadable("The query holds its names in an order or a form of its own.")
