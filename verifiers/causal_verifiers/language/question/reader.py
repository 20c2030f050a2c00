"""From text to a Problem: every reading of the text has to give the same answer."""

from __future__ import annotations

from itertools import takewhile
from typing import Any

from causal_verifiers.answers import plain
from causal_verifiers.errors import Invalid, Refusal, Undetermined, Unreadable
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.language.question import constructions  # noqa: F401  (adds the grammar's rules)
from causal_verifiers.language.question.choices import Choices, Departure
from causal_verifiers.language.question.consistency import check_no_direction_is_asked
from causal_verifiers.language.question.discourse import Discourse
from causal_verifiers.language.question.parsed_text import Parsed, ParsedText
from causal_verifiers.language.question.plain_edges import edge_places
from causal_verifiers.language.question.refusals import quoting
from causal_verifiers.language.question.sentence import Context, Parses, Sentence
from causal_verifiers.language.question.statements import Detail
from causal_verifiers.language.question.values.phrases import Phrases
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Finding
from causal_verifiers.queries.finding import find

MAX_CHARACTERS = 4_000_000
MAX_READINGS = 64

Outcome = tuple[Problem | None, Finding | Refusal]


def read_and_find(text: str, graph: GraphFile | None = None) -> Outcome:
    """The problem that the text poses, as far as it was read, and its answer or refusal."""
    if len(text) > MAX_CHARACTERS:
        return None, Invalid(f"The question is longer than {MAX_CHARACTERS:,} characters, the limit.")
    try:
        parsed = ParsedText(text, graph)
    except Refusal as refusal:
        return None, refusal
    choices = Choices()
    main = _outcome(parsed, choices)
    if not choices.alternatives and not choices.unless_solved:
        return main
    if len(choices.alternatives) >= MAX_READINGS:
        return None, Unreadable(f"The text has too many readings: for one, {choices.alternatives[0].reason}.")
    others = [(departure, _outcome(parsed, Choices(departure))) for departure in choices.alternatives]
    problem, outcome = _agreed(main, others)
    if choices.unless_solved and isinstance(outcome, Refusal) and not isinstance(outcome, Unreadable):
        ties = " ".join(problem.assumptions) if problem else ""
        return None, Unreadable(f"{outcome} {choices.unless_solved} {ties}".strip())
    return problem, outcome


def _agreed(main: Outcome, others: list[tuple[Departure, Outcome]]) -> Outcome:
    if isinstance(main[1], Refusal):
        standings = ("rival",) if isinstance(main[1], Undetermined) else ("rival", "peer")
        solved = (
            other for way, other in others if way.standing in standings and isinstance(other[1], Finding)
        )
        main = next(solved, main)
    problem, outcome = main
    if problem is None or isinstance(outcome, Invalid | Unreadable):
        return main
    for departure, (other_problem, other) in others:
        if isinstance(other, Invalid | Unreadable) or (
            departure.standing == "rival" and isinstance(other, Undetermined)
        ):
            continue
        if other_problem != problem and not _same(problem, outcome, other):
            return None, Unreadable(
                f"The text can be read in two ways, with different answers: {departure.reason}."
            )
    return main


def _same(problem: Problem, outcome: Finding | Refusal, other: Finding | Refusal) -> bool:
    if isinstance(outcome, Refusal) or isinstance(other, Refusal):
        return type(outcome) is type(other)
    return plain(outcome.answer) == plain(other.answer)


def _outcome(parsed: ParsedText, choices: Choices) -> Outcome:
    problem = None
    try:
        problem = _reading(parsed, choices)
        return problem, find(problem)
    except Refusal as refusal:
        return problem, refusal


def _reading(parsed: ParsedText, choices: Choices) -> Problem:
    variables, phrases = parsed.variables, Phrases(choices)
    variables.merged = {}
    for long, short in variables.near_misses():
        if choices.suspect(
            f'"{long}" and "{short}" may be one variable; if they are two, put them in quotation marks'
        ):
            variables.merged = {long: short}

    def meaning(sentence: Sentence, parses: Parses, in_option: bool = False) -> Any:
        meanings = parses.meanings
        chosen = choices.pick(meanings, f'"{sentence.text}" is ambiguous') if meanings[1:] else meanings[0]
        return chosen(Context(sentence, variables, phrases, in_option))

    discourse = Discourse(phrases, lambda: parsed.speaks_of_edges)
    if parsed.file:
        discourse.add_graph(parsed.file)
    for sentence, parses in _after_plain_edges(parsed, discourse):
        try:
            discourse.add_sentence(meaning(sentence, parses), sentence.text)
        except Unreadable as refusal:
            raise quoting(sentence.text, refusal) from None
    for label, (sentence, parses) in parsed.options:
        content = meaning(sentence, parses, in_option=True)
        discourse.details.append(Detail("options", ((label, content, sentence.text),)))
    problem = discourse.problem(variables)
    if variables.degree_dropped:
        texts = (sentence.text for sentence, _ in parsed.sentences)
        check_no_direction_is_asked(problem, variables.degree_dropped, texts)
    return problem


def _after_plain_edges(parsed: ParsedText, discourse: Discourse) -> list[Parsed]:
    """Adds the edges of the plain sentences that open the text, all at once, and returns the rest."""
    sentences, name = parsed.sentences, parsed.variables.require
    plain = list(
        takewhile(bool, (edge_places(parses) if parses.only_names else None for _, parses in sentences))
    )
    # A further premise may point back at the last of them, with a pronoun or a correction.
    if plain and (
        len(sentences) != len(plain) + 1 or sentences[-1][1].names or sentences[-1][0].words[-1] != "?"
    ):
        plain.pop()
    discourse.structure.state(
        (name(sentence, *cause), name(sentence, *effect))
        for (sentence, _), places in zip(sentences, plain, strict=False)
        for cause, effect in places or ()
    )
    return sentences[len(plain) :]
