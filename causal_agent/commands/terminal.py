"""Plain output and exit statuses, for every command."""

import re
import sys
from enum import IntEnum
from typing import NoReturn

import typer

# Control characters other than tab and newline, and the marks that reorder text on the screen.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class ExitStatus(IntEnum):
    REFUSED = 1
    BAD_USAGE = 2
    MODEL_FAILED = 3
    BELOW_THRESHOLD = 4
    INTERRUPTED = 130


def show(text: str = "", *, error: bool = False) -> None:
    """Print text from anywhere. What a terminal would obey or cannot encode is spelled out instead."""
    stream = sys.stderr if error else sys.stdout
    safe = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))
    print(safe.encode(stream.encoding, "backslashreplace").decode(stream.encoding), file=stream, flush=True)


def fail(message: str, status: ExitStatus = ExitStatus.BAD_USAGE) -> NoReturn:
    show(f"Error: {message}", error=True)
    raise typer.Exit(status)
