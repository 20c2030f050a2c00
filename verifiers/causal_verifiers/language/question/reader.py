"""From text to a Problem: every reading of the text has to give the same answer."""

from __future__ import annotations

from typing import Any

from causal_verifiers.answers import plain
from causal_verifiers.errors import Invalid, Refusal, Undetermined, Unreadable
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.language.question import constructions  # noqa: F401  (adds the grammar's rules)
from causal_verifiers.language.question.choices import Choices, Departure
from causal_verifiers.language.question.discourse import Discourse, quoting
from causal_verifiers.language.question.parsed_text import ParsedSentence, ParsedText
from causal_verifiers.language.question.sentence import Context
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
        solved = (other for departure, other in others if departure.rival and isinstance(other[1], Finding))
        main = next(solved, main)
    problem, outcome = main
    if problem is None or isinstance(outcome, Invalid | Unreadable):
        return main
    for departure, (other_problem, other) in others:
        if isinstance(other, Invalid | Unreadable) or (departure.rival and isinstance(other, Undetermined)):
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

    def meaning(parsed_sentence: ParsedSentence, in_option: bool = False) -> Any:
        sentence, tied = parsed_sentence.sentence, parsed_sentence.parses.tied
        context = Context(sentence, variables, phrases, in_option)
        if len(tied) > 1:
            return choices.pick(tied, f'"{sentence.text}" is ambiguous').meaning(context)
        return tied[0].meaning(context)

    discourse = Discourse(phrases)
    if parsed.file:
        discourse.add_graph(parsed.file)
    for entry in parsed.sentences:
        try:
            discourse.add_sentence(meaning(entry), entry.sentence.text)
        except Unreadable as refusal:
            raise quoting(entry.sentence.text, refusal) from None
    for label, entry in parsed.options:
        content = meaning(entry, in_option=True)
        discourse.details.append(Detail("options", ((label, content, entry.sentence.text),)))
    return discourse.problem(
        variables.names(), [*(parsed.file.notes if parsed.file else ()), *variables.notes]
    )
