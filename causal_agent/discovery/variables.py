"""The variables to relate, as a person lists them."""

import re
from collections.abc import Iterable

from causal_agent.batch.columns import plain_name
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.formats.graph_file import tidy

MOST_VARIABLES = 40
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]) ")


def read_variables(entries: Iterable[str]) -> dict[str, str]:
    """Names and meanings, from entries such as "bp: blood pressure" or "age, sex". Raises `Invalid`."""
    variables: dict[str, str] = {}
    for entry in (_BULLET.sub("", tidy(it)) for it in entries):
        if entry.startswith("#"):
            continue
        names, _, meaning = entry.partition(":")
        for name in filter(None, map(str.strip, [names] if meaning else names.split(","))):
            if plain_name(name) in map(plain_name, variables):
                raise Invalid(f"{name} is listed twice.")
            if len(variables) == MOST_VARIABLES:
                raise Invalid(f"There are more than {MOST_VARIABLES} variables, which is the limit.")
            variables[name] = meaning.strip()
    if len(variables) < 2:
        raise Invalid("Name at least two variables.")
    return variables
