"""The `causal-agent kg` commands that answer a question."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from causal_agent.commands.kg_options import Graph, Since, Until, loaded
from causal_agent.commands.options import AsJson, Overwrite
from causal_agent.commands.outputs import check_output
from causal_agent.commands.terminal import show
from causal_agent.knowledge.defaults import CHAIN_STEPS, CITATIONS, FOLLOWING_STEPS, LIMIT, MOST_STEPS
from causal_verifiers import solve

if TYPE_CHECKING:
    from causal_agent.knowledge.questions.answers import Answer

Topic = Annotated[str, typer.Argument(metavar="TOPIC", help='In any words, such as "rising food prices".')]
Limit = Annotated[int, typer.Option(min=1, metavar="N", help="The most links or chains to show.")]
Citations = Annotated[int, typer.Option(min=1, metavar="N", help="The most sentences to cite for each link.")]
Steps = Annotated[int, typer.Option(min=1, max=MOST_STEPS, metavar="N", help="The longest chain.")]


def ask(
    graph: Graph,
    question: Annotated[str, typer.Argument(metavar="TEXT", help='Such as "What causes floods?"')],
    limit: Limit = LIMIT,
    citations: Citations = CITATIONS,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
) -> None:
    """Ask any of the questions below in English."""
    with loaded(graph, since, until) as knowledge:
        _show_answer(knowledge.ask(question, limit, citations), as_json)


def causes(
    graph: Graph,
    topic: Topic,
    limit: Limit = LIMIT,
    citations: Citations = CITATIONS,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
) -> None:
    """What is said to cause or prevent a topic."""
    with loaded(graph, since, until) as knowledge:
        _show_answer(knowledge.causes(topic, limit, citations), as_json)


def effects(
    graph: Graph,
    topic: Topic,
    limit: Limit = LIMIT,
    citations: Citations = CITATIONS,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
) -> None:
    """What a topic is said to cause or prevent."""
    with loaded(graph, since, until) as knowledge:
        _show_answer(knowledge.effects(topic, limit, citations), as_json)


def follow(
    graph: Graph,
    topic: Topic,
    steps: Steps = FOLLOWING_STEPS,
    limit: Limit = LIMIT,
    citations: Citations = CITATIONS,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
) -> None:
    """What may follow a topic, over several steps."""
    with loaded(graph, since, until) as knowledge:
        _show_answer(knowledge.follow(topic, steps, limit, citations), as_json)


def chains(
    graph: Graph,
    start: Annotated[str, typer.Argument(metavar="FROM")],
    end: Annotated[str, typer.Argument(metavar="TO")],
    steps: Steps = CHAIN_STEPS,
    limit: Limit = LIMIT,
    citations: Citations = CITATIONS,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
) -> None:
    """The chains from one topic to another, with their signs."""
    with loaded(graph, since, until) as knowledge:
        _show_answer(knowledge.chains(start, end, steps, limit, citations), as_json)


def summary(
    graph: Graph,
    topic: Topic,
    limit: Limit = LIMIT,
    citations: Citations = CITATIONS,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
) -> None:
    """A topic's dates, causes and effects."""
    with loaded(graph, since, until) as knowledge:
        _show_answer(knowledge.summary(topic, limit, citations), as_json)


def trend(
    graph: Graph,
    topic: Topic,
    by: Annotated[
        str | None, typer.Option(metavar="PERIOD", help="day, week, month, quarter or year.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Save a plot as .png, .svg or .pdf.")
    ] = None,
    since: Since = None,
    until: Until = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """A topic's claims over time, per 1,000 sentences."""
    from causal_agent.knowledge.views.plot import plot_trend

    if plot:
        check_output(plot, [graph], overwrite=overwrite)
    with loaded(graph, since, until) as knowledge:
        answer = knowledge.trend(topic, by)
        if plot and answer.periods:
            plot_trend(answer, plot)
        elif plot:
            show("There is nothing to plot.", error=True)
        _show_answer(answer, as_json)


def ask_articles(graph: Path, question: str, as_json: bool) -> bool:
    """For `ask --kg`. False, with nothing shown, if the question is not one for the graph."""
    from causal_agent.knowledge.questions.routing import route

    if not route(question) or solve(question).problem:
        return False
    with loaded(graph) as knowledge:
        _show_answer(knowledge.ask(question), as_json)
    return True


def _show_answer(answer: Answer, as_json: bool) -> None:
    from causal_agent.knowledge.questions.answer_text import answer_text

    show(json.dumps(answer.model_dump(mode="json")) if as_json else answer_text(answer))
