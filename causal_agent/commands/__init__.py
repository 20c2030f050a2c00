"""The command line. Each command has a file, and imports what is slow to load only when it needs it."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_group

from causal_agent.commands.terminal import show

# Each names a module here, and the function or group of commands in it.
COMMANDS = ("ask", "verify", "generate", "discover", "judge", "extract", "train", "mcp", "serve", "kg")


class _Commands(TyperGroup):
    """Imports only the command that is run. An unknown name loads them all, for "Did you mean"."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        loaded = typer.Typer(rich_markup_mode=None)
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            command = getattr(import_module(f"{__name__}.{name}"), name)
            if isinstance(command, typer.Typer):
                loaded.add_typer(command, name=name)
            else:
                loaded.command()(command)
        self.commands.update(get_group(loaded).commands)
        return self.commands.get(cmd_name)


app = typer.Typer(
    cls=_Commands,
    help="Answer causal questions with a proof, and check models' answers to them.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # these can print local variables, keys among them
    context_settings={"help_option_names": ["-h", "--help"]},
)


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
    atexit.register(_skip_last_collection)


def _skip_last_collection() -> None:
    """It would take a third of a short command's time. Without it, triton reports its objects as leaked."""
    if "torch" not in sys.modules:
        gc.freeze()
