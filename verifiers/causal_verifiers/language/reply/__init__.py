"""From a completion to its final answer."""

import re


def read_yes_no(completion: str) -> str | None:
    words = re.findall(r"\b(yes|no)\b", completion.lower())
    return words[-1] if words else None
