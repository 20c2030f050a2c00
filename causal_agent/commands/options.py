"""The options that several commands have."""

from typing import Annotated

import typer

from causal_agent.commands.terminal import fail


def _text_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, UnicodeError):
        fail(f"There is no encoding called {name}.")
    return name


AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
BaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL", help="The model's OpenAI-compatible server, such as http://localhost:8000/v1."
    ),
]
Encoding = Annotated[
    str, typer.Option(metavar="NAME", callback=_text_encoding, help="The table's encoding, such as cp1252.")
]
MaxTokens = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="The model's longest reply, in tokens.")
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace OUT if it exists.")]
Timeout = Annotated[int, typer.Option(min=1, metavar="SECONDS", help="The wait for each model call.")]
