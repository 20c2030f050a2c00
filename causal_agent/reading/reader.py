"""From a text that the grammar refuses to a solution that is marked as read by a model."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from langchain_core.language_models import BaseChatModel

from causal_agent.models.chat import ChatModel
from causal_agent.models.concurrency import concurrently
from causal_agent.models.endpoint import find_endpoint
from causal_agent.reading import cues, premises
from causal_agent.reading.agreement import Reading, agreed
from causal_agent.reading.asking import Asker
from causal_agent.reading.kinds import SIGNS, kind_of
from causal_agent.reading.names import Names, listed_variables
from causal_agent.reading.numbers import NUMBER, read_numbers
from causal_agent.reading.premises import Premise
from causal_agent.reading.question import read_question, restated
from causal_agent.reading.solution import READ_BY_MODEL, ModelReadSolution, Restatement
from causal_agent.reading.statements import Span
from causal_verifiers import Solution, solve
from causal_verifiers.errors import Refusal, Unreadable
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.language.question.layout import lay_out
from causal_verifiers.language.question.refusals import quoting
from causal_verifiers.solving import is_json

MOST_CHARACTERS = 3000
MOST_SENTENCES = 24

# A full stop after a lone capital, as in "E. coli", ends a sentence only before another capital.
_SENTENCE = re.compile(
    r"\S.*?(?:(?<!\b[A-Z])(?<!e\.g)(?<!i\.e)[.?!](?=\s)|[.?!](?=\s+[A-Z])|$)", re.MULTILINE
)


def read_with_model(
    question: str,
    model: str | ChatModel | BaseChatModel,
    base_url: str | None = None,
    *,
    graph: GraphFile | None = None,
) -> Solution:
    """Like `solve`, but a model helps to read a question that the grammar finds unreadable.

    An answer found in that way is a `ModelReadSolution`. Where the model's readings disagree, or leave
    the answer open, the question stays unreadable. Raises `ModelError`.
    """
    solution = solve(question, graph)
    if solution.status != "unreadable" or is_json(question):
        return solution
    if isinstance(model, str):
        model = ChatModel(model, find_endpoint(base_url), temperature=0)
    try:
        return _read(question, Asker(model), graph)
    except Refusal as refusal:
        message = f"{solution.explanation} The model could not help. {refusal}"
        return Solution(None, Unreadable(message, solution.certificate))


def _read(text: str, asker: Asker, graph: GraphFile | None) -> Solution:
    spans, asked = _sentences(text)
    if not spans and not graph:
        raise Unreadable("The question comes with no premises.")
    told = premises.read_by_grammar(spans)
    unread = [premise for premise in told if not premise.by_grammar]
    for premise in unread:
        if cues.REVISING.search(premise.span.text):
            raise quoting(premise.span.text, "It seems to change what another sentence says.")
    before = told[-1].span.text if told and told[-1] in unread else ""
    kind = kind_of(asked.text, before, has_numbers=bool(NUMBER.search(text)))

    concurrently(lambda premise: premises.read_in_own_words(premise, asker), unread)
    if before and told[-1].span.end <= asked.start and _belongs_to_question(told[-1]):
        start = told.pop().span.start
        unread.pop()
        asked = Span(text[start : asked.end], start, asked.end)
    question = read_question(asked, kind, asker)

    names = Names(text, listed_variables(text, asker), graph.graph.nodes if graph else ())
    exact = [phrase for premise in told if premise.by_grammar for phrase in premise.phrases]
    links = [link for premise in unread for link in premise.links]
    groups: list[Sequence[str]] = [premise.phrases for premise in told if premise.by_grammar]
    groups += [[phrase] for premise in unread for phrase in premise.hidden]
    names.learn(links, groups, exact, question.phrases, asker)
    names.keep_apart(exact)
    concurrently(lambda premise: premises.read_between_variables(premise, names, asker), unread)

    parts = list(premises.choices(told, names))
    if kind in SIGNS:
        parts += read_numbers(text, [premise.span for premise in unread], names.variables, asker)
    parts.append(restated(question, names))
    reading, solution = agreed(parts, names.choices, kind, graph)
    said = {
        it for part in parts for option in part.rivals for statement in option for it in statement.phrases
    }
    if lost := names.unused(said):
        raise Unreadable(f'The model took "{lost[0]}" for a variable, but found no link for it.')
    return _marked(solution, reading, [*(premise.span for premise in told), asked])


def _sentences(text: str) -> tuple[list[Span], Span]:
    """The premises, and the one question."""
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"A model reads at most {MOST_CHARACTERS:,} characters.")
    layout = lay_out(text)
    if layout.options or layout.graphs:
        raise Unreadable("A model reads neither options nor an embedded graph.")
    spans = [Span(match[0].rstrip(), *match.span()) for match in _SENTENCE.finditer(text)]
    if len(spans) > MOST_SENTENCES:
        raise Unreadable(f"A model reads at most {MOST_SENTENCES} sentences.")
    asked = [span for span in spans if span.text.endswith("?")]
    if len(asked) != 1:
        raise Unreadable("It needs exactly one question, with a question mark.")
    return [span for span in spans if span not in asked], asked[0]


def _belongs_to_question(premise: Premise) -> bool:
    text = premise.span.text
    if cues.MAY_HIDE.search(text) or cues.UNCONNECTED.search(text):
        return False
    return bool(cues.METHOD.search(text) or (not premise.links and cues.SELECTING.search(text)))


def _marked(solution: Solution, reading: Reading, spans: Sequence[Span]) -> ModelReadSolution:
    assert solution.problem
    restatements = []
    for span in spans:
        statements = [it for it in reading.statements if it.source == span]
        read_as = tuple(it.worded(reading.names) for it in statements)
        restatements.append(Restatement(span, read_as, statements[0].read_by if statements else "model"))
    problem = replace(solution.problem, assumptions=(READ_BY_MODEL, *solution.problem.assumptions))
    return ModelReadSolution(problem, solution.outcome, reading.text, tuple(restatements))
