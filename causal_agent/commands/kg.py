"""`causal-agent kg`: the knowledge graph of what articles report."""

import typer

from causal_agent.commands import kg_build, kg_questions, kg_views

kg = typer.Typer(
    help="Build a causal knowledge graph from articles, and question it.\n\n"
    "Exit status: 0 done, also if nothing was found; 2 bad usage or a file could not be used; "
    "3 the chat model could not be asked.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
for command in (
    kg_build.build,
    kg_build.add,
    kg_build.info,
    kg_questions.ask,
    kg_questions.causes,
    kg_questions.effects,
    kg_questions.follow,
    kg_questions.chains,
    kg_questions.summary,
    kg_questions.trend,
    kg_views.view,
    kg_views.subgraph,
    kg_views.export,
):
    kg.command()(command)
