"""The command line. Each command has a file, and imports what is slow to load only when it needs it."""

import atexit
import gc
from typing import Annotated

import typer

from causal_agent.commands.ask import ask
from causal_agent.commands.discover import discover
from causal_agent.commands.extract import extract
from causal_agent.commands.generate import generate
from causal_agent.commands.judge import judge
from causal_agent.commands.kg import kg
from causal_agent.commands.mcp import mcp
from causal_agent.commands.serve import serve
from causal_agent.commands.terminal import show
from causal_agent.commands.train import train
from causal_agent.commands.verify import verify

app = typer.Typer(
    help="Answer causal questions with a proof, and check models' answers to them.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # these can print local variables, keys among them
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(ask)
app.command()(verify)
app.command()(generate)
app.command()(discover)
app.command()(judge)
app.command()(extract)
app.command()(train)
app.add_typer(kg, name="kg")
app.command()(mcp)
app.command()(serve)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        show(f"causal-verifiers {version('causal-verifiers')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    atexit.register(gc.freeze)  # a last search for garbage would take a third of a short command's time
