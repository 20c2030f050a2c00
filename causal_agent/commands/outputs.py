"""Checks the files that a command will write, before it does any work."""

from collections.abc import Iterable
from pathlib import Path

from causal_agent.commands.terminal import fail


def check_output(output: Path, others: Iterable[Path | None], *, overwrite: bool) -> None:
    """Exits unless `output` can be written without loss. `others` are the command's other files."""
    try:
        for other in filter(None, others):
            if _is_same(output, other):
                fail(f"{output} would replace {other}. Write to another file.")
        if str(output) == "-" or (output.exists() and not output.is_file()):
            fail(f"{output} is not a regular file. Name a file to write.")
        if not output.resolve().parent.is_dir():
            fail(f"{output}: No such file or directory. Make its folder first.")
        if output.exists() and not overwrite:
            fail(f"{output} exists. Choose another name, or add --overwrite to replace it.")
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}.")


def _is_same(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    return first.resolve() == second.resolve()
